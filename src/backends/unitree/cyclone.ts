// The system's Cyclone DDS, called through koffi. Topics are described here, so that users need no compiler.
import { InputError } from '../../math/errors.js';
import { escapeMarkup } from '../../math/format.js';
import type { Struct, Topic } from './messages.js';

type Koffi = typeof import('koffi');

const LIBRARIES = ['libddsc.so.0debian', 'libddsc.so.0'];
// The library does not say its version. The first of these came with 0.10, and the second went after it.
const ONLY_IN_0_10 = ['dds_qset_entity_name', 'dds_create_topic_arbitrary'];
const INSTALL =
  'On Debian 12: apt install libddsc0debian. Elsewhere, put the libddsc.so.0 of unitree_sdk2 on LD_LIBRARY_PATH.';

const SIGNATURES = {
  createDomain: 'int32_t dds_create_domain(uint32_t, const char *)',
  createParticipant: 'int32_t dds_create_participant(uint32_t, void *, void *)',
  createTopic: 'int32_t dds_create_topic(int32_t, void *, const char *, void *, void *)',
  createReader: 'int32_t dds_create_reader(int32_t, int32_t, void *, void *)',
  createWriter: 'int32_t dds_create_writer(int32_t, int32_t, void *, void *)',
  createQos: 'void *dds_create_qos()',
  setHistory: 'void dds_qset_history(void *, int, int32_t)',
  ignoreLocal: 'void dds_qset_ignorelocal(void *, int)',
  deleteQos: 'void dds_delete_qos(void *)',
  createWaitset: 'int32_t dds_create_waitset(int32_t)',
  createCondition: 'int32_t dds_create_readcondition(int32_t, uint32_t)',
  attach: 'int32_t dds_waitset_attach(int32_t, int32_t, intptr_t)',
  wait: 'int32_t dds_waitset_wait(int32_t, void *, size_t, int64_t)',
  take: 'int32_t dds_take(int32_t, void *, void *, size_t, uint32_t)',
  write: 'int32_t dds_write(int32_t, void *)',
  countReaders: 'int32_t dds_get_matched_subscriptions(int32_t, void *, size_t)',
  delete: 'int32_t dds_delete(int32_t)',
  describe: 'const char *dds_strretcode(int32_t)',
};
type Calls = Record<keyof typeof SIGNATURES, ReturnType<ReturnType<Koffi['load']>['func']>>;

// From Cyclone DDS 0.10's headers.
const OP = { address: 1 << 24, array: 8, u8: 1, i16: 2, u32: 3, f32: 3, end: 0 };
const [FIXED_SIZE, KEEP_LAST, OWN_PARTICIPANT, ANY_STATE] = [1 << 4, 0, 1, 127];
const INFO = { size: 64, isValid: 12, sentAt: 16 };
const DESCRIPTOR = { size: 96, words: 0, type: 16, count: 32, ops: 40, meta: 48 };

function attempt<Result>(job: () => Result): Result | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}

async function load(): Promise<{ koffi: Koffi; calls: Calls }> {
  const koffi = await import('koffi').catch(() => {
    throw new InputError('`unitree` needs the optional package koffi, which is not installed. Run: npm install koffi');
  });
  if (koffi.sizeof('void *') !== 8) throw new InputError('`unitree` needs a 64-bit system.');
  const library = LIBRARIES.map((name) => attempt(() => koffi.load(name))).find(Boolean);
  if (!library) throw new InputError(`\`unitree\` needs Cyclone DDS 0.10, which is not installed. ${INSTALL}`);
  if (!ONLY_IN_0_10.every((name) => attempt(() => library.symbol(name))))
    throw new InputError(
      `The Cyclone DDS that is installed is not version 0.10, which Unitree's robots speak. ${INSTALL}`,
    );
  const calls = Object.entries(SIGNATURES).map(([name, signature]) => [name, library.func(signature)]);
  return { koffi, calls: Object.fromEntries(calls) };
}

/** On loopback nothing is multicast, and the only peer is this computer. CYCLONEDDS_URI is not read. */
export function configurationFor(name: string): string {
  const isLoopback = name === 'lo';
  const general = `<Interfaces><NetworkInterface name="${escapeMarkup(name)}"/></Interfaces>${isLoopback ? '<AllowMulticast>false</AllowMulticast>' : ''}`;
  const peers =
    '<Discovery><ParticipantIndex>auto</ParticipantIndex><Peers><Peer address="127.0.0.1"/></Peers></Discovery>';
  return `<CycloneDDS><Domain id="any"><General>${general}</General>${isLoopback ? peers : ''}<Tracing><Verbosity>severe</Verbosity><OutputFile>stderr</OutputFile></Tracing></Domain></CycloneDDS>`;
}

/** The program with which Cyclone reads and writes a struct. Inner structs add nothing on the wire, so it is flat. */
const opsOf = ({ members }: Struct): number[] => [
  ...members.flatMap(({ kind, count, at }) =>
    count === 1 ? [OP.address | (OP[kind] << 16), at] : [OP.address | (OP.array << 16) | (OP[kind] << 8), at, count],
  ),
  OP.end,
];

/** The messages that came since the last `take`, oldest first. */
export interface Inbox {
  readonly messages: DataView[];
  /** In seconds: how long before the newest each was sent. */
  readonly ages: Float64Array;
  /** Until there is one, or for this many nanoseconds. */
  wait(patience: number): void;
  /** Says how many. */
  take(): number;
}

export interface Outbox {
  send(message: Uint8Array): void;
  hasReaders(): boolean;
}

export interface Bus {
  /** It leaves out what this program sends itself. */
  subscribe(topic: Topic, depth: number): Inbox;
  publish(topic: Topic): Outbox;
  close(): void;
}

class CycloneBus implements Bus {
  private readonly domain: number;
  private readonly participant: number;
  private readonly topics = new Map<Topic, number>();

  constructor(
    private readonly koffi: Koffi,
    private readonly calls: Calls,
    { name, domain }: { name: string; domain: number },
  ) {
    this.domain = calls.createDomain(domain, configurationFor(name));
    if (this.domain < 0)
      throw new InputError(
        `DDS cannot use the interface ${name}. Check with \`ip address\` that it is up and has an address.`,
      );
    this.participant = this.checked(calls.createParticipant(domain, null, null));
  }

  subscribe(topic: Topic, depth: number): Inbox {
    const { calls, participant } = this;
    const qos = calls.createQos();
    calls.setHistory(qos, KEEP_LAST, depth);
    calls.ignoreLocal(qos, OWN_PARTICIPANT);
    const reader = this.checked(calls.createReader(participant, this.topic(topic), qos, null));
    calls.deleteQos(qos);
    const waitset = this.checked(calls.createWaitset(participant));
    this.checked(calls.attach(waitset, this.checked(calls.createCondition(reader, ANY_STATE)), 0));
    const places: bigint[] = Array.from({ length: depth }, () => this.koffi.alloc('uint8_t', topic.struct.size));
    const views = places.map((place) => new DataView(this.koffi.view(place, topic.struct.size)));
    const [pointers, infoBytes] = [BigUint64Array.from(places), new Uint8Array(depth * INFO.size)];
    const infos = new DataView(infoBytes.buffer);
    const [messages, ages] = [[...views], new Float64Array(depth)];
    const wait = (patience: number): void => void this.checked(calls.wait(waitset, null, 0, patience));
    const take = (): number => {
      const taken = this.checked(calls.take(reader, pointers, infoBytes, depth, depth));
      let count = 0;
      for (let i = 0, at = 0; i < taken; i++, at += INFO.size) {
        // A writer that leaves sends a notice with no data.
        if (infos.getUint8(at + INFO.isValid) === 0) continue;
        ages[count] =
          (infos.getInt32(at + INFO.sentAt + 4, true) * 2 ** 32 + infos.getUint32(at + INFO.sentAt, true)) / 1e9;
        messages[count++] = views[i];
      }
      for (let i = 0; i < count; i++) ages[i] = ages[count - 1] - ages[i];
      return count;
    };
    return { messages, ages, wait, take };
  }

  publish(topic: Topic): Outbox {
    const { calls } = this;
    const writer = this.checked(calls.createWriter(this.participant, this.topic(topic), null, null));
    return {
      send: (message) => void this.checked(calls.write(writer, message)),
      hasReaders: () => this.checked(calls.countReaders(writer, null, 0)) > 0,
    };
  }

  close(): void {
    this.calls.delete(this.domain);
  }

  private topic(topic: Topic): number {
    const { koffi, calls, topics } = this;
    const kept = (bytes: Uint8Array): bigint => {
      const place = koffi.alloc('uint8_t', bytes.length);
      new Uint8Array(koffi.view(place, bytes.length)).set(bytes);
      return place;
    };
    const text = (value: string): bigint => kept(new TextEncoder().encode(`${value}\0`));
    if (!topics.has(topic)) {
      const ops = Uint32Array.from(opsOf(topic.struct));
      const descriptor = new DataView(new ArrayBuffer(DESCRIPTOR.size));
      new Uint32Array(descriptor.buffer).set([topic.struct.size, 4, FIXED_SIZE], DESCRIPTOR.words);
      descriptor.setBigUint64(DESCRIPTOR.type, text(topic.type), true);
      descriptor.setUint32(DESCRIPTOR.count, topic.struct.members.length + 1, true);
      descriptor.setBigUint64(DESCRIPTOR.ops, kept(new Uint8Array(ops.buffer)), true);
      descriptor.setBigUint64(DESCRIPTOR.meta, text(''), true);
      topics.set(
        topic,
        this.checked(
          calls.createTopic(this.participant, kept(new Uint8Array(descriptor.buffer)), topic.name, null, null),
        ),
      );
    }
    return topics.get(topic) as number;
  }

  private checked(result: number): number {
    if (result < 0) throw new Error(`DDS failed: ${this.calls.describe(result)}.`);
    return result;
  }
}

export async function openBus(network: { name: string; domain: number }): Promise<Bus> {
  const { koffi, calls } = await load();
  return new CycloneBus(koffi, calls, network);
}
