import { InputError } from '../../../math/errors.js';
import type { JointDescription, Loop } from '../description.js';
import { all, type Element, numbersOf } from '../xml.js';
import type { MjcfDocument } from './document.js';

/** The robot, as far as equalities refer to it. */
export interface Mechanism {
  joints: JointDescription[];
  /** The joints' values in the file's own pose. */
  references: Map<string, number>;
  /** The body that each site is on. */
  sites: Map<string | undefined, string>;
}

function couple(equality: Element, where: string, { joints, references }: Mechanism): void {
  const { joint1, joint2 } = equality.attributes;
  const [joint, leader] = [joint1, joint2].map((wanted) => joints.find(({ name }) => name === wanted));
  if (!joint) return;
  const [constant = 0, multiplier = 1, ...higher] = numbersOf(equality, where).list('polycoef', 1, 5) ?? [];
  const level = constant + (references.get(joint.name) ?? 0);
  if (joint2 !== undefined && higher.some(Boolean))
    throw new InputError(`A joint may follow another only in a straight line, and ${where} is curved.`);
  if (joint2 === undefined || multiplier === 0) {
    [joint.lower, joint.upper] = [level, level];
    return;
  }
  if (!leader) throw new InputError(`The robot has no joint ${joint2}, for ${where}.`);
  const offset = level - multiplier * (references.get(joint2) ?? 0);
  if (!joint.mimic) joint.mimic = { leader: joint2, multiplier, offset };
  else if (!leader.mimic)
    leader.mimic = { leader: joint.name, multiplier: 1 / multiplier, offset: -offset / multiplier };
  else throw new InputError(`Both joints of ${where} follow others already. Remove one of their equalities.`);
  // The one with no actuator has what the linkage passes on.
  joint.effort ??= leader.effort && leader.effort / Math.abs(multiplier);
  leader.effort ??= joint.effort && joint.effort * Math.abs(multiplier);
}

/** The robot's links that an equality ties together. */
function tiedBy({ attributes }: Element, document: MjcfDocument, { joints, sites }: Mechanism): string[] {
  const { body1, body2, site1, site2, tendon1, tendon2 } = attributes;
  const tendons = document
    .section('tendon')
    .filter(({ attributes: { name } }) => name && (name === tendon1 || name === tendon2));
  const onTendons = (tag: string) => tendons.flatMap((tendon) => all(tendon, tag).map((part) => part.attributes[tag]));
  return [
    ...joints.filter(({ child }) => child === body1 || child === body2).map(({ child }) => child),
    ...[site1, site2, ...onTendons('site')].flatMap((site) => (site && sites.get(site)) || []),
    ...joints.filter(({ name }) => onTendons('joint').includes(name)).flatMap(({ parent, child }) => [parent, child]),
  ];
}

/** Makes mimics of the joint equalities, and gives the loops that the others close. */
export function applyEqualities(document: MjcfDocument, mechanism: Mechanism): Loop[] {
  return document.section('equality').flatMap((element) => {
    const equality = document.resolved(element, 'main', 'equality');
    const { active, joint1, joint2, body1, body2, site1, site2, tendon1, tendon2 } = equality.attributes;
    if (active === 'false') return [];
    const ends = [joint1, joint2, body1, body2, site1, site2, tendon1, tendon2].filter(Boolean).join(' and ');
    const name = `the <${equality.tag}> equality of ${ends}`;
    if (equality.tag === 'joint') couple(equality, name, mechanism);
    // One that has a single end on the robot holds it up for a test.
    const links = tiedBy(equality, document, mechanism);
    return links.length > 1 ? { name, links } : [];
  });
}
