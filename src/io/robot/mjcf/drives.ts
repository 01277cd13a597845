// What MJCF says of joints outside their bodies: actuators and equalities.
import { InputError } from '../../../math/errors.js';
import type { JointDescription } from '../description.js';
import { type Element, numbersOf } from '../xml.js';
import type { MjcfDocument } from './document.js';

/** The most that a range gives both ways, or the one way that it acts. */
export const strengthOf = (range?: readonly number[]): number =>
  range ? Math.min(...range.filter((end) => end !== 0).map(Math.abs)) : Infinity;

function actuatorEffort(document: MjcfDocument, actuator: Element): number {
  const { name = '', shorthand = 'motor', biastype = 'none' } = actuator.attributes;
  const where = `actuator ${name}`;
  const read = numbersOf(actuator, where);
  const [[gear] = [1], [gain] = [1]] = [read.list('gear', 1, 6), read.list('gainprm', 1, 10)];
  // A servo's control is a position or a speed, so its range says nothing of force.
  const isDirect = shorthand === 'motor' && biastype === 'none';
  const byControl = isDirect ? Math.abs(gain) * strengthOf(document.range(actuator, 'ctrl', where)) : Infinity;
  return Math.abs(gear) * Math.min(byControl, strengthOf(document.range(actuator, 'force', where)));
}

/** Holds each joint to what its actuators can give together. */
export function applyActuators(document: MjcfDocument, joints: JointDescription[]): void {
  const efforts = new Map<string | undefined, number>();
  for (const actuator of document.section('actuator').map((element) => document.resolved(element))) {
    const { jointinparent, joint = jointinparent } = actuator.attributes;
    if (joint) efforts.set(joint, (efforts.get(joint) ?? 0) + actuatorEffort(document, actuator));
  }
  for (const joint of joints) {
    const effort = Math.min(joint.effort ?? Infinity, efforts.get(joint.name) ?? Infinity);
    joint.effort = Number.isFinite(effort) ? effort : undefined;
  }
}

/** Makes mimics of joint equalities. `references` are the joints' values in the file's own pose. */
export function applyEqualities(
  document: MjcfDocument,
  joints: JointDescription[],
  references: Map<string, number>,
  bodies: string[],
  scenery: Set<string | undefined>,
): void {
  for (const element of document.section('equality')) {
    const equality = document.resolved(element, 'main', 'equality');
    const { name, active, joint1, joint2, body1, body2, site1, site2, tendon1, tendon2 } = equality.attributes;
    // A weld or a pin to the world holds the robot up for a test.
    const isMount = body1 !== undefined && ![body1, body2].every((body) => body && bodies.includes(body));
    if (
      active === 'false' ||
      isMount ||
      (joint1 && !references.has(joint1) && scenery.has(joint1)) ||
      equality.tag === 'flex'
    )
      continue;
    const ends = [joint1, joint2, body1, body2, site1, site2, tendon1, tendon2].filter(Boolean).join(' and ');
    const where = `the <${equality.tag}> equality ${name ? `${name} ` : ''}of ${ends}`;
    if (equality.tag !== 'joint')
      throw new InputError(`Closed loops of links are not read, and ${where} makes one. Use the maker's serial model.`);
    const joint = joints.find((candidate) => candidate.name === joint1);
    if (!joint) throw new InputError(`There is no joint ${joint1}, for ${where}.`);
    const [constant = 0, multiplier = 1, ...higher] = numbersOf(equality, where).list('polycoef', 1, 5) ?? [];
    const offset = constant + (references.get(joint.name) ?? 0);
    if (joint2 === undefined) Object.assign(joint, { lower: offset, upper: offset });
    else if (higher.some(Boolean))
      throw new InputError(`A joint may follow another only in a straight line, and ${where} is curved.`);
    else {
      joint.mimic = { leader: joint2, multiplier, offset: offset - multiplier * (references.get(joint2) ?? 0) };
      // With no actuator of its own, it has what the linkage passes on.
      const effort = joints.find((leader) => leader.name === joint2)?.effort;
      if (effort && multiplier) joint.effort ??= effort / Math.abs(multiplier);
    }
  }
}
