export const SCENARIO_VERSION = 1;

export const ROPE_SHAPES = ['catenary', 'elliptic', 'fitted'] as const;
export type RopeShapeName = (typeof ROPE_SHAPES)[number];

export interface RobotSpec {
  readonly shoulderHeight: number;
  readonly shoulderWidth: number;
  /** From the shoulder to the grip. */
  readonly armLength: number;
  readonly height: number;
  readonly mass: number;
  readonly footLength: number;
  /** Between the centres of the feet. */
  readonly stanceWidth: number;
}

export interface JumpSpec {
  readonly height: number;
  readonly period: number;
  readonly turns: number;
}

export interface RopeSpec {
  readonly length: number | 'auto';
  readonly floorGap: number;
  readonly shape: RopeShapeName;
  readonly massPerLength: number;
  readonly diameter: number;
  readonly dragCoefficient: number;
  readonly handleLength: number;
}

export interface WorldSpec {
  readonly gravity: number;
  readonly airDensity: number;
  readonly floorFriction: number;
}

/** Immutable, in SI units, and already validated: make one with `createScenario`. */
export interface Scenario {
  readonly version: number;
  readonly robot: RobotSpec;
  readonly jump: JumpSpec;
  readonly rope: RopeSpec;
  readonly world: WorldSpec;
}

/** From the shoulder to where the rope is attached. */
export const reachOf = ({ robot, rope }: Scenario): number => robot.armLength + rope.handleLength;

export const withRope = (scenario: Scenario, rope: Partial<RopeSpec>): Scenario => ({
  ...scenario,
  rope: { ...scenario.rope, ...rope },
});
