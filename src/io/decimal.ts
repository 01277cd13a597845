// Most of the time in writing a long series goes on numbers. This gives the text of `String(value)`
// sooner, by scaling the value exactly to 17 digits and rounding off as many of them as still tell it from its neighbours.

/** The length of the longest text that a number has. */
export const LONGEST_NUMBER = 25;

// Values between these are scaled by a power of ten that a double holds exactly.
const [SMALLEST, LARGEST] = [1e-5, 1e9];
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
// In units of the 17th digit. Rounding errors are far smaller, so only a choice closer than this is in doubt.
const DOUBT = 1e-6;
// Dekker's constant, which splits a double into two halves whose products are exact.
const SPLITTER = 2 ** 27 + 1;
const [MINUS, POINT, ZERO] = [...'-.0'].map((character) => character.charCodeAt(0));

const bits = new DataView(new ArrayBuffer(8));
const digits = new Uint8Array(17);

/** Puts the shortest digits of a value in `digits`, and gives the power of ten of the first; or nothing, if in doubt. */
function findDigits(value: number): number | undefined {
  bits.setFloat64(0, value);
  const biasedExponent = bits.getUint32(0) >>> 20;
  let power = Math.floor((biasedExponent - 1023) * Math.LOG10E * Math.LN2);
  if (value * POWERS_OF_TEN[16 - power] >= 1e17) power++;
  const scale = POWERS_OF_TEN[16 - power];
  bits.setUint32(0, (biasedExponent - 53) << 20);
  bits.setUint32(4, 0);
  const halfGap = bits.getFloat64(0) * scale;

  const scaled = value * scale;
  const valueHigh = SPLITTER * value - (SPLITTER * value - value);
  const scaleHigh = SPLITTER * scale - (SPLITTER * scale - scale);
  const valueLow = value - valueHigh;
  const scaleLow = scale - scaleHigh;
  const error = valueHigh * scaleHigh - scaled + valueHigh * scaleLow + valueLow * scaleHigh + valueLow * scaleLow;
  const upper = Math.floor(scaled / 1e8);
  const lower = scaled - upper * 1e8 + error;

  for (let unit = 100; unit >= 1; unit /= 10) {
    const nearest = unit * Math.floor(lower / unit + 0.5);
    const miss = Math.abs(nearest - lower);
    if (Math.abs(miss - halfGap) < DOUBT || unit / 2 - miss < DOUBT) return undefined;
    if (miss > halfGap) continue;
    const carry = Math.floor(nearest / 1e8);
    if (upper + carry < 1e8 || upper + carry >= 1e9) return undefined;
    spell((upper + carry) | 0, 0, 9);
    spell((nearest - carry * 1e8) | 0, 9, 17);
    return power;
  }
  return undefined;
}

function spell(whole: number, from: number, to: number): void {
  for (let place = to - 1, rest = whole; place >= from; place--) {
    const tens = (rest / 10) | 0;
    digits[place] = ZERO + rest - 10 * tens;
    rest = tens;
  }
}

/** Writes `String(value)` as ASCII, and gives the place after it. */
export function writeDecimal(value: number, bytes: Uint8Array, start: number): number {
  const size = Math.abs(value);
  const power = size >= SMALLEST && size < LARGEST ? findDigits(size) : undefined;
  let at = start;
  if (power === undefined) {
    const text = String(value);
    for (let i = 0; i < text.length; i++) bytes[at++] = text.charCodeAt(i);
    return at;
  }
  if (value < 0) bytes[at++] = MINUS;
  let last = digits.length - 1;
  while (last > power && digits[last] === ZERO) last--;
  let place = 0;
  if (power < 0) bytes[at++] = ZERO;
  while (place <= power) bytes[at++] = digits[place++];
  if (place <= last) bytes[at++] = POINT;
  for (let zeros = -power - 1; zeros > 0; zeros--) bytes[at++] = ZERO;
  while (place <= last) bytes[at++] = digits[place++];
  return at;
}
