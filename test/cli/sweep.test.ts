import { expect, test } from 'vitest';
import { analyseModel, createScenario } from '../../src/index.js';
import { workspace } from '../support/cli.js';

test('a sweep has a row for each case, in order, on any number of workers', () => {
  const space = workspace();
  const words = [
    'sweep',
    '--no-report',
    '--vary',
    'robot.armLength=10 cm:0.8:15',
    '--vary',
    'jump.cadence=60 rpm,2 Hz,3 Hz',
  ];
  expect(['1', '2'].map((workers) => space.run(...words, '--workers', workers, '--out', workers).status)).toEqual([
    0, 0,
  ]);
  expect(space.text('1/sweep.csv')).toBe(space.text('2/sweep.csv'));
  const rows = space.csv('1/sweep.csv');
  expect(rows).toHaveLength(45);
  expect(rows[0]).toMatchObject({ verdict: 'fails', rope_length: '', problems: expect.stringMatching(/arms allow/) });
  const { rope } = analyseModel(createScenario()).summary;
  expect(rows[30]).toMatchObject({
    'robot.armLength': 0.6,
    'jump.cadence': 1,
    verdict: 'ok',
    rope_length: rope.length,
  });
  expect(space.json('1/summary.json').best.values[0]).toBe(0.8);
});

test('a sweep can plan the steady cycle', () => {
  const space = workspace();
  expect(space.run('sweep', 'g1', '--using', 'plan', '--vary', 'rope.preset=speed,pvc').status).toBe(0);
  expect(space.csv('out/sweep/sweep.csv').map(({ verdict, hand_radius }) => [verdict, hand_radius > 0.03])).toEqual([
    ['ok', true],
    ['ok', true],
  ]);
});

test.each([
  [['robot.armLenght=1,2'], /Did you mean robot\.armLength/],
  [['robot.armLength=1:2'], /from:to:count/],
  [['jump.turns=1:2:3'], /1\.5.*whole number/],
  [['jump.height=0.1,0.2', 'jump.flightTime=0.3'], /conflict/],
  [['jump.height=0.1:0.2:1000', 'robot.mass=1:2:1000'], /limit is 100000/],
])('--vary %j exits 2', (axes, message) => {
  const { status, stderr } = workspace().run('sweep', ...axes.flatMap((axis) => ['--vary', axis]));
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});
