// The first state says where the robot stands. It also shows a sender's mistakes, while they can still do no harm.
import { InputError } from '../../math/errors.js';
import { centimetres, degrees, rounded } from '../../math/format.js';
import { add, between, multiply, transpose, type Vec3 } from '../../math/spatial.js';
import { type Frames, framesAt } from '../../robot/kinematics.js';
import type { RobotModel } from '../../robot/model.js';
import { soleMiddles } from '../body-state.js';
import { FOOTING, GUARD } from '../tuning.js';

/** How a robot's feet stand, against those of the plan's first posture. */
export interface Stand {
  /** Midway between the soles. */
  middle: Vec3;
  heading: number;
  /** Whether both are flat on the floor. */
  isOnFloor: boolean;
}

/** How far a link has turned from `standing`: about z, and away from upright. */
function turnOf(frames: Frames, standing: Frames, link: number): { ahead: Vec3; tilt: number } {
  const turn = multiply(frames.rotation(link), transpose(standing.rotation(link)));
  return { ahead: [turn[0], turn[3], 0], tilt: Math.acos(Math.min(1, turn[8])) };
}

export function standOf(robot: RobotModel, standing: Frames, frames: Frames, height: number): Stand {
  const anchors = soleMiddles(robot, standing);
  const soles = anchors.map((anchor) => frames.point(anchor));
  const turns = anchors.map(({ link }) => turnOf(frames, standing, link));
  const [x, y] = add(turns[0].ahead, turns[1].ahead);
  return {
    middle: between(soles[0], soles[1], 0.5),
    heading: Math.atan2(y, x),
    isOnFloor:
      soles.every(([, , z]) => Math.abs(z) < FOOTING.highestFloor * height) &&
      turns.every(({ tilt }) => tilt < GUARD.flatSole),
  };
}

export interface FirstState {
  q: ArrayLike<number>;
  /** The quaternion that was sent, and what the protocol calls it. */
  orientation: number[];
  field: 'root' | 'imu.orientation';
  /** The root's pose, were the quaternion this one. */
  rootOf(orientation: number[]): number[];
}

/** Throws, with the likely cause, if no robot that is about to skip could be in this state. */
export function readFirstState(robot: RobotModel, standing: Frames, height: number, first: FirstState): Stand {
  const { q, orientation, field, rootOf } = first;
  const framesWith = (turn: number[]): Frames =>
    framesAt(standing.body, Float64Array.of(...rootOf(turn), ...Array.from(q)));
  const frames = framesWith(orientation);
  const stand = standOf(robot, standing, frames, height);
  const refuse = (fault: string): never => {
    throw new InputError(`The first state is refused: ${fault}`);
  };

  const beyond = robot.tree.joints.find(
    ({ lower, upper, mimic }, i) => !mimic && Math.max(lower - q[i], q[i] - upper) > GUARD.beyondRange,
  );
  if (beyond) {
    const { name, index, lower, upper } = beyond;
    refuse(
      `${name} is at ${rounded(q[index])}, and its range is ${rounded(lower)} to ${rounded(upper)}. q must be in radians, in the order of jointNames.`,
    );
  }
  if (stand.isOnFloor) return stand;
  const { tilt } = turnOf(frames, standing, 0);
  const wFirst = framesWith([...orientation.slice(1), orientation[0]]);
  if (tilt > GUARD.flatSole && turnOf(wFirst, standing, 0).tilt < GUARD.flatSole)
    refuse(
      `the robot leans by ${degrees(tilt)}, but is upright if its quaternion has w first. ${field} takes x, y, z, w.`,
    );
  if (tilt > GUARD.fallenTilt)
    refuse(
      `the robot leans by ${degrees(tilt)}. Stand it up, or check that ${field} has z up, and its quaternion as x, y, z, w${field === 'root' ? '' : ', and that the plan has the IMU mounted as it is: see robot.imu'}.`,
    );
  if (stand.middle[2] < -FOOTING.highestFloor * height) {
    refuse(
      `the soles are ${centimetres(-stand.middle[2])} under the floor. The height in root must count from the floor, and not from where the robot started.`,
    );
  }
  return stand;
}
