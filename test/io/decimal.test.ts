import { expect, test } from 'vitest';
import { LONGEST_NUMBER, writeDecimal } from '../../src/io/decimal.js';
import { Random } from '../../src/math/random.js';

const bytes = new Uint8Array(LONGEST_NUMBER);
const written = (value) => String.fromCharCode(...bytes.subarray(0, writeDecimal(value, bytes, 0)));

test("a number is written as the engine's own conversion writes it", () => {
  const random = new Random(3);
  const powers = Array.from({ length: 70 }, (_, i) => [2 ** (i - 35), Number(`1e${i - 35}`)]).flat();
  const edges = powers.flatMap((power) => [-2, -1, -0.5, 0, 1, 2].map((steps) => power * (1 + steps * Number.EPSILON)));
  const others = Array.from({ length: 30_000 }, (_, i) => {
    const value = (random.uniform(-1, 1) + 1e-9 * random.uniform(0, 1)) * 10 ** random.uniform(-7, 11);
    return [value, Number(value.toPrecision(1 + (i % 17))), Math.fround(value), i / 100];
  }).flat();
  const values = [0, -0, Number.MIN_VALUE, -Number.MAX_VALUE, -1.2345678901234567e-6, ...edges].concat(others);
  expect(values.filter((value) => written(value) !== String(value))).toEqual([]);
});
