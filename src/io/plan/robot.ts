// A robot's model, as plan.json holds it.
import * as z from 'zod';
import { MOST_HULL_VERTICES } from '../../robot/collision/colliders.js';
import { findImu } from '../../robot/imu.js';
import type { RobotModel } from '../../robot/model.js';
import { LIMIT_SOURCES, MOST_GAINS } from '../../robot/motors.js';
import { index, pair, point, positive, real, size } from './numbers.js';

const matrix = z.tuple([real, real, real, real, real, real, real, real, real]);

const joint = z.object({
  name: z.string(),
  kind: z.enum(['fixed', 'hinge', 'slide']),
  position: point,
  rpy: point,
  rotation: matrix,
  axis: point.refine((axis) => Math.abs(Math.hypot(...axis) - 1) < 1e-6, 'must be a unit vector'),
  index: z.int().min(-1),
  lower: z.number().or(z.literal(-Infinity)),
  upper: z.number().or(z.literal(Infinity)),
  effort: z.number().optional(),
  velocity: z.number().optional(),
  curve: z.object({ fullTorqueSpeed: size, noLoadSpeed: positive }).optional(),
  isPassive: z.boolean().optional(),
  armature: size.optional(),
  friction: size.optional(),
  damping: size.optional(),
  higherDamping: pair(real).optional(),
  spring: z.object({ rest: real, stiffness: point }).optional(),
  format: z.literal('MJCF').optional(),
  mimic: z.object({ index, multiplier: real, offset: real }).optional(),
});

const primitive = z.object({
  kind: z.enum(['box', 'capsule', 'cylinder', 'sphere']),
  position: point,
  rpy: point,
  half: point,
  filter: z.object({ name: z.string().optional(), type: real, affinity: real }).optional(),
});

const link = z.object({
  name: z.string(),
  parent: z.int().min(-1),
  joint,
  mass: size,
  centre: point,
  inertia: matrix,
  primitives: z.array(primitive),
});

const anchor = z.object({ link: index, offset: point });
const limb = { path: z.array(index).min(1), driven: z.array(index).min(1), end: index };
const leg = z.object({
  ...limb,
  knee: index,
  straightKnee: real,
  sole: anchor,
  heel: real,
  toe: real,
  halfWidth: size,
  ankleHeight: real,
});
const arm = z.object({ ...limb, shoulder: index, elbow: index, grip: anchor, hand: anchor, length: positive });

const limit = z.object({
  value: z.number().optional(),
  source: z.enum(LIMIT_SOURCES),
});
const speed = size.or(z.literal(Infinity));
const motor = z.object({
  armature: size,
  drivingTorque: size,
  brakingTorque: size,
  continuousTorque: positive.optional(),
  fullTorqueSpeed: speed,
  noLoadSpeed: speed,
  speedLimit: speed.refine((value) => value > 0, 'must be above 0'),
  friction: size,
  damping: size,
  higherDamping: pair(real).optional(),
  kp: size.max(MOST_GAINS.kp).optional(),
  kd: size.max(MOST_GAINS.kd).optional(),
  effort: limit,
  velocity: limit,
});

const ANCHORS = { sphere: 1, capsule: 2, box: 4 };
const shape = z
  .object({
    name: z.string(),
    part: z.enum(['feet', 'legs', 'trunk', 'head', 'arms']),
    kind: z.enum(['capsule', 'box', 'sphere']),
    radius: size,
    points: z.array(anchor),
  })
  .refine(({ kind, points }) => points.length === ANCHORS[kind], 'has the wrong number of points for its kind');

const hull = z.object({
  kind: z.literal('hull'),
  vertices: z.array(point).min(4).max(MOST_HULL_VERTICES),
  margin: size,
});
const collision = z
  .object({
    colliders: z.array(
      z.object({ name: z.string(), link: index, form: z.discriminatedUnion('kind', [primitive, hull]) }),
    ),
    pairs: z.array(pair(index)),
  })
  .refine(
    ({ colliders, pairs }) => pairs.every(([a, b]) => a !== b && Math.max(a, b) < colliders.length),
    'has a pair that is not two of its colliders',
  );

const fields = z.object({
  name: z.string(),
  links: z.array(link).min(1),
  upright: z
    .object({
      orientation: z
        .tuple([real, real, real, real])
        .refine((turn) => Math.abs(Math.hypot(...turn) - 1) < 1e-6, 'must be a unit quaternion'),
      y: real,
      angles: z.array(real),
    })
    .optional(),
  legs: pair(leg),
  arms: pair(arm),
  rootHeight: real,
  dimensions: z.record(
    z.enum(['shoulderHeight', 'shoulderWidth', 'armLength', 'height', 'mass', 'footLength', 'stanceWidth']),
    size,
  ),
  assumptions: z.array(z.string()),
  motors: z.array(motor),
  shapes: z.array(shape).min(1),
  collision: collision.optional(),
  imu: anchor.extend({ rotation: matrix }).optional(),
});

function faultOf({
  links,
  legs,
  arms,
  shapes,
  collision,
  imu,
  motors,
  upright,
}: z.output<typeof fields>): string | undefined {
  const named = [
    ...[...legs, ...arms].flatMap(({ path, driven, end }) => [...path, ...driven, end]),
    ...legs.flatMap(({ knee, sole }) => [knee, sole.link]),
    ...arms.flatMap(({ shoulder, elbow, grip, hand }) => [shoulder, elbow, grip.link, hand.link]),
    ...shapes.flatMap(({ points }) => points.map(({ link }) => link)),
    ...(collision?.colliders ?? []).map(({ link }) => link),
    imu?.link ?? 0,
  ];
  if (named.some((link) => link >= links.length)) return `names a link beyond its ${links.length}`;
  if (links.some(({ parent }, i) => parent >= i || (i > 0 && parent < 0)) || links[0].joint.kind !== 'fixed')
    return 'has links that are not a tree, with each after its parent';
  if (links.some(({ joint }) => (joint.kind === 'fixed') !== joint.index < 0 || joint.lower > joint.upper))
    return 'has a joint whose index or range does not suit it';
  const indices = links.flatMap(({ joint }) => (joint.index < 0 ? [] : [joint.index])).sort((a, b) => a - b);
  if (indices.length !== motors.length || indices.some((value, i) => value !== i))
    return `does not have one movable joint for each of its ${motors.length} motors`;
  if (upright && upright.angles.length !== motors.length) return 'does not have an upright angle for each joint';
  if (links.some(({ joint }) => joint.mimic && joint.mimic.index >= motors.length))
    return 'has a joint that mimics none';
  if ([...legs, ...arms].some(({ driven }) => driven.some((link) => links[link].joint.index < 0)))
    return 'has a limb that drives a fixed joint';
}

/** The tree's list of joints is left out, since its links hold them. */
export const storedRobot = ({ tree: { name, links, upright }, ...rest }: RobotModel): object => ({
  name,
  links,
  upright,
  ...rest,
});

export const ROBOT = fields.transform((robot, context): RobotModel => {
  const fault = faultOf(robot);
  if (fault) {
    context.addIssue(fault);
    return z.NEVER;
  }
  const { name, links, upright, ...rest } = robot;
  const joints = links.flatMap(({ joint }) => (joint.index < 0 ? [] : [joint])).sort((a, b) => a.index - b.index);
  const tree = { name, links, upright, joints };
  // Version 1 names no IMU, but has the links to find it among.
  return { ...rest, tree, imu: rest.imu ?? findImu(tree, [...rest.legs, ...rest.arms]).imu };
});
