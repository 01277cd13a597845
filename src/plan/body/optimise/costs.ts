import { MobilityEllipsoid } from '../../../math/mobility.js';
import { clamp } from '../../../math/numbers.js';
import type { Pair } from '../../../math/pair.js';
import { ROLL, Z } from '../../../math/root-axes.js';
import type { Vec3 } from '../../../math/spatial.js';
import type { Scenario } from '../../../model/scenario.js';
import { writeJacobian } from '../../../robot/ik/arm-kinematics.js';
import { moversOf } from '../../../robot/ik/chain.js';
import type { Targets } from '../../../robot/ik/whole-body.js';
import { dampingTorque, type Motor, torqueShareAt } from '../../../robot/motors.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import { ONE_FOOT } from '../../gait/tuning.js';
import { MOTOR_GROUPS, motorGroupsOf, usableBy } from '../motor-groups.js';
import type { Standing } from '../standing.js';
import { IDLE, MARGINS, REACH, SCALES } from '../tuning.js';
import type { PostureSample, Wrenches } from '../wrenches.js';
import { type CloseCall, spareOf } from './close-calls.js';

/** What is given at one knot. Its `reference` is the posture of the search's proxy. */
export interface Instant extends Required<Targets> {
  /** See `Timeline`. */
  groundTime: number;
  contacts: Pair<boolean>;
  /** The ground's force in the ideal jump, in weights. */
  idealLoad: number;
  /** How far the body has gone along the floor. The root's x is varied about it, so that a cycle's ends can be the same. */
  travel: number;
  rope: Pair<Vec3>;
}

/** An instant, with the closest calls of the posture that is being measured, or of one very near it. */
export interface Measured extends Instant {
  closeCalls: (CloseCall | undefined)[];
}

/** The least and the most that cost nothing, and the miss that costs 1. */
export type Band = [least: number, most: number, scale: number];

/** A share of a motor: the index of its group, and what turns it into a share of what the joint can use. */
export interface Levelled {
  group: number;
  gain: number;
}

/** The values that a number now has over all knots, and the largest size among them. */
export interface Extent {
  from: number;
  to: number;
  peak: number;
}

/** Some numbers that are measured at every knot, and where each should lie. */
export interface KnotCost {
  name: string;
  size: number;
  /** 0 if it reads only the posture, 1 if its rates too, and 2 if its accelerations. */
  order: number;
  measure(sample: PostureSample, loads: Wrenches, instant: Measured, out: Float64Array, at: number): void;
  /** A number that is far from mattering needs none. */
  bands(index: number, inFlight: boolean, extent: Extent): Band[];
  /** For each number whose peak is to be as low as it can. */
  levelled?: (Levelled | undefined)[];
}

/** The ground must be able to supply the wrench that the motion needs: none in flight, and one inside the soles in stance. */
function groundCosts({ robot, height, body }: Standing, { world }: Scenario): KnotCost[] {
  const weight = body.mass * world.gravity;
  const grip = MARGINS.friction * world.footFriction;
  const wrench: KnotCost = {
    name: 'wrench',
    size: 6,
    order: 2,
    measure(_, loads, _instant, out, at) {
      for (let i = 0; i < 6; i++) out[at + i] = loads.wrench[i] / (i < 3 ? weight : weight * height);
    },
    bands(index, inFlight) {
      if (inFlight) return [[0, 0, SCALES.wrench]];
      return index === Z ? [] : [[0, 0, SCALES.shear]];
    },
  };
  const loading: KnotCost = {
    name: 'loading',
    size: 3,
    order: 2,
    measure(_, loads, { groundTime, idealLoad }, out, at) {
      const load = loads.wrench[Z] / weight;
      out[at] = load - Math.max(MARGINS.loading * groundTime, MARGINS.shortStanceLoad * idealLoad);
      out[at + 1] = MARGINS.leastLoad * Math.min(1, idealLoad) - load;
      out[at + 2] = load - idealLoad;
    },
    bands(index, inFlight) {
      const bands: Band[] = [
        [-Infinity, 0, SCALES.support],
        [-Infinity, 0, SCALES.unloading],
        [0, 0, SCALES.load],
      ];
      return inFlight ? [] : [bands[index]];
    },
  };
  const support = robot.legs.map(
    ({ heel, toe }, side): KnotCost => ({
      name: 'support',
      size: 7,
      order: 2,
      measure(_, loads, _instant, out, at) {
        const foot = loads.alongSoles[side];
        const lever = (MARGINS.sole * (toe - heel)) / 2;
        for (let i = 0, sign = 1; i < 6; i += 3, sign = -1) {
          out[at + i] = (sign * foot[4] - lever * foot[2]) / (weight * height);
          out[at + i + 1] = (sign * foot[0] - grip * foot[2]) / weight;
          out[at + i + 2] = (sign * foot[1] - grip * foot[2]) / weight;
        }
        out[at + 6] = foot[4] / (weight * height);
      },
      bands: (index, inFlight) =>
        inFlight ? [] : [index < 6 ? [-Infinity, 0, SCALES.support] : [0, 0, SCALES.centring]],
    }),
  );
  return [wrench, loading, ...support];
}

/** A foot that is down alone can bear little roll and little twist, and a controller needs most of both. */
function loneSoleCosts({ robot, height, body }: Standing, { world }: Scenario): KnotCost[] {
  const moment = body.mass * world.gravity * height;
  return robot.legs.map(({ heel, toe, halfWidth }, side) => ({
    name: 'support',
    size: 5,
    order: 2,
    measure(_, loads, _instant, out, at) {
      const [, , load, roll, , twist] = loads.alongSoles[side];
      for (let i = 0, sign = 1; i < 4; i += 2, sign = -1) {
        out[at + i] = (sign * roll - ONE_FOOT.width * halfWidth * load) / moment;
        out[at + i + 1] = (sign * twist - (ONE_FOOT.twist * world.footFriction * (toe - heel) * load) / 2) / moment;
      }
      out[at + 4] = roll / moment;
    },
    bands: (index, inFlight) => (inFlight ? [] : [index < 4 ? [-Infinity, 0, SCALES.support] : [0, 0, SCALES.roll]]),
  }));
}

export const standsOnOneFoot = (instants: readonly Instant[]): boolean =>
  instants.some(({ contacts }) => contacts[0] !== contacts[1]);

// In rad/s: a joint counts as braking, and friction as helping, only once it gives way this fast. It is then smooth.
const GIVING_WAY = { from: 0.5, over: 2 };

/** A torque as a share of the motor, signed, such that `allowed` is where it leaves just the reserve. */
function signedShare(motor: Motor, speed: number, torque: number, allowed: number): number {
  const along = torque < 0 ? -speed : speed;
  const braking = clamp((-along - GIVING_WAY.from) / GIVING_WAY.over, 0, 1);
  const full = motor.drivingTorque + braking * (motor.brakingTorque - motor.drivingTorque);
  const friction = (1 - 2 * braking) * motor.friction + dampingTorque(motor, along);
  return torque / Math.max(full * torqueShareAt(motor, speed) - friction / allowed, 0.2 * motor.drivingTorque);
}

function motorCosts(standing: Standing, scenario: Scenario): KnotCost[] {
  const { motors } = standing.robot;
  const allowed = 1 - scenario.robot.torqueReserve;
  const [most, edge] = [allowed - MARGINS.torque.wanted, allowed - MARGINS.torque.least];
  const groups = motorGroupsOf(standing.robot);
  const levelledBy = (kind: 'torque' | 'speed', limitOf: (motor: Motor) => number): (Levelled | undefined)[] =>
    groups.map((group, i) => {
      const gain = group && Math.max(1, limitOf(motors[i]) / usableBy(group, standing, scenario)[kind]);
      return group && gain && motors[i].drivingTorque > 0 ? { group: MOTOR_GROUPS.indexOf(group), gain } : undefined;
    });
  // A motor with no limit of speed is measured against one that is out of reach.
  const speedLimitOf = ({ speedLimit }: Motor): number => Math.min(speedLimit, 1000);
  const [torques, speeds] = [levelledBy('torque', (motor) => motor.drivingTorque), levelledBy('speed', speedLimitOf)];
  return [
    {
      name: 'torque',
      size: motors.length,
      order: 2,
      levelled: torques,
      measure(_, { efforts, v }, _instant, out, at) {
        for (let i = 0; i < motors.length; i++)
          out[at + i] = signedShare(motors[i], v[ROOT_DOFS + i], efforts[ROOT_DOFS + i], allowed);
      },
      bands(index, _inFlight, { peak }) {
        const gain = torques[index]?.gain ?? 1;
        const continuous = (motors[index].continuousTorque ?? Infinity) / motors[index].drivingTorque;
        if (gain * peak < IDLE.torque && peak < continuous) return [];
        const eased = SCALES.overloadGrowth * (peak - SCALES.eased);
        return [
          [-most, most, Math.max(SCALES.margin, eased)],
          [-edge, edge, Math.max(SCALES.overload, eased)],
          [0, 0, Math.min(SCALES.effort * Math.max(1 / gain, peak), SCALES.heat * continuous)],
        ];
      },
    },
    {
      name: 'speed',
      size: motors.length,
      order: 1,
      levelled: speeds,
      measure({ rates }, _loads, _instant, out, at) {
        for (let i = 0; i < motors.length; i++) out[at + i] = rates[ROOT_DOFS + i] / speedLimitOf(motors[i]);
      },
      bands: (index, _inFlight, { peak }) =>
        (speeds[index]?.gain ?? 1) * peak < IDLE.speed
          ? []
          : [[-MARGINS.speed, MARGINS.speed, Math.max(SCALES.speed, SCALES.overloadGrowth * (peak - 1))]],
    },
  ];
}

/** The joints keep off their stops, and the arms from where they are straight or locked. */
function rangeCosts({ robot, tasks, posture }: Standing, coordinates: readonly number[]): KnotCost[] {
  const { links, joints } = robot.tree;
  const waist = coordinates.flatMap((coordinate) => joints[coordinate - ROOT_DOFS] ?? []);
  const legs = robot.legs.flatMap(({ driven, knee, straightKnee }) =>
    driven.map((link) => {
      const { joint } = links[link];
      if (link !== knee) return joint;
      return posture[ROOT_DOFS + joint.index] > straightKnee
        ? { ...joint, lower: Math.max(joint.lower, straightKnee + MARGINS.knee) }
        : { ...joint, upper: Math.min(joint.upper, straightKnee - MARGINS.knee) };
    }),
  );
  const arms = tasks.arms.map(({ task: { chain, mobility }, reach }) => ({
    reach,
    joints: chain.joints.filter((_, i) => mobility[i] > 0).map((joint) => joints[joint]),
    movers: moversOf(chain).flatMap((mover) =>
      mobility[mover.column] > 0 ? { ...mover, link: mover.link - chain.shift } : [],
    ),
    jacobian: new Float64Array(3 * mobility.length),
  }));
  const watched = [...waist, ...legs, ...arms.flatMap((arm) => arm.joints)];
  const [ellipsoid, hand] = [new MobilityEllipsoid(), new Float64Array(3)];
  return [
    {
      name: 'range',
      size: watched.length,
      order: 0,
      measure({ values }, _loads, _instant, out, at) {
        for (let i = 0; i < watched.length; i++) out[at + i] = values[ROOT_DOFS + watched[i].index];
      },
      bands(index, _inFlight, { from, to }) {
        const { lower, upper, index: joint } = watched[index];
        if (Math.min(from - lower, upper - to) > IDLE.range) return [];
        const [margin, atRest] = [MARGINS.range, posture[ROOT_DOFS + joint]];
        return [
          [
            Math.min(lower + margin, Math.max(lower, atRest)),
            Math.max(upper - margin, Math.min(upper, atRest)),
            SCALES.range,
          ],
        ];
      },
    },
    {
      // Its square falls evenly as an arm stretches.
      name: 'dexterity',
      size: 2,
      order: 0,
      measure(_, { state }, _instant, out, at) {
        for (let side = 0; side < 2; side++) {
          const { movers, jacobian, reach } = arms[side];
          state.place(robot.arms[side].hand, hand, 0);
          writeJacobian(state, movers, hand, jacobian);
          ellipsoid.set(jacobian, jacobian.length / 3, 0);
          out[at + side] = (ellipsoid.dexterity / reach) ** 2;
        }
      },
      bands: () => [[REACH.dexterity ** 2, Infinity, SCALES.dexterity]],
    },
  ];
}

/** The robot's own parts keep their room. A weak motor may take some of that, but never the last of it. */
const selfGapCosts = (size: number): KnotCost[] =>
  [
    { roomTaken: 0, scale: SCALES.selfGap },
    { roomTaken: MARGINS.roomTaken, scale: SCALES.selfContact },
  ].map(({ roomTaken, scale }) => ({
    name: 'self gap',
    size,
    order: 0,
    measure(_, { state }, { closeCalls }, out, at) {
      for (let i = 0; i < size; i++)
        out[at + i] = spareOf(closeCalls[i], state) + roomTaken * (closeCalls[i]?.room ?? 0) - MARGINS.watchedGap;
    },
    bands: (_index, _inFlight, { peak }) => (peak === 0 ? [] : [[-MARGINS.watchedGap, Infinity, scale]]),
  }));

/** Root and waist stay near the proxy against which the rope was planned, and turn smoothly. */
function postureCosts({ height }: Standing, coordinates: readonly number[]): KnotCost[] {
  const scales = coordinates.map((coordinate) => {
    if (coordinate < ROLL) return height * (coordinate === Z ? SCALES.height : SCALES.place);
    return coordinate < ROOT_DOFS ? SCALES.lean : SCALES.waist;
  });
  return [
    {
      name: 'posture',
      size: coordinates.length,
      order: 0,
      measure({ values }, _loads, { reference }, out, at) {
        for (let i = 0; i < coordinates.length; i++) out[at + i] = values[coordinates[i]] - reference[coordinates[i]];
      },
      bands: (index) => [[0, 0, scales[index]]],
    },
    {
      name: 'jolt',
      size: coordinates.length,
      order: 2,
      measure({ accelerations }, _loads, _instant, out, at) {
        for (let i = 0; i < coordinates.length; i++) out[at + i] = accelerations[coordinates[i]];
      },
      bands: (index) => (coordinates[index] < ROLL ? [] : [[0, 0, SCALES.jolt]]),
    },
  ];
}

/** `coordinates` are those of root and waist that are varied, and `closeCalls` is how many an instant has. */
export const costsOf = (
  standing: Standing,
  scenario: Scenario,
  coordinates: readonly number[],
  closeCalls: number,
  instants: readonly Instant[],
): KnotCost[] => [
  ...groundCosts(standing, scenario),
  ...(standsOnOneFoot(instants) ? loneSoleCosts(standing, scenario) : []),
  ...motorCosts(standing, scenario),
  ...rangeCosts(standing, coordinates),
  ...selfGapCosts(closeCalls),
  ...postureCosts(standing, coordinates),
];
