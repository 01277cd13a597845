import { ROOT_COORDINATES } from '../../motion/joint-motion.js';
import type { EffortFrame } from '../../plan/body/efforts.js';
import type { Recording } from '../../plan/body/record.js';
import { MOTION_COLUMNS } from './series.js';

export const jointNamesOf = ({ robot }: Pick<Recording, 'robot'>): string[] =>
  robot?.tree.joints.map(({ name }) => name) ?? [];
export const rootOf = (values: Float64Array): number[] => [...values.subarray(0, ROOT_COORDINATES)];
export const jointsOf = (values: Float64Array): number[] => [...values.subarray(ROOT_COORDINATES)];

export interface NamedArray {
  name: string;
  shape: number[];
  /** Row by row. */
  values: Float64Array | string[];
}

/** What motion.npz and motion.mat hold: trajectory.csv's columns, the rope, and the robot if there is one. One at a time. */
export function* namedArrays(recording: Recording): Generator<NamedArray> {
  const { frames, fps } = recording;
  const perFrame = (
    name: string,
    shape: number[],
    read: (frame: Recording['frames'][number]) => ArrayLike<number>,
  ): NamedArray => {
    const size = shape.reduce((product, length) => product * length, 1);
    const values = new Float64Array(frames.length * size);
    for (const [i, frame] of frames.entries()) values.set(read(frame), i * size);
    return { name, shape: [frames.length, ...shape], values };
  };
  const texts = (name: string, values: string[]): NamedArray => ({ name, shape: [values.length], values });
  yield* [
    { name: 'fps', shape: [], values: Float64Array.of(fps) },
    ...MOTION_COLUMNS.map(([name, read]) =>
      typeof read(frames[0].motion) === 'string'
        ? texts(
            name,
            frames.map(({ motion }) => String(read(motion))),
          )
        : perFrame(name, [], ({ motion }) => [Number(read(motion))]),
    ),
    texts(
      'stage',
      frames.map(({ motion }) => motion.stage),
    ),
  ];
  yield perFrame('rope', [frames[0].rope.length / 3, 3], ({ rope }) => rope);
  if (!recording.robot) return;
  const names = jointNamesOf(recording);
  const ofBody = (name: string, shape: number[], read: (body: EffortFrame) => ArrayLike<number>): NamedArray =>
    perFrame(name, shape, ({ body }) => read(body as EffortFrame));
  yield texts('joint_names', names);
  yield ofBody('root_pos', [3], ({ positions }) => rootOf(positions));
  yield ofBody('root_quat_xyzw', [4], ({ orientation }) => orientation);
  yield ofBody('root_vel', [3], ({ velocities }) => rootOf(velocities));
  yield ofBody('root_ang_vel', [3], ({ angularVelocity }) => angularVelocity);
  yield ofBody('joint_pos', [names.length], ({ positions }) => jointsOf(positions));
  yield ofBody('joint_vel', [names.length], ({ velocities }) => jointsOf(velocities));
  yield ofBody('joint_acc', [names.length], ({ accelerations }) => jointsOf(accelerations));
  yield ofBody('joint_torque', [names.length], ({ efforts }) => efforts);
  yield ofBody('foot_contact', [2], ({ contacts }) => contacts.map(Number));
  yield ofBody('ground_force', [3], ({ groundForce }) => groundForce);
  yield ofBody('centre_of_pressure_x', [], ({ centreOfPressure }) => [centreOfPressure]);
  yield ofBody('residual_force', [3], ({ residualForce }) => residualForce);
  yield ofBody('residual_moment', [3], ({ residualMoment }) => residualMoment);
}
