import type { Finding } from '../../findings/finding.js';
import { curveSample, fillFromCurve } from '../../math/knots.js';
import { linspace } from '../../math/numbers.js';
import type { PosedClip } from '../../motion/clip.js';
import type { Playback } from '../../motion/playback.js';
import { SelfGaps } from '../../robot/collision/gaps.js';
import { writeConfiguration } from '../../robot/ik/whole-body.js';
import { Frames, forwardKinematics } from '../../robot/kinematics.js';
import { dynamicsOf, type RobotModel } from '../../robot/model.js';

/** The least gap between two parts of the robot, in metres. It is negative where one is inside the other. */
export interface SelfClearance {
  minimum: number;
  links: [string, string];
  t: number;
}

const SAMPLES_PER_SECOND = 500;

/** Over the whole motion. A robot with no two parts that could meet has none. */
export function selfClearanceOf(robot: RobotModel, playback: Playback<PosedClip>): SelfClearance | undefined {
  const body = dynamicsOf(robot);
  const [frames, posture, q] = [new Frames(body), curveSample(body.dofs), new Float64Array(body.dofs + 1)];
  const gaps = new SelfGaps(body, robot.collision);
  let least: SelfClearance | undefined;
  for (const clip of new Set(playback.cues.map(({ clip }) => clip))) {
    for (const t of linspace(0, clip.duration, 1 + Math.ceil(clip.duration * SAMPLES_PER_SECOND))) {
      posture.t = t;
      fillFromCurve(clip.postures, posture);
      forwardKinematics(frames, writeConfiguration(body, posture.values, q));
      gaps.place(frames);
      const nearest = gaps.nearest(gaps.pairs, least?.minimum);
      if (!nearest) continue;
      const { first, second } = nearest.pair;
      least = { minimum: nearest.spare, links: [first.name, second.name], t: playback.cueOf(clip).from + t };
    }
  }
  return least;
}

export function selfCollisionFindings(clearance?: SelfClearance): Finding[] {
  if (!clearance || clearance.minimum >= 0) return [];
  const { minimum, links, t } = clearance;
  return [{ check: 'self-collision', part: links[1], t, value: minimum, limit: 0, other: links[0] }];
}
