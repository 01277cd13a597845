import { expect } from 'vitest';
import { mujoco } from './mujoco-rope.js';
import { expectNear } from './numbers.js';

/** Plays motion.csv through MuJoCo's kinematics of scene.xml, and holds it to the plan. The rate must equal the fps. */
export function expectSoundMotion(space, folder) {
  const { fps, jointNames, contacts, grips } = space.json(`${folder}/motion.json`);
  const { robot } = space.json(`${folder}/summary.json`);
  const frames = space
    .text(`${folder}/motion.csv`)
    .trim()
    .split('\n')
    .map((line) => line.split(',').map(Number));
  const planned = space.csv(`${folder}/trajectory.csv`);
  const model = mujoco.MjModel.from_xml_string(space.text(`${folder}/scene.xml`));
  const data = new mujoco.MjData(model);
  const idOf = (type, name) => mujoco.mj_name2id(model, mujoco.mjtObj[type].value, name);
  const pointOn = (link, offset) => {
    const body = idOf('mjOBJ_BODY', link);
    return [0, 1, 2].map((row) =>
      offset.reduce((sum, value, k) => sum + value * data.xmat[9 * body + 3 * row + k], data.xpos[3 * body + row]),
    );
  };
  const gap = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
  expect([frames.length, model.nkey, frames[0].length]).toEqual([
    planned.length,
    planned.length,
    7 + jointNames.length,
  ]);
  expect([frames[0].slice(3, 7), [...model.key_qpos.slice(3, 7)]]).toEqual([
    [0, 0, 0, 1],
    [1, 0, 0, 0],
  ]);
  expect(gap(frames[0], frames[1]) + gap(frames.at(-2), frames.at(-1))).toBeLessThan(1e-9);

  const centres = [];
  let standing: number[][];
  frames.forEach((frame, index) => {
    mujoco.mj_resetDataKeyframe(model, data, index);
    jointNames.forEach((name, i) => {
      const joint = idOf('mjOBJ_JOINT', name);
      expectNear(data.qpos[model.jnt_qposadr[joint]], frame[7 + i], 1e-12, name);
      expect(frame[7 + i] >= model.jnt_range[2 * joint] && frame[7 + i] <= model.jnt_range[2 * joint + 1], name).toBe(
        true,
      );
      if (index > 0) expectNear(frame[7 + i], frames[index - 1][7 + i], 40 / fps, `a flip of ${name}:`);
    });
    mujoco.mj_kinematics(model, data);
    mujoco.mj_comPos(model, data);
    centres.push([...data.subtree_com.slice(3, 6)]);
    for (const side of ['left', 'right']) {
      const hand = ['x', 'y', 'z'].map((axis) => planned[index][`${side}_hand_${axis}`]);
      expect(gap(pointOn(grips[side].link, grips[side].offset), hand)).toBeLessThan(0.002);
    }
    const feet = ['leftFoot', 'rightFoot'].flatMap((foot) =>
      [-0.1, 0.15].map((x) => pointOn(robot.limbs[foot].link, [x, 0, 0])),
    );
    standing ??= feet;
    for (const [i, point] of feet.entries())
      expect(contacts[index][0] ? gap(point, standing[i]) : standing[i][2] - point[2]).toBeLessThan(0.002);
  });

  const inFlight = frames.flatMap((_, i) =>
    i > 0 && contacts.slice(i - 1, i + 2).every(([left]) => !left) ? [i] : [],
  );
  expect(inFlight.length).toBeGreaterThan(10);
  for (const i of inFlight) {
    const acceleration = centres[i].map(
      (value, axis) => (centres[i - 1][axis] - 2 * value + centres[i + 1][axis]) * fps ** 2,
    );
    expect(gap(acceleration, [0, 0, -9.81])).toBeLessThan(0.02 * 9.81);
  }
}
