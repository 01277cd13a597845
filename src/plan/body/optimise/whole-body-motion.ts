import type { Finding } from '../../../findings/finding.js';
import { cornersOf, POSE_SIZE } from '../../../geometry/shapes.js';
import type { KnotCurve } from '../../../math/knots.js';
import { least } from '../../../math/numbers.js';
import type { PosedClip } from '../../../motion/clip.js';
import { Playback } from '../../../motion/playback.js';
import { PosedBody } from '../../../motion/posed-body.js';
import type { Sequence } from '../../../motion/reference.js';
import { writeConfiguration } from '../../../robot/ik/whole-body.js';
import { poseShapes } from '../../../robot/link-shapes.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import { RobotState } from '../../../robot/state.js';
import type { Posing } from '../../arms/motion/arm-track.js';
import { landingOf, type WholeMotion } from '../../arms/motion/whole-motion.js';
import { cutPosedClips } from '../../cut-clips.js';
import { cyclesOf } from '../../gait/segments.js';
import { MOTION } from '../../tuning.js';
import { Footsteps } from '../footsteps.js';
import type { RobotPlanning } from '../proxy/robot-planning.js';
import { type SelfClearance, selfClearanceOf, selfCollisionFindings } from '../self-clearance.js';
import type { Standing } from '../standing.js';
import { REACH } from '../tuning.js';
import type { Solution } from './descent.js';
import { closeCycles, type Effort, solveOnKnots } from './solve.js';
import type { Timeline } from './timeline.js';
import type { BodySeed } from './warm-start.js';

/** A hand plan, made into a motion of the floating robot. */
export interface WholeBodyMotion {
  sequence: Sequence<PosedClip>;
  body: PosedBody;
  status: Solution['status'];
  selfClearance?: SelfClearance;
  /** What the limbs cannot do, of what the plan asks. */
  findings: Finding[];
  seed: BodySeed;
}

// In rad/s: no turn at all, but a leap to another solution.
const FLIP_SPEED = 50;

function bodyCurveOf({ robot, body, height }: Standing, postures: KnotCurve, { knots }: Timeline): KnotCurve {
  const [state, q, still] = [new RobotState(body), new Float64Array(body.dofs + 1), new Float64Array(body.dofs)];
  const feet = robot.shapes.filter(({ part }) => part === 'feet');
  const poses = new Float64Array(POSE_SIZE * feet.length);
  const rows = Array.from(knots.times, (_, k) => {
    state.set(writeConfiguration(body, postures.values.subarray(k * body.dofs), q), still);
    poseShapes(feet, state, poses);
    const heights = feet.flatMap((foot, i) => cornersOf(foot, poses, i).map(([, , z]) => z));
    // Rounded to the solver's precision, so that a robot at rest is at 0.
    return [state.centreOfMass[0], state.centreOfMass[2] - height, Math.min(...heights)].map((value) =>
      Math.abs(value) < 1e-7 ? 0 : value,
    );
  });
  return knots.through(Float64Array.from(rows.flat()), 3);
}

/** Turns a time of the shortened motion into one of the whole. */
function timeIn(whole: WholeMotion, short: WholeMotion, t: number): number {
  const leftOut = cyclesOf(short.sections).map(({ last }) => {
    const { section, jump } = short.skips[last];
    const skips = whole.sections[section].steady - short.sections[section].steady;
    return t < landingOf(short.skips[last]) ? 0 : skips * jump.period;
  });
  return leftOut.reduce((sum, time) => sum + time, t);
}

/** `inMotion` turns a time of the solution into one of the whole motion. */
function limbFindings({ robot }: Standing, { postures, misses }: Solution, inMotion: (t: number) => number): Finding[] {
  const { times, rates, size } = postures;
  const worst = (part: string, end: 'feet' | 'hands'): Finding[] => {
    const at = least([...misses.keys()], (i) => -misses[i][end]);
    const [value, limit] = [misses[at][end], REACH.tolerance];
    return value > limit ? [{ check: 'path error', part, t: inMotion(times[at]), value, limit }] : [];
  };
  const findings = [...worst('legs', 'feet'), ...worst('arms', 'hands')];
  const flip = rates.findIndex((rate, i) => i % size >= ROOT_DOFS && Math.abs(rate) > FLIP_SPEED);
  if (flip < 0) return findings;
  const part = robot.tree.joints[(flip % size) - ROOT_DOFS].name;
  return [...findings, { check: 'flip', part, t: inMotion(times[Math.floor(flip / size)]) }];
}

/** `plannings` has one for each of the motion's sections. */
export function solveWholeBody(
  plannings: readonly RobotPlanning[],
  motion: WholeMotion,
  posing: Posing,
  effort: Effort,
): WholeBodyMotion {
  const [{ standing, along }] = plannings;
  const short = motion.shortened();
  const schedule = {
    from: MOTION.still.before,
    to: short.duration - MOTION.still.after,
    flights: short.skips.map(({ takeoff, feet, jump: { flightTime, period } }) => ({
      takeoff,
      duration: flightTime,
      stance: period - flightTime,
      feet,
    })),
    cycles: cyclesOf(short.sections),
  };
  const footsteps = new Footsteps(plannings, short);
  const { timeline, solution } = solveOnKnots(along(footsteps), short, footsteps, posing, schedule, effort);
  const { postures, status } = solution;
  const bodyCurve = bodyCurveOf(standing, postures, timeline);
  closeCycles(bodyCurve, timeline, short);
  const sequence = { segments: cutPosedClips(motion, { postures, body: bodyCurve }) };
  const playback = new Playback(sequence);
  const body = new PosedBody(standing.robot, playback);
  const selfClearance = selfClearanceOf(standing.robot, playback);
  const findings = [
    ...limbFindings(standing, solution, (t) => timeIn(motion, short, t)),
    ...selfCollisionFindings(selfClearance),
  ];
  return { sequence, body, status, selfClearance, findings, seed: { schedule, postures } };
}
