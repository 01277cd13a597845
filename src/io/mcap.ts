import { stringify } from '@foxglove/rosmsg';
import definitions from '@foxglove/rosmsg-msgs-common';
import { MessageWriter } from '@foxglove/rosmsg2-serialization';
import { McapWriter } from '@mcap/core';
import { strToU8 } from 'fflate';
import { vec3Of } from '../math/spatial.js';
import type { EffortFrame } from '../wholebody/efforts.js';
import type { Recording } from '../wholebody/record.js';
import { concatenate } from './bytes.js';
import { jointNamesOf, jointsOf } from './recording.js';

type Definition = Parameters<typeof stringify>[0][number];
const MESSAGES = definitions.ros2humble as unknown as Record<string, Definition>;

/** A message's definition, then those of all the types in it. */
function withParts(type: string): Definition[] {
  const parts = MESSAGES[type].definitions
    .filter(({ isComplex }) => isComplex)
    .flatMap((field) => withParts(field.type));
  return [...new Set([MESSAGES[type], ...parts])];
}

const nanoseconds = (t: number): number => Math.round(t * 1e9);

/** Rounded as a whole, so that nanosec never reaches a second. */
export const rosTime = (t: number): { sec: number; nanosec: number } => ({
  sec: Math.floor(nanoseconds(t) / 1e9),
  nanosec: nanoseconds(t) % 1e9,
});

function transforms({ robot }: Recording, { t, motion, body }: Recording['frames'][number]): unknown[] {
  const UPRIGHT = [0, 0, 0, 1];
  const poses: [string, ArrayLike<number>, ArrayLike<number>][] = [
    body && robot
      ? [robot.tree.links[0].name, body.positions, body.orientation]
      : ['body', [motion.x, 0, motion.z], UPRIGHT],
    ['rope_left_end', vec3Of(motion.left.position), UPRIGHT],
    ['rope_right_end', vec3Of(motion.right.position), UPRIGHT],
  ];
  return poses.map(([child_frame_id, place, turn]) => ({
    header: { stamp: rosTime(t), frame_id: 'world' },
    child_frame_id,
    transform: {
      translation: { x: place[0], y: place[1], z: place[2] },
      rotation: { x: turn[0], y: turn[1], z: turn[2], w: turn[3] },
    },
  }));
}

/** A ROS 2 bag: /tf, and with a robot /joint_trajectory and /joint_states. */
export const motionMcap = async (recording: Recording): Promise<Uint8Array> => concatenate(await mcapParts(recording));

/** The same in parts, which spares the copies that one growing buffer would make. */
export async function mcapParts(recording: Recording): Promise<Uint8Array[]> {
  const written: Uint8Array[] = [];
  let size = 0;
  const writable = {
    position: () => BigInt(size),
    async write(bytes: Uint8Array): Promise<void> {
      // The writer reuses its buffer.
      written.push(bytes.slice());
      size += bytes.length;
    },
  };
  // The rosbags reader drops a channel whose id is 0.
  const writer = new McapWriter({ writable, startChannelId: 1 });
  await writer.start({ profile: 'ros2', library: 'skiprope' });
  const publisher = async (topic: string, type: string) => {
    const parts = withParts(type);
    const text = stringify(parts)
      .replace(/^time /gm, 'builtin_interfaces/Time ')
      .replace(/^duration /gm, 'builtin_interfaces/Duration ');
    const clocks = ['Time', 'Duration']
      .filter(
        (clock) => text.includes(`builtin_interfaces/${clock} `) && !text.includes(`MSG: builtin_interfaces/${clock}`),
      )
      .map((clock) => `\n${'='.repeat(80)}\nMSG: builtin_interfaces/${clock}\nint32 sec\nuint32 nanosec\n`);
    const schemaId = await writer.registerSchema({
      name: type.replace('/', '/msg/'),
      encoding: 'ros2msg',
      data: strToU8(text + clocks.join('')),
    });
    const metadata = new Map([['offered_qos_profiles', '']]);
    const channelId = await writer.registerChannel({ topic, schemaId, messageEncoding: 'cdr', metadata });
    const serializer = new MessageWriter(parts);
    let sequence = 0;
    return (t: number, message: unknown): Promise<void> => {
      const logTime = BigInt(nanoseconds(t));
      return writer.addMessage({
        channelId,
        sequence: sequence++,
        logTime,
        publishTime: logTime,
        data: serializer.writeMessage(message),
      });
    };
  };

  const names = jointNamesOf(recording);
  const header = (t: number) => ({ stamp: rosTime(t), frame_id: '' });
  const point = ({ t, positions, velocities, accelerations }: EffortFrame) => ({
    ...{ positions: jointsOf(positions), velocities: jointsOf(velocities), accelerations: jointsOf(accelerations) },
    ...{ effort: [], time_from_start: rosTime(t) },
  });
  const points = recording.frames.flatMap(({ body }) => (body ? [point(body)] : []));
  // A zero stamp tells the controller to start on receipt.
  if (recording.robot)
    await (await publisher('/joint_trajectory', 'trajectory_msgs/JointTrajectory'))(0, {
      header: header(0),
      joint_names: names,
      points,
    });
  const publishState = recording.robot && (await publisher('/joint_states', 'sensor_msgs/JointState'));
  const publishTransforms = await publisher('/tf', 'tf2_msgs/TFMessage');
  for (const frame of recording.frames) {
    const { t, body } = frame;
    if (body)
      await publishState?.(t, {
        header: header(t),
        name: names,
        position: jointsOf(body.positions),
        velocity: jointsOf(body.velocities),
        effort: [...body.efforts],
      });
    await publishTransforms(t, { transforms: transforms(recording, frame) });
  }
  await writer.end();
  return written;
}
