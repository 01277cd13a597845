import type { Recording } from '../wholebody/record.js';
import { jointNamesOf, jointsOf, rootOf } from './recording.js';

/** No header and no time: the root's x, y, z, qx, qy, qz, qw, then each movable joint in the URDF's order. */
export function motionCsv({ frames }: Recording): string {
  return frames
    .map(({ body }) =>
      body ? `${[...rootOf(body.positions), ...body.orientation, ...jointsOf(body.positions)].join(',')}\n` : '',
    )
    .join('');
}

export function motionJson(recording: Recording): string {
  const { fps, frames, robot } = recording;
  const [left, right] =
    robot?.arms.map(({ hand }) => ({ link: robot.tree.links[hand.link].name, offset: hand.offset })) ?? [];
  const perFrame = {
    contacts: frames.map(({ motion }) => [motion.contact, motion.contact]),
    stage: frames.map(({ motion }) => motion.stage),
    ropeAngle: frames.map(({ motion }) => motion.ropeAngle),
  };
  return `${JSON.stringify({ version: 1, fps, jointNames: jointNamesOf(recording), grips: { left, right }, ...perFrame })}\n`;
}
