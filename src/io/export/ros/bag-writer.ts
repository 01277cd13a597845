import { parse, stringify } from '@foxglove/rosmsg';
import definitions from '@foxglove/rosmsg-msgs-common';
import { MessageWriter } from '@foxglove/rosmsg2-serialization';
import { McapWriter } from '@mcap/core';
import { strToU8 } from 'fflate';
import { stringify as toYaml } from 'yaml';

type Definition = Parameters<typeof stringify>[0][number];
const MESSAGES = definitions.ros2humble as unknown as Record<string, Definition>;

/** A message's definition, then those of all the types in it. */
function withParts(type: string): Definition[] {
  const parts = MESSAGES[type].definitions
    .filter(({ isComplex }) => isComplex)
    .flatMap((field) => withParts(field.type));
  return [...new Set([MESSAGES[type], ...parts])];
}

function schemaText(parts: Definition[]): string {
  const text = stringify(parts)
    .replace(/^time /gm, 'builtin_interfaces/Time ')
    .replace(/^duration /gm, 'builtin_interfaces/Duration ');
  const clocks = ['Time', 'Duration']
    .filter(
      (clock) => text.includes(`builtin_interfaces/${clock} `) && !text.includes(`MSG: builtin_interfaces/${clock}`),
    )
    .map((clock) => `\n${'='.repeat(80)}\nMSG: builtin_interfaces/${clock}\nint32 sec\nuint32 nanosec\n`);
  return text + clocks.join('');
}

const nanoseconds = (t: number): number => Math.round(t * 1e9);

/** Rounded as a whole, so that nanosec never reaches a second. */
export const rosTime = (t: number): { sec: number; nanosec: number } => ({
  sec: Math.floor(nanoseconds(t) / 1e9),
  nanosec: nanoseconds(t) % 1e9,
});

/** The serializer writes as many UTF-8 bytes as a string has UTF-16 units, which would cut "é" short. It drops this padding. */
export const rosString = (text: string): string => text.padEnd(strToU8(text).length);

const unlimited = () => ({ sec: 0, nsec: 0 });

/** Keep the last one, reliable, transient local. Humble reads only numbers here, and later releases read its bags. */
const LATCHED = toYaml([
  {
    history: 1,
    depth: 1,
    reliability: 1,
    durability: 1,
    deadline: unlimited(),
    lifespan: unlimited(),
    liveliness: 1,
    liveliness_lease_duration: unlimited(),
    avoid_ros_namespace_conventions: false,
  },
]);

export type Publish = (t: number, message: unknown) => Promise<void>;

/** Gathers ROS 2 messages as the bytes of an MCAP file, until they are taken. */
export class BagWriter {
  private readonly written: Uint8Array[] = [];
  private size = 0;
  private readonly writer: McapWriter;

  constructor(chunkSize?: number) {
    const writable = {
      position: () => BigInt(this.size),
      write: async (bytes: Uint8Array) => {
        // The writer reuses its buffer.
        this.written.push(bytes.slice());
        this.size += bytes.length;
      },
    };
    // The rosbags reader drops a channel whose id is 0.
    this.writer = new McapWriter({ writable, chunkSize, startChannelId: 1 });
  }

  start(): Promise<void> {
    return this.writer.start({ profile: 'ros2', library: 'skiprope' });
  }

  describe(name: string, metadata: Record<string, string>): Promise<void> {
    return this.writer.addMetadata({ name, metadata: new Map(Object.entries(metadata)) });
  }

  topic(topic: string, type: string, qos = ''): Promise<Publish> {
    return this.register(topic, type, withParts(type), qos);
  }

  /** With a type that is not one of ROS's, and has no other types in it. */
  ownTopic({ topic, type, definition }: Record<'topic' | 'type' | 'definition', string>): Promise<Publish> {
    return this.register(topic, type, parse(definition, { ros2: true }), '');
  }

  /** One message at the start, which also reaches those who subscribe later. */
  async latch(topic: string, type: string, message: unknown): Promise<void> {
    await (await this.topic(topic, type, LATCHED))(0, message);
  }

  end(): Promise<void> {
    return this.writer.end();
  }

  take(): Uint8Array[] {
    return this.written.splice(0);
  }

  private async register(topic: string, type: string, parts: Definition[], qos: string): Promise<Publish> {
    const { writer } = this;
    const schema = { name: type.replace('/', '/msg/'), encoding: 'ros2msg', data: strToU8(schemaText(parts)) };
    const schemaId = await writer.registerSchema(schema);
    const metadata = new Map([['offered_qos_profiles', qos]]);
    const channelId = await writer.registerChannel({ topic, schemaId, messageEncoding: 'cdr', metadata });
    const serializer = new MessageWriter(parts);
    let sequence = 0;
    return (t, message) => {
      const [logTime, data] = [BigInt(nanoseconds(t)), serializer.writeMessage(message)];
      return writer.addMessage({ channelId, sequence: sequence++, logTime, publishTime: logTime, data });
    };
  }
}
