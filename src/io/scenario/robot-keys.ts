import * as z from 'zod';
import { MOST_GAINS } from '../../robot/motors.js';
import { mapping, NOT_A_MAPPING, notNegative, positive, quantity, ranged, text } from '../schemas.js';

type Triple = readonly [number, number, number];
type Typed = string | readonly (number | string)[];

const triple = (each: z.ZodType<number, number | string>, names: string): z.ZodType<Triple, Typed> =>
  z.preprocess(
    (value: Typed) =>
      typeof value === 'string'
        ? value
            .replace(/(?<=\d)\s+(?=[a-z°])/gi, '')
            .split(/[\s,[\]]+/)
            .filter(Boolean)
        : value,
    z.tuple([each, each, each], `but must be ${names}`),
  );

export const POINT = triple(quantity('length'), 'x, y and z');
export const RPY = triple(quantity('angle'), 'roll, pitch and yaw');

export const LINKS = mapping(
  z
    .object({ leftHand: text, rightHand: text, leftFoot: text, rightFoot: text, leftGrip: POINT, rightGrip: POINT })
    .partial(),
);

const byJoint = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.record(z.string(), mapping(z.object(shape).partial()), NOT_A_MAPPING);

const position = quantity('angle', z.number(), 'length');

export const LIMITS = byJoint({
  effort: positive('torque', 'force'),
  velocity: positive('angular speed', 'speed'),
  lower: position,
  upper: position,
});

export const MOTORS = byJoint({
  armature: notNegative('moment of inertia'),
  drivingTorque: positive('torque', 'force'),
  brakingTorque: positive('torque', 'force'),
  continuousTorque: positive('torque', 'force'),
  fullTorqueSpeed: notNegative('angular speed'),
  noLoadSpeed: positive('angular speed', 'speed'),
  friction: notNegative('torque'),
  damping: notNegative('torque per angular speed'),
  kp: ranged('torque per angle', 0, MOST_GAINS.kp),
  kd: ranged('torque per angular speed', 0, MOST_GAINS.kd),
});
