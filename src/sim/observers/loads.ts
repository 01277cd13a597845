import { type Vector, vector } from '../../math/trajectory.js';
import type { RopeState } from '../kernel/chain.js';
import type { Stepper } from '../kernel/stepper.js';

export interface HandLoad {
  /** In newtons, before any stop. It is averaged over `SMOOTHING`: a link that cannot stretch makes each jerk an impulse. */
  peakForce: number;
  /** The same in the `stop` stage, when the toes catch the rope; 0 without one. */
  stopPeakForce: number;
  meanForce: number;
  /** In watts, put into the rope. The peak is that before any stop. */
  peakPower: number;
  meanPower: number;
}

export interface EnergyBalance {
  /** The rope's kinetic and potential energy, in joules. */
  start: number;
  end: number;
  handWork: number;
  dragLoss: number;
  /** The rest of the balance: lost to the floor, the body and snapping taut. */
  otherLoss: number;
}

const SMOOTHING = 0.01;

class HandMeter {
  /** Of the rope on the hand. */
  readonly force: Vector = vector();
  /** That force, summed over time. */
  readonly push: Vector = Object.assign(vector(), { x: 0, y: 0, z: 0 });
  power = 0;
  work = 0;
  impulse = 0;
  smoothForce = 0;
  smoothPower = 0;
  peakForce = 0;
  stopPeakForce = 0;
  peakPower = 0;
}

/** Force and power at each hand, and where the energy goes. */
export class Loads {
  readonly right = new HandMeter();
  readonly left = new HandMeter();
  private dragLoss = 0;
  private readonly stepper: Stepper;
  private readonly startTime: number;
  private readonly startEnergy: number;

  constructor(stepper: Stepper) {
    this.stepper = stepper;
    this.startTime = stepper.t;
    this.startEnergy = this.energy(stepper.state());
    this.readForces(stepper.chain.positions);
  }

  observe(): void {
    const { chain } = this.stepper;
    this.dragLoss += chain.dragPower * chain.kick;
    // The tensions belong to the start of the step, whose positions are still in `next`.
    this.readForces(chain.next);
    this.accumulate(this.right, 0);
    this.accumulate(this.left, 3 * chain.links);
  }

  hands(): { left: HandLoad; right: HandLoad } {
    const duration = this.stepper.t - this.startTime || 1;
    const load = ({ peakForce, stopPeakForce, impulse, peakPower, work }: HandMeter): HandLoad => ({
      peakForce,
      stopPeakForce,
      meanForce: impulse / duration,
      peakPower,
      meanPower: work / duration,
    });
    return { left: load(this.left), right: load(this.right) };
  }

  balance(): EnergyBalance {
    const { startEnergy: start, dragLoss } = this;
    const end = this.energy(this.stepper.state());
    const handWork = this.left.work + this.right.work;
    return { start, end, handWork, dragLoss, otherLoss: start + handWork - dragLoss - end };
  }

  /** At each node: the mean of the links beside it, and at the ends the force on the hand. */
  tensions(): Float64Array {
    const { tensions, links, linkMass, linkLength } = this.stepper.chain;
    const size = ({ force }: HandMeter): number => Math.hypot(force.x, force.y, force.z);
    return Float64Array.from({ length: links + 1 }, (_, node) => {
      if (node === 0 || node === links) return size(node === 0 ? this.right : this.left);
      return (linkMass * linkLength * (tensions[node - 1] + tensions[node])) / 2;
    });
  }

  private energy({ positions, velocities }: RopeState): number {
    const { links, linkMass, gravity } = this.stepper.chain;
    let total = 0;
    for (let node = 0, i = 0; node <= links; node++, i += 3) {
      const share = node === 0 || node === links ? 0.5 : 1;
      total +=
        share *
        ((velocities[i] ** 2 + velocities[i + 1] ** 2 + velocities[i + 2] ** 2) / 2 + gravity * positions[i + 2]);
    }
    return linkMass * total;
  }

  private readForces(positions: Float64Array): void {
    const { links } = this.stepper.chain;
    this.readForce(this.right.force, positions, 0, 1);
    this.readForce(this.left.force, positions, links, links - 1);
  }

  /** The end link's tension, with the weight and inertia of the half link that the hand carries. */
  private readForce(force: Vector, x: Float64Array, end: number, inner: number): void {
    const { tensions, linkMass, gravity, kick, velocities: v, earlierVelocities: u } = this.stepper.chain;
    const tension = tensions[Math.min(end, inner)];
    const i = 3 * end;
    const j = 3 * inner;
    force.x = linkMass * (tension * (x[j] - x[i]) - (v[i] - u[i]) / (2 * kick));
    force.y = linkMass * (tension * (x[j + 1] - x[i + 1]) - (v[i + 1] - u[i + 1]) / (2 * kick));
    force.z = linkMass * (tension * (x[j + 2] - x[i + 2]) - (v[i + 2] - u[i + 2]) / (2 * kick) - gravity / 2);
  }

  private accumulate(meter: HandMeter, i: number): void {
    const { kick, velocities: v, earlierVelocities: u } = this.stepper.chain;
    const { x, y, z } = meter.force;
    const size = Math.sqrt(x * x + y * y + z * z);
    meter.power = -(x * (v[i] + u[i]) + y * (v[i + 1] + u[i + 1]) + z * (v[i + 2] + u[i + 2])) / 2;
    meter.work += meter.power * kick;
    meter.impulse += size * kick;
    meter.push.x += x * kick;
    meter.push.y += y * kick;
    meter.push.z += z * kick;
    const blend = kick / (SMOOTHING + kick);
    meter.smoothForce += blend * (size - meter.smoothForce);
    meter.smoothPower += blend * (meter.power - meter.smoothPower);
    if (this.stepper.sample.stage === 'stop') {
      if (meter.smoothForce > meter.stopPeakForce) meter.stopPeakForce = meter.smoothForce;
      return;
    }
    if (meter.smoothForce > meter.peakForce) meter.peakForce = meter.smoothForce;
    if (meter.smoothPower > meter.peakPower) meter.peakPower = meter.smoothPower;
  }
}
