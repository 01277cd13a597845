import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createScenario } from '../../src/index.js';
import { caseValues } from '../../src/io/scenario/sweep-axes.js';
import { summariseSweep } from '../../src/plan/sweep.js';
import { neighboursOf } from '../../src/plan/sweep-order.js';
import { bestText } from '../../src/viz/reports/sweep-report.js';

test('every case leads to the median one, by one step of one key at a time', () => {
  const axis = fc.uniqueArray(fc.integer({ min: 0, max: 50 }), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(fc.array(axis, { minLength: 1, maxLength: 3 }), (lists) => {
      const axes = lists.map((values) => ({ key: '', values }));
      const sorted = lists.map((values) => values.toSorted((a, b) => a - b));
      const stepsOut = (index) =>
        caseValues(axes, index).map((value, i) => sorted[i].indexOf(value) - ((sorted[i].length - 1) >> 1));
      const far = (steps) => steps.reduce((sum, step) => sum + Math.abs(step), 0);
      for (const [index, from] of neighboursOf(axes).entries()) {
        expect(from === undefined).toBe(far(stepsOut(index)) === 0);
        if (from === undefined) continue;
        expect(far(stepsOut(from))).toBe(far(stepsOut(index)) - 1);
        expect(far(stepsOut(from).map((step, i) => step - stepsOut(index)[i]))).toBe(1);
      }
    }),
  );
});

test("one robot's case never starts from another's", () => {
  const axes = [
    { key: 'robot.urdf', values: ['a', 'b'] },
    { key: 'jump.height', values: [1, 2, 3] },
  ];
  expect(neighboursOf(axes)).toEqual([1, undefined, 1, 4, undefined, 4]);
});

test("shares that differ by less than the planner's noise tie, and the least energy is the best of them", () => {
  const figures = [
    [0.95, 100],
    [0.86702, 203],
    [0.86697, 202],
    [0.87, 201],
    [0.93, 100],
  ];
  const axes = [{ key: 'robot.scale.arms', values: [0.8, 0.9, 1, 1.1, 1.2] }];
  const rows = figures.map(([value, energyPerSkip], i) => ({
    values: [axes[0].values[i]],
    verdict: 'ok',
    robot: { share: { value }, energyPerSkip },
  }));
  const summary = summariseSweep(createScenario(), { using: 'plan', wholeBody: true, axes }, rows);
  expect(summary.tied).toEqual([[0.9], [1], [1.1]]);
  expect(summary.best.values).toEqual([1.1]);
  expect(bestText(summary, 0)).toBe('0.9 to 1.1');
});
