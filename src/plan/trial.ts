import { TURN } from '../math/numbers.js';
import type { RopeState } from '../sim/chain.js';
import { physicalStep, type Rig, Stepper } from '../sim/stepper.js';
import type { Variant } from './variants.js';

/** How finely a search simulates. */
export interface Fidelity {
  links: number;
  /** Times the simulator's own step. */
  stepFactor: number;
  /** How many jumps of the steady cycle are measured. */
  jumps: number;
  variants: readonly Variant[];
}

// How far the rope moves between two looks near a foot, in metres.
const LOOK = 0.025;
// Gaps larger than this, in metres, are all equally safe.
const AMPLE_GAP = 0.05;

/** A quick run for the search. Once the rope is under way it passes through the body, so that a near miss has a size. */
export class Trial {
  readonly stepper: Stepper;
  angle = 0;
  /** Of the middle of the rope, about a point above the feet and level with the hands. */
  radius = 0;
  leastGap = AMPLE_GAP;
  /** When the rope last passed straight down, and the time before, and how high it was. */
  lastPass = -1e3;
  passBefore = -1e3;
  passHeight = 0;
  /** The least tension at the middle of the rope overhead, in weights of a metre of rope. */
  leastPull = 1e3;
  /** How long the rope has been slack at the hands, or in the middle while well off the floor. */
  slackTime = 0;
  /** How long the rope has been on the floor, weighted by the share of it that was. */
  floorTime = 0;
  private underway = false;
  private readonly leftFoot: number;

  constructor(rig: Rig, fidelity: Fidelity, state: RopeState, nearAngle: number | 'at rest') {
    const step = fidelity.stepFactor * physicalStep(rig.scenario, rig.ropeLength, fidelity.links);
    this.stepper = new Stepper({ ...rig, step }, state);
    this.leftFoot = rig.body?.capsules.findIndex(({ part }) => part === 'feet') ?? 0;
    this.angle = nearAngle === 'at rest' ? 0 : nearAngle;
    this.follow();
    if (nearAngle !== 'at rest') this.launch();
  }

  /** Forgets what was measured so far. */
  startMeasuring(): void {
    this.leastGap = AMPLE_GAP;
    this.leastPull = 1e3;
    this.slackTime = this.floorTime = 0;
  }

  advanceTo(t: number): void {
    const { stepper } = this;
    const { contact } = stepper;
    stepper.until = t;
    if (contact) contact.interest = this.underway ? this.leastGap : 0;
    while (stepper.advance()) {
      this.follow();
      if (!contact) continue;
      if (!this.underway) {
        // A little before the check starts to count, so that the search cannot end a touch just too late.
        if (Math.abs(this.angle) < 0.21 * TURN) continue;
        this.launch();
      } else if (contact.gaps[contact.nearest] < this.leastGap) {
        this.leastGap = contact.gaps[contact.nearest];
      }
      contact.interest = this.leastGap;
      // A long step would carry the rope past a toe unseen, and the search would learn to count on that.
      const stride = stepper.chain.fastestSpeed * stepper.longestStep;
      stepper.stepLimit =
        contact.gaps[this.leftFoot] < stride + this.leastGap ? LOOK / stepper.chain.fastestSpeed : stepper.longestStep;
    }
    if (stepper.divergence) this.leastGap = -1;
  }

  /** The RMS speed of short waves on the rope: a fourth difference along it, which its smooth turning hardly has. */
  kinks(): number {
    const { velocities: v } = this.stepper.chain;
    let sum = 0;
    for (let i = 6; i < v.length - 6; i++) sum += (v[i - 6] + v[i + 6] - 4 * (v[i - 3] + v[i + 3]) + 6 * v[i]) ** 2;
    return Math.sqrt((3 * sum) / (v.length - 12)) / 8;
  }

  private launch(): void {
    const { contact } = this.stepper;
    this.underway = true;
    this.stepper.solid = false;
    // The motion is symmetric, so what is wholly on the right need never be measured again.
    contact?.gaps.forEach((_, capsule) => {
      if (contact.ends[6 * capsule + 1] < 0 && contact.ends[6 * capsule + 4] < 0) contact.gaps[capsule] = Infinity;
    });
  }

  private follow(): void {
    const { positions: x, pulls, links, linkLength, lastStep, gravity } = this.stepper.chain;
    const middle = links >> 1;
    // From above the feet, not from the hands, so that a pass is the moment that the jump must be timed to.
    const behind = -x[3 * middle];
    const below = x[2] - x[3 * middle + 2];
    const before = this.angle;
    const wrapped = Math.atan2(behind, below);
    this.angle = wrapped + TURN * Math.round((before - wrapped) / TURN);
    this.radius = Math.sqrt(behind * behind + below * below);
    if (below < 0) this.leastPull = Math.min(this.leastPull, (pulls[middle] * linkLength * linkLength) / gravity);
    if (pulls[0] === 0 || (pulls[middle] === 0 && x[3 * middle + 2] > 0.25 * x[2])) this.slackTime += lastStep;
    this.floorTime += (lastStep * this.stepper.chain.nodesOnFloor) / links;
    const bottom = TURN * Math.floor(this.angle / TURN);
    if (before >= bottom || lastStep === 0) return;
    this.passBefore = this.lastPass;
    this.lastPass = this.stepper.t - (lastStep * (this.angle - bottom)) / (this.angle - before);
    this.passHeight = x[3 * middle + 2];
  }
}
