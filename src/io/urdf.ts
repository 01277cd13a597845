import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { InputError } from '../math/errors.js';
import { multiply, norm, rotationOf, transpose, unit, type Vec3, ZERO } from '../math/spatial.js';
import { FIXED_JOINT, type Joint, type Link, type Primitive, type Tree } from '../robot/tree.js';

export const MOST_URDF_BYTES = 5_000_000;
const MOST_LINKS = 500;

/** Attributes are under `$`, and every child element is in a list. */
type Element = { $?: Record<string, string | undefined> } & { [tag: string]: Element[] | undefined };

const KINDS: Record<string, Joint['kind'] | undefined> = {
  fixed: 'fixed',
  floating: 'fixed',
  revolute: 'hinge',
  continuous: 'hinge',
  prismatic: 'slide',
};

function numbers(text: string | undefined, count: number, where: string): number[] | undefined {
  if (text === undefined) return undefined;
  const values = text
    .trim()
    .split(/\s+/)
    .map((word) => (word === '' ? Number.NaN : Number(word)));
  if (values.length === count && values.every(Number.isFinite)) return values;
  throw new InputError(
    `In ${where}, "${text}" must be ${count === 1 ? 'a finite number' : `${count} finite numbers`}.`,
  );
}

/** Reads the attributes of an element's children, and says where a bad one is. */
function reader(element: Element | undefined, where: string) {
  const text = (tag: string, name: string): string | undefined => element?.[tag]?.[0].$?.[name];
  return {
    text,
    number: (tag: string, name: string) => numbers(text(tag, name), 1, `<${tag} ${name}> of ${where}`)?.[0],
    triple: (tag: string, name: string) =>
      numbers(text(tag, name), 3, `<${tag} ${name}> of ${where}`) as Vec3 | undefined,
  };
}

function readPrimitives(collision: Element, where: string): Primitive[] {
  const [origin, geometry] = [reader(collision, where), reader(collision.geometry?.[0], where)];
  const place = { position: origin.triple('origin', 'xyz') ?? ZERO, rpy: origin.triple('origin', 'rpy') ?? ZERO };
  const [size, sphere, cylinder] = [
    geometry.triple('box', 'size'),
    geometry.number('sphere', 'radius'),
    geometry.number('cylinder', 'radius'),
  ];
  if (size) return [{ kind: 'box', ...place, half: [size[0] / 2, size[1] / 2, size[2] / 2] }];
  if (sphere) return [{ kind: 'sphere', ...place, half: [sphere, sphere, sphere] }];
  return cylinder
    ? [{ kind: 'cylinder', ...place, half: [cylinder, cylinder, (geometry.number('cylinder', 'length') ?? 0) / 2] }]
    : [];
}

function readLink(element: Element, name: string): Omit<Link, 'parent' | 'joint'> {
  const where = `link ${name}`;
  const read = reader(element.inertial?.[0], where);
  const mass = read.number('mass', 'value') ?? 0;
  if (mass < 0) throw new InputError(`The mass of ${where} is ${mass}, but must not be negative.`);
  const rotation = rotationOf(read.triple('origin', 'rpy') ?? ZERO);
  const moments = ['ixx', 'ixy', 'ixz', 'ixy', 'iyy', 'iyz', 'ixz', 'iyz', 'izz'].map(
    (key) => read.number('inertia', key) ?? 0,
  );
  const primitives = (element.collision ?? []).flatMap((collision) => readPrimitives(collision, where));
  return {
    name,
    mass,
    centre: read.triple('origin', 'xyz') ?? ZERO,
    inertia: multiply(rotation, multiply(moments, transpose(rotation))),
    primitives,
  };
}

function readJoint(element: Element, name: string, index: number): Joint {
  const type = element.$?.type ?? '';
  const kind = Object.hasOwn(KINDS, type) ? KINDS[type] : undefined;
  if (!kind)
    throw new InputError(
      `The joint ${name} has the type "${type}", but must be one of: ${Object.keys(KINDS).join(', ')}.`,
    );
  const read = reader(element, `joint ${name}`);
  const rpy = read.triple('origin', 'rpy') ?? ZERO;
  const placed = {
    ...FIXED_JOINT,
    name,
    position: read.triple('origin', 'xyz') ?? ZERO,
    rpy,
    rotation: rotationOf(rpy),
  };
  if (kind === 'fixed') return placed;
  const axis = read.triple('axis', 'xyz') ?? FIXED_JOINT.axis;
  if (norm(axis) === 0) throw new InputError(`The axis of joint ${name} is 0 0 0, but must have a direction.`);
  const [lower, upper] =
    type === 'continuous' || !element.limit
      ? [-Infinity, Infinity]
      : ['lower', 'upper'].map((key) => read.number('limit', key) ?? 0);
  return {
    ...placed,
    kind,
    index,
    axis: unit(axis),
    lower,
    upper,
    effort: read.number('limit', 'effort'),
    velocity: read.number('limit', 'velocity'),
  };
}

function parseXml(text: string): Element {
  if (text.length > MOST_URDF_BYTES)
    throw new InputError(`The URDF has ${text.length} characters; the limit is ${MOST_URDF_BYTES}.`);
  const trimmed = text.trimStart();
  const validity = XMLValidator.validate(trimmed);
  if (validity !== true)
    throw new InputError(
      `The URDF is not well-formed XML, at line ${validity.err.line}: ${validity.err.msg} Mend it, or export it again.`,
    );
  const options = { ignoreAttributes: false, attributesGroupName: '$', attributeNamePrefix: '', parseTagValue: false };
  const robot = new XMLParser({ ...options, isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute }).parse(
    trimmed,
  ).robot?.[0];
  if (!robot) throw new InputError('The file has no <robot> element, so it is not a URDF.');
  if (/"xacro:\w+":\[|\$\{/.test(JSON.stringify(robot))) {
    throw new InputError('The file is Xacro, not plain URDF. Expand it first: xacro robot.urdf.xacro > robot.urdf');
  }
  return robot;
}

function byName(elements: Element[] = [], tag: string): Map<string, Element> {
  if (elements.length > MOST_LINKS)
    throw new InputError(`The URDF has ${elements.length} ${tag}s; the limit is ${MOST_LINKS}.`);
  const named = new Map<string, Element>();
  for (const element of elements) {
    const name = element.$?.name;
    if (!name || named.has(name))
      throw new InputError(name ? `Two ${tag}s are named ${name}. Rename one.` : `A <${tag}> has no name.`);
    named.set(name, element);
  }
  return named;
}

/** Reads a URDF's links, joints, inertias and collision primitives. */
export function parseUrdf(text: string): Tree {
  const robot = parseXml(text);
  const [linkElements, jointElements] = [byName(robot.link, 'link'), byName(robot.joint, 'joint')];
  const joints: Joint[] = [];
  const above = new Map<string, { parent: string; joint: Joint; type?: string }>();
  for (const [name, element] of jointElements) {
    const [parent, child] = ['parent', 'child'].map((tag) => {
      const link = reader(element, name).text(tag, 'link') ?? '';
      if (!linkElements.has(link))
        throw new InputError(`The ${tag} of joint ${name} is "${link}", but there is no such link.`);
      return link;
    });
    const rival = above.get(child)?.joint.name;
    if (rival)
      throw new InputError(
        `The joints ${rival} and ${name} both have ${child} as their child, which makes a cycle. A URDF must be a tree: remove one.`,
      );
    const joint = readJoint(element, name, joints.length);
    if (joint.kind !== 'fixed') joints.push(joint);
    above.set(child, { parent, joint, type: element.$?.type });
  }
  for (const joint of joints) {
    const read = reader(jointElements.get(joint.name), `joint ${joint.name}`);
    const leader = read.text('mimic', 'joint');
    if (leader === undefined) continue;
    const index = joints.findIndex(({ name }) => name === leader && name !== joint.name);
    if (index < 0)
      throw new InputError(
        `The joint ${joint.name} mimics "${leader}", but there is no other movable joint of that name.`,
      );
    joint.mimic = {
      index,
      multiplier: read.number('mimic', 'multiplier') ?? 1,
      offset: read.number('mimic', 'offset') ?? 0,
    };
  }

  const roots = [...linkElements.keys()].filter((name) => !above.has(name));
  if (roots.length > 1)
    throw new InputError(`The links ${roots.join(', ')} have no parent, but a URDF has one root. Join them.`);
  const links: Link[] = [];
  const descend = (name: string, parent: number, joint: Joint): void => {
    const index = links.push({ ...readLink(linkElements.get(name) as Element, name), parent, joint }) - 1;
    for (const [child, place] of above) if (place.parent === name) descend(child, index, place.joint);
  };
  // A world link that the robot floats in is no part of it.
  const floating = [...above].find(([, { type, parent }]) => type === 'floating' && parent === roots[0])?.[0];
  if (roots.length === 1) descend(floating ?? roots[0], -1, FIXED_JOINT);
  const lost = [...linkElements.keys()].filter(
    (name) => !links.some((link) => link.name === name) && !(floating && name === roots[0]),
  );
  if (lost.length > 0)
    throw new InputError(
      `The links ${lost.join(', ')} are in a cycle, or hang from one. A URDF must be a tree: remove a joint.`,
    );
  if (links.length === 0) throw new InputError('The URDF has no links.');
  return { name: robot.$?.name ?? 'robot', links, joints };
}
