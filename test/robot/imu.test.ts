import { expect, test } from 'vitest';
import { loadMujoco } from '../../src/backends/mujoco/plant.js';
import { hopperUrdf, parseRobot } from '../../src/index.js';
import { buildScene } from '../../src/io/export/mjcf/scene.js';
import { IDENTITY, rotationOf } from '../../src/math/spatial.js';
import { withRope } from '../../src/model/scenario.js';
import { expectAllNear } from '../support/numbers.js';
import { describeWithMakers, edited, FOLDER, MAKERS, read } from '../support/robots.js';

const { robot: hopper, scenario } = parseRobot(hopperUrdf, 'hopper');
const nameOf = (link) => hopper.tree.links[link].name;
const [root, hand] = [0, hopper.arms[0].end].map(nameOf);

const withLinks = (...links) =>
  edited(hopperUrdf, [
    '</robot>',
    `${links.map(([name, parent, origin = '']) => `<link name="${name}"/><joint name="${name}_mount" type="fixed"><parent link="${parent}"/><child link="${name}"/><origin ${origin}/></joint>`).join('')}</robot>`,
  ]);

function imuOf(text, changes = {}) {
  const { robot } = parseRobot(text, {}, changes);
  const said = robot.assumptions.find((sentence) => sentence.includes('IMU'));
  return { ...robot.imu, link: robot.tree.links[robot.imu.link].name, said };
}

test('a link that is fixed through another is found, in any letter case, and one in a hand is not', () => {
  const text = withLinks(
    ['hand_imu', hand],
    ['board', root, 'xyz="0.1 0 0" rpy="0 0 1.5707963267948966"'],
    ['IMU', 'board', 'xyz="0.02 0 0.3" rpy="3 0 0"'],
  );
  const { link, offset, rotation, said } = imuOf(text);
  expect(link).toBe(root);
  expectAllNear([...offset, ...rotation], [0.1, 0.02, 0.3, ...rotationOf([3, 0, Math.PI / 2])], 1e-12);
  expect(said).toBe(
    `The IMU is IMU, at (0.1, 0.02, 0.3) m in ${root}, turned by (3, 0, 1.571) rad. robot.imu moves it.`,
  );
});

test("with none in the file it is the root's frame, and that is said", () => {
  expect(imuOf(withLinks(['hand_imu', hand]))).toMatchObject({
    link: root,
    offset: [0, 0, 0],
    rotation: IDENTITY,
    said: expect.stringContaining('names no IMU'),
  });
});

test('each of robot.imu replaces only its own part, and a link that is not there is refused', () => {
  const text = withLinks(['imu', root, 'xyz="0 0 0.2"']);
  const turned = imuOf(text, { 'robot.imu.rpy': '180 deg, 0, 0' });
  expectAllNear([...turned.offset, ...turned.rotation], [0, 0, 0.2, 1, 0, 0, 0, -1, 0, 0, 0, -1], 1e-12);
  expect(imuOf(text, { robot: { imu: { offset: ['4 cm', 0, 0] } } }).offset).toEqual([0.04, 0, 0]);
  expect(imuOf(text, { 'robot.imu.link': 'imu', 'robot.imu.offset': '0.04 0 0' }).offset).toEqual([0.04, 0, 0.2]);
  expect(() => imuOf(text, { 'robot.imu.link': 'Imu2' })).toThrow(/no such link. Try: imu, /);
});

test("an MJCF site is where MuJoCo has it, through a frame and its class's defaults", async () => {
  const scene = buildScene({
    scenario: withRope(scenario, { length: 2 }),
    robot: hopper,
    links: 4,
    floor: 'soft',
    hasAir: false,
  });
  const text = edited(
    scene,
    [
      /<site name="imu"[^>]*>/,
      '<frame pos="0 0.1 0" euler="0 0.4 0"><site name="imu" class="board" pos="0.1 0 0"/></frame>',
    ],
    ['<default>', '<default><default class="board"><site quat="0 1 1 0"/></default>'],
  );
  const { site_pos: place, site_quat: turn } = (await loadMujoco()).MjModel.from_xml_string(text);
  const [w, x, y, z] = turn;
  const { offset, rotation } = imuOf(text);
  expectAllNear(offset, place.slice(0, 3), 1e-12);
  expectAllNear(
    [rotation[0], rotation[3], rotation[6]],
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    1e-12,
  );
});

describeWithMakers("the makers' IMUs", () => {
  test.each([
    [MAKERS.g1, 'pelvis', [0.04525, 0, -0.08339]],
    [`${FOLDER}/h1_2/h1_2.urdf`, 'torso_link', [-0.04452, -0.01891, 0.27756]],
  ])('that of %s is the one that its low-level state reports', (path, link, offset) => {
    expect(imuOf(read(path))).toMatchObject({ link, offset: offset.map((value) => expect.closeTo(value, 12)) });
  });
});
