import { SIDES } from '../../../model/arms.js';
import type { Scenario } from '../../../model/scenario.js';
import type { RobotModel } from '../../../robot/model.js';
import { IMU_SENSORS, jointEqualities, motorTags, robotTags } from './robot-body.js';
import { FLOORS, type Floor, INEXTENSIBLE, ropeTags, SCENE_STEP } from './rope.js';
import { SELF_CLASS, SELF_GEOM } from './self-contact.js';
import { tag } from './xml.js';

export interface Scene {
  /** With the rope's length resolved. */
  scenario: Scenario;
  /** Without one, two mocap hands hold the rope. */
  robot?: RobotModel;
  links: number;
  floor: Floor;
  /** Whether MuJoCo's air drags on the rope. Without it, the caller applies a drag of its own. */
  hasAir: boolean;
}

/** MJCF that needs no mesh files: floor, robot and rope. `more` goes in at its end. */
export function buildScene({ scenario, robot, links, floor, hasAir }: Scene, more: readonly string[] = []): string {
  const { world } = scenario;
  const rope = ropeTags(scenario, links, floor);
  const own = robot && robotTags(robot);
  const hands = SIDES.map((side) =>
    tag('body', { name: `${side}_hand`, mocap: 'true' }, [tag('site', { name: `${side}_grip`, size: 0.02 })]),
  );
  return tag('mujoco', { model: robot?.tree.name ?? 'rope' }, [
    tag('compiler', { angle: 'radian', eulerseq: 'XYZ', inertiafromgeom: 'false', balanceinertia: 'true' }),
    tag('option', {
      timestep: SCENE_STEP,
      gravity: [0, 0, -world.gravity],
      density: hasAir ? world.airDensity : 0,
      cone: 'elliptic',
      jacobian: 'sparse',
    }),
    // The robot meets the floor and the rope with one class of geoms, and itself with the other.
    tag('default', {}, [
      tag('default', { class: 'robot' }, [tag('geom', { contype: 1, conaffinity: 0, rgba: '0.49 0.55 0.61 1' })]),
      tag('default', { class: SELF_CLASS }, [tag('geom', SELF_GEOM)]),
    ]),
    ...(own?.meshes.length ? [tag('asset', {}, own.meshes)] : []),
    tag('worldbody', {}, [
      tag('light', { pos: [1, -1, 4], dir: [-1, 1, -4] }),
      tag('geom', {
        name: 'floor',
        type: 'plane',
        size: [0, 0, 0.1],
        priority: 1,
        friction: world.footFriction,
        solref: [FLOORS[floor], 1],
      }),
      ...(own ? [own.body] : hands),
      ...rope.bodies,
    ]),
    ...(own?.contacts.length ? [tag('contact', {}, own.contacts)] : []),
    tag('deformable', {}, [rope.flex]),
    tag('equality', {}, [
      rope.equality,
      ...SIDES.map((side) => tag('connect', { site1: `${side}_grip`, site2: `rope_${side}_end`, ...INEXTENSIBLE })),
      ...(robot ? jointEqualities(robot) : []),
    ]),
    ...(robot ? [tag('actuator', {}, motorTags(robot)), tag('sensor', {}, IMU_SENSORS)] : []),
    ...more,
  ]);
}
