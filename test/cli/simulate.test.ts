import { expect, test } from 'vitest';
import { parseHands } from '../../src/index.js';
import { linspace } from '../../src/math/numbers.js';
import { circleHands, circleScenario, handsCsv } from '../support/circles.js';
import { workspace } from '../support/cli.js';
import { expectNear } from '../support/numbers.js';

const unevenTimes = linspace(0, 3, 241).map((t, i) => t + (i % 240 && 0.004 * Math.sin(i)));
const HANDS = handsCsv(circleHands, unevenTimes);

function prepared(hands = HANDS) {
  const space = workspace();
  space.write('s.json', JSON.stringify(circleScenario()));
  space.write('hands.csv', hands);
  return {
    ...space,
    simulate: (...words) => space.run('simulate', 's.json', '--hands', 'hands.csv', '--no-report', ...words),
  };
}

test('uneven hands are followed smoothly, and a run carries on from its saved state', () => {
  const space = prepared();
  expect(space.simulate('--out', 'whole', '--links', '30', '--no-floor').status).toBe(0);
  for (const row of space.csv('whole/trajectory.csv')) expectNear(row.left_hand_z, circleHands(row.t).left.z, 1e-5);
  const [header, ...rows] = space.text('whole/rope.csv').split('\n');
  expect(header).toBe('t,node,x,y,z,vx,vy,vz,tension');
  space.write('state.csv', [header, ...rows.slice(200 * 31)].join('\n'));
  expect(space.simulate('--start', 'state.csv', '--out', 'rest', '--no-floor').status).toBe(0);
  const [whole, rest] = ['whole', 'rest'].map((name) => space.csv(`${name}/rope.csv`));
  expect([rest[0].t, rest.length]).toEqual([2, 101 * 31]);
  expect(rest.at(-15).t).toBe(whole.at(-15).t);
  // The integrator starts afresh from positions and velocities alone, which moves the rope by 0.1 mm in a second.
  for (const axis of 'xyz') expectNear(rest.at(-15)[axis], whole.at(-15)[axis], 2e-4);
});

test('a file as a spreadsheet saves it gives the same hands', () => {
  const saved = `\uFEFFHand path\r\n\r\n${HANDS.replace(/^.*/, (header) => header.toUpperCase())
    .replaceAll(',', ';')
    .replaceAll('.', ',')
    .replaceAll('\n', '\r\n;;\r\n')}`;
  expect({ ...parseHands(saved), lines: [] }).toEqual({ ...parseHands(HANDS), lines: [] });
});

const withRow = (line, text) =>
  HANDS.split('\n')
    .with(line - 1, text)
    .join('\n');

test.each([
  [withRow(9, '0.01,0,0.6,1,0,-0.6,1'), [], /row 9: t is 0\.01.*must increase/],
  [withRow(2, '0,0,1.6,1,0,-1.6,1'), [], /row 2 the hands are 3\.2 m apart.*2\.7 m/],
  [withRow(2, '0,0,abc,1,0,-0.6,1'), [], /row 2: left_hand_y is "abc"/],
  [withRow(2, '0,0,0,6,1,0,-0,6,1'), [], /row 2: it has 9 cells/],
  [HANDS.replace('right_hand_z', 'rz'), [], /row 1: the header lacks right_hand_z/],
  [HANDS, ['--duration', '9'], /given from 0 s to 3 s/],
  [HANDS, ['--links', '2'], /4 to 1000/],
  [HANDS, ['--start', 'hands.csv'], /lacks node/],
])('bad input %# exits 2 and names the cause', (hands, words, message) => {
  const { status, stderr } = prepared(hands).simulate(...words);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});

test('a rope preset sets the mass and diameter, and the fixed hands stall it', () => {
  const { status, stdout } = workspace().run('simulate', '--set', 'rope.preset=beaded', '--json', '--no-report');
  expect(status).toBe(1);
  expect(JSON.parse(stdout).stalls).not.toEqual([]);
  expect(JSON.parse(stdout).scenario.rope).toMatchObject({ massPerLength: 0.045, diameter: 0.009 });
});
