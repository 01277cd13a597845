import { linspace } from '../../math/numbers.js';
import { pairOf } from '../../math/pair.js';
import type { Scenario } from '../../model/scenario.js';
import type { Clip, PosedClip } from '../../motion/clip.js';
import { JointMotion } from '../../motion/joint-motion.js';
import { Playback } from '../../motion/playback.js';
import { PosedBody } from '../../motion/posed-body.js';
import { mapClips, type Reference, type Sequence } from '../../motion/reference.js';
import type { RobotModel } from '../../robot/model.js';
import { assemblePlan, Performance } from '../assemble.js';
import { type EffortFrame, EffortMeter } from './efforts.js';
import type { WholeBodyPlan } from './result.js';

// Several to the time over which the rope's force is averaged.
const ROPE_ROWS_PER_SECOND = 100;

export const performanceOf = (
  robot: RobotModel,
  sequence: Sequence<PosedClip>,
  scenario: Scenario,
  steadyFrom: number,
): Performance => new Performance(sequence, scenario, new PosedBody(robot, new Playback(sequence)), steadyFrom);

/** Gives each clip what the simulated rope does in it. A cycle gets its last turn, by when the rope has settled. */
export function referenceOf(robot: RobotModel, { segments }: Sequence<PosedClip>, performance: Performance): Reference {
  const { rig, rope } = performance;
  const playback = new Playback({ segments });
  const withRope = mapClips(segments, (clip, isStop): Clip => {
    const from = playback.cueOf(clip).from;
    const times = linspace(from, from + clip.duration, 1 + Math.ceil(clip.duration * ROPE_ROWS_PER_SECOND));
    // The toes stop each rope in another way, so no pull is counted on there.
    const pullAt = (t: number, side: number) => (isStop ? [0, 0, 0] : rope.forces.at(t)[side]);
    const pulls = pairOf((side) => Float64Array.from(times.flatMap((t) => pullAt(t, side))));
    return { ...clip, rope: { phase: Float64Array.from(times, (t) => rope.angle.sample(t).value), pulls } };
  });
  return { robot, world: rig.scenario.world, rope: rig.scenario.rope, segments: withRope };
}

/** A robot's plan from its data, with no search and no check. */
export function assembleWholeBody(
  reference: Reference,
  summary: WholeBodyPlan['summary'],
  performance = performanceOf(reference.robot, reference, summary.scenario, summary.times.steadyFrom),
): WholeBodyPlan {
  const { robot, world } = reference;
  const playback = new Playback(reference);
  let meter: EffortMeter | undefined;
  const effortAt = (t: number): EffortFrame => {
    meter ??= new EffortMeter(robot, world, playback, performance.rope.forces);
    return meter.frameAt(t);
  };
  const joints = new JointMotion(playback, robot.tree);
  // A spread would read `frames`, and so run the rope.
  return Object.assign(assemblePlan(reference, summary, performance), { reference, robot, joints, effortAt, summary });
}
