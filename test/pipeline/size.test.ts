import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findLeast } from '../../src/pipeline/size.js';
import { between } from '../support/numbers.js';

/** A robot whose hip takes what its knee lacks. */
const judge = (passes) => (value) => ({
  verdict: passes(value) ? 'ok' : 'fails',
  problems: [],
  findings: passes(value) ? [] : [{ check: 'torque', limit: value }],
  robot: {
    joints: [
      { name: 'knee', peakTorque: Math.min(value, 80) },
      { name: 'hip', peakTorque: 120 - Math.min(value, 80) },
    ],
  },
});
const sizeOf = (from, to, passes, confirms = passes) =>
  findLeast(
    from,
    to,
    async (values) => values.map(judge(passes)),
    async (value) => judge(confirms)(value),
  );

test('any threshold is bracketed within 3%, in a few rounds', () =>
  fc.assert(
    fc.asyncProperty(between(14, 138), async (threshold) => {
      const { least, failsAt, binds, probes } = await sizeOf(10, 139, (value) => value >= threshold);
      expect(failsAt).toBeLessThan(threshold);
      expect(least).toBeGreaterThanOrEqual(threshold);
      expect(least / failsAt).toBeLessThan(1.03);
      expect(binds).toEqual([{ check: 'torque', limit: failsAt }]);
      expect(probes.length).toBeLessThan(16);
    }),
  ));

test('it says where the load went', async () => {
  const { least, shifted } = await sizeOf(10, 139, (value) => value >= 50);
  expect(shifted).toEqual([{ joint: 'hip', from: 40, to: 120 - least }]);
});

test('a range whose bottom passes has nothing that fails, and one with no pass has no least', async () => {
  expect(await sizeOf(10, 139, () => true)).toMatchObject({ least: 10, failsAt: undefined });
  expect(await sizeOf(10, 139, () => false)).toMatchObject({ least: undefined, failsAt: 139 });
});

test('arms that can be too long as well as too short are sized, from a range that starts at 0', async () => {
  const { least } = await sizeOf(0, 2, (value) => value >= 0.7 && value <= 0.8);
  expect(least).toBeGreaterThanOrEqual(0.7);
  expect(least).toBeLessThan(0.72);
});

test('a lucky pass just under a value that fails is not the answer', async () => {
  const { least, failsAt } = await sizeOf(10, 139, (value) => value >= 52 || (value > 48 && value < 50));
  expect(least).toBeGreaterThanOrEqual(52);
  expect(failsAt).toBeGreaterThanOrEqual(50);
});

test.each([
  [100, 100],
  [200, undefined],
])('where all plans up to %f fail to skip, few are rehearsed', async (threshold, expected) => {
  const rehearsed = new Set();
  const skips = (value) => rehearsed.add(value) && value >= threshold;
  const { least, failsAt } = await sizeOf(10, 139, (value) => value >= 40, skips);
  expect(least && Math.floor(least / 2.5) * 2.5).toBe(expected);
  expect(failsAt).toBeGreaterThan(0.97 * (expected ?? 139));
  expect(rehearsed.size).toBeLessThan(12);
});

test('a value that plans but does not skip counts as one that fails', async () => {
  const { least } = await sizeOf(
    10,
    139,
    (value) => value >= 40,
    (value) => value >= 45,
  );
  expect(least).toBeGreaterThanOrEqual(45);
  expect(least).toBeLessThan(46.5);
});
