import { mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { load } from '../../src/cli/load.js';
import { workspace } from '../support/cli.js';
import { HOPPER, read } from '../support/robots.js';

const space = workspace();
mkdirSync(space.path('elsewhere'));
space.write('elsewhere/body.xacro', read(HOPPER));
space.write('bot.txt', '<robot name="$(arg name)"><xacro:include filename="$(find parts)/body.xacro"/></robot>');

test('--robot reads Xacro by its content, with --package and --arg', () => {
  const { robot } = load('default', {
    robot: space.path('bot.txt'),
    package: [`parts=${space.path('elsewhere')}`],
    arg: ['name=bot'],
  });
  expect(robot.tree.name).toBe('bot');
  expect(robot.dimensions).toEqual(load('default', { urdf: HOPPER }).robot.dimensions);
});

test.each([
  [['plan', '--robot', 'bot.txt'], /--package parts=DIR/],
  [['simulate', '--robot', 'bot.txt', '--package', 'parts=nowhere'], /no such folder/],
])('%j says what is wrong', (words, message) => {
  const { status, stderr } = space.run(...words);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});
