import { eulerOf } from '../../../math/rotation.js';
import { norm, subtract, unit } from '../../../math/spatial.js';
import { SIDES } from '../../../model/arms.js';
import { framesAt } from '../../../robot/kinematics.js';
import type { RobotModel } from '../../../robot/model.js';
import type { Motor } from '../../../robot/motors.js';
import { multibodyOf } from '../../../robot/multibody.js';
import { isWelded, type Joint, type Link, type Tree } from '../../../robot/tree.js';
import { INEXTENSIBLE, isNodeName } from './rope.js';
import { selfContactTags } from './self-contact.js';
import { tag } from './xml.js';

const SPECK = { pos: [0, 0, 0], mass: 1e-6, diaginertia: [1e-9, 1e-9, 1e-9] };

function inertial({ mass, centre, inertia: i, joint }: Link): string[] {
  // MuJoCo refuses a moving body with no mass or no inertia.
  if (mass === 0) return joint.kind === 'fixed' ? [] : [tag('inertial', SPECK)];
  if (!(i[0] > 0 && i[4] > 0 && i[8] > 0)) return [tag('inertial', { ...SPECK, pos: centre, mass })];
  return [tag('inertial', { pos: centre, mass, fullinertia: [i[0], i[4], i[8], i[1], i[2], i[5]] })];
}

// MuJoCo's own settings let a loaded joint creep through its friction, and sink well into its stop.
const FIRM = { solreflimit: '0.004 1', solimpfriction: '0.99 0.99 0.001' };

function jointTag({ name, kind, axis, lower, upper, spring }: Joint, motor: Motor): string {
  // An older MuJoCo takes only the first term.
  const terms = (all: readonly number[]): number[] => all.slice(0, all.slice(1).some(Boolean) ? all.length : 1);
  return tag('joint', {
    name,
    type: kind,
    axis,
    range: Number.isFinite(lower) && lower < upper ? [lower, upper] : undefined,
    armature: motor.armature,
    frictionloss: motor.friction,
    damping: terms([motor.damping, ...(motor.higherDamping ?? [])]),
    stiffness: spring && terms(spring.stiffness),
    springref: spring?.rest,
    ...FIRM,
  });
}

/** Each shape, in the frame of the link that holds its first point. */
function geomsOf({ tree, shapes }: RobotModel): string[][] {
  const zero = framesAt(multibodyOf(tree));
  return tree.links.map((_, link) =>
    shapes
      .filter(({ points }) => points[0].link === link)
      .map(({ name, kind, radius, points }) => {
        const [first, ...others] = points.map((point) => zero.local(link, zero.point(point)));
        const axes = others.map((point) => subtract(point, first));
        const capsule =
          norm(axes[0]) < 1e-6 ? { type: 'sphere', pos: first } : { type: 'capsule', fromto: [...first, ...others[0]] };
        const shape =
          kind === 'box'
            ? { type: 'box', pos: first, size: axes.map(norm), xyaxes: [...unit(axes[0]), ...unit(axes[1])] }
            : { size: radius, ...capsule };
        return tag('geom', { name, class: 'robot', ...shape });
      }),
  );
}

/** The links' own names, but for those that MuJoCo or the rope has taken, which get an underscore. */
function bodyNames({ links }: Tree): string[] {
  const taken = new Set(links.map(({ name }) => name));
  return links.map(({ name }) => {
    if (name !== 'world' && !isNodeName(name)) return name;
    let free = name;
    while (taken.has(free)) free += '_';
    return free;
  });
}

/** The robot's body, with the meshes and the contact rules that its geoms need. */
export function robotTags(robot: RobotModel): { body: string; meshes: string[]; contacts: string[] } {
  const { tree, arms, motors, imu } = robot;
  const [geoms, names] = [geomsOf(robot), bodyNames(tree)];
  const { geoms: selfGeoms, meshes, contacts } = selfContactTags(robot, names);
  const body = (link: number): string => {
    const { joint } = tree.links[link];
    const movable = joint.kind === 'fixed' ? [] : [jointTag(joint, motors[joint.index])];
    return tag('body', { name: names[link], pos: joint.position, euler: joint.rpy }, [
      ...(link === 0 ? ['<freejoint/>'] : movable),
      ...inertial(tree.links[link]),
      ...geoms[link],
      ...selfGeoms[link],
      ...arms.flatMap(({ hand }, side) =>
        hand.link === link ? [tag('site', { name: `${SIDES[side]}_grip`, pos: hand.offset })] : [],
      ),
      ...(imu.link === link ? [tag('site', { name: 'imu', pos: imu.offset, euler: eulerOf(imu.rotation) })] : []),
      ...tree.links.flatMap(({ parent }, child) => (parent === link ? [body(child)] : [])),
    ]);
  };
  return { body: body(0), meshes, contacts };
}

/** MuJoCo orders joints as the tree does, which need not be as the file does. */
export const treeOrder = ({ links }: Tree): number[] =>
  links.flatMap(({ joint }) => (joint.kind === 'fixed' ? [] : [joint.index]));

/**
 * In the file's order. MJCF has no torque that falls with speed, so the range is the most that a motor ever gives.
 * A joint with no motor keeps its place in `ctrl`, but is not moved by it.
 */
export const motorTags = ({ tree, motors }: RobotModel): string[] =>
  tree.joints.map(({ name }, i) => {
    const most = Math.max(motors[i].drivingTorque, motors[i].brakingTorque);
    return tag('motor', { name, joint: name, ...(most > 0 ? { ctrlrange: [-most, most] } : { gear: 0 }) });
  });

/** In the order of their numbers in `sensordata`: 4, 3, 3 and 3. */
export const IMU_SENSORS = [
  tag('framequat', { name: 'imu_orientation', objtype: 'site', objname: 'imu' }),
  tag('gyro', { name: 'imu_gyro', site: 'imu' }),
  tag('framelinvel', { name: 'imu_velocity', objtype: 'site', objname: 'imu' }),
  tag('accelerometer', { name: 'imu_acc', site: 'imu' }),
];

/** Ties each mimic to its leader, and welds each locked joint. Both keep their place in `qpos`. */
export const jointEqualities = ({ tree: { joints } }: RobotModel): string[] =>
  joints.flatMap((joint) => {
    const { name, mimic, lower } = joint;
    if (!mimic && !isWelded(joint)) return [];
    const polycoef = [mimic?.offset ?? lower, mimic?.multiplier ?? 0, 0, 0, 0];
    return [tag('joint', { joint1: name, joint2: mimic && joints[mimic.index].name, polycoef, ...INEXTENSIBLE })];
  });
