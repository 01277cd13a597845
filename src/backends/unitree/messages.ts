// Unitree's LowState_ and LowCmd_ as C lays them out, which is how DDS hands them over and what their CRC covers.

const SIZES = { u8: 1, i16: 2, u32: 4, f32: 4 };
type Primitive = keyof typeof SIZES;

/** A run of primitives, `at` bytes into its struct. */
export interface Member {
  kind: Primitive;
  count: number;
  at: number;
}

export interface Struct<Name extends string = string> {
  size: number;
  at: Record<Name, number>;
  /** With those of inner structs in their place. */
  members: Member[];
}

// Every struct here has a member of this size, and none larger.
const WORD = 4;
const aligned = (at: number, size: number): number => Math.ceil(at / size) * size;

function struct<Name extends string>(fields: Record<Name, Primitive | [Primitive | Struct, number]>): Struct<Name> {
  const [at, members] = [{} as Record<Name, number>, [] as Member[]];
  let end = 0;
  for (const name of Object.keys(fields) as Name[]) {
    const field: Primitive | [Primitive | Struct, number] = fields[name];
    const [kind, count] = typeof field === 'string' ? [field, 1] : field;
    const size = typeof kind === 'string' ? SIZES[kind] : kind.size;
    at[name] = aligned(end, Math.min(size, WORD));
    end = at[name] + count * size;
    if (typeof kind === 'string') members.push({ kind, count, at: at[name] });
    else
      for (let first = at[name]; first < end; first += size)
        members.push(...kind.members.map((member) => ({ ...member, at: first + member.at })));
  }
  return { size: aligned(end, WORD), at, members };
}

export const SLOTS = 35;

export const MOTOR_COMMAND = struct({
  mode: 'u8',
  q: 'f32',
  dq: 'f32',
  tau: 'f32',
  kp: 'f32',
  kd: 'f32',
  reserve: 'u32',
});
export const LOW_COMMAND = struct({
  modePr: 'u8',
  modeMachine: 'u8',
  motors: [MOTOR_COMMAND, SLOTS],
  reserve: ['u32', 4],
  crc: 'u32',
});
export const IMU_STATE = struct({
  quaternion: ['f32', 4],
  gyroscope: ['f32', 3],
  accelerometer: ['f32', 3],
  rpy: ['f32', 3],
  temperature: 'i16',
});
export const MOTOR_STATE = struct({
  mode: 'u8',
  q: 'f32',
  dq: 'f32',
  ddq: 'f32',
  tau: 'f32',
  casing: 'i16',
  winding: 'i16',
  voltage: 'f32',
  sensor: ['u32', 2],
  fault: 'u32',
  reserve: ['u32', 4],
});
export const LOW_STATE = struct({
  version: ['u32', 2],
  modePr: 'u8',
  modeMachine: 'u8',
  tick: 'u32',
  imu: [IMU_STATE, 1],
  motors: [MOTOR_STATE, SLOTS],
  remote: ['u8', 40],
  reserve: ['u32', 4],
  crc: 'u32',
});

export interface Topic {
  name: string;
  type: string;
  struct: Struct;
}

export const STATES: Topic = { name: 'rt/lowstate', type: 'unitree_hg::msg::dds_::LowState_', struct: LOW_STATE };
export const COMMANDS: Topic = { name: 'rt/lowcmd', type: 'unitree_hg::msg::dds_::LowCmd_', struct: LOW_COMMAND };

const POLYNOMIAL = 0x04c11db7;
const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? POLYNOMIAL : 0);
  return crc;
});

/** Of all of a message's words but the last, which holds it. It is signed, as `getInt32` reads it. */
export function crcOf(message: DataView): number {
  let crc = -1;
  for (let at = 0; at < message.byteLength - WORD; at += WORD) {
    crc ^= message.getInt32(at, true);
    for (let byte = 0; byte < WORD; byte++) crc = (crc << 8) ^ CRC_OF_BYTE[crc >>> 24];
  }
  return crc;
}

/** The remote's keys, from bit 0 of its bytes 2 and 3. */
export const KEYS = [
  'R1',
  'L1',
  'start',
  'select',
  'R2',
  'L2',
  'F1',
  'F2',
  'A',
  'B',
  'X',
  'Y',
  'up',
  'right',
  'down',
  'left',
] as const;
