import { unwrap } from '../../math/numbers.js';
import type { Chain } from '../kernel/chain.js';

/** Where the rope's middle is about the hands, seen from the side. */
export class RopeAngle {
  /** 0 straight down, growing behind and then overhead; not wrapped. */
  angle = 0;
  /** From the hands' axis. */
  radius = 0;
  private readonly chain: Chain;

  /** Of the angles that point the same way, it starts at the one nearest to `near`. */
  constructor(chain: Chain, near: number) {
    this.chain = chain;
    this.angle = near;
    this.observe();
  }

  observe(): void {
    const { positions: x, links, middle, isHalf } = this.chain;
    // Half a rope has the same x and z on its other side.
    const hand = isHalf ? 0 : 3 * links;
    const first = 3 * middle;
    const second = isHalf ? first : 3 * (links - middle);
    const behind = (x[0] + x[hand] - x[first] - x[second]) / 2;
    const below = (x[2] + x[hand + 2] - x[first + 2] - x[second + 2]) / 2;
    this.angle = unwrap(Math.atan2(behind, below), this.angle);
    this.radius = Math.sqrt(behind * behind + below * below);
  }
}
