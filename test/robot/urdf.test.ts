import { expect, test } from 'vitest';
import { InputError, parseRobot } from '../../src/index.js';
import { parseUrdf } from '../../src/io/urdf.js';
import { Random } from '../../src/math/random.js';
import { transform, transpose } from '../../src/math/spatial.js';
import { Dynamics } from '../../src/robot/dynamics.js';
import { Kinematics } from '../../src/robot/kinematics.js';
import { limitProblems } from '../../src/robot/limits.js';
import { Poser } from '../../src/robot/poser.js';
import { describeLimbs } from '../../src/wholebody/legacy/whole-body.js';
import { mujoco } from '../support/mujoco-rope.js';
import { expectNear } from '../support/numbers.js';
import { describeWithMakers, disguised, HOPPER, MAKERS, read } from '../support/robots.js';

const hopper = read(HOPPER);
const endsOf = ({ robot }) => Object.values(describeLimbs(robot)).map(({ link }) => link);

/** MuJoCo reads the URDF for itself here, so that the parser is checked too. */
function expectSameAsMujoco(urdf) {
  const tree = parseUrdf(urdf);
  const floating = `<mujoco><compiler fusestatic="false"/></mujoco><link name="world"/>
    <joint name="free" type="floating"><parent link="world"/><child link="${tree.links[0].name}"/></joint></robot>`;
  const bare = urdf
    .replace(/<!--.*?-->|<(visual|collision|mujoco)\b.*?<\/\1>|<dynamics[^>]*>/gs, '')
    .replace('</robot>', floating);
  const model = mujoco.MjModel.from_xml_string(bare);
  const data = new mujoco.MjData(model);
  model.opt.disableflags = mujoco.mjtDisableBit.mjDSBL_CONSTRAINT.value;
  const idOf = (type, name) => mujoco.mj_name2id(model, mujoco.mjtObj[type].value, name);
  const dofs = tree.joints.map(({ name }) => model.jnt_dofadr[idOf('mjOBJ_JOINT', name)]);
  const random = new Random(5);
  for (let trial = 0; trial < 5; trial++) {
    for (const values of [data.qpos, data.qvel, data.qacc]) values.set(values.map(() => random.uniform(-2, 2)));
    const size = Math.hypot(...data.qpos.slice(3, 7));
    data.qpos.set(
      data.qpos.slice(3, 7).map((value) => value / size),
      3,
    );
    mujoco.mj_inverse(model, data);

    const pose = new Kinematics(tree);
    const root = idOf('mjOBJ_BODY', tree.links[0].name);
    pose.positions[0].set(data.qpos.slice(0, 3));
    pose.rotations[0].set(data.xmat.slice(9 * root, 9 * root + 9));
    pose.q.set(dofs.map((dof) => data.qpos[dof + 1]));
    pose.update();
    tree.links.forEach(({ name }, link) => {
      const body = idOf('mjOBJ_BODY', name);
      for (const [i, value] of pose.positions[link].entries()) expectNear(value, data.xpos[3 * body + i], 1e-9, name);
      for (const [i, value] of pose.rotations[link].entries()) expectNear(value, data.xmat[9 * body + i], 1e-9, name);
    });

    const [rootSpin, rootSpinRate] = [data.qvel, data.qacc].map((values) =>
      transform(pose.rotations[0], [...values.slice(3, 6)]),
    );
    const [velocities, accelerations] = [data.qvel, data.qacc].map((values) => dofs.map((dof) => values[dof]));
    const rates = { rootAcceleration: [...data.qacc.slice(0, 3)], rootSpin, rootSpinRate, velocities, accelerations };
    const needs = new Dynamics(pose, 9.81);
    needs.solve(rates);
    for (const [i, dof] of dofs.entries())
      expectNear(needs.efforts[i], data.qfrc_inverse[dof], 1e-6, tree.joints[i].name);
    const [[x, y, z], [fx, fy, fz], [mx, my, mz]] = [pose.origin(0), needs.root.force, needs.root.moment];
    const moment = transform(transpose(pose.rotations[0]), [
      mx - y * fz + z * fy,
      my - z * fx + x * fz,
      mz - x * fy + y * fx,
    ]);
    for (const [i, value] of [fx, fy, fz, ...moment].entries()) expectNear(value, data.qfrc_inverse[i], 1e-6, 'root');
  }
}

test('kinematics and dynamics match MuJoCo, with a sliding joint too', () => {
  expectSameAsMujoco(hopper.replace('name="left_hip_yaw" type="revolute"', 'name="left_hip_yaw" type="prismatic"'));
});

test('fingers, mimic joints and transmissions do not mislead it', () => {
  const finger = (
    name,
    y,
    extra,
  ) => `<link name="${name}"/><joint name="${name}" type="revolute"><parent link="left_hand"/>
    <child link="${name}"/><origin xyz="0 ${y} -0.1"/><limit upper="1" effort="1" velocity="1"/>${extra}</joint>`;
  const more = `${finger('a', 0.01, '')}${finger('b', -0.01, '<mimic joint="a" offset="0.2"/>')}
    <transmission name="drive"><joint name="left_knee"/></transmission></robot>`;
  const fitted = parseRobot(`\uFEFF${hopper.replace('</robot>', more).replaceAll('\n', '\r\n')}`);
  expect(endsOf(fitted)).toEqual(['left_forearm', 'right_forearm', 'left_foot', 'right_foot']);
  expect([...new Kinematics(fitted.robot.anatomy.tree).q.slice(20)]).toEqual([0, 0.2]);
});

test('robot.links overrides the links and the grips', () => {
  const fitted = parseRobot(
    hopper,
    { robot: { links: { leftHand: 'left_hand' } } },
    { 'robot.links.leftGrip': '0, 0, -0.1' },
  );
  expect(endsOf(fitted)[0]).toBe('left_hand');
  expect(fitted.robot.anatomy.arms[0].hand.offset[2]).toBeCloseTo(-0.1, 12);
});

test('a pose does not depend on the poses before it', () => {
  const poser = new Poser(parseRobot(hopper).robot.anatomy);
  const [x, y, z] = poser.standing.hand;
  const solve = (forward, up) => {
    const misses = poser.solve({ z: -0.03, soleZ: 0, inward: 0, hand: [x + forward, y - 0.03, z + up] });
    expect(Math.max(misses.feet, misses.hands)).toBeLessThan(1e-6);
    return [...poser.pose.q];
  };
  const first = solve(0.2, 0);
  for (let step = 1; step < 120; step++) solve(0.2 * Math.cos(step / 5), 0.2 * Math.sin(step / 5));
  for (const [i, angle] of solve(0.2, 0).entries()) expectNear(angle, first[i], 1e-4);
});

test('both arms keep to the range that either has', () => {
  const { anatomy } = parseRobot(hopper, { 'robot.limits': { right_shoulder_yaw: { lower: -1.2 } } }).robot;
  const poser = new Poser(anatomy);
  const [left, right] = ['left', 'right'].map(
    (side) => poser.pose.q[anatomy.tree.joints.findIndex(({ name }) => name === `${side}_shoulder_yaw`)],
  );
  expect(left).toBeLessThan(1.2);
  expectNear(right, -left, 1e-4);
});

test('placeholder limits are never a pass', () => {
  const { limits } = parseRobot(hopper.replaceAll('effort="220"', 'effort="1000"')).robot;
  expect(limitProblems(limits, [])).toEqual([expect.stringMatching(/placeholders.*left_knee, right_knee/)]);
});

test.each([
  [hopper.replace('<link name="head">', '<xacro:arm/><link name="head">'), {}, /Xacro.*Expand it first/],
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

describeWithMakers("the makers' robots", () => {
  test.each(Object.keys(MAKERS))('%s matches MuJoCo', (name) => expectSameAsMujoco(read(MAKERS[name])));

  test.each([
    ['g1', 33.34, 1.081, 0.281, 'left_wrist_yaw_link', 'left_ankle_roll_link'],
    ['g1With23', 32.11, 1.081, 0.281, 'left_wrist_roll_rubber_hand', 'left_ankle_roll_link'],
    ['h1', 59.34, 1.475, 0.428, 'left_elbow_link', 'left_ankle_link'],
    ['t1', 31.73, 0.906, 0.306, 'left_hand_link', 'left_foot_link'],
  ])('%s is measured as its maker has it', (name, mass, shoulderHeight, shoulderWidth, hand, foot) => {
    const fitted = parseRobot(read(MAKERS[name]));
    expect([endsOf(fitted)[0], endsOf(fitted)[2]]).toEqual([hand, foot]);
    expectNear(fitted.scenario.robot.mass, mass, 0.01);
    expectNear(fitted.scenario.robot.shoulderHeight, shoulderHeight, 0.002);
    expectNear(fitted.scenario.robot.shoulderWidth, shoulderWidth, 0.002);
  });

  test("the G1's feet do not float, and rpy is in the right order", () => {
    const { tree, rootHeight } = parseRobot(read(MAKERS.g1)).robot.anatomy;
    expectNear(rootHeight, 0.792, 5e-4);
    const hand = new Kinematics(tree).origin(tree.links.findIndex(({ name }) => name === 'left_rubber_hand'));
    for (const [i, value] of [0.241275, 0.151654, 0.095231].entries()) expectNear(hand[i], value, 1e-6);
  });

  test('a disguised G1 is the same robot, to scale', () => {
    const [plain, scaled] = [read(MAKERS.g1), disguised(read(MAKERS.g1), 1.15)].map(
      (urdf) => parseRobot(urdf).scenario.robot,
    );
    for (const key of ['shoulderHeight', 'armLength', 'footLength', 'stanceWidth'])
      expectNear(scaled[key], 1.15 * plain[key], 1e-9, key);
  });

  test("45 N·m at a G1 ankle fails at the URDF's 35, and passes with an override of 50", () => {
    const problems = (changes) => {
      const limits = parseRobot(read(MAKERS.g1), 'g1', changes).robot.limits.filter(
        ({ name }) => name === 'left_ankle_pitch_joint',
      );
      const [{ name, effort, velocity }] = limits;
      const use = {
        name,
        range: { from: 0, to: 0 },
        effort: { value: 45, t: 1, limit: effort },
        velocity: { value: 1, t: 1, limit: velocity },
      };
      return [effort.source, ...limitProblems(limits, [use])];
    };
    expect(problems({})).toEqual([
      'URDF',
      'left_ankle_pitch_joint needs 45 N·m at t = 1 s, over the 35 N·m of the URDF.',
    ]);
    expect(problems({ 'robot.limits.*_ankle_pitch_joint.effort': '50 N·m' })).toEqual(['robot.limits']);
  });
});
