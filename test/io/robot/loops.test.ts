import { expect, test } from 'vitest';
import { hopperUrdf, parseRobot } from '../../../src/index.js';
import { readRobot } from '../../../src/io/robot/read.js';

const eye = (name) =>
  `<link name="${name}"/><joint name="${name}" type="continuous"><parent link="head"/><child link="${name}"/></joint>`;
const looped = (a, b) =>
  hopperUrdf.replace(
    '</robot>',
    `${eye('eye')}${eye('lid')}<loop_joint name="rod"><link1 link="${a}"/><link2 link="${b}"/></loop_joint></robot>`,
  );

test('a loop through a limb is refused, and another is said', () => {
  expect(() => parseRobot(looped('left_thigh', 'left_foot'))).toThrow(
    /closed loop through left_knee, by the <loop_joint> rod/,
  );
  expect(parseRobot(looped('eye', 'lid')).robot.assumptions.join()).toMatch(/loops that move no limb.*rod/);
});

test("MJCF's equalities close loops, but for those to the world", () => {
  const body = (name) => `<body name="${name}"><joint name="${name}"/><site name="on_${name}"/><geom size="1"/></body>`;
  const { loops } =
    readRobot(`<mujoco><worldbody><body name="root"><geom size="1"/>${body('a')}${body('b')}</body></worldbody>
    <tendon><fixed name="t"><joint joint="a" coef="1"/></fixed></tendon>
    <equality><weld body1="root"/><connect body1="a" body2="b"/><connect site1="on_a" site2="on_b"/><tendon tendon1="t"/></equality></mujoco>`);
  expect(loops.map(({ links }) => links.join())).toEqual(['a,b', 'a,b', 'root,a']);
});
