import type { Cycle } from '../model/cycle.js';
import { type Plan, replay } from '../plan/plan.js';
import type { WholeBodyPlan } from '../wholebody/legacy/whole-body.js';
import { frameTimes, jointNamesOf, jointsOf, type Recording, rootOf, UPRIGHT } from './recording.js';

export const USUAL_FPS = 50;

export function recordCycle(cycle: Cycle, duration: number, fps = USUAL_FPS): Recording {
  const frames = frameTimes({ duration, rate: fps }).map((t) => ({
    t,
    motion: cycle.sample(t),
    rope: cycle.ropeNodes(t),
  }));
  return { scenario: cycle.scenario, fps, frames };
}

export function recordPlan(plan: Plan | WholeBodyPlan, fps = USUAL_FPS): Recording {
  const whole = 'robot' in plan ? plan : undefined;
  // The last frame is at or past the end, so that it is at rest at any frame rate.
  const times = frameTimes({ duration: Math.ceil(plan.motion.duration * fps - 1e-6) / fps, rate: fps });
  const frames = Array.from(replay(plan).frames(times), ({ t, motion, positions }) => ({
    t,
    motion,
    rope: positions,
    body: whole?.effortAt(t),
  }));
  return { scenario: plan.summary.scenario, fps, frames, robot: whole?.robot };
}

/** No header and no time: the root's x, y, z, qx, qy, qz, qw, then each movable joint in the URDF's order. */
export function motionCsv({ frames }: Recording): string {
  return frames
    .map(({ body }) =>
      body ? `${[...rootOf(body.positions), ...UPRIGHT, ...jointsOf(body.positions)].join(',')}\n` : '',
    )
    .join('');
}

export function motionJson(recording: Recording): string {
  const { fps, frames, robot } = recording;
  const [left, right] =
    robot?.anatomy.arms.map(({ hand }) => ({ link: robot.anatomy.tree.links[hand.link].name, offset: hand.offset })) ??
    [];
  const perFrame = {
    contacts: frames.map(({ motion }) => [motion.contact, motion.contact]),
    stage: frames.map(({ motion }) => motion.stage),
    ropeAngle: frames.map(({ motion }) => motion.ropeAngle),
  };
  return `${JSON.stringify({ version: 1, fps, jointNames: jointNamesOf(recording), grips: { left, right }, ...perFrame })}\n`;
}
