import { escapeMarkup } from '../math/format.js';
import { norm, pointOf, subtract, unit, type Vec3 } from '../math/spatial.js';
import { SIDES } from '../model/arms.js';
import { framesAt } from '../robot/kinematics.js';
import type { RobotModel } from '../robot/model.js';
import { multibodyOf } from '../robot/multibody.js';
import type { Link, Tree } from '../robot/tree.js';
import type { Recording } from '../wholebody/record.js';
import { jointsOf, rootOf } from './recording.js';

type Attributes = Record<string, string | number | readonly number[] | undefined>;

function tag(name: string, attributes: Attributes, children: readonly string[] = []): string {
  const text = Object.entries(attributes)
    .flatMap(([key, value]) =>
      value === undefined ? [] : [` ${key}="${escapeMarkup(Array.isArray(value) ? value.join(' ') : String(value))}"`],
    )
    .join('');
  return children.length === 0 ? `<${name}${text}/>` : `<${name}${text}>\n${children.join('\n')}\n</${name}>`;
}

const SPECK = { pos: [0, 0, 0], mass: 1e-6, diaginertia: [1e-9, 1e-9, 1e-9] };

function inertial({ mass, centre, inertia: i, joint }: Link): string[] {
  // MuJoCo refuses a moving body with no mass or no inertia.
  if (mass === 0) return joint.kind === 'fixed' ? [] : [tag('inertial', SPECK)];
  if (!(i[0] > 0 && i[4] > 0 && i[8] > 0)) return [tag('inertial', { ...SPECK, pos: centre, mass })];
  return [tag('inertial', { pos: centre, mass, fullinertia: [i[0], i[4], i[8], i[1], i[2], i[5]] })];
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

function robotBody(robot: RobotModel): string {
  const { tree, arms } = robot;
  const geoms = geomsOf(robot);
  const body = (link: number): string => {
    const { name, joint } = tree.links[link];
    const range = Number.isFinite(joint.lower) && joint.lower < joint.upper ? [joint.lower, joint.upper] : undefined;
    const movable =
      joint.kind === 'fixed' ? [] : [tag('joint', { name: joint.name, type: joint.kind, axis: joint.axis, range })];
    return tag('body', { name, pos: joint.position, euler: joint.rpy }, [
      ...(link === 0 ? ['<freejoint/>'] : movable),
      ...inertial(tree.links[link]),
      ...geoms[link],
      ...arms.flatMap(({ hand }, side) =>
        hand.link === link ? [tag('site', { name: `${SIDES[side]}_grip`, pos: hand.offset })] : [],
      ),
      ...tree.links.flatMap(({ parent }, child) => (parent === link ? [body(child)] : [])),
    ]);
  };
  return body(0);
}

/** MuJoCo orders joints as the tree does, which need not be as the file does. */
const treeOrder = ({ links }: Tree): number[] =>
  links.flatMap(({ joint }) => (joint.kind === 'fixed' ? [] : [joint.index]));

const KEYS_PER_PART = 100;

/** A MuJoCo scene that needs no meshes: floor, robot or two mocap hands, and the rope, with a keyframe for each frame. */
export const sceneXml = (recording: Recording): string => [...sceneParts(recording)].join('');

/** The same, a part at a time. */
export function* sceneParts({ scenario: { rope, world }, frames, robot }: Recording): Generator<string> {
  const links = frames[0].rope.length / 3 - 1;
  const linkLength = (rope.length as number) / links;
  const nodes = Array.from({ length: links + 1 }, (_, node) => node);
  // The rope is laid out straight, since that is where MuJoCo measures its rest lengths.
  const rest = (node: number): Vec3 => [0, node * linkLength, 0];
  const ends: Record<number, string> = { 0: 'rope_right_end', [links]: 'rope_left_end' };
  const ropeBodies = nodes.map((node) =>
    tag('body', { name: `rope_node_${node}`, pos: rest(node) }, [
      ['1 0 0', '0 1 0', '0 0 1'].map((axis) => tag('joint', { type: 'slide', axis })).join(''),
      tag('inertial', { ...SPECK, mass: (node in ends ? 0.5 : 1) * rope.massPerLength * linkLength }),
      ...(node in ends ? [tag('site', { name: ends[node] })] : []),
    ]),
  );
  const flex = tag(
    'flex',
    {
      ...{ name: 'rope', dim: 1, radius: rope.diameter / 2, rgba: '0.84 0.37 0 1' },
      ...{
        body: nodes.map((node) => `rope_node_${node}`).join(' '),
        element: nodes.slice(1).flatMap((node) => [node - 1, node]),
      },
    },
    [tag('contact', { selfcollide: 'none', friction: world.floorFriction, priority: 1, contype: 2, conaffinity: 1 })],
  );
  const stiff = { solref: '0.001 1', solimp: '0.99 0.999 0.001' };
  const hands = SIDES.map((side) =>
    tag('body', { name: `${side}_hand`, mocap: 'true' }, [tag('site', { name: `${side}_grip`, size: 0.02 })]),
  );

  const order = robot ? treeOrder(robot.tree) : [];
  const key = ({ t, rope: points, body }: Recording['frames'][number]): string => {
    const joints = body ? jointsOf(body.positions) : [];
    const robotPose = body
      ? [
          ...rootOf(body.positions),
          body.orientation[3],
          ...body.orientation.subarray(0, 3),
          ...order.map((index) => joints[index]),
        ]
      : [];
    const ropePose = nodes.flatMap((node) =>
      pointOf(points, node).map((value, axis) => Number((value - rest(node)[axis]).toFixed(6))),
    );
    return tag('key', {
      time: t,
      qpos: [...robotPose, ...ropePose],
      mpos: body ? undefined : [...pointOf(points, links), ...pointOf(points, 0)],
    });
  };
  const mimics = (robot?.tree.joints ?? []).flatMap(({ name, mimic }, _, joints) =>
    mimic
      ? [
          tag('joint', {
            joint1: name,
            joint2: joints[mimic.index].name,
            polycoef: [mimic.offset, mimic.multiplier, 0, 0, 0],
          }),
        ]
      : [],
  );
  const scene = tag('mujoco', { model: robot?.tree.name ?? 'rope' }, [
    tag('compiler', { angle: 'radian', eulerseq: 'XYZ', inertiafromgeom: 'false', balanceinertia: 'true' }),
    tag('option', { timestep: 0.0005, gravity: [0, 0, -world.gravity] }),
    // The robot meets the floor and the rope, but not itself.
    tag('default', {}, [
      tag('default', { class: 'robot' }, [tag('geom', { contype: 1, conaffinity: 0, rgba: '0.49 0.55 0.61 1' })]),
    ]),
    tag('worldbody', {}, [
      tag('light', { pos: [1, -1, 4], dir: [-1, 1, -4] }),
      tag('geom', { name: 'floor', type: 'plane', size: [4, 4, 0.1] }),
      ...(robot ? [robotBody(robot)] : hands),
      ...ropeBodies,
    ]),
    tag('deformable', {}, [flex]),
    tag('equality', {}, [
      tag('flex', { flex: 'rope', ...stiff }),
      ...SIDES.map((side) => tag('connect', { site1: `${side}_grip`, site2: `rope_${side}_end`, ...stiff })),
      ...mimics,
    ]),
    '<keyframe>',
  ]);
  const end = '\n</mujoco>';
  yield `${scene.slice(0, -end.length)}\n`;
  for (let from = 0; from < frames.length; from += KEYS_PER_PART)
    yield `${frames
      .slice(from, from + KEYS_PER_PART)
      .map(key)
      .join('\n')}\n`;
  yield `</keyframe>${end}\n`;
}
