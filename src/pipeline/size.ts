import type { Finding } from '../findings/finding.js';
import { InputError } from '../math/errors.js';
import { linspace } from '../math/numbers.js';
import type { CaseResult } from '../plan/sweep.js';

/** One value of the key, and its plan's result. */
export interface Probe extends CaseResult {
  value: number;
}

/** Plans each of some values from nothing, as `plan` would. */
export type Prober = (values: number[]) => Promise<CaseResult[]>;

/** A joint that works harder at the least value than at the highest that passed. */
export interface ShiftedLoad {
  joint: string;
  from: number;
  to: number;
}

export interface Sizing {
  /** It is absent if nothing that was tried passes. */
  least?: number;
  /** The highest value under that which fails. There is none if the range's own bottom passes. */
  failsAt?: number;
  /** What fails there. */
  binds: Finding[];
  /** The peak torques that rose most, the most first. */
  shifted: ShiftedLoad[];
  /** In rising order. */
  probes: Pick<Probe, 'value' | 'verdict' | 'problems'>[];
}

// The bracket's width as a share of its top, or of a tenth of the range. Plans differ by about as much of themselves.
const PRECISION = 0.025;
// Shares of the least value: these too must pass, since near a limit a plan can fail between two that work.
const CONFIRMED = [1.02, 1.05];
// A joint's torque has risen if it did so by this share, of itself and of the largest joint's.
const RISE = { own: 0.1, ofLargest: 0.02, most: 4 };

const passes = ({ verdict }: CaseResult): boolean => verdict === 'ok';
const rounded = (value: number): number => Number(value.toPrecision(3));

/** So many values between two: evenly by ratio where they are far apart. */
function inside(from: number, to: number, count: number): number[] {
  const values =
    from > 0 && to > 2 * from
      ? linspace(Math.log(from), Math.log(to), count + 2).map(Math.exp)
      : linspace(from, to, count + 2);
  return values.map(rounded).filter((value, i) => i > 0 && i <= count && value > from && value < to);
}

function shiftedLoads(atLeast?: Probe, atMost?: Probe): ShiftedLoad[] {
  const [joints = [], before = []] = [atLeast?.robot?.joints, atMost?.robot?.joints];
  const largest = Math.max(...joints.map(({ peakTorque }) => peakTorque));
  return joints
    .map(({ name, peakTorque }, i) => ({ joint: name, from: before[i].peakTorque, to: peakTorque }))
    .filter(({ from, to }) => to - from > Math.max(RISE.own * from, RISE.ofLargest * largest))
    .sort((a, b) => b.to - b.from - (a.to - a.from))
    .slice(0, RISE.most);
}

/**
 * Once the dear judge has refused a value that plans, plans say little. So it alone judges ever longer steps up from
 * there, and then halves the last. It gives the least value that it passed, if any.
 */
async function leastAbove(
  refused: number,
  to: number,
  widthAt: (value: number) => number,
  confirms: (value: number) => Promise<boolean>,
): Promise<number | undefined> {
  let [low, high]: [number, number?] = [refused];
  for (let steps = 1; high === undefined && low < to; steps *= 3) {
    const value = Math.min(to, rounded(low + 0.8 * steps * widthAt(low)));
    if (await confirms(value)) high = value;
    else low = value;
  }
  while (high !== undefined && high - low > widthAt(high)) {
    const [value] = inside(low, high, 1);
    if (await confirms(value)) high = value;
    else low = value;
  }
  return high;
}

/**
 * Brackets the least value that passes. Each round tries two values or more, so that they can be planned at once.
 * `confirm` is a dearer judge of the answer, such as a rehearsal: a value that it refuses counts as one that fails.
 */
export async function findLeast(
  from: number,
  to: number,
  probe: Prober,
  confirm: (value: number) => Promise<CaseResult>,
): Promise<Sizing> {
  if (!(from < to)) throw new InputError(`The range is ${from} to ${to}, but must rise.`);
  const known = new Map<number, Probe>();
  const tryAll = async (values: number[]): Promise<boolean> => {
    const fresh = [...new Set(values)].filter((value) => !known.has(value));
    for (const [i, result] of (await probe(fresh)).entries()) known.set(fresh[i], { ...result, value: fresh[i] });
    return fresh.length > 0;
  };
  const rising = (): Probe[] => [...known.values()].sort((a, b) => a.value - b.value);
  const bracket = (): { low?: Probe; high?: Probe } => {
    const all = rising();
    const isSound = ({ value }: Probe): boolean =>
      all.every(
        (other) => passes(other) || other.value < value || other.value > Math.max(...CONFIRMED) * 1.005 * value,
      );
    const high = all.find((each) => passes(each) && isSound(each)) ?? all.findLast(passes);
    return { high, low: all.findLast(({ value }) => value < (high?.value ?? Infinity)) };
  };
  // The top need not be the easiest: arms can be too long.
  await tryAll([to, ...inside(from, to, 3)]);
  if (!rising().some(passes)) await tryAll([from, ...inside(from, to, 7)]);
  const widthAt = (value: number): number => PRECISION * Math.max(Math.abs(value), (to - from) / 10);
  for (let { low, high } = bracket(); high; { low, high } = bracket()) {
    const { value } = high;
    const isNarrow = low && value - low.value <= widthAt(value);
    if (!isNarrow && (await tryAll(low ? inside(low.value, value, 2) : [from, ...inside(from, value, 1)]))) continue;
    if (!(low && (await tryAll(CONFIRMED.map((share) => Math.min(to, rounded(share * value))))))) break;
  }
  const confirms = async (value: number): Promise<boolean> => {
    const result = await confirm(value);
    known.set(value, { ...result, value });
    return passes(result);
  };
  const planned = bracket().high?.value;
  const least =
    planned === undefined || (await confirms(planned)) ? planned : await leastAbove(planned, to, widthAt, confirms);
  const high = least === undefined ? undefined : known.get(least);
  const low = rising().findLast((each) => !passes(each) && each.value < (least ?? Infinity));
  return {
    least,
    failsAt: low?.value,
    binds: low?.findings ?? [],
    shifted: shiftedLoads(high, rising().findLast(passes)),
    probes: rising().map(({ value, verdict, problems }) => ({ value, verdict, problems })),
  };
}
