import { beforeAll, expect, test } from 'vitest';
import { hopperUrdf, jointTable, motorFigure, parseRobot, planWholeBody } from '../../../src/index.js';
import { fitRobot } from '../../../src/io/robot/fit.js';
import { readRobot } from '../../../src/io/robot/read.js';
import { verdictOf } from '../../../src/model/verdict.js';
import { Playback } from '../../../src/motion/playback.js';
import { summariseEfforts } from '../../../src/plan/body/peaks.js';
import { hardwareRemedy } from '../../../src/plan/body/remedies.js';
import { standingOf } from '../../../src/plan/body/standing.js';
import { groundFindings, motorFindings } from '../../../src/plan/body/verdict.js';
import { isOver, shareText } from '../../../src/viz/reports/gauges.js';
import { motorGauges } from '../../../src/viz/reports/motor-report.js';
import { robotHeadline } from '../../../src/viz/reports/robot-report.js';
import { set, workspace } from '../../support/cli.js';

const hopperWith = (changes) => parseRobot(hopperUrdf, 'hopper', changes);
let plan: ReturnType<typeof planWholeBody>;
beforeAll(() => {
  plan = planWholeBody(hopperWith({ 'robot.manner': 'bold' }), { skips: 2, suggest: false });
});

const knee = () => plan.summary.robot.joints.find(({ name }) => name === 'left_knee');

/** What the verdict says of the same motion, on other motors. */
function judgedOn({ robot, scenario }) {
  const posture = { values: new Float64Array(26), rates: new Float64Array(26) };
  const forcesAt = (t) => {
    const frame = plan.effortAt(t);
    posture.values.set(frame.positions.slice(3), 6);
    posture.rates.set(frame.velocities.slice(3), 6);
    return frame;
  };
  const { joints } = summariseEfforts(
    standingOf(robot),
    { posture, forcesAt, playback: new Playback(plan.reference), distinctSpans: () => [[0, plan.motion.duration]] },
    [{ from: plan.motion.takeoffs.at(-2), to: plan.motion.takeoffs.at(-1), skips: 1 }],
    9.81,
  );
  const judged = verdictOf(motorFindings(robot, joints, scenario.robot.torqueReserve));
  return { robot, summary: { ...plan.summary, scenario, ...judged, robot: { ...plan.summary.robot, joints } } };
}

const problemsOn = (changes) => judgedOn(hopperWith(changes)).summary.problems;

/** The hopper, with these facts of its file changed for the joints that match. */
function hopperWhose(pattern, facts) {
  const file = readRobot(hopperUrdf);
  for (const joint of file.tree.joints) if (pattern.test(joint.name)) Object.assign(joint, facts);
  return { robot: fitRobot(file, { base: {}, isPreset: true, changes: {} }).robot, scenario: plan.summary.scenario };
}

const groundWith = (changes, scenario = plan.summary.scenario) =>
  verdictOf(groundFindings({ ...plan.summary.robot, ...changes }, scenario, 0.7));

test('the plan that the rest starts from has no problem', () => {
  expect([plan.summary.problems, problemsOn({}), groundWith({}).problems]).toEqual([[], [], []]);
});

test('a weak motor fails, and the motor of the remedy passes', () => {
  const { problems, findings } = judgedOn(hopperWith({ 'robot.motors.left_knee.drivingTorque': 40 })).summary;
  const { t, value } = knee().effort;
  expect(findings).toMatchObject([{ check: 'torque', part: 'left_knee', t, value, limit: 40 }]);
  expect(problems).toEqual([
    expect.stringMatching(/^left_knee needs [\d.]+ N·m at t = [\d.]+ s, over the 40 N·m of robot.motors\./),
  ]);
  const enough = hardwareRemedy(judgedOn(hopperWith({ 'robot.motors.left_knee.drivingTorque': 40 }))).set[
    'robot.limits.left_knee.effort'
  ];
  expect(problemsOn({ 'robot.motors.left_knee.drivingTorque': enough })).toEqual([]);
  expect(problemsOn({ 'robot.motors.left_knee.drivingTorque': 0.9 * enough })).toHaveLength(1);
});

test('a motor that is strong enough but for the reserve fails, and passes without one', () => {
  const changes = { 'robot.limits.left_knee.effort': 1.05 * knee().effort.value };
  expect(problemsOn(changes)).toEqual([expect.stringMatching(/^left_knee .* less than robot.torqueReserve \(10%\)/)]);
  expect(problemsOn({ ...changes, 'robot.torqueReserve': 0 })).toEqual([]);
});

test('a motor whose torque falls too soon fails at that speed', () => {
  const curve = {
    drivingTorque: 1.15 * knee().effort.value,
    fullTorqueSpeed: 0.5,
    noLoadSpeed: 1.01 * knee().velocity.value,
  };
  expect(problemsOn({ 'robot.motors': { left_knee: curve } })).toEqual([
    expect.stringMatching(/^left_knee .* of robot.motors at [\d.]+ rad\/s/),
  ]);
});

test('a motor has one share, the worse of torque and speed, which ranks it everywhere', () => {
  const elbow = plan.summary.robot.joints.find(({ name }) => name === 'left_elbow');
  const limits = {
    left_elbow: { velocity: elbow.velocity.value / 3 },
    left_knee: { effort: knee().effort.value / 0.95 },
  };
  const judged = judgedOn(hopperWith({ 'robot.limits': limits }));
  const { problems, robot } = judged.summary;
  const ranked = [
    ['left_elbow', '300%'],
    ['left_knee', '95%'],
  ];
  expect(problems.map((problem) => problem.split(' ')[0])).toEqual(['left_elbow', 'left_knee']);
  expect(
    jointTable(robot.joints)
      .rows.slice(0, 2)
      .map((row) => [row[0], row.at(-1)]),
  ).toEqual(ranked);
  const gauges = motorGauges(judged);
  expect(gauges.map((gauge) => [gauge.text.split(',')[0], shareText(gauge)])).toEqual(ranked);
  expect(gauges.map(isOver)).toEqual([true, true]);
  expect(robot.joints.find(({ name }) => name === 'left_elbow').share).toBeCloseTo(3, 9);
});

test('with no speed limit in the file, none is made up, and the headline says what speed is needed', () => {
  const judged = judgedOn(hopperWhose(/./, { format: 'MJCF', velocity: undefined }));
  expect(judged.robot.motors.map(({ speedLimit }) => speedLimit)).toEqual(new Array(20).fill(Infinity));
  const fastest = Math.max(...judged.summary.robot.joints.map(({ velocity }) => velocity.value));
  const [, needed] = robotHeadline(judged).match(
    /motor's torque\. Speed was not judged.* ([\d.]+) rad\/s\. It was not/,
  );
  expect(Number(needed) / fastest).toBeCloseTo(1, 1);
});

test('a joint with no motor fails', () => {
  const { problems } = judgedOn(hopperWhose(/left_ankle_pitch/, { isPassive: true })).summary;
  expect(problems).toEqual([expect.stringMatching(/^left_ankle_pitch has no motor, but needs [\d.]+ N·m/)]);
});

test('placeholder limits are never a pass', () => {
  const { robot } = parseRobot(hopperUrdf.replaceAll('effort="220"', 'effort="1000"'));
  expect(verdictOf(motorFindings(robot, [], 0.1)).problems).toEqual([
    expect.stringMatching(/placeholders.*left_knee, right_knee/),
  ]);
});

test.each([
  [{ frictionNeeded: { value: 2, t: 1 } }, /^The feet slip.* friction of up to 2 /],
  [{ beyondFriction: { value: 30, t: 1 } }, /^The feet slip or leave the floor at t = 1 s: they need 30 N/],
  [{ beyondSoles: { value: 8, t: 1 } }, /^The robot tips at t = 1 s: it needs 8 N·m/],
  [{ centreOfPressure: { from: 0, to: 0.2, heel: -0.1, toe: 0.1 } }, /^The robot tips.* to 20(\.0)? cm, and the soles/],
  [{ residualForce: { value: 30, t: 1 } }, /^In flight at t = 1 s the motion needs a force of 30 N/],
  [{ residualMoment: { value: 8, t: 1 } }, /^In flight at t = 1 s the motion needs a moment of 8 N·m/],
])('%j alone fails', (changes, sentence) => {
  expect(groundWith(changes).problems).toEqual([expect.stringMatching(sentence)]);
});

// A whole plan on such a floor passes, since the planner then finds a more upright push.
test('the same motion slips on a slippery floor', () => {
  const { scenario } = hopperWith({ 'world.footFriction': 0.05 });
  expect(groundWith({}, scenario).problems).toEqual([
    expect.stringMatching(/^The feet slip.* where world.footFriction is 0.05/),
  ]);
});

test('a whole plan on very short feet fails, and says that it tips', () => {
  const words = [
    ...set({ 'robot.footLength': 0.02, 'robot.manner': 'bold' }),
    '--skips',
    '2',
    '--no-suggest',
    '--no-report',
  ];
  const { status, stdout, stderr } = workspace().run('plan', 'hopper', ...words);
  expect(status, stdout + stderr).toBe(1);
  expect(stdout).toMatch(/The robot tips at t = [\d.]+ s: it needs [\d.]+ N·m more than the soles can give/);
});

test("the headline tells the ground's fault from the joints'", () => {
  const headline = (changes, torqueReserve) => {
    const scenario = { ...plan.summary.scenario, robot: { ...plan.summary.scenario.robot, torqueReserve } };
    const robot = { ...plan.summary.robot, ...changes };
    const faults = [...motorFindings(plan.robot, robot.joints, torqueReserve), ...groundWith(changes).findings];
    const judged = verdictOf([...faults, { check: 'other jumps', jumps: [{ height: 0.05, period: 0.5 }] }]);
    return robotHeadline({ ...plan, summary: { ...plan.summary, scenario, robot, ...judged } });
  };
  const tipping = { beyondSoles: { value: 8, t: 1 } };
  expect(headline(tipping, 0.1)).toMatch(/cm, but not with forces that the ground can supply\.$/);
  expect(headline({}, 0.9)).toMatch(/cm, but not within the joints' limits\.$/);
  expect(headline(tipping, 0.9)).toMatch(/joints' limits, and not with forces/);
});

test("a motor's figure and the table show what the summary says", () => {
  const { joints } = plan.summary.robot;
  const [motor, reserve, motion] = motorFigure(plan, joints.indexOf(knee())).data;
  expect([Math.max(...motor.x), Math.max(...motor.y), Math.max(...reserve.y), reserve.line.dash]).toEqual([
    30,
    220,
    198,
    'dash',
  ]);
  expect(Math.max(...motion.y.map(Math.abs)) / knee().effort.value).toBeCloseTo(1, 1);
  const largest = Math.max(...joints.map(({ share }) => share));
  expect(jointTable(joints).rows[0].at(-1)).toBe(`${Math.round(100 * largest)}%`);
});
