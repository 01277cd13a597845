import { InputError } from '../math/errors.js';
import { metres, seconds } from '../math/format.js';
import { Piecewise } from '../math/piecewise.js';
import { scalarSample, Trajectory } from '../math/trajectory.js';
import type { Scenario } from './scenario.js';

export interface JumpSample {
  t: number;
  contact: boolean;
  /** The body's travel, and its height above standing. */
  x: number;
  vx: number;
  ax: number;
  z: number;
  vz: number;
  az: number;
  soleX: number;
  soleZ: number;
}

export function jumpSample(): JumpSample {
  return { t: 0, contact: true, x: 0, vx: 0, ax: 0, z: 0, vz: 0, az: 0, soleX: 0, soleZ: 0 };
}

/** The periodic jump. Take-off is at t = 0. */
export class Jump extends Trajectory<JumpSample> {
  readonly period: number;
  readonly launchSpeed: number;
  readonly flightTime: number;
  readonly apexTime: number;
  readonly bodyHeight: number;
  readonly dip = 0;
  private readonly body: Piecewise;
  private readonly local = scalarSample();

  constructor({ jump, world }: Scenario) {
    super();
    this.period = jump.period;
    this.bodyHeight = jump.height;
    this.launchSpeed = Math.sqrt(2 * world.gravity * jump.height);
    this.flightTime = (2 * this.launchSpeed) / world.gravity;
    this.apexTime = this.flightTime / 2;
    if (this.flightTime >= this.period) {
      throw new InputError(
        `A jump of ${metres(jump.height)} is in the air for ${seconds(this.flightTime)}, which does not fit in ` +
          `jump.period (${seconds(this.period)}). Jump lower or less often.`,
      );
    }
    this.body = new Piecewise([
      { duration: this.flightTime, rate: this.launchSpeed, constant: -world.gravity },
      { duration: this.period - this.flightTime, value: 0, rate: 0 },
    ]);
  }

  createSample(): JumpSample {
    return jumpSample();
  }

  fill(sample: JumpSample): void {
    const { local, period } = this;
    local.t = Math.max(0, sample.t - period * Math.floor(sample.t / period + 1e-12));
    this.body.fill(local);
    sample.contact = local.t >= this.flightTime;
    sample.z = sample.soleZ = local.value;
    sample.vz = local.rate;
    sample.az = local.acceleration;
  }
}
