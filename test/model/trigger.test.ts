import fc from 'fast-check';
import { expect, test } from 'vitest';
import { advanceTrigger, clearedShares, createTrigger } from '../../src/index.js';
import { expectNear } from '../support/numbers.js';

function decide(events, rate, options = {}) {
  let trigger = createTrigger(options);
  const all = [];
  for (let tick = 0; tick <= 3 * rate; tick++) {
    const due = events.filter(({ t }) => t > trigger.now && t <= tick / rate);
    const step = advanceTrigger(Object.freeze(trigger), tick / rate, due);
    trigger = step.trigger;
    all.push(...step.decisions);
  }
  return all;
}

const chance = [
  { type: 'open', t: 1 },
  { type: 'close', t: 1.5 },
];

test.each([
  [0.9, 'drop', 'too-early', 0.98],
  [0.92, 'fire', 'buffered', 1],
  [1.2, 'fire', 'on-time', 1.2],
  [1.58, 'fire', 'grace', 1.58],
  [1.6, 'drop', 'too-late', 1.68],
])('a request at %s will %s: %s', (requestedAt, action, reason, t) => {
  const decisions = decide([...chance, { type: 'request', t: requestedAt }], 50);
  expect(decisions).toEqual([{ action, reason, requestedAt, t: expect.closeTo(t, 12) }]);
});

test("the grace never exceeds the rope's window", () => {
  const [{ action }] = decide([...chance, { type: 'request', t: 1.55 }], 50, {
    timingWindow: { early: 0.1, late: 0.04 },
  });
  expect(action).toBe('drop');
});

test('each request is decided once, each chance fires at most once, and the tick rate changes nothing', () => {
  const event = fc.record({
    type: fc.constantFrom('open', 'request', 'request', 'close'),
    t: fc.integer({ min: 0, max: 100 }).map((n) => n / 100),
  });
  fc.assert(
    fc.property(fc.array(event, { maxLength: 30, size: 'max' }), (events) => {
      const decisions = decide(events, 1);
      for (const rate of [7, 100, 1000]) expect(decide(events, rate)).toEqual(decisions);
      const timesOf = (kind) => events.filter(({ type }) => type === kind).map(({ t }) => t);
      expect(decisions.map(({ requestedAt }) => requestedAt).sort()).toEqual(timesOf('request').sort());
      const fires = decisions.filter(({ action }) => action === 'fire').map(({ t }) => t);
      expect(fires.length).toBeLessThanOrEqual(timesOf('open').length);
      // The totals alone would let an unused chance hide one that fired twice.
      for (const [i, t] of fires.entries())
        expect(timesOf('open').some((open) => open >= (fires[i - 1] ?? 0) && open <= t)).toBe(true);
    }),
  );
});

test('time cannot go backwards', () => {
  expect(() => advanceTrigger(advanceTrigger(createTrigger(), 2).trigger, 1)).toThrow(/already reached 2/);
});

test('the shares of cleared skips are those of the normal distribution', () => {
  const shares = clearedShares({ early: 0.04, late: 0.04 }, { jitter: 0.04, buffer: 0.06, skips: 40_000 });
  // Four standard errors of a share in 40,000 draws.
  expectNear(shares.unfiltered, 0.6827, 0.01);
  expectNear(shares.strict, 0.1915, 0.01);
  expectNear(shares.withTrigger, 0.8186, 0.01);
});
