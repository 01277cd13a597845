import { least } from '../../math/numbers.js';
import type { Scenario } from '../../model/scenario.js';
import type { EffortFrame } from '../../plan/body/efforts.js';
import type { Recording } from '../../plan/body/record.js';
import type { RobotModel } from '../../robot/model.js';
import { jointNamesOf, jointsOf, rootOf } from './recording.js';

/** What motion.csv and motion.json hold. A rehearsal's result is one. */
export interface Clip {
  summary: { scenario: Scenario };
  fps: number;
  robot?: RobotModel;
  frames: { root: Iterable<number>; q: Iterable<number>; contacts: boolean[]; stage: string; ropeAngle: number }[];
}

const postureOf = ({ positions, orientation }: EffortFrame): Record<'root' | 'q', number[]> => ({
  root: [...rootOf(positions), ...orientation],
  q: jointsOf(positions),
});

function clipOf(source: Recording | Clip): Clip {
  if ('summary' in source) return source;
  const frames = source.frames.map(({ body, motion: { contact, stage, ropeAngle } }) => ({
    ...(body ? postureOf(body) : { root: [], q: [] }),
    contacts: [...(body?.contacts ?? [contact, contact])],
    stage,
    ropeAngle,
  }));
  return { summary: { scenario: source.scenario }, fps: source.fps, robot: source.robot, frames };
}

const rowOf = ({ root, q }: Record<'root' | 'q', Iterable<number>>): number[] => [...root, ...q];

/** A loop spans at most this many skips, and its seam is at most this wide, in radians or metres. */
const LOOP = { skips: 8, seam: 0.02 };

interface Loop extends Record<'from' | 'to' | 'skips' | 'seam', number> {
  /** x, y and yaw. */
  displacement: number[];
}

/** The stretch from a take-off to a later one whose ends are most alike. More skips may make a whole number of frames. */
function steadyLoop({ frames, fps, summary }: Clip): Loop | null {
  const { period, distance } = summary.scenario.jump;
  const perSkip = period * fps;
  const travel = (from: number, to: number): number =>
    distance > 0 ? rowOf(frames[to])[0] - rowOf(frames[from])[0] : 0;
  const isSkipping = (frame: number): boolean => frames[frame]?.stage === 'skip';
  const isDown = (frame: number): boolean => frames[frame].contacts.includes(true);
  const takeoffs = [...frames.keys()].filter((frame) => frame > 0 && isDown(frame - 1) && !isDown(frame));
  const apart = (a: number, b: number, displacement: number): number => {
    const other = rowOf(frames[b]);
    other[0] -= displacement;
    return Math.max(0, ...rowOf(frames[a]).map((value, i) => Math.abs(value - other[i])));
  };
  for (let skips = 1; skips <= LOOP.skips; skips++) {
    const loops = takeoffs.flatMap((from) => {
      const to = from + Math.round(skips * perSkip);
      if (!isSkipping(from) || !isSkipping(to + 1)) return [];
      const x = travel(from, to);
      // Two frames, so that the velocities agree too.
      return [
        { from, to, skips, seam: Math.max(apart(from, to, x), apart(from + 1, to + 1, x)), displacement: [x, 0, 0] },
      ];
    });
    const best = loops.length > 0 ? least(loops, ({ seam }) => seam) : undefined;
    if (best && best.seam <= LOOP.seam) return best;
  }
  return null;
}

/** No header and no time: the root's x, y, z, qx, qy, qz, qw, then each movable joint in the URDF's order. */
export function motionCsv(source: Recording | Clip): string {
  const { frames, robot } = clipOf(source);
  return robot ? frames.map((frame) => `${rowOf(frame).join(',')}\n`).join('') : '';
}

export function motionJson(source: Recording | Clip): string {
  const clip = clipOf(source);
  const { fps, frames, robot } = clip;
  const [left, right] =
    robot?.arms.map(({ hand }) => ({ link: robot.tree.links[hand.link].name, offset: hand.offset })) ?? [];
  const perFrame = {
    contacts: frames.map(({ contacts }) => contacts),
    stage: frames.map(({ stage }) => stage),
    ropeAngle: frames.map(({ ropeAngle }) => ropeAngle),
  };
  const head = { version: 1, fps, jointNames: jointNamesOf(clip), grips: { left, right } };
  const cycles = ('summary' in source ? undefined : source.cycles)?.map(({ gait, fps, frames }) => ({
    ...gait,
    fps,
    displacement: [gait.stride * gait.landings.length, 0, 0],
    rows: frames.map((frame) => rowOf(postureOf(frame))),
    contacts: frames.map(({ contacts }) => contacts),
  }));
  return `${JSON.stringify({ ...head, loop: robot ? steadyLoop(clip) : null, cycles, ...perFrame })}\n`;
}
