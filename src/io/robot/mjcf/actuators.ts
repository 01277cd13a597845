// What MJCF says of joints outside their bodies: their actuators.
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
