import { expect, test } from 'vitest';
import { createScenario, parseScenario } from '../../src/index.js';
import { expectNear } from '../support/numbers.js';

const limit = (key, value) => createScenario({ robot: { limits: { knee: { [key]: value } } } }).robot.limits.knee[key];

test.each([
  ['velocity', '200 rpm', 20.943951],
  ['velocity', '200 r/min', 20.943951],
  ['velocity', '90°/s', Math.PI / 2],
  ['velocity', '50 cm/s', 0.5],
  ['effort', '1.5 kN', 1500],
  ['upper', '30°', 0.523599],
  ['lower', '−30 °', -0.523599],
  ['upper', '30 mm', 0.03],
  ['effort', '500 mNm', 0.5],
  ['effort', '10 lbf-ft', 13.558179],
  ...['50 N-m', '50 N.m', '50 N·m', '50 N⋅m', '50 N*m', '50Nm', '5e1 N-m'].map((torque) => ['effort', torque, 50]),
])('a limit with the %s %s', (key, value, si) => expectNear(limit(key, value), si, 1e-6));

test('a unit that fits neither a hinge nor a slide is refused', () => {
  expect(() => limit('effort', '50 kg')).toThrow(/not a torque/);
  expect(() => limit('velocity', '2 Hz')).toThrow(/not an angular speed/);
});

test('merge keys are merged, under the keys beside them', () => {
  const text = 'robot:\n  limits:\n    hip: &base {effort: 50, velocity: 9}\n    knee: {<<: *base, effort: 70}';
  expect(parseScenario(text).robot.limits.knee).toEqual({ effort: 70, velocity: 9 });
});

test('an unknown tag is an error that names it, and a standard one is read', () => {
  expect(() => parseScenario('jump:\n  height: !cm 10')).toThrow(/!cm at line 2/);
  expect(() => parseScenario('jump: !fast {height: 0.1}')).toThrow(/!fast/);
  expect(parseScenario('jump: {height: !!float 0.1}').jump.height).toBe(0.1);
});
