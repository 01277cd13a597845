import { InputError, requireCount } from '../math/errors.js';
import { type Reference, skipsIn } from '../motion/reference.js';
import { ROOT_DOFS, ROOT_POSE } from '../robot/multibody.js';
import { ControlLoop } from './control-loop.js';
import { isOnboard, type Measurement, type MotorCommand } from './messages.js';

export const MOST_CONTROLLED_SKIPS = 1_000_000;

export interface ControllerOptions {
  /** The plan's own number by default. More repeat its steady skip. */
  skips?: number;
  /** Whether to stay `ready` until `start` is called. */
  wait?: boolean;
  /** False to jump with empty hands: no pull is expected, and none is missed. */
  rope?: boolean;
}

function requireLength(name: string, { length }: ArrayLike<number>, wanted: number): void {
  if (length !== wanted) throw new InputError(`${name} has ${length} numbers, but must have ${wanted}.`);
}

/** Makes a torque-driven robot follow a plan. Call `step` 500 times a second, from any standing pose. */
export class Controller {
  readonly jointNames: readonly string[];
  protected readonly loop: ControlLoop;

  constructor({ reference }: { reference: Reference }, options: ControllerOptions = {}) {
    const { skips = skipsIn(reference.segments), wait = false, rope = true } = options;
    requireCount('The number of skips', skips, 1, MOST_CONTROLLED_SKIPS);
    this.jointNames = reference.robot.tree.joints.map(({ name }) => name);
    this.loop = new ControlLoop(reference, { skips, wait, rope });
  }

  /** The command is overwritten by the next step, so that none allocates. An absurd first state throws, and is forgotten. */
  step(measured: Measurement): MotorCommand {
    const { q, qd } = measured;
    const joints = this.jointNames.length;
    if (isOnboard(measured)) {
      const { imu, tau } = measured;
      if (!imu) throw new InputError('A state must have imu, or else root and rootVelocity.');
      requireLength('imu.gyro', imu.gyro, 3);
      requireLength('imu.acc', imu.acc, 3);
      requireLength('imu.orientation', imu.orientation, 4);
      requireLength('q', q, joints);
      requireLength('qd', qd, joints);
      if (tau) requireLength('tau', tau, joints);
      return this.loop.tick(measured);
    }
    const { root, rootVelocity } = measured;
    if (root.length !== ROOT_POSE || rootVelocity.length !== ROOT_DOFS || q.length !== joints || qd.length !== joints) {
      throw new InputError(
        `root, rootVelocity, q and qd have ${root.length}, ${rootVelocity.length}, ${q.length} and ${qd.length} numbers, but must have ${ROOT_POSE}, ${ROOT_DOFS}, ${joints} and ${joints}.`,
      );
    }
    return this.loop.tick(measured);
  }

  /** Begins to skip, once the robot is ready. */
  start(): void {
    this.loop.supervisor.mayStart = true;
  }

  /** Ends the skipping at the next landing. Before the first take-off, the robot stays on the floor. */
  stop(): void {
    this.loop.supervisor.mustStop = true;
  }

  /** Gives up at once, and for good: the motors only damp, so a robot that nothing holds will sink or fall. */
  damp(): void {
    this.loop.supervisor.giveUp();
  }
}
