import { clamp, linspace } from '../math/numbers.js';
import { add, distance, dot, scale, subtract, type Triple, unit } from '../math/spatial.js';
import { type MotionSample, motionSample } from '../model/arms.js';
import { type Body, ScaledBody } from '../model/body.js';
import type { Scenario } from '../model/scenario.js';
import { capsuleEnds } from '../robot/capsules.js';
import type { Humanoid } from '../robot/humanoid.js';
import { pairOf } from '../robot/limbs.js';
import type { Poser } from '../robot/poser.js';

const CROUCHES = 9;
// Both bodies end with the four capsules of the arms.
const ARM_NUMBERS = 24;

/** A robot's body without inverse kinematics: legs and trunk from a table of crouches, and two-link arms. */
export class QuickBody implements Body {
  readonly capsules: Body['capsules'];
  /** The upper arm's direction at evenly spaced times, as the real joints gave it for the motion being tried. */
  readonly upperArms: { t: number; direction: Triple }[] = [];
  private readonly usualSide: Triple;
  private readonly elbowSide: [number, number, number] = [0.5, 0.5, 0.5];
  private readonly moved = motionSample();
  /** Where the left shoulder is in a table's row. */
  private readonly shoulderAt: number;
  private readonly crouches: Float64Array[];
  private readonly depth: number;
  private readonly scaled: ScaledBody;
  private readonly spareEnds: Float64Array;
  private readonly scaledEnds: Float64Array;

  /** The scenario's shoulder height must be that of the poser's stance, to which the poser returns. */
  constructor({ anatomy, capsules }: Humanoid, poser: Poser, scenario: Scenario) {
    const { pose, standing } = poser;
    const [arm] = anatomy.arms;
    const [shoulder, elbow] = [pose.origin(arm.shoulder), pose.origin(arm.elbow)];
    const along = unit(subtract(pose.point(arm.hand), shoulder));
    const bend = subtract(elbow, shoulder);
    this.usualSide = unit(subtract(bend, scale(along, dot(bend, along))));
    this.scaled = new ScaledBody(scenario, {
      upperArm: distance(shoulder, elbow),
      shoulderX: shoulder[0],
      elbowSide: this.elbowSide,
    });
    this.scaledEnds = new Float64Array(6 * this.scaled.capsules.length);
    this.capsules = capsules;
    this.spareEnds = new Float64Array(6 * capsules.length);
    this.depth = scenario.jump.maxDip;
    this.crouches = linspace(0, -this.depth, CROUCHES).map((z) => {
      poser.solve({ z, soleZ: 0, hands: pairOf((side) => add(standing.hands[side], [0, 0, z])) });
      return capsuleEnds(capsules, pose);
    });
    this.shoulderAt = 6 * capsules.findLastIndex(({ part }) => part === 'trunk');
    poser.stand();
  }

  /** How far the shoulders are from where they stand. */
  shoulderShift(sample: MotionSample): Triple {
    this.pose(sample, this.spareEnds);
    return [this.moved.x, 0, this.moved.z];
  }

  pose(sample: MotionSample, ends: Float64Array): void {
    const { scaledEnds } = this;
    const place = clamp((sample.soleZ - sample.z) / this.depth, 0, 1) * (CROUCHES - 1);
    const row = Math.min(CROUCHES - 2, Math.floor(place));
    const higher = this.crouches[row];
    const lower = this.crouches[row + 1];
    const arms = ends.length - ARM_NUMBERS;
    for (let i = 0; i < arms; i++) ends[i] = higher[i] + (place - row) * (lower[i] - higher[i]);
    for (let i = 0; i < arms; i += 3) {
      ends[i] += sample.soleX;
      ends[i + 2] += sample.soleZ;
    }
    // The arms hang from the table's shoulders, which sink further than the centre of mass and lean back.
    const { moved, shoulderAt } = this;
    moved.left = sample.left;
    moved.right = sample.right;
    moved.x = moved.soleX = ends[shoulderAt] - this.crouches[0][shoulderAt];
    moved.z = moved.soleZ = ends[shoulderAt + 2] - this.crouches[0][shoulderAt + 2];
    this.aimElbows(sample);
    this.scaled.pose(moved, scaledEnds);
    for (let i = 0; i < ARM_NUMBERS; i++) ends[arms + i] = scaledEnds[scaledEnds.length - ARM_NUMBERS + i];
  }

  /** Real arms swivel their elbows far from the usual side when the hands go high, and the rope must miss them there. */
  private aimElbows({ t }: MotionSample): void {
    const { upperArms, elbowSide } = this;
    const last = upperArms.length - 1;
    const isKnown = last > 0 && t >= upperArms[0].t && t <= upperArms[last].t;
    const direction = isKnown
      ? upperArms[Math.round((last * (t - upperArms[0].t)) / (upperArms[last].t - upperArms[0].t))].direction
      : this.usualSide;
    for (let axis = 0; axis < 3; axis++) elbowSide[axis] = direction[axis];
  }
}
