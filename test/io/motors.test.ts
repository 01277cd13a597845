import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createScenario, hopperUrdf, parseRobot, parseScenario } from '../../src/index.js';
import { readRobot } from '../../src/io/robot/read.js';
import { fitRobot } from '../../src/io/robot.js';
import { presetSettings } from '../../src/io/scenario.js';
import { jointMatcher, outrank } from '../../src/model/joint-patterns.js';
import { describeWithMakers, MAKERS, read } from '../support/robots.js';

const motorOf = (table, joint) =>
  Object.assign({}, ...Object.entries(table).flatMap(([pattern, row]) => (jointMatcher(pattern)(joint) ? [row] : [])));

const fitted = (urdf, base, changes = {}) => {
  const isPreset = typeof base === 'string';
  return fitRobot(readRobot(urdf), { base: isPreset ? presetSettings(base) : base, isPreset, changes });
};

test('only * is special in a pattern', () => {
  expect(['arm.1', 'arm.1_b', 'armx1', 'my_arm.1'].filter(jointMatcher('arm.1*'))).toEqual(['arm.1', 'arm.1_b']);
});

test('reads the units of a motor', () => {
  const { robot } = parseScenario(`robot:
    torqueReserve: 15 %
    motors:
      knee: { armature: 250 kg·cm², DrivingTorque: 111 Nm, noLoadSpeed: 300 rpm, fullTorqueSpeed: 90 deg/s,
              damping: 0.24 Nms/rad, kp: 99 Nm/rad, kd: 6 N·m·s/rad }`);
  expect(robot.torqueReserve).toBe(0.15);
  expect(robot.motors.knee).toEqual({
    ...{ armature: 0.025, drivingTorque: 111, damping: 0.24, kp: 99, kd: 6 },
    noLoadSpeed: expect.closeTo(10 * Math.PI, 12),
    fullTorqueSpeed: expect.closeTo(Math.PI / 2, 12),
  });
});

test("a change outranks a preset's later patterns, and leaves the other values alone", () => {
  const [before, after] = [{}, { 'robot.motors.*_hip_*.kp': 7 }].map((to) => createScenario('g1', to).robot.motors);
  expect(motorOf(before, 'left_hip_roll_joint').kp).toBe(99.1);
  for (const joint of ['left_hip_roll_joint', 'left_hip_yaw_joint'])
    expect(motorOf(after, joint)).toEqual({ ...motorOf(before, joint), kp: 7 });
});

test('a merged table gives each joint what the two give in turn', () => {
  const row = fc.dictionary(fc.constantFrom('kp', 'kd', 'friction'), fc.nat());
  const table = fc.dictionary(fc.constantFrom('*', '**', 'a*', '*b', 'ab', 'a'), row);
  const agrees = (base, changes) => {
    for (const joint of ['a', 'b', 'ab', 'c'])
      expect(motorOf(outrank(base, changes), joint)).toEqual({ ...motorOf(base, joint), ...motorOf(changes, joint) });
  };
  fc.assert(fc.property(table, table, agrees), { numRuns: 2000 });
});

test("another robot gets none of a preset's motors, but does get the user's", () => {
  const { settings, notes } = fitted(hopperUrdf, 'g1', { 'robot.motors': { '*': { kp: 5 } } });
  expect(settings['robot.motors']).toEqual({ '*': { kp: 5 } });
  expect(notes).toEqual(["The preset's motors are another robot's, and are not used."]);
  expect(parseRobot(hopperUrdf, createScenario('g1')).scenario.robot.motors).toBeUndefined();
});

test("a preset's pattern that matches no joint is left out, and a user's is refused", () => {
  const alike = { ...presetSettings('g1'), ...presetSettings('hopper') };
  const { settings, notes } = fitted(hopperUrdf, alike);
  expect(Object.keys(settings['robot.motors'])).toContain('*_hip_*');
  expect(Object.keys(settings['robot.motors'])).not.toContain('*_knee_joint');
  expect(notes).toEqual([expect.stringMatching(/\*_knee_joint match no joint/)]);
  const refusal = /robot\.motors names "\*_knee_joint", but the joints are: /;
  expect(() => parseRobot(hopperUrdf, 'g1', { 'robot.motors.*_knee_joint.kp': 1 })).toThrow(refusal);
  expect(() => parseRobot(hopperUrdf, { 'robot.motors.*_knee_joint.kp': 1 })).toThrow(refusal);
});

test("says when the URDF replaces a user's dimension, but not a preset's or one that agrees", () => {
  const replaced = ["robot.armLength (0.7 m) is replaced by the URDF's 0.58 m."];
  expect(fitted(hopperUrdf, 'hopper', { 'robot.armLength': 0.7 }).notes).toEqual(replaced);
  expect(fitted(hopperUrdf, { 'robot.armLength': 0.7, 'robot.mass': 32.3 }).notes).toEqual(replaced);
  expect(fitted(hopperUrdf, 'h1').notes).toEqual([]);
});

describeWithMakers('the g1 preset', () => {
  test.each([MAKERS.g1, MAKERS.g1With23])('gives every joint a whole motor, in file %#', (path) => {
    const { settings, notes } = fitted(read(path), 'g1');
    expect(notes).toEqual([]);
    const torques = [
      [/knee|hip_roll/, 111],
      [/hip|waist_yaw/, 71],
      [/ankle|waist/, 50],
      [/wrist_(pitch|yaw)/, 4.8],
      [/./, 24.8],
    ];
    const joints = [...read(path).matchAll(/<joint name="(\w+)" type="revolute"/g)].map(([, name]) => name);
    expect(joints.length).toBeGreaterThanOrEqual(23);
    for (const joint of joints) {
      const motor = motorOf(settings['robot.motors'], joint);
      expect(Object.keys(motor), joint).toHaveLength(9);
      expect(motor.drivingTorque, joint).toBe(torques.find(([kind]) => kind.test(joint))[1]);
    }
  });
});
