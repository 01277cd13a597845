import type { Rig } from '../sim/stepper.js';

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

/** Fewer and harsher, for the search. Mass and drag act only through their ratio, so mass stands for both. */
export const SEARCHED_VARIANTS: readonly Variant[] = [
  { name: 'light and short', mass: 0.8, length: 0.99 },
  { name: 'heavy and short', mass: 1.25, length: 0.993, friction: 0.5 },
  { name: 'light and long', mass: 0.85, length: 1.01, friction: 2 },
];

/** For refining a search's result. More ropes make it harder for a fragile motion to be lucky. */
export const REFINED_VARIANTS: readonly Variant[] = [
  ...SEARCHED_VARIANTS,
  { name: 'heavy and long', mass: 1.25, length: 1.005 },
  { name: 'short', length: 0.99, friction: 2 },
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
