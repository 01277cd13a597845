import { expect, test } from 'vitest';
import { slotsAround } from '../../../src/plan/body/optimise/focus.js';
import { timelineOf } from '../../../src/plan/body/optimise/timeline.js';
import { MESHES } from '../../../src/plan/body/tuning.js';

// Six skips from t = 1, of which the fifth flight repeats the fourth.
const flights = [1, 2, 3, 4, 5, 6].map((takeoff) => ({ takeoff, duration: 0.5, stance: 0.5, feet: 'both' }));
const timeline = timelineOf({ from: 0, to: 8, flights, cycles: [{ first: 3, last: 4 }] }, MESHES.coarse);
const { times } = timeline.knots;

const slotsNear = (t) => slotsAround(timeline, (k) => Math.abs(times[k] - t) < 0.05);
const isFreeAt = (slots) => (t) => slots[times.findIndex((time) => time > t)] >= 0;

test.each([
  ['a flight frees the stances beside it', 2.25, [1.75, 2.25, 2.75], [1.25, 3.25]],
  ['a stance frees the next stance each way', 2.75, [1.75, 2.25, 3.25, 3.75], [1.25, 4.75]],
  ['a flight of a cycle frees its twin', 4.25, [3.75, 4.75, 5.25], [3.25, 5.75]],
])('trouble in %s', (_, t, free, held) => {
  const slots = slotsNear(t);
  expect([free.filter(isFreeAt(slots)), held.filter(isFreeAt(slots))]).toEqual([free, []]);
  expect(new Set(slots.filter((slot) => slot >= 0)).size).toBe(1 + Math.max(...slots));
});

test('trouble everywhere leaves the slots as they are', () => {
  expect(slotsAround(timeline, () => true)).toEqual(timeline.slots);
});
