import { lengthOf, type Vector } from '../../math/trajectory.js';
import { Field, Hand } from '../kernel/layout.js';
import type { Stepper } from '../kernel/stepper.js';

export interface HandLoad {
  /** In newtons, before any stop. It is averaged over 10 ms: a link that cannot stretch makes each jerk an impulse. */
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

class HandMeter {
  private readonly stepper: Stepper;
  private readonly hand: Field;
  private readonly peaksRead = new Map<Hand, number>();

  constructor(stepper: Stepper, hand: Field) {
    this.stepper = stepper;
    this.hand = hand;
  }

  /** Of the rope on the hand. */
  get force(): Vector {
    return { x: this.read(Hand.forceX), y: this.read(Hand.forceY), z: this.read(Hand.forceZ) };
  }

  /** That force, summed over time. */
  get push(): Vector {
    return { x: this.read(Hand.pushX), y: this.read(Hand.pushY), z: this.read(Hand.pushZ) };
  }

  get power(): number {
    return this.read(Hand.power);
  }

  get work(): number {
    return this.read(Hand.work);
  }

  /** Force and power, averaged as the peaks are. A peak that was set since the last reading stands in for the present value. */
  reading(): { force: number; power: number } {
    const latest = (present: Hand, ...peaks: Hand[]): number => {
      const risen = peaks.filter((peak) => this.read(peak) > (this.peaksRead.get(peak) ?? 0));
      for (const peak of risen) this.peaksRead.set(peak, this.read(peak));
      return Math.max(...[present, ...risen].map((field) => this.read(field)));
    };
    return {
      force: latest(Hand.smoothForce, Hand.peakForce, Hand.stopPeakForce),
      power: latest(Hand.smoothPower, Hand.peakPower),
    };
  }

  loadOver(duration: number): HandLoad {
    return {
      peakForce: this.read(Hand.peakForce),
      stopPeakForce: this.read(Hand.stopPeakForce),
      meanForce: this.read(Hand.impulse) / duration,
      peakPower: this.read(Hand.peakPower),
      meanPower: this.work / duration,
    };
  }

  private read(field: Hand): number {
    return this.stepper.get(this.hand + field);
  }
}

/** Force and power at each hand, and where the energy goes. */
export class Loads {
  readonly right: HandMeter;
  readonly left: HandMeter;
  private readonly stepper: Stepper;
  private readonly startTime: number;
  private readonly startEnergy: number;

  constructor(stepper: Stepper) {
    this.stepper = stepper;
    this.right = new HandMeter(stepper, Field.right);
    this.left = new HandMeter(stepper, Field.left);
    this.startTime = stepper.t;
    this.startEnergy = this.energy();
  }

  hands(): { left: HandLoad; right: HandLoad } {
    const duration = this.stepper.t - this.startTime || 1;
    return { left: this.left.loadOver(duration), right: this.right.loadOver(duration) };
  }

  balance(): EnergyBalance {
    const [start, end] = [this.startEnergy, this.energy()];
    const dragLoss = this.stepper.get(Field.dragLoss);
    const handWork = this.left.work + this.right.work;
    return { start, end, handWork, dragLoss, otherLoss: start + handWork - dragLoss - end };
  }

  /** At each node: the mean of the links beside it, and at the ends the force on the hand. */
  tensions(): Float64Array {
    const links = this.stepper.tensions();
    const nodes = new Float64Array(links.length + 1);
    for (let node = 1; node < links.length; node++) nodes[node] = (links[node - 1] + links[node]) / 2;
    nodes[0] = lengthOf(this.right.force);
    nodes[links.length] = lengthOf(this.left.force);
    return nodes;
  }

  private energy(): number {
    const { links, linkMass, rig } = this.stepper;
    const { gravity } = rig.scenario.world;
    const { positions, velocities } = this.stepper.state();
    let total = 0;
    for (let node = 0, i = 0; node <= links; node++, i += 3) {
      const share = node === 0 || node === links ? 0.5 : 1;
      total +=
        share *
        ((velocities[i] ** 2 + velocities[i + 1] ** 2 + velocities[i + 2] ** 2) / 2 + gravity * positions[i + 2]);
    }
    return linkMass * total;
  }
}
