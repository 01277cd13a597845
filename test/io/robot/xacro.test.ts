import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { filesInMemory, InputError } from '../../../src/index.js';
import { readRobot } from '../../../src/io/robot/read.js';
import { expectAllNear, readFromDisk } from '../../support/read-robot.js';

const LEGS = resolve('test/fixtures/xacro/urdf/legs.urdf.xacro');
const xacro = (inside) => `<robot xmlns:xacro="http://www.ros.org/wiki/xacro">${inside}</robot>`;
const named = (expression) => xacro(`<link name="$\{${expression.replaceAll('<', '&lt;')}}"/>`);

test('expands includes, properties, macros, blocks, conditionals, arguments and YAML', () => {
  const { tree } = readFromDisk(LEGS);
  expect(tree.name).toBe('legs');
  expect(tree.links.map(({ mass }) => mass)).toEqual([0, 2, 1, 2, 1, 0]);
  expect(tree.links[5].name).toBe(`right_$\{marker}`);
  const [leftHip, leftKnee, rightHip] = tree.joints;
  expect(leftKnee).toMatchObject({
    name: 'left_knee',
    position: [0, 0, -0.4],
    axis: [0, 1, 0],
    effort: 120,
    velocity: 12,
  });
  expect(rightHip).toMatchObject({ position: [0, -0.1, 0], effort: 60 });
  expectAllNear([leftHip.rpy[2], rightHip.rpy[2], leftKnee.upper], [Math.PI / 36, -Math.PI / 36, Math.PI / 2], 1e-15);
  const [{ position, half }] = tree.links[2].primitives;
  expectAllNear([...position, ...half], [0, 0, -0.35, 0.1, 0.05, 0.02], 1e-15);
  expect(readFromDisk(LEGS, { args: { toes: 'true' } }).tree.joints).toHaveLength(6);
});

test.each([
  ['-2 ** 2 + 7 // 2 * 3 - -7 % 3', '3'],
  ['2 ** -1 + .5e1 + 1.', '6.5'],
  ['1 < 2 <= 2 and not 3 in [1, 2]', 'True'],
  ["'a' not in 'cat' or 'b' + str(len((1, 2)))", 'b2'],
  ['1 / 0 if False else max(1, abs(-4))', '4'],
  ["dict(a=[1, 2, 3])['a'][-1]", '3'],
  ["'left_arm'.split('_')[0][:1].upper()", 'L'],
  ['math.degrees(atan2(1, 1))', '45'],
  ['None is not None', 'False'],
])('%s is %s, as in Python', (expression, value) => {
  expect(readRobot(named(expression)).tree.links[0].name).toBe(value);
});

test.each([
  [named('process.exit(1)'), /process is not defined/],
  [named("''.constructor"), /\.constructor is not known/],
  [named('[x for x in y]'), /"for" is not understood/],
  [xacro('<link name="$(arg side)"/>'), /--arg side=VALUE/],
  [xacro('<xacro:arm/>'), /no macro has that name/],
  [xacro('<xacro:macro name="m" params="a"/><xacro:m/>'), /lacks the parameter a/],
  [xacro('<xacro:macro name="m"/><xacro:m b="1"/>'), /is given b/],
  [xacro('<xacro:if value="maybe"/>'), /needs true or false/],
  [xacro('<xacro:include filename="$(find hands)/hand.xacro"/>'), /--package hands=DIR/],
  [xacro(`<xacro:property name="a" value="$\{a}"/><link name="$\{a}"/>`), /a is defined by itself/],
  [xacro('<xacro:macro name="m"><xacro:m/><xacro:m/></xacro:macro><xacro:m/>'), /without end/],
  [xacro('<xacro:include filename="robot"/>'), /without end/],
])('names what it cannot expand %#', (text, message) => {
  const read = () => readRobot(text, { source: filesInMemory({ robot: text }) });
  expect(read).toThrow(message);
  expect(read).toThrow(InputError);
});
