import { describe, expect, test } from 'vitest';
import { sentenceOf } from '../../src/findings/finding.js';
import { hopperUrdf, parseRobot } from '../../src/index.js';
import { treeOrder } from '../../src/io/export/mjcf/robot-body.js';
import { buildScene } from '../../src/io/export/mjcf/scene.js';
import { ROBOT, storedRobot } from '../../src/io/plan/robot.js';
import { readRobot } from '../../src/io/robot/read.js';
import { Random } from '../../src/math/random.js';
import { RealArm } from '../../src/plan/body/proxy/real-arm.js';
import { selfClearanceOf, selfCollisionFindings } from '../../src/plan/body/self-clearance.js';
import { standingOf } from '../../src/plan/body/standing.js';
import { SelfGaps } from '../../src/robot/collision/gaps.js';
import { framesAt } from '../../src/robot/kinematics.js';
import { dynamicsOf } from '../../src/robot/model.js';
import { ROOT_POSE, zeroConfiguration } from '../../src/robot/multibody.js';
import { mujoco } from '../support/mujoco-rope.js';
import { expectNear, randomList } from '../support/numbers.js';
import { edited } from '../support/robots.js';

const robotOf = (text, changes = {}) => parseRobot(text, {}, changes).robot;
const withHandles = (length) => ({ rope: { handleLength: length, length: 2 } });
const keyOf = (names) => names.toSorted().join(' + ');
const pairNames = ({ collision: { colliders, pairs } }) =>
  pairs.map((pair) => keyOf(pair.map((i) => colliders[i].name)));
const inLink = (name, pattern) => new RegExp(`(<link name="${name}">.*?)${pattern}`, 'gs');
const resized = (name, size) => [inLink(name, '(<collision>.*?size=)"[^"]*"'), `$1$2"${size}"`];

function nearestAt(robot, angles = {}) {
  const body = dynamicsOf(robot);
  const [q, gaps] = [zeroConfiguration(body), new SelfGaps(body, robot.collision)];
  for (const { name, index } of robot.tree.joints) q[ROOT_POSE + index] = angles[name] ?? 0;
  gaps.place(framesAt(body, q));
  const { spare, pair } = gaps.nearest(gaps.pairs);
  return { gap: spare, names: keyOf([pair.first.name, pair.second.name]) };
}

/** The hopper as MJCF, with a geom named after each link. */
function hopperMjcf(attributes = {}, more = '') {
  const { links } = readRobot(hopperUrdf).tree;
  const bodyOf = ({ name, joint, mass, primitives: [{ position, half }] }, link) => `
    <body name="${name}" pos="${joint.position.join(' ')}">
      ${joint.index < 0 ? '' : `<joint name="${joint.name}" axis="${joint.axis.join(' ')}" range="${joint.lower} ${joint.upper}"/>`}
      ${link === 0 ? '<freejoint/>' : ''}
      <geom name="${name}" type="box" pos="${position.join(' ')}" size="${half.join(' ')}" mass="${mass}" ${attributes[name] ?? ''}/>
      ${links.map((child, i) => (child.parent === link ? bodyOf(child, i) : '')).join('')}
    </body>`;
  return `<mujoco><compiler angle="radian"/><worldbody>${bodyOf(links[0], 0)}</worldbody>${more}</mujoco>`;
}

/** MuJoCo's contacts between geoms, as their names. */
function contactsOf(model, data) {
  mujoco.mj_kinematics(model, data);
  mujoco.mj_collision(model, data);
  const list = data.contact;
  return Array.from({ length: list.size() }, (_, i) => list.get(i)).map(({ geom1, geom2 }) =>
    [geom1, geom2].map((geom) => mujoco.mj_id2name(model, mujoco.mjtObj.mjOBJ_GEOM.value, geom)),
  );
}

describe('the pairs that must stay apart', () => {
  const FILTERS = {
    left_hand: 'contype="2" conaffinity="2"',
    right_hand: 'contype="2" conaffinity="0"',
    left_shank: 'contype="0" conaffinity="0"',
  };
  const CONTACT = `<contact><exclude body1="right_forearm" body2="trunk"/>
    <pair geom1="left_shank" geom2="right_shank"/><pair geom1="left_shank" geom2="left_thigh"/></contact>`;

  test("are MuJoCo's, by the file's exclusions, masks and pairs, less those that overlap at rest or in a hip", () => {
    const text = hopperMjcf(FILTERS, CONTACT);
    const meetingIn = (mjcf) => {
      const model = mujoco.MjModel.from_xml_string(mjcf);
      return contactsOf(model, new mujoco.MjData(model)).map(keyOf);
    };
    // An upper arm's top just touches its shoulder.
    const inJoints = ['left', 'right'].flatMap((side) => [
      `${side}_thigh + trunk`,
      `${side}_shoulder + ${side}_upper_arm`,
      // The yokes are gimbals, and the head is part of the trunk.
      `${side}_shoulder_yoke + trunk`,
      `head + ${side}_shoulder_yoke`,
      `head + ${side}_hip_yoke`,
    ]);
    const spared = [...meetingIn(text), ...inJoints];
    // Shapes this large all overlap, so MuJoCo lists every pair that it allows.
    const allowed = meetingIn(text.replace(/type="box" (pos="[^"]*") size="[^"]*"/g, '$1 size="3"'));
    const expected = new Set(allowed.filter((key) => !spared.includes(key)));
    const pairs = pairNames(robotOf(text));
    expect(new Set(pairs)).toEqual(expected);
    expect(pairs).toEqual(
      expect.arrayContaining(['left_forearm + trunk', 'left_hand + right_hand', 'left_shank + right_shank']),
    );
    for (const key of ['right_forearm + trunk', 'left_hand + trunk', 'left_shank + trunk'])
      expect(pairs).not.toContain(key);
  });

  test('leave out a gimbal and the link that turns inside it, when longer arms part them at rest', () => {
    const { robot } = parseRobot(hopperUrdf, 'hopper', { 'robot.scale.arms': 1.05 });
    expect(pairNames(robot)).not.toContain('left_shoulder + left_upper_arm');
    expect(pairNames(robot)).toContain('left_upper_arm + trunk');
  });

  test('leave out two links with only massless ones between them', () => {
    const emptied = (name) => [inLink(name, '<inertial>.*?</link>'), '$1</link>'];
    const pairs = pairNames(robotOf(edited(hopperUrdf, emptied('left_shoulder'), emptied('left_shoulder_yoke'))));
    expect(pairs).not.toContain('left_upper_arm + trunk');
    expect(pairs).toContain('right_upper_arm + trunk');
  });

  test('keep a hand that merely hangs inside the thigh at rest', () => {
    const { gap, names } = nearestAt(robotOf(edited(hopperUrdf, resized('left_hand', '0.04 0.2 0.07'))));
    expect([names, gap < 0]).toEqual(['left_hand + left_thigh', true]);
  });
});

describe('the solids', () => {
  const bare = (name, roles) => [inLink(name, `(?:<(?:${roles})>.*?</(?:${roles})>\\s*)+</link>`), '$1</link>'];
  const meshed = (name) => [inLink(name, '(<collision>.*?)<box [^>]*>'), '$1$2<mesh filename="absent.stl"/>'];
  const kindsOf = ({ collision }, link) =>
    collision.colliders.filter(({ name }) => name.match(link)).map(({ name, form }) => `${name}: ${form.kind}`);

  test('are visual ones where a segment has no collision shapes or lacks its meshes, and else fitted ones', () => {
    const robot = robotOf(
      edited(
        hopperUrdf,
        ...['left_shank', 'left_ankle'].map((name) => bare(name, 'collision')),
        meshed('left_hand'),
        ...['right_shank', 'right_ankle'].map((name) => bare(name, 'visual|collision')),
      ),
    );
    expect(kindsOf(robot, /shank/)).toEqual(['left_shank: hull', 'right shank: capsule']);
    expect(kindsOf(robot, /_hand/)).toEqual(['left_hand: hull', 'right_hand: box']);
  });

  test('grow with robot.scale', () => {
    const lengthOf = ({ collision }) => collision.colliders.find(({ name }) => name === 'left_upper_arm').form.half[2];
    expectNear(lengthOf(robotOf(hopperUrdf, { robot: { scale: { arms: 1.3 } } })), 1.3 * 0.105, 1e-9);
  });

  test('include a handle, which hits the thigh where the hand does not', () => {
    const angles = { left_shoulder_roll: 0.23, left_shoulder_yaw: -1.5, left_elbow: -0.4 };
    expect(nearestAt(robotOf(hopperUrdf), angles).gap).toBeGreaterThan(0);
    const { gap, names } = nearestAt(robotOf(hopperUrdf, withHandles(0.15)), angles);
    expect([names, gap < -0.002]).toEqual(['left handle + left_thigh', true]);
  });

  test('are stored with a plan, which need not have them, and are checked when it is read', () => {
    const robot = robotOf(edited(hopperUrdf, meshed('left_hand')), withHandles(0.1));
    const stored = structuredClone(storedRobot(robot));
    expect(ROBOT.parse(stored).collision).toEqual(robot.collision);
    expect(ROBOT.parse({ ...stored, collision: undefined }).collision).toBeUndefined();
    stored.collision.pairs.push([0, 99]);
    expect(() => ROBOT.parse(stored)).toThrow(/not two of its colliders/);
  });
});

test('in the scene the robot meets itself by exactly its pairs', () => {
  const ellipsoid = [/(name="head" type=)"box"/, '$1"ellipsoid"'];
  const sheet = '<geom type="mesh" mesh="sheet" mass="0"/>';
  const asset = '<asset><mesh name="sheet" vertex="0 0 0 .04 0 0 0 .04 0 .04 .04 0"/></asset>';
  const contact =
    '<contact><exclude body1="right_forearm" body2="trunk"/><pair geom1="left_shank" geom2="left_thigh"/></contact>';
  const text = edited(hopperMjcf({}, asset + contact), ellipsoid, ['<geom name="left_upper_arm"', `${sheet}$&`]);
  const { robot, scenario } = parseRobot(text, {}, withHandles(0.1));
  const model = mujoco.MjModel.from_xml_string(buildScene({ robot, scenario, links: 8, floor: 'soft', hasAir: false }));
  const [data, body, random] = [new mujoco.MjData(model), dynamicsOf(robot), new Random(1)];
  const gaps = new SelfGaps(body, robot.collision);
  const seen = new Set();
  for (let pose = 0; pose < 150; pose++) {
    const q = Float64Array.of(0, 0, 5, 0, 0, 0, 1, ...randomList(random, robot.motors.length, 3));
    data.qpos.set([0, 0, 5, 1, 0, 0, 0, ...treeOrder(robot.tree).map((joint) => q[ROOT_POSE + joint])]);
    gaps.place(framesAt(body, q));
    const ours = new Map(gaps.pairs.map((pair) => [pair.indices.join(), gaps.nearest([pair], 0.01)?.spare]));
    const theirs = contactsOf(model, data).filter((names) => names.some((name) => name?.startsWith('self ')));
    const keys = theirs.map((names) =>
      names
        .map((name) => Number(name.split(' ')[1]))
        .sort((a, b) => a - b)
        .join(),
    );
    for (const key of keys) expect(ours.get(key), key).toBeLessThan(1e-3);
    for (const [key, gap] of ours) if (gap < -1e-3) expect(keys).toContain(key);
    for (const key of keys) seen.add(key);
  }
  expect(seen.size).toBeGreaterThan(50);
});

test("the search's quick gap between an arm and a fat trunk is near the true one", () => {
  const { robot, scenario } = parseRobot(edited(hopperUrdf, resized('trunk', '0.6 0.6 0.3')));
  const standing = standingOf(robot);
  const [arm, random] = [new RealArm(standing, 0, scenario), new Random(2)];
  const { clearance, easy } = standing.tasks.arms[0];
  const gaps = Array.from({ length: 300 }, () => {
    const angles = easy.map((angle, i) => (i < arm.size ? angle + random.uniform(-0.8, 0.8) : angle));
    return [arm.selfGapAt(angles, 0), clearance.spareAt(angles, 1)];
  });
  const [hitting, clear] = [gaps.filter(([, gap]) => gap < -0.01), gaps.filter(([, gap]) => gap > 0.04)];
  expect(Math.min(hitting.length, clear.length)).toBeGreaterThan(20);
  expect(Math.max(...hitting.map(([quick]) => quick))).toBeLessThan(0);
  expect(Math.min(...clear.map(([quick]) => quick))).toBeGreaterThan(0.01);
});

test('a motion is told which links meet, how deep and when, though it is between two knots', () => {
  const robot = robotOf(hopperUrdf);
  const { index } = robot.tree.joints.find(({ name }) => name === 'left_shoulder_roll');
  const size = dynamicsOf(robot).dofs;
  const twice = (value) => new Float64Array(2 * size).with(6 + index, value).with(size + 6 + index, -value);
  // A parabola, from 0 to −0.1 rad and back.
  const accelerations = twice(0.8).map(Math.abs);
  const postures = { size, times: Float64Array.of(0, 1), values: twice(0), rates: twice(-0.4), accelerations };
  const clearance = selfClearanceOf(robot, { cues: [{ clip: { duration: 1, postures } }], cueOf: () => ({ from: 2 }) });
  const { gap, names } = nearestAt(robot, { left_shoulder_roll: -0.1 });
  expectNear(clearance.minimum, gap, 1e-4);
  expect(keyOf(clearance.links)).toBe(names);
  expect(selfCollisionFindings(clearance).map(sentenceOf)).toEqual([
    expect.stringMatching(/^The robot hits itself: left_\w+ goes [\d.]+ cm into \w+ at t = 2\.5 s\.$/),
  ]);
});

test('feet draw together no further than fat shanks allow', () => {
  const wide = ['left_shank', 'right_shank'].map((name) => resized(name, '0.07 0.13 0.27'));
  const [slim, fat] = [hopperUrdf, edited(hopperUrdf, ...wide)].map((text) => standingOf(robotOf(text)));
  const apart = fat.robot.dimensions.stanceWidth - 0.13;
  expect(fat.mostInward).toBeGreaterThan(0);
  expect(fat.mostInward).toBeLessThan(apart / 2);
  expect(slim.mostInward).toBeGreaterThan(apart / 2);
});
