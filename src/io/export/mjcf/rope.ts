import type { Scenario } from '../../../model/scenario.js';
import { tag } from './xml.js';

/** In seconds. A hard floor needs two steps to its time constant. */
export const SCENE_STEP = 0.0005;

/** The time constant of each floor's contacts, which is the first number of MuJoCo's `solref`. */
export const FLOORS = { soft: 0.004, hard: 0.001 };
export type Floor = keyof typeof FLOORS;

// A node weighs a gram and bears a thousand times that, so anything softer stretches.
export const INEXTENSIBLE = { solref: [2 * SCENE_STEP, 1], solimp: '0.9999 0.9999 0.001' };

// MuJoCo's air drags along each axis by the square of that axis's speed. Round a circle that takes 8/3π of the power.
const DRAG_CORRECTION = (3 * Math.PI) / 8;

const nodeName = (node: number): string => `rope_node_${node}`;
export const isNodeName = (name: string): boolean => /^rope_node_\d+$/.test(name);

/** The nodes' joints, three each, from their places. The rope is laid out along y, where MuJoCo measures its links. */
export function ropeCoordinates(nodes: Float64Array, length: number): number[] {
  const linkLength = length / (nodes.length / 3 - 1);
  return Array.from(nodes, (value, i) => (i % 3 === 1 ? value - ((i - 1) / 3) * linkLength : value));
}

export interface RopeTags {
  bodies: string[];
  flex: string;
  equality: string;
}

type Attributes = NonNullable<Parameters<typeof tag>[1]>;

// All that a host's default joint could otherwise give a node.
const BARE_JOINT = { type: 'slide', armature: 0, damping: 0, frictionloss: 0, stiffness: 0, ref: 0, limited: 'false' };

/** A point mass on three slides. `ofSlide` gives each what it has beyond a bare one. */
export function ropeNode(
  node: number,
  links: number,
  ropeLength: number,
  inertial: Attributes,
  ofSlide: (axis: number) => Attributes = () => ({}),
): string {
  const end = { 0: 'rope_right_end', [links]: 'rope_left_end' }[node];
  return tag('body', { name: nodeName(node), pos: [0, node * (ropeLength / links), 0] }, [
    ['1 0 0', '0 1 0', '0 0 1'].map((axis, i) => tag('joint', { ...BARE_JOINT, axis, ...ofSlide(i) })).join(''),
    tag('inertial', { pos: [0, 0, 0], ...inertial }),
    ...(end ? [tag('site', { name: end })] : []),
  ]);
}

/** The links between the nodes. `contactTime` is the time constant of their contacts. */
export function ropeFlex({ rope, world }: Scenario, links: number, contactTime: number): string {
  const nodes = Array.from({ length: links + 1 }, (_, node) => node);
  const contact = { selfcollide: 'none', friction: world.floorFriction, solref: [contactTime, 1] };
  return tag(
    'flex',
    {
      name: 'rope',
      dim: 1,
      radius: rope.diameter / 2,
      rgba: '0.84 0.37 0 1',
      body: nodes.map(nodeName).join(' '),
      element: nodes.slice(1).flatMap((node) => [node - 1, node]),
    },
    [tag('contact', { ...contact, priority: 2, contype: 2, conaffinity: 1 })],
  );
}

/** Point masses, from the right hand to the left, with links of fixed length between them. */
export function ropeTags(scenario: Scenario, links: number, floor: Floor): RopeTags {
  const { rope } = scenario;
  const bodies = Array.from({ length: links + 1 }, (_, node) => {
    const length = (node === 0 || node === links ? 0.5 : 1) * ((rope.length as number) / links);
    const mass = rope.massPerLength * length;
    // A node never turns. Its inertia only tells MuJoCo's air the size of the box to drag on.
    const width = Math.max(1e-4, DRAG_CORRECTION * rope.dragCoefficient * rope.diameter);
    const diaginertia = [length, width, length].map((side) => (mass / 12) * (side * side + width * width));
    return ropeNode(node, links, rope.length as number, { mass, diaginertia });
  });
  const flex = ropeFlex(scenario, links, FLOORS[floor]);
  return { bodies, flex, equality: tag('flex', { flex: 'rope', ...INEXTENSIBLE }) };
}
