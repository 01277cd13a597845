// Which motor slot each joint has, and which machines a plan fits. The facts are from unitree_sdk2 and unitree_ros.
import { InputError } from '../../math/errors.js';
import { rounded } from '../../math/format.js';
import { SIDES } from '../../model/arms.js';
import type { WholeBodyPlan } from '../../plan/body/result.js';
import { hasMotor } from '../../robot/motors.js';
import { pathTo, type Tree } from '../../robot/tree.js';

const both = (names: string[]): string[] => SIDES.flatMap((side) => names.map((name) => name && `${side}_${name}`));

const LOWER_LEG = ['knee', 'ankle_pitch', 'ankle_roll'];
const LEGS = both(['hip_pitch', 'hip_roll', 'hip_yaw', ...LOWER_LEG]);
const ARM = ['shoulder_pitch', 'shoulder_roll', 'shoulder_yaw', 'elbow', 'wrist_roll'];
const [LONG_ARMS, SHORT_ARMS] = [both([...ARM, 'wrist_pitch', 'wrist_yaw']), both([...ARM, '', ''])];

const G1_23 = 'G1 with 23 joints';
const G1_29 = 'G1 with 29 joints';
const G1_LOCKED = 'G1 with 29 joints and its waist locked';

/** By slot, without `_joint`. An empty slot has no name. */
const ROBOTS = {
  [G1_29]: [...LEGS, 'waist_yaw', 'waist_roll', 'waist_pitch', ...LONG_ARMS],
  [G1_LOCKED]: [...LEGS, 'waist_yaw', '', '', ...LONG_ARMS],
  [G1_23]: [...LEGS, 'waist_yaw', '', '', ...SHORT_ARMS],
  R1: [...LEGS, 'waist_roll', 'waist_yaw', '', ...SHORT_ARMS, 'head_pitch', 'head_yaw'],
  'H1-2': [...both(['hip_yaw', 'hip_pitch', 'hip_roll', ...LOWER_LEG]), 'torso', ...LONG_ARMS],
};
type RobotName = keyof typeof ROBOTS;

// In N·m and rad/s.
const [FAST, STRONG] = [
  { torque: 88, speed: 32 },
  { torque: 139, speed: 20 },
];
/** The G1's versions by `mode_machine`, with the motors in which they differ. */
const G1S = [
  { machines: { 1: G1_23, 2: G1_29, 3: G1_LOCKED }, hip_pitch: FAST, hip_roll: FAST },
  { machines: { 4: G1_23, 5: G1_29, 6: G1_LOCKED, 13: G1_29, 14: G1_LOCKED }, hip_pitch: FAST, hip_roll: STRONG },
  { machines: { 10: G1_23, 11: G1_29, 12: G1_LOCKED, 15: G1_29, 16: G1_LOCKED }, hip_pitch: STRONG, hip_roll: STRONG },
] as { machines: Record<number, RobotName>; hip_pitch: typeof FAST; hip_roll: typeof FAST }[];
/** Unitree lists no numbers for these. Owners report these ones, which G1s have too. */
const SHARED_MACHINES: Partial<Record<RobotName, number[]>> = { R1: [1], 'H1-2': [4, 6] };

export interface Wiring {
  robot: RobotName;
  /** Of each of the plan's joints. Fingers, and joints with no motor, have −1. */
  slots: Int32Array;
}

/** A hand's own joints, below the wrist, are not on this interface. */
function isFinger(tree: Tree, joint: number): boolean {
  const path = pathTo(
    tree,
    tree.links.findIndex((link) => link.joint.index === joint),
  );
  const names = path.map((link) => tree.links[link].joint.name);
  return !names[names.length - 1].includes('wrist') && names.some((name) => name.includes('wrist'));
}

/** By the names of the plan's joints. */
export function wiringOf({ robot: { tree, motors }, summary }: WholeBodyPlan): Wiring {
  const { arms = 1, legs = 1, mass = 1 } = summary.scenario.robot.scale ?? {};
  if (arms !== 1 || legs !== 1 || mass !== 1)
    throw new InputError(
      'This plan is for a robot that robot.scale has changed, so it fits no real one. Plan again without that.',
    );
  const driven = tree.joints
    .filter(({ index }) => hasMotor(motors[index]) && !isFinger(tree, index))
    .map(({ name }) => name);
  const fits = Object.entries(ROBOTS).map(([robot, names]) => {
    const bySlot = names.map((name) => name && `${name}_joint`);
    const odd = [
      ...driven.filter((name) => !bySlot.includes(name)),
      ...bySlot.filter((name) => name && !driven.includes(name)),
    ];
    return { robot: robot as RobotName, bySlot, odd };
  });
  const [{ robot, bySlot, odd }] = fits.sort((a, b) => a.odd.length - b.odd.length);
  if (odd.length > 0) {
    throw new InputError(
      `This plan is for ${tree.name}, whose motors are not those of a Unitree G1, R1 or H1-2. The nearest is the ${robot}, but only one of the two drives ${odd[0]}. Plan with Unitree's own file.`,
    );
  }
  return { robot, slots: Int32Array.from(tree.joints, ({ name }) => bySlot.indexOf(name)) };
}

/** Why the plan must not run on a robot that reports this `mode_machine`, if there is a reason. */
export function misfitOf({ summary }: WholeBodyPlan, { robot }: Wiring, machine: number): string | undefined {
  const version = G1S.find(({ machines }) => machine in machines);
  const found = version?.machines[machine];
  const shared = SHARED_MACHINES[robot];
  if (shared && (!found || shared.includes(machine))) return undefined;
  if (!version || found !== robot)
    return `The robot's mode_machine is ${machine}, which is ${found ? `a ${found}` : 'no G1 that is known'}, but the plan is for the ${robot}. Plan with that robot's own file.`;
  for (const { name, effort, velocity } of summary.robot.joints) {
    const motor = name.includes('hip_pitch')
      ? version.hip_pitch
      : name.includes('hip_roll')
        ? version.hip_roll
        : undefined;
    if (motor && (effort.value > motor.torque || velocity.value > motor.speed))
      return `With mode_machine ${machine}, ${name} has ${motor.torque} N·m and ${motor.speed} rad/s, but the plan needs ${rounded(effort.value, 3)} and ${rounded(velocity.value, 3)}. Plan with that robot's own file.`;
  }
}
