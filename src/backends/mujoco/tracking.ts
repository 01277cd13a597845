import type { PlanClock } from '../../control/plan-clock.js';
import { unwrap } from '../../math/numbers.js';
import { UNSET } from '../../math/trajectory.js';
import { type MotionSample, SIDES } from '../../model/arms.js';
import type { PlanMotion } from '../../plan/result.js';
import type { Footwork } from './footwork.js';
import { type HandFit, HandFitter } from './hand-fit.js';
import type { Plant } from './plant.js';
import { Tally } from './tally.js';

/** How far the hands and the rope are from the plan's, once that is moved to where the feet stand. */
export class Tracking {
  /** Now: left and right, in metres, and the rope's angle behind the plan's. */
  readonly handErrors = new Float64Array(2);
  ropeLag = UNSET;
  /** Over the skipping: sizes and delays by hand and skip, and the others by tick. */
  readonly tallies = { size: new Tally(), delay: new Tally(), distance: new Tally(), ropeLag: new Tally() };
  private readonly motion: PlanMotion;
  private readonly sample: MotionSample;
  private readonly fitters = SIDES.map(() => new HandFitter());
  private readonly error = new Float64Array(3);

  constructor(
    motion: PlanMotion,
    private readonly sense: number,
  ) {
    this.motion = motion;
    this.sample = motion.createSample();
    this.ropeLag = 0;
  }

  observe(clock: PlanClock, { rope, ropeAngle }: Plant, feet: Footwork, isSkipping: boolean): void {
    const { sample, error, tallies } = this;
    sample.t = clock.t;
    this.motion.fill(sample);
    this.ropeLag = this.sense * unwrap(sample.ropeAngle - ropeAngle, 0);
    if (isSkipping) tallies.ropeLag.add(this.ropeLag);
    const cosine = Math.cos(feet.heading);
    const sine = Math.sin(feet.heading);
    for (let side = 0; side < 2; side++) {
      const planned = side === 0 ? sample.left : sample.right;
      const at = side === 0 ? rope.length - 3 : 0;
      const x = rope[at] - feet.x;
      const y = rope[at + 1] - feet.y;
      error[0] = feet.planned.x - clock.ahead + x * cosine + y * sine - planned.position.x;
      error[1] = feet.planned.y + y * cosine - x * sine - planned.position.y;
      error[2] = rope[at + 2] - planned.position.z;
      this.handErrors[side] = Math.sqrt(error[0] ** 2 + error[1] ** 2 + error[2] ** 2);
      if (!isSkipping) continue;
      tallies.distance.add(this.handErrors[side]);
      this.fitters[side].add(planned, error);
    }
  }

  /** Left, then right. The first skip has none: it begins part of the way round. */
  endSkip(isFirst: boolean): HandFit[] {
    const fits = this.fitters.flatMap((fitter) => fitter.take() ?? []);
    if (isFirst) return [];
    for (const { size, delay } of fits) {
      this.tallies.size.add(size);
      this.tallies.delay.add(delay);
    }
    return fits;
  }
}
