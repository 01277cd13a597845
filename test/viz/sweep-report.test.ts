import { expect, test } from 'vitest';
import { createScenario } from '../../src/index.js';
import { caseValues, readAxis } from '../../src/io/sweep-axes.js';
import { casesOf, summariseSweep } from '../../src/plan/sweep.js';
import { sweepReport } from '../../src/viz/sweep-report.js';

function reportOf(varied, resultOf, wholeBody = false) {
  const axes = Object.entries(varied).map(([key, text]) => readAxis(key, text));
  const rows = Array.from({ length: casesOf(axes) }, (_, i) => caseValues(axes, i)).map((values) => {
    const { problems = [], ...result } = resultOf(...values);
    return { values, verdict: problems.length > 0 ? 'fails' : 'ok', problems, ...result };
  });
  const sweep = { using: wholeBody ? 'plan' : 'model', wholeBody, axes };
  return sweepReport(summariseSweep(createScenario(), sweep, rows), rows, 'test');
}

test('a map puts values that come out of order in their places', () => {
  const report = reportOf({ 'robot.armLength': '0.4,0.5,0.6,0.45', 'jump.height': '0.12,0.08,0.1' }, (arm, height) => ({
    bodyClearance: arm * height,
  }));
  const { x, y, z } = report.sections()[0].figures[0].data[0];
  expect([x, y]).toEqual([
    [0.4, 0.45, 0.5, 0.6],
    [0.08, 0.1, 0.12],
  ]);
  expect(z).toEqual(y.map((height) => x.map((arm) => expect.closeTo(100 * arm * height))));
});

test('the table of failures is bounded, and keeps a rare cause', () => {
  const report = reportOf({ 'jump.height': '0.1:0.2:500' }, (height) => ({
    problems: [height === 0.2 ? 'Too high.' : `It misses by ${height} m.`],
  }));
  const { rows } = report.sections().at(-1).table;
  expect([rows.length, rows.at(-1)]).toEqual([40, ['0.2', 'Too high.']]);
});

test('a sweep of a rating gives the least that works at each cadence', () => {
  const varied = { 'Robot.Limits.*_knee.EFFORT': '90 N m,30,60', 'jump.cadence': '60 rpm,2 Hz,4 Hz' };
  const resultOf = (effort, cadence) => ({ problems: effort < 25 * cadence ? ['Too weak.'] : [] });
  const { table } = reportOf(varied, resultOf, true);
  expect(table.columns[1]).toBe('least robot.limits.*_knee.effort (N m) that works');
  expect(table.rows.map(([, least]) => least)).toEqual(['30', '60', 'none up to 90']);
});
