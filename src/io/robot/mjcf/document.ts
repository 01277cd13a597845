import { InputError } from '../../../math/errors.js';
import {
  cross,
  dot,
  IDENTITY,
  type Matrix,
  multiply,
  norm,
  scale,
  subtract,
  transpose,
  unit,
  type Vec3,
  ZERO,
} from '../../../math/spatial.js';
import { type Finder, folderOf, isRelative } from '../files.js';
import { normalised, type Pose, quaternionRotation, rotationAbout } from '../pose.js';
import { all, type Element, MOST_DEPTH, MOST_ROBOT_BYTES, numbersOf, parseXml, words } from '../xml.js';

type Attributes = Element['attributes'];
/** A class's attributes, by tag. */
type Defaults = Map<string, Attributes>;

const ORIENTATIONS = ['quat', 'axisangle', 'euler', 'xyaxes', 'zaxis'];
// In the order x, y, z this would share a V8 shape with every `Vector`, whose numbers would then be boxed.
const AXES: Record<string, Vec3> = { z: [0, 0, 1], y: [0, 1, 0], x: [1, 0, 0] };
// Every kind of actuator shares one set of defaults.
const ACTUATORS = new Set(['general', 'motor', 'position', 'velocity', 'intvelocity', 'damper']);

function withIncludes(root: Element, finder: Finder): Element {
  const seen = new Set([finder.path]);
  const expand = (element: Element, from: string, depth: number): Element[] => {
    const { tag, attributes, children } = element;
    if (depth > 2 * MOST_DEPTH)
      throw new InputError(`${from} nests its tags and includes more than ${2 * MOST_DEPTH} deep.`);
    // MuJoCo looks for a file from the main one, and then from the one that names it.
    const { file = '' } = attributes;
    const beside =
      tag === 'mesh' && file && isRelative(file) && from !== finder.path ? { beside: `${folderOf(from)}/${file}` } : {};
    if (tag !== 'include')
      return [
        {
          ...element,
          attributes: { ...attributes, ...beside },
          children: children.flatMap((child) => expand(child, from, depth + 1)),
        },
      ];
    const { path, text } = finder.include(
      file,
      finder.find(file) && !seen.has(finder.find(file) as string) ? finder.path : from,
      MOST_ROBOT_BYTES,
    );
    if (seen.has(path))
      throw new InputError(`${from} includes ${file}, which is included already. MJCF takes each file once.`);
    seen.add(path);
    return parseXml(text, path).children.flatMap((child) => expand(child, path, depth + 1));
  };
  return expand(root, finder.path, 0)[0];
}

function overlay(under: Attributes = {}, { tag, attributes }: Element): Attributes {
  const isTurned = ORIENTATIONS.some((name) => name in attributes);
  const kept = Object.entries(under).filter(([name]) => !(isTurned && ORIENTATIONS.includes(name)));
  // A size that is given in part keeps the rest of its default.
  const own = words(attributes.size);
  const size = attributes.size && { size: [...own, ...words(under.size).slice(own.length)].join(' ') };
  // An actuator's shorthand sets its gain, but <general> keeps that of its class.
  const kind =
    ACTUATORS.has(tag) && tag !== 'general' ? { shorthand: tag, gainprm: undefined, biastype: undefined } : {};
  return { ...Object.fromEntries(kept), ...kind, ...attributes, ...size };
}

const defaultsKey = (tag: string): string => (ACTUATORS.has(tag) ? 'general' : tag);

/** The least turn that takes z to a direction. */
export function zAxisRotation(direction: Vec3, where: string): Matrix {
  const z = normalised(direction, `z axis of ${where}`);
  const axis = cross(AXES.z, z);
  return rotationAbout(norm(axis) < 1e-10 ? AXES.x : unit(axis), Math.atan2(norm(axis), z[2]));
}

/** An MJCF file with its includes: its sections, its compiler's settings and its default classes. */
export class MjcfDocument {
  readonly name: string;
  readonly compiler: Element;
  /** The size of its unit of angle. */
  readonly radians: number;
  private readonly root: Element;
  private readonly classes = new Map<string, Defaults>([['main', new Map()]]);

  constructor(root: Element, finder: Finder) {
    this.root = withIncludes(root, finder);
    this.name = root.attributes.model ?? 'robot';
    const attributes: Attributes = Object.assign(
      {},
      ...all(this.root, 'compiler').map((compiler) => compiler.attributes),
    );
    this.compiler = { tag: 'compiler', attributes, children: [], text: '' };
    const { angle = 'degree', coordinate = 'local', eulerseq = 'xyz' } = attributes;
    const checks = {
      angle: /^(degree|radian)$/.test(angle),
      coordinate: coordinate === 'local',
      eulerseq: /^[xyz]{3}$/i.test(eulerseq),
    };
    for (const [key, isKnown] of Object.entries(checks))
      if (!isKnown)
        throw new InputError(
          `<compiler ${key}="${attributes[key]}"> is not understood. Save the model again from MuJoCo.`,
        );
    this.radians = angle === 'degree' ? Math.PI / 180 : 1;
    const main = this.classes.get('main') as Defaults;
    for (const top of all(this.root, 'default')) this.defineClass(top, main);
  }

  private defineClass(element: Element, defaults: Defaults): void {
    this.classes.set(element.attributes.class ?? 'main', defaults);
    for (const child of element.children.filter(({ tag }) => tag !== 'default'))
      defaults.set(defaultsKey(child.tag), overlay(defaults.get(defaultsKey(child.tag)), child));
    for (const child of all(element, 'default')) this.defineClass(child, new Map(defaults));
  }

  /** The children of every section of a kind. */
  section(tag: string): Element[] {
    return all(this.root, tag).flatMap(({ children }) => children);
  }

  /** An element with what its class gives it. */
  resolved(element: Element, childClass = 'main', key = defaultsKey(element.tag)): Element {
    const name = element.attributes.class ?? childClass;
    const defaults = this.classes.get(name);
    if (!defaults) throw new InputError(`A <${element.tag}> has the class "${name}", but no <default> defines it.`);
    return { ...element, attributes: overlay(defaults.get(key), element) };
  }

  /** A range that is in force, by its `limited` flag or else by being there. */
  range(element: Element, name: string, where: string): [number, number] | undefined {
    const [lower = 0, upper = 0] = numbersOf(element, where).list(`${name}range`, 2) ?? [];
    const flag = element.attributes[`${name}limited`] ?? 'auto';
    const isLimited =
      flag === 'auto'
        ? this.compiler.attributes.autolimits !== 'false' && (lower !== 0 || upper !== 0)
        : flag === 'true';
    return isLimited ? [lower, upper] : undefined;
  }

  pose(element: Element, where: string): Pose {
    return { position: numbersOf(element, where).triple('pos') ?? ZERO, rotation: this.rotation(element, where) };
  }

  private rotation(element: Element, where: string): Matrix {
    const forms = ORIENTATIONS.filter((name) => element.attributes[name] !== undefined);
    if (forms.length > 1)
      throw new InputError(`A <${element.tag}> of ${where} has both ${forms.join(' and ')}. Remove one.`);
    if (forms.length === 0) return IDENTITY;
    const [form] = forms;
    const count = form === 'xyaxes' ? 6 : form === 'euler' || form === 'zaxis' ? 3 : 4;
    const [a, b, c, d, e, f] = numbersOf(element, where).list(form, count) as number[];
    if (form === 'quat') return quaternionRotation([b, c, d, a], where);
    if (form === 'zaxis') return zAxisRotation([a, b, c], where);
    if (form === 'axisangle')
      return rotationAbout(normalised([a, b, c] as const, `axis of ${where}`), d * this.radians);
    if (form === 'xyaxes') {
      const x = normalised([a, b, c] as const, `x axis of ${where}`);
      const y = normalised(subtract([d, e, f], scale(x, dot(x, [d, e, f]))), `y axis of ${where}`);
      return transpose([...x, ...y, ...cross(x, y)]);
    }
    // Small letters are axes that turn with the frame, and capitals ones that stay.
    return [...(this.compiler.attributes.eulerseq ?? 'xyz')].reduce((rotation, letter, i) => {
      const turn = rotationAbout(AXES[letter.toLowerCase()], [a, b, c][i] * this.radians);
      return letter in AXES ? multiply(rotation, turn) : multiply(turn, rotation);
    }, IDENTITY);
  }
}
