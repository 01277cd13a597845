import { TURN } from '../../math/numbers.js';
import { UNSET } from '../../math/trajectory.js';
import type { RopeFeel } from '../estimate/onboard/rope-feel.js';
import { PULL } from '../tuning.js';

/** Tells from the pull that the arms feel when the rope is no longer turning. A caught rope may go slack, or pull hard. */
export class PullWatch {
  loss: 'trip' | 'stall' | undefined = undefined;
  /** The pull of the last few turns, along the planned one and behind it. */
  private readonly usual = new Float64Array(2);
  /** In turns: how long it has turned well, and how long it has lately been amiss. */
  private turned = UNSET;
  private amiss = UNSET;

  constructor() {
    this.turned = this.amiss = 0;
  }

  observe(felt: RopeFeel, step: { turns: number }): void {
    const { usual } = this;
    const { turns } = step;
    if (this.isAmiss(felt)) this.amiss += turns;
    else {
      this.amiss = Math.max(0, this.amiss - turns / 2);
      this.turned += turns;
      const weight = turns > 0 ? turns / Math.min(this.turned, PULL.memory) : 0;
      usual[0] += weight * (felt.share - usual[0]);
      usual[1] += weight * (felt.behind - usual[1]);
    }
    if (this.amiss > PULL.amissFor) this.loss ??= this.turned > PULL.settling ? 'trip' : 'stall';
  }

  /** Only by more than the arms are unsure of. So arms that cannot feel the rope raise no alarm. */
  private isAmiss({ share, behind, deviation }: RopeFeel): boolean {
    const { usual } = this;
    if (share + deviation < PULL.least) return true;
    if (Math.abs(behind) - 2 * deviation > Math.tan(TURN * PULL.lag) * share) return true;
    const change = Math.sqrt((share - usual[0]) ** 2 + (behind - usual[1]) ** 2);
    return this.turned > PULL.settling && change - deviation > PULL.change * Math.sqrt(usual[0] ** 2 + usual[1] ** 2);
  }
}
