import { expect, test } from 'vitest';
import { set, workspace } from '../support/cli.js';

test('jump writes a column for each leg, from the chosen phase', () => {
  const space = workspace();
  expect(
    space.run('jump', '--from', 'Land', '--duration', '2', ...set({ 'robot.legs': 3, 'jump.height': 0.9 })).status,
  ).toBe(0);
  const [header, first] = space.text('out/jump/jump.csv').split('\n');
  expect(header).toBe('t,phase,contact,x,z,vz,az,sole_z,tuck,arm_swing,arm_lift,leg_1,leg_2,leg_3');
  expect(first).toMatch(/^0,land,1,0,0,/);
  expect(space.csv('out/jump/jump.csv')).toHaveLength(201);
});

test.each([
  [['--from', 'hover'], /crouch, rise, apex, fall, land, recover/],
  [['--hold', 'land'], /apex, fall/],
  [set({ 'robot.legs': 17 }), /0 to 16/],
  [set({ 'jump.stance': 'soft' }), /flat, spring/],
  [set({ 'jump.style.fallMultiplier': 0 }), /0\.01 to 100/],
  [set({ 'jump.style.apexGravity': 0.5 }), /without jump\.style\.apexSpeed/],
])('jump %j exits 2 and lists what is allowed', (words, message) => {
  const { status, stderr } = workspace().run('jump', ...words);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});
