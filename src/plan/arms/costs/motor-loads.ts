// The largest share is taken as the norm of this power, which is smooth. It lasts for about so many instants.
const POWER = 12;
const PEAK_INSTANTS = 3;

function toPower(share: number): number {
  const cube = share * share * share;
  return cube * cube * cube * cube;
}

/** Shares of the motors at each of some instants, summed over the joints. */
export class MotorLoads {
  /** Of their twelfth powers, and of the squares of those that are torques. */
  readonly peaks: Float64Array;
  readonly efforts: Float64Array;
  /** What the arms' weight and swing take of the waist's motor, signed. */
  readonly waist: Float64Array;
  /** The largest share of what the body can stand, whatever its motors. */
  readonly violence: Float64Array;

  constructor(instants: number) {
    this.peaks = new Float64Array(instants);
    this.efforts = new Float64Array(instants);
    this.waist = new Float64Array(instants);
    this.violence = new Float64Array(instants);
  }

  addSpeed(instant: number, share: number): void {
    this.peaks[instant] += toPower(share);
  }

  addTorque(instant: number, share: number): void {
    this.peaks[instant] += toPower(share);
    this.efforts[instant] += share * share;
  }

  get largest(): number {
    return (this.peaks.reduce((sum, value) => sum + value, 0) / PEAK_INSTANTS) ** (1 / POWER);
  }

  /** These, times a factor, and then some others. */
  with(factor: number, others: MotorLoads): MotorLoads {
    const both = new MotorLoads(this.peaks.length + others.peaks.length);
    both.peaks.set([...this.peaks.map((value) => toPower(factor) * value), ...others.peaks]);
    both.efforts.set([...this.efforts, ...others.efforts]);
    return both;
  }
}
