import { expect, test } from 'vitest';
import { hopperUrdf as hopper, InputError, parseRobot } from '../../src/index.js';

test.each([
  [hopper.replace('</link>', ''), {}, /not well-formed XML, at line/],
  [
    hopper.replace(
      '<parent link="trunk"/><child link="left_hip"/>',
      '<parent link="left_foot"/><child link="left_hip"/>',
    ),
    {},
    /cycle/,
  ],
  [hopper.replace('<child link="head"/>', '<child link="left_hand"/>'), {}, /both have left_hand/],
  [hopper.replace(/(name="left_(shoulder_\w+|elbow)" type=)"revolute"/g, '$1"fixed"'), {}, /two arms.*robot\.links/],
  [hopper.replace('xyz="0 0 0.48"', 'xyz="0 0 0,48"'), {}, /joint neck.*3 finite numbers/],
  ['<sdf/>', {}, /not a URDF/],
  [hopper, { 'robot.links.leftHand': 'paw' }, /"paw", but the links are/],
  [hopper, { 'robot.limits.toe.effort': 3 }, /"toe", but the joints are/],
])('refuses bad input %#, and says what to do', (urdf, changes, message) => {
  expect(() => parseRobot(urdf, {}, changes)).toThrow(message);
  expect(() => parseRobot(urdf, {}, changes)).toThrow(InputError);
});
