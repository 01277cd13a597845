export const SCENARIO_VERSION = 1;

export const ROPE_SHAPES = ['catenary', 'elliptic', 'fitted'] as const;
export type RopeShapeName = (typeof ROPE_SHAPES)[number];

/** Links to use in place of those found, and where the hands grip in their links' frames. */
export type LinkOverrides = Partial<
  Record<'leftHand' | 'rightHand' | 'leftFoot' | 'rightFoot', string> &
    Record<'leftGrip' | 'rightGrip', readonly [number, number, number]>
>;

/** The link or site that the IMU is on, and its place and turn there. */
export interface ImuOverrides {
  readonly link?: string;
  readonly offset?: readonly [number, number, number];
  readonly rpy?: readonly [number, number, number];
}

/** By joint name, in which `*` stands for any text. */
export type LimitOverrides = Record<string, Partial<Record<'effort' | 'velocity' | 'lower' | 'upper', number>>>;

/**
 * By joint name, as `LimitOverrides`; later patterns outrank earlier ones. A motor gives its full torque (N·m) up to
 * `fullTorqueSpeed`, and none at `noLoadSpeed` (rad/s). `armature` is in kg·m², `friction` in N·m, `damping` and `kd`
 * in N·m·s/rad, and `kp` in N·m/rad.
 */
export type MotorOverrides = Record<
  string,
  Partial<
    Record<
      | 'armature'
      | 'drivingTorque'
      | 'brakingTorque'
      | 'continuousTorque'
      | 'fullTorqueSpeed'
      | 'noLoadSpeed'
      | 'friction'
      | 'damping'
      | 'kp'
      | 'kd',
      number
    >
  >
>;

/** Factors on the length of a robot's arms and legs, and on its masses. */
export type RobotScale = Partial<Record<'arms' | 'legs' | 'mass', number>>;

export const MANNERS = ['gentle', 'bold'] as const;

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
  /** For the poses of a jump; the rope is always checked against two. */
  readonly legs: number;
  /** For a plan. */
  readonly maxHandSpeed: number;
  readonly maxHandAcceleration: number;
  /** The path of the URDF that the dimensions came from. */
  readonly urdf?: string;
  readonly links?: LinkOverrides;
  readonly imu?: ImuOverrides;
  readonly limits?: LimitOverrides;
  readonly motors?: MotorOverrides;
  /** How the robot of the file was stretched. The dimensions above include it. */
  readonly scale?: RobotScale;
  /** The share of each motor that a plan leaves for feedback. */
  readonly torqueReserve: number;
  /** What a plan must tolerate, either way and in either hand: a share of the motion's size, and a time. */
  readonly handError: { readonly size: number; readonly delay: number };
  /** For a plan with a URDF. By default it is gentle if that clears the rope. */
  readonly manner?: (typeof MANNERS)[number];
}

export const STANCES = ['flat', 'spring'] as const;

/** Rules that multiply the gravity on the soles. Those that overlap multiply. */
export interface JumpStyle {
  /** On the way down. */
  readonly fallMultiplier?: number;
  /** While still rising after `releaseTime`. */
  readonly lowJumpMultiplier?: number;
  readonly releaseTime?: number;
  /** While the vertical speed is under `apexSpeed`. */
  readonly apexGravity?: number;
  readonly apexSpeed?: number;
  /** Throughout, and the launch speed too. */
  readonly arcScale?: number;
}

export const EXAMPLE_STYLE: Required<JumpStyle> = {
  fallMultiplier: 2,
  lowJumpMultiplier: 2.5,
  releaseTime: 0.08,
  apexGravity: 0.5,
  apexSpeed: 0.5,
  arcScale: 1.3,
};

/** The feet that a landing is made on. */
export const LANDINGS = ['both', 'left', 'right'] as const;
export type Landing = (typeof LANDINGS)[number];

/** The left foot is side 0. */
export const landsOn = (landing: Landing, side: number): boolean => landing !== (side === 0 ? 'right' : 'left');

export const isOnBothFeet = (feet: readonly Landing[] = []): boolean => feet.every((landing) => landing === 'both');

export interface JumpSpec {
  readonly height: number;
  readonly period: number;
  readonly turns: number;
  /** Forward, in each jump. */
  readonly distance: number;
  readonly stance: (typeof STANCES)[number];
  readonly maxDip: number;
  readonly style: JumpStyle;
  /** For a plan: the landings, in order and then again. By default each is on both. */
  readonly feet?: readonly Landing[];
}

export interface RoutinePart extends JumpSpec {
  readonly skips: number;
}

export const ROPE_DIRECTIONS = ['forward', 'backward'] as const;

export interface RopeSpec {
  readonly length: number | 'auto';
  /** Forward, the default, comes over the head from behind. */
  readonly direction?: (typeof ROPE_DIRECTIONS)[number];
  readonly floorGap: number;
  readonly shape: RopeShapeName;
  /** Of the fit B(a). By default it is a line through 21 samples. */
  readonly fitDegree?: number;
  readonly fitSamples?: number;
  readonly massPerLength: number;
  readonly diameter: number;
  readonly dragCoefficient: number;
  readonly handleLength: number;
  /** Of each handle. */
  readonly handleMass: number;
}

export interface WorldSpec {
  readonly gravity: number;
  readonly airDensity: number;
  /** Between the rope and the floor or the body. */
  readonly floorFriction: number;
  /** The restitution between rope and floor. */
  readonly floorBounce: number;
  /** Between soles and floor. */
  readonly footFriction: number;
}

/** Immutable, in SI units, and already validated: make one with `createScenario`. */
export interface Scenario {
  readonly version: number;
  readonly robot: RobotSpec;
  readonly jump: JumpSpec;
  readonly rope: RopeSpec;
  readonly world: WorldSpec;
  /** For a plan: the parts that it skips in place of `jump`. */
  readonly routine?: readonly RoutinePart[];
  /** What was given as `auto`. `jump` then has what suits the robot's size, and a whole-body plan chooses for its motors. */
  readonly auto?: readonly ('height' | 'period')[];
}

/** From the shoulder to where the rope is attached. */
export const reachOf = ({ robot, rope }: Scenario): number => robot.armLength + rope.handleLength;

export const travels = ({ jump, routine }: Scenario): boolean =>
  (routine ?? [jump]).some(({ distance }) => distance > 0);

export const turnTimeOf = ({ period, turns }: JumpSpec): number => period / turns;

/** The shortest time that a turn of the rope takes. */
export const quickestTurn = ({ jump, routine = [jump] }: { jump: JumpSpec; routine?: readonly JumpSpec[] }): number =>
  Math.min(...routine.map(turnTimeOf));

/** The sign of the rope's turning: its angle grows when it turns forward. */
export const senseOf = ({ direction }: Pick<RopeSpec, 'direction'>): 1 | -1 => (direction === 'backward' ? -1 : 1);

export const withRope = (scenario: Scenario, rope: Partial<RopeSpec>): Scenario => ({
  ...scenario,
  rope: { ...scenario.rope, ...rope },
});

export const STANDARD_GRAVITY = 9.81;

/** A weightless rope is worth simulating, but a weightless jump never lands: the body then keeps its usual gravity. */
export const jumpingWorld = (scenario: Scenario): Scenario =>
  scenario.world.gravity > 0 ? scenario : { ...scenario, world: { ...scenario.world, gravity: STANDARD_GRAVITY } };
