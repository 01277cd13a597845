import { UNSET } from '../../math/trajectory.js';
import { ROOT_DOFS, ROOT_POSE } from '../../robot/multibody.js';
import { CONTROL_RATE, isOnboard, type Measurement } from '../messages.js';
import { GUARD } from '../tuning.js';

// An impact's acceleration, and a large robot's torque, may be this many times as large as a place or a speed.
const LOADS = 100;

function areReal(values: ArrayLike<number>, times = 1): boolean {
  for (let i = 0; i < values.length; i++) if (!(Math.abs(values[i]) < times * GUARD.largest)) return false;
  return true;
}

function isTurn(values: ArrayLike<number>, at: number): boolean {
  return Math.abs(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2 + values[at + 3] ** 2 - 1) < 0.2;
}

/** Whether a robot could have these numbers. */
export function isPossible(measured: Measurement): boolean {
  const { t, q, qd, delay } = measured;
  const isInTime = Number.isFinite(t) && (delay === undefined || (delay >= 0 && delay <= GUARD.longestDelay));
  if (!(isInTime && areReal(q) && areReal(qd))) return false;
  if (!isOnboard(measured)) return isTurn(measured.root, 3) && areReal(measured.root) && areReal(measured.rootVelocity);
  const { imu, tau } = measured;
  return isTurn(imu.orientation, 0) && areReal(imu.gyro) && areReal(imu.acc, LOADS) && (!tau || areReal(tau, LOADS));
}

/** Keeps a list's numbers, and says whether they are those that it had. */
function repeats(values: ArrayLike<number>, kept: Float64Array): boolean {
  let isSame = true;
  for (let i = 0; i < values.length; i++) {
    isSame &&= values[i] === kept[i];
    kept[i] = values[i];
  }
  return isSame;
}

function anyFaster(speeds: ArrayLike<number>, from: number, to: number, limit: { speed: number }): boolean {
  for (let i = from; i < to; i++) if (Math.abs(speeds[i]) > limit.speed) return true;
  return false;
}

/** Notices sensors that have frozen: a clock that stands still, or places that do while the robot must be moving. */
export class Watchdog {
  private readonly root = new Float64Array(ROOT_POSE);
  private readonly q: Float64Array;
  private readonly qd: Float64Array;
  private firstTime = UNSET;
  private lastTime = UNSET;
  private frozenFor = UNSET;

  constructor(joints: number) {
    this.q = new Float64Array(joints);
    this.qd = new Float64Array(joints);
  }

  /** `planned` is the velocity that the robot is being given. */
  isFrozen(measured: Measurement, planned: Float64Array): boolean {
    const { t, q, qd, delay } = measured;
    const root = isOnboard(measured) ? measured.imu.acc : measured.root;
    const { root: ofRoot, joint, claimed } = GUARD.moving;
    const rootIsStuck = repeats(root, this.root) && anyFaster(planned, 0, 3, ofRoot);
    // A real encoder at rest repeats itself while its speed is noise.
    const claimsToMove = (repeats(qd, this.qd) || !isOnboard(measured)) && anyFaster(qd, 0, qd.length, claimed);
    const jointsAreStuck = repeats(q, this.q) && (claimsToMove || anyFaster(planned, ROOT_DOFS, planned.length, joint));
    if (Number.isNaN(this.firstTime)) this.firstTime = t;
    const isStuck = t === this.lastTime || rootIsStuck || jointsAreStuck;
    const elapsed = Math.min(GUARD.longestGap, Math.max(t - this.lastTime, 1 / CONTROL_RATE));
    this.frozenFor = isStuck && elapsed > 0 ? this.frozenFor + elapsed : 0;
    this.lastTime = t;
    // The first state is sent again until its delay has passed.
    return this.frozenFor > GUARD.longestRepeat + (t === this.firstTime && delay !== undefined ? delay : 0);
  }
}
