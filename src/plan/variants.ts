import type { Rig } from '../sim/kernel/stepper.js';

/** A rope or floor that differs from the scenario's, as factors. */
export interface Variant {
  name: string;
  mass?: number;
  length?: number;
  drag?: number;
  friction?: number;
}

export const NOMINAL: Variant = { name: 'the rope as given' };

/** A plan must hold for each of these. */
export const CHECKED_VARIANTS: readonly Variant[] = [
  NOMINAL,
  { name: 'a rope 20% lighter', mass: 0.8 },
  { name: 'a rope 20% heavier', mass: 1.2 },
  { name: 'a rope 1% shorter', length: 0.99 },
  { name: 'a rope 1% longer', length: 1.01 },
  { name: '20% less drag', drag: 0.8 },
  { name: '20% more drag', drag: 1.2 },
  { name: 'half the floor friction', friction: 0.5 },
  { name: 'twice the floor friction', friction: 2 },
];

/** Fewer and harsher, for the loop's search. Mass and drag act only through their ratio, so mass stands for both. */
export const LOOP_VARIANTS: readonly Variant[] = [
  { name: 'light and short', mass: 0.8, length: 0.99 },
  { name: 'heavy and short', mass: 1.25, length: 0.993, friction: 0.5 },
  { name: 'light and long', mass: 0.85, length: 1.01, friction: 2 },
];

/** The swing's extremes: the rope that comes latest and highest, and the one that comes first. */
export const SWING_VARIANTS: readonly Variant[] = [
  { name: 'light and short', mass: 0.78, length: 0.99 },
  { name: 'heavy and long', mass: 1.25, length: 1.005 },
];

export function varied(rig: Rig, { mass = 1, length = 1, drag = 1, friction = 1 }: Variant): Rig {
  const { rope, world } = rig.scenario;
  const ropeLength = length * rig.ropeLength;
  const scenario = {
    ...rig.scenario,
    rope: {
      ...rope,
      length: ropeLength,
      massPerLength: mass * rope.massPerLength,
      dragCoefficient: drag * rope.dragCoefficient,
    },
    world: { ...world, floorFriction: friction * world.floorFriction },
  };
  return { ...rig, scenario, ropeLength };
}
