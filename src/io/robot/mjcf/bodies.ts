import { InputError } from '../../../math/errors.js';
import { namesImu, type Site } from '../../../robot/imu.js';
import { MOST_LINKS } from '../assemble.js';
import { emptyLink, type JointDescription, type LinkDescription } from '../description.js';
import { compose, inverse, ORIGIN } from '../pose.js';
import { type Element, numbersOf } from '../xml.js';
import { type MjcfDocument, within } from './document.js';
import type { GeomReader } from './geoms.js';
import { type Part, readJoint } from './joints.js';
import type { MassReader } from './masses.js';
import type { Mechanism } from './mechanism.js';
import { understood } from './vocabulary.js';

/** The elements, with their frames undone. */
export function partsOf(
  document: MjcfDocument,
  elements: Element[],
  where: string,
  childClass?: string,
  frame = ORIGIN,
): Part[] {
  return elements.flatMap((element) => {
    if (element.tag !== 'frame') return { element, frame, childClass };
    const { attributes, children } = understood(element, where);
    const inner = compose(frame, document.pose(element, where));
    return partsOf(document, children, where, attributes.childclass ?? attributes.class ?? childClass, inner);
  });
}

export function contentsOf(document: MjcfDocument, { element, childClass }: Part, where: string): Part[] {
  const { attributes, children } = understood(element, where);
  return partsOf(document, children, where, attributes.childclass ?? childClass);
}

/** Turns the robot's bodies into links and joints. */
export class BodyReader {
  readonly links: LinkDescription[] = [emptyLink('world')];
  readonly joints: JointDescription[] = [];
  readonly sites: Site[] = [];
  /** The bodies that the file makes lighter than they are. */
  readonly buoyed: string[] = [];
  private readonly taken: Set<string | undefined>;

  constructor(
    private readonly document: MjcfDocument,
    private readonly geoms: GeomReader,
    private readonly masses: MassReader,
    private readonly mechanism: Mechanism,
  ) {
    this.taken = new Set(document.world.flatMap(within).map(({ attributes }) => attributes.name));
  }

  private freshName(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.taken.has(name); count++) name = `${wanted}_${count}`;
    this.taken.add(name);
    return name;
  }

  private addLink(link: LinkDescription): void {
    if (this.links.push(link) > MOST_LINKS)
      throw new InputError(`The robot has more links than the limit of ${MOST_LINKS}.`);
  }

  private site({ element, frame, childClass }: Part, link: string): void {
    const { name = '' } = element.attributes;
    if (!namesImu(name)) return;
    const own = this.document.pose(this.document.resolved(element, childClass), `site ${name}`);
    const { position: offset, rotation } = compose(frame, own);
    this.sites.push({ name, link, offset, rotation });
  }

  /** A body keeps its name and frame. A joint that is not its last, or is away from its origin, moves a massless link. */
  body(body: Part, above: string): void {
    const { document, mechanism } = this;
    const { element, frame } = body;
    const name = element.attributes.name ?? this.freshName('body');
    const where = `body ${name}`;
    const parts = contentsOf(document, body, where);
    const joints = parts.filter(({ element }) => element.tag.endsWith('joint'));
    let [parent, pose] = [above, compose(frame, document.pose(element, where))];
    for (const part of joints) {
      const { axis, pivot } = readJoint(
        document,
        part,
        part.element.attributes.name ?? this.freshName(`${name}_joint`),
      );
      const { joint } = axis;
      const isBody = part === joints.at(-1) && pivot.position.every((value) => value === 0);
      const child = isBody ? name : this.freshName(`${joint.name}_link`);
      if (!isBody) this.addLink(emptyLink(child));
      this.joints.push(Object.assign(joint, { parent, child, pose: compose(compose(pose, pivot), joint.pose) }));
      mechanism.axes.set(joint.name, axis);
      [parent, pose] = [child, inverse(pivot)];
    }
    if (parent !== name)
      this.joints.push({ name: this.freshName(`${name}_fixed`), kind: 'fixed', parent, child: name, pose });
    const geoms = parts.filter(({ element }) => element.tag === 'geom');
    const geometries = geoms.flatMap((geom) => this.geoms.geometry(geom, where) ?? []);
    this.addLink({ name, ...this.masses.solidOf(element, parts, where), geometries });
    if (numbersOf(element, where).number('gravcomp')) this.buoyed.push(name);
    mechanism.place(element, name);
    for (const part of parts) if (part.element.tag === 'site') this.site(part, name);
    for (const part of parts) {
      if (part.element.tag === 'body') this.body(part, name);
      else mechanism.place(part.element, name);
    }
  }
}
