import type { Rig } from '../sim/kernel/stepper.js';

/** A rope or floor that differs from the scenario's, as factors. */
export interface Variant {
  name: string;
  mass?: number;
  length?: number;
  drag?: number;
  friction?: number;
}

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
