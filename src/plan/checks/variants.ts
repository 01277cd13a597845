import { milliseconds, percent, rounded } from '../../math/format.js';
import type { Random } from '../../math/random.js';
import type { Scenario } from '../../model/scenario.js';
import type { Rig } from '../../sim/kernel/stepper.js';
import { Travelling } from '../gait/travelling.js';
import { LIVELY_FLOOR, SPREAD } from '../tuning.js';

type Sides = readonly [left: number, right: number];

/** A world that differs from the scenario's. The best plan for one world is fragile, so searches and checks run several. */
export interface Variant {
  name: string;
  /** As factors. */
  mass?: number;
  length?: number;
  drag?: number;
  friction?: number;
  /** In place of world.floorBounce. */
  bounce?: number;
  /** Of each hand's motion: the share by which it is too large, and the time by which it is late. */
  size?: Sides;
  delay?: Sides;
}

export function varied(rig: Rig, variant: Variant): Rig {
  const { rope, world } = rig.scenario;
  const { mass = 1, length = 1, drag = 1, friction = 1, bounce = world.floorBounce } = variant;
  const { size = [0, 0], delay = [0, 0] } = variant;
  const ropeLength = length * rig.ropeLength;
  const scenario = {
    ...rig.scenario,
    rope: {
      ...rope,
      length: ropeLength,
      massPerLength: mass * rope.massPerLength,
      dragCoefficient: drag * rope.dragCoefficient,
    },
    world: { ...world, floorFriction: friction * world.floorFriction, floorBounce: bounce },
  };
  const handError = rig.handError && { ...rig.handError, size: [1 + size[0], 1 + size[1]] as const, delay };
  const { motion } = rig;
  if (!(motion instanceof Travelling && handError && variant.size)) return { ...rig, scenario, ropeLength, handError };
  return {
    ...rig,
    scenario,
    ropeLength,
    handError,
    motion: new Travelling(motion.onTheSpot, handError.size),
    posedBy: motion,
  };
}

export const both = (value: number): Sides => [value, value];
export const leftAlone = (value: number): Sides => [value, 0];

export const livelyFloor = ({ world }: Scenario): number => Math.max(LIVELY_FLOOR, world.floorBounce);

export const NOMINAL: Variant = { name: 'the rope as given' };

/** One change at a time. */
export function checkedVariants(scenario: Scenario): Variant[] {
  const { size, delay } = scenario.robot.handError;
  const [bySize, byDelay] = [percent(size), milliseconds(delay)];
  const { mass, length, drag } = SPREAD.alone;
  const floors = [
    { name: 'a dead floor', bounce: 0 },
    { name: 'a lively floor', bounce: livelyFloor(scenario) },
  ];
  const sizes = [
    { name: `hands ${bySize} small`, size: both(-size) },
    { name: `hands ${bySize} large`, size: both(size) },
    { name: `the left hand alone ${bySize} small`, size: leftAlone(-size) },
  ];
  const delays = [
    { name: `hands ${byDelay} late`, delay: both(delay) },
    { name: `hands ${byDelay} early`, delay: both(-delay) },
    { name: `the left hand alone ${byDelay} late`, delay: leftAlone(delay) },
  ];
  return [
    NOMINAL,
    { name: `a rope ${percent(mass)} lighter`, mass: 1 - mass },
    { name: `a rope ${percent(mass)} heavier`, mass: 1 + mass },
    { name: `a rope ${percent(length)} shorter`, length: 1 - length },
    { name: `a rope ${percent(length)} longer`, length: 1 + length },
    { name: `${percent(drag)} less drag`, drag: 1 - drag },
    { name: `${percent(drag)} more drag`, drag: 1 + drag },
    { name: 'half the floor friction', friction: 1 / 2 },
    { name: 'twice the floor friction', friction: 2 },
    ...floors.filter(({ bounce }) => bounce !== scenario.world.floorBounce),
    ...(size > 0 ? sizes : []),
    ...(delay > 0 ? delays : []),
  ];
}

/**
 * The corners that the searches plan against, each with all errors at once. Mass and drag act only through their
 * ratio, so mass stands for both. The first is the rope that comes latest and highest, and the strongly driven ones come first.
 * Much friction comes with both late and early hands.
 */
export function cornerVariants(scenario: Scenario): Variant[] {
  const { size, delay } = scenario.robot.handError;
  const { mass, length } = SPREAD.together;
  const [light, heavy, short, long] = [1 - mass, 1 + mass, 1 - length, 1 + length];
  const weak = { size: both(-size), delay: both(delay) };
  const strong = { size: both(size), delay: both(-delay) };
  return [
    { name: 'light, short and weakly driven', mass: light, length: short, bounce: 0, ...weak },
    { name: 'heavy, long and strongly driven', mass: heavy, length: long, bounce: 0, friction: 1 / 2, ...strong },
    { name: 'light, long and weakly driven', mass: light, length: long, bounce: 0, friction: 2, ...weak },
    { name: 'heavy, short and strongly driven', mass: heavy, length: short, bounce: 0, friction: 2, ...strong },
  ];
}

/** Those corners over a lively floor, and as many in which only some of the hands' errors come. */
export function harshVariants(scenario: Scenario): Variant[] {
  const bounce = livelyFloor(scenario);
  const { size, delay } = scenario.robot.handError;
  const corners = cornerVariants(scenario).map((corner) => ({ ...corner, bounce }));
  const [weak, strong, , stiff] = corners;
  return [
    ...corners,
    { ...weak, delay: both(0) },
    { ...strong, delay: both(0) },
    // The searches' ropes are symmetric, so nothing before this has met the sway that unequal hands set off.
    { name: 'one hand small', bounce, size: leftAlone(-size) },
    { ...stiff, size: leftAlone(size), delay: leftAlone(-delay) },
  ];
}

/** Every error at once, each drawn evenly from its range. The hands differ from each other by no more than from the plan. */
export function randomVariant(scenario: Scenario, random: Random): Variant {
  const within = (most: number): number => random.uniform(-most, most);
  const { handError } = scenario.robot;
  const { together } = SPREAD;
  const [mass, length, drag] = [together.mass, together.length, together.drag].map((most) => 1 + within(most));
  const [friction, bounce] = [2 ** within(1), random.uniform(0, livelyFloor(scenario))];
  const [size, delay] = [handError.size, handError.delay].map((most): Sides => {
    const left = within(most);
    return [left, random.uniform(Math.max(-most, left - most), Math.min(most, left + most))];
  });
  const name =
    `mass ×${rounded(mass, 3)}, length ×${rounded(length, 4)}, drag ×${rounded(drag, 3)}, friction ×${rounded(friction, 2)}, ` +
    `bounce ${bounce.toFixed(2)}, hands ${size.map((share) => `×${rounded(1 + share, 3)}`).join(' and ')}, ` +
    `late by ${delay.map(milliseconds).join(' and ')}`;
  return { name, mass, length, drag, friction, bounce, size, delay };
}
