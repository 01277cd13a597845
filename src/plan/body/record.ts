import { InputError } from '../../math/errors.js';
import { rowCount } from '../../math/sampling.js';
import type { MotionSample } from '../../model/arms.js';
import type { Cycle } from '../../model/cycle.js';
import type { Scenario } from '../../model/scenario.js';
import type { Gait } from '../../motion/gait.js';
import { Playback } from '../../motion/playback.js';
import { type FrameSource, watched } from '../../sim/shared-frames.js';
import type { SimulationFrame } from '../../sim/simulation.js';
import type { Plan } from '../result.js';
import type { EffortFrame } from './efforts.js';
import type { WholeBodyPlan } from './result.js';

/** A motion at a fixed frame rate, held whole, as the export formats need it. */
export interface Recording {
  /** With the rope's length resolved. */
  scenario: Scenario;
  fps: number;
  frames: { t: number; motion: MotionSample; rope: Float64Array; ropeVelocities?: Float64Array; body?: EffortFrame }[];
  robot?: WholeBodyPlan['robot'];
  /** For a robot's plan: each part's cycle, sampled at the rate nearest to `fps` that fits it exactly. */
  cycles?: RecordedCycle[];
}

export interface RecordedCycle {
  gait: Gait;
  fps: number;
  /** From a touch-down, with the floor's x counted from there. */
  frames: EffortFrame[];
}

function recordCycles({ reference, effortAt }: WholeBodyPlan, fps: number): RecordedCycle[] {
  const playback = new Playback(reference);
  const cycles = reference.segments.filter(({ kind }) => kind === 'cycle');
  return cycles.map(({ gait, clips }) => {
    const { from, x } = playback.cueOf(clips[0]);
    const duration = clips.length * gait.period;
    const count = Math.max(1, Math.round(duration * fps));
    const frames = Array.from({ length: count }, (_, frame) => effortAt(from + (duration * frame) / count));
    for (const { positions } of frames) positions[0] -= x;
    return { gait, fps: count / duration, frames };
  });
}

export const MOST_FRAMES = 60_000;
export const USUAL_FPS = 50;

/** The times of a recording's frames. Refuses more than the limit. */
export function frameTimes({ duration, rate = USUAL_FPS }: { duration: number; rate?: number }): number[] {
  const count = rowCount({ duration, rate });
  if (count > MOST_FRAMES)
    throw new InputError(`${duration} s at ${rate} fps makes ${count} frames; the limit is ${MOST_FRAMES}.`);
  return Array.from({ length: count }, (_, frame) => frame / rate);
}

export function recordCycle(cycle: Cycle, duration: number, fps = USUAL_FPS): Recording {
  const frames = frameTimes({ duration, rate: fps }).map((t) => ({
    t,
    motion: cycle.sample(t),
    rope: cycle.ropeNodes(t),
  }));
  return { scenario: cycle.scenario, fps, frames };
}

/** An empty recording, and the plan's replay, which fills it on the way to whatever frames it is asked for. Replay it once. */
export function startRecording(
  plan: Plan | WholeBodyPlan,
  fps: number,
): { recording: Recording; replay: FrameSource<SimulationFrame> } {
  const whole = 'robot' in plan ? plan : undefined;
  // The last frame is at or past the end, so that it is at rest at any frame rate.
  const times = frameTimes({ duration: Math.ceil(plan.motion.duration * fps - 1e-6) / fps, rate: fps });
  const frames: Recording['frames'] = [];
  const replay = watched(plan.replay, times, ({ t, motion, positions, velocities }) => {
    frames.push({ t, motion, rope: positions, ropeVelocities: velocities, body: whole?.effortAt(t) });
  });
  const ofRobot = whole && { robot: whole.robot, cycles: recordCycles(whole, fps) };
  return { recording: { scenario: plan.summary.scenario, fps, frames, ...ofRobot }, replay };
}

export function recordPlan(plan: Plan | WholeBodyPlan, fps = USUAL_FPS): Recording {
  const { recording, replay } = startRecording(plan, fps);
  for (const _ of replay([]));
  return recording;
}
