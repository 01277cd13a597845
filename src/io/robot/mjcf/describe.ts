import { InputError } from '../../../math/errors.js';
import { combine } from '../../../robot/solid.js';
import { type Description, someOf } from '../description.js';
import type { Finder } from '../files.js';
import { ORIGIN } from '../pose.js';
import type { MeshLibrary } from '../surfaces.js';
import { type Element, numbersOf } from '../xml.js';
import { applyActuators } from './actuators.js';
import { BodyReader, contentsOf, partsOf } from './bodies.js';
import { contactsOf } from './contacts.js';
import { MjcfDocument, within } from './document.js';
import { applyEqualities } from './equalities.js';
import { GeomReader } from './geoms.js';
import type { Part } from './joints.js';
import { MassReader } from './masses.js';
import { Mechanism } from './mechanism.js';
import { scaledSolid } from './solids.js';
import { applyTendons } from './tendons.js';

const WORLD = 'the world';

const jointCount = (element: Element): number => within(element).filter(({ tag }) => tag === 'joint').length;
const nameOf = ({ attributes }: Element): string => attributes.name ?? 'a body with no name';

const bodiesAmong = (elements: Element[]): Element[] =>
  elements.flatMap((element) =>
    element.tag === 'frame' ? bodiesAmong(element.children) : element.tag === 'body' ? element : [],
  );

/** A body in the frames that hold it, with nothing else of theirs. */
const alone = (elements: Element[], body: Element): Element[] =>
  elements.flatMap((element) => {
    if (element === body) return element;
    const children = element.tag === 'frame' ? alone(element.children, body) : [];
    return children.length > 0 ? { ...element, children } : [];
  });

/** All that is in the world, each word of it understood. */
const wholeWorld = (document: MjcfDocument, where: string): Part[] =>
  contentsOf(
    document,
    { element: { tag: 'body', attributes: {}, children: document.world, text: '' }, frame: ORIGIN },
    where,
  );

/** What `settotalmass` scales every mass by. It counts the scenery too. */
function massFactor(document: MjcfDocument, masses: MassReader, robotMass: number, robot: Element): number {
  const total = numbersOf(document.compiler, 'the file').number('settotalmass') ?? 0;
  if (total <= 0) return 1;
  const where = 'the world, whose mass settotalmass counts,';
  const bodies = (parts: Part[]): Part[] => parts.filter(({ element }) => element.tag === 'body');
  const massOf = (body: Part): number => {
    const named = `body ${nameOf(body.element)}, whose mass settotalmass counts,`;
    const parts = contentsOf(document, body, named);
    return bodies(parts).reduce((sum, child) => sum + massOf(child), masses.solidOf(body.element, parts, named).mass);
  };
  const tops = bodies(wholeWorld(document, where));
  const isWelded = (body: Part): boolean =>
    !contentsOf(document, body, where).some(({ element }) => element.tag.endsWith('joint'));
  if (document.compiler.attributes.fusestatic === 'true' && tops.some(isWelded))
    throw new InputError(
      'With fusestatic, settotalmass leaves out the bodies that are fixed to the world, which is not read. Remove one of the two.',
    );
  return total / tops.reduce((sum, body) => sum + (body.element === robot ? robotMass : massOf(body)), 0);
}

/** The robot is the body with the most joints, of those in the world. */
export function describeMjcf(root: Element, finder: Finder, meshes: MeshLibrary): Description {
  const document = new MjcfDocument(root, finder);
  const [robot, ...scenery] = bodiesAmong(document.world)
    .map((body) => ({ body, joints: jointCount(body) }))
    .sort((a, b) => b.joints - a.joints)
    .map(({ body }) => body);
  // With no robot in sight, it may be in something that is not read.
  if (!robot || jointCount(robot) === 0) wholeWorld(document, WORLD);
  if (!robot) throw new InputError('The MJCF has no <body> in its <worldbody>.');

  const geoms = new GeomReader(document);
  const masses = new MassReader(document, geoms, meshes);
  const mechanism = new Mechanism(document);
  const reader = new BodyReader(document, geoms, masses, mechanism);
  reader.body(partsOf(document, alone(document.world, robot), WORLD)[0], 'world');
  const tendons = applyTendons(document, mechanism);
  applyActuators(document, mechanism, tendons);
  applyEqualities(document, mechanism, tendons);

  const { links, joints, sites, buoyed } = reader;
  const { loops, notes } = mechanism;
  if (buoyed.length > 0)
    notes.push(`A real robot carries all its weight, so the gravcomp of these bodies is left out: ${someOf(buoyed)}.`);
  if (scenery.length > 0)
    notes.push(
      `The robot is the body with the most joints, so the rest of its world is left out: ${someOf(scenery.map(nameOf))}.`,
    );
  const factor = massFactor(document, masses, combine(links).mass, robot);
  return {
    name: document.name,
    links: links.map((link) => ({ ...link, ...scaledSolid(link, factor) })),
    joints,
    loops,
    sites,
    contacts: contactsOf(document),
    notes,
  };
}
