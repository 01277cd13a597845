import { type Pair, pairOf } from '../../../math/pair.js';
import { quaternionOf, rotationAbout, writeQuaternionOf, writeRotation, writeTurned } from '../../../math/rotation.js';
import { multiply, pointOf, subtract, transform, transpose } from '../../../math/spatial.js';
import { UNSET } from '../../../math/trajectory.js';
import type { Frames } from '../../../robot/kinematics.js';
import type { RobotModel } from '../../../robot/model.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import type { BodyState } from '../../body-state.js';
import { CONTROL_RATE, type OnboardMeasurement } from '../../messages.js';
import type { Target } from '../../track/target.js';
import { FOOTING, GUARD } from '../../tuning.js';
import type { Clock } from '../clock.js';
import { readFirstState, type Stand, standOf } from '../first-state.js';
import { FootContact } from './foot-contact.js';
import { AT, InertialFilter } from './inertial-filter.js';
import { RopeFeel } from './rope-feel.js';
import { SensedBody } from './sensed-body.js';
import { SentTorques } from './sent-torques.js';
import { Sole } from './sole.js';
import { IMU, SLIP, SOLE } from './tuning.js';

/** The root's state from the robot's own sensors: the IMU carries it along, and each planted foot holds it in place. */
export class Odometry {
  readonly filter: InertialFilter;
  readonly contacts: Pair<FootContact>;
  readonly soles: Pair<Sole>;
  readonly rope: RopeFeel;
  readonly sent: SentTorques;
  /** The arms learn nothing while they hold still, so they listen only while this is set. */
  feelsRope = false;
  /** Whether the accelerometer of the standing robot failed to show gravity. */
  isImplausible = false;
  private readonly model: RobotModel;
  private readonly standing: Frames;
  private readonly height: number;
  private readonly gravity: number;
  private readonly sensed: SensedBody;
  /** From the root's axes to the world's. */
  private readonly toWorld = new Float64Array(9);
  private readonly sample = { step: UNSET, gap: UNSET };
  /** Whether the filter has each sole's place. */
  private readonly isKept = [false, false];
  /** What the accelerometer felt at first beside gravity, summed. */
  private readonly unexplained = new Float64Array(3);
  private readonly normal = new Float64Array(3);
  private lastTime = UNSET;
  private elapsed = UNSET;
  private stoodFor = UNSET;
  private aloftFor = UNSET;
  private slidingFor = UNSET;
  private isLevelled = false;

  constructor(model: RobotModel, standing: Frames, height: number, gravity: number) {
    const { mass } = standing.body;
    const scale = { mass, gravity, weight: mass * gravity, height };
    [this.model, this.standing, this.height, this.gravity] = [model, standing, height, gravity];
    this.sensed = new SensedBody(model, standing);
    this.filter = new InertialFilter(height, gravity);
    this.contacts = pairOf((side) => new FootContact(model, side, scale));
    this.soles = pairOf((side) => new Sole(model.legs[side], side, this.sensed, standing, scale));
    this.rope = new RopeFeel(model, scale);
    this.sent = new SentTorques(model.motors.length);
    this.elapsed = this.stoodFor = this.aloftFor = this.slidingFor = 0;
  }

  /** Takes the robot to stand on the floor, at the reference's own place and heading. */
  anchor(measured: OnboardMeasurement): Stand {
    const { model, standing, height, sensed, soles, toWorld } = this;
    sensed.read(measured, { step: 0 });
    const heightAt = (orientation: number[]): number => {
      writeRotation(Float64Array.from(orientation), 0, toWorld);
      toWorld.set(multiply(toWorld, transpose(sensed.imuAxes)));
      for (const sole of soles) sole.locate(sensed, toWorld);
      return -Math.min(...soles.map(({ reach }) => reach[2]));
    };
    const rootOf = (orientation: number[]): number[] => [
      ...subtract([0, 0, heightAt(orientation)], transform(toWorld, pointOf(sensed.imu.position, 0))),
      ...quaternionOf(toWorld),
    ];
    const orientation = Array.from(measured.imu.orientation);
    const stand = readFirstState(model, standing, height, {
      q: measured.q,
      field: 'imu.orientation',
      orientation,
      rootOf,
    });
    const unturn = rotationAbout([0, 0, 1], -stand.heading);
    const [x, y] = subtract(standOf(model, standing, standing, height).middle, transform(unturn, stand.middle));
    const z = heightAt(orientation);
    this.filter.start([x, y, z], multiply(unturn, multiply(toWorld, sensed.imuAxes)), measured.imu);
    this.lastTime = measured.t;
    this.locate();
    return stand;
  }

  /** A state that is sent again changes nothing. */
  read(measured: OnboardMeasurement, clock: Clock, target: Target, robot: BodyState): void {
    const { sample } = this;
    const since = measured.t - this.lastTime;
    const isSmooth = since > 0 && since <= GUARD.longestGap;
    sample.step = isSmooth ? since : 1 / CONTROL_RATE;
    sample.gap = isSmooth ? Math.max(0, since - GUARD.longestSample) : GUARD.longestGap;
    this.lastTime = measured.t;
    if (since !== 0) this.advance(measured, clock, target);
    this.write(robot);
  }

  private advance(measured: OnboardMeasurement, clock: Clock, target: Target): void {
    const { sensed, filter, sample, toWorld } = this;
    if (sample.gap === GUARD.longestGap) this.isKept.fill(false);
    sensed.read(measured, sample);
    sensed.findExternalTorques(measured.tau ?? this.sent.at(clock));
    filter.advance(measured.imu, sample);
    this.locate();
    if (this.feelsRope) this.rope.observe(sensed, toWorld, target, sample);
    for (let side = 0; side < 2; side++) {
      const isNearFloor =
        filter.estimate[AT.position + 2] + this.soles[side].reach[2] < FOOTING.highestFloor * this.height;
      this.contacts[side].observe(sensed, toWorld, target, isNearFloor, sample);
    }
    filter.observeTilt(measured.imu);
    this.observeSoles();
    this.learnAtRest();
    filter.settle();
    this.locate();
    for (let side = 0; side < 2; side++) this.soles[side].remember(filter);
  }

  private observeSoles(): void {
    const { filter, soles, contacts, isKept, sample } = this;
    let holding = 0;
    let sliding = -1;
    for (let side = 0; side < 2; side++) {
      const sole = soles[side];
      if (contacts[side].isPlanted && isKept[side]) sole.watch(filter, contacts[side], sample);
      else sole.release();
      if (contacts[side].isPlanted && !isKept[side]) filter.plant(side, sole.reach, !isKept[1 - side]);
      isKept[side] = contacts[side].isPlanted;
      if (!isKept[side]) continue;
      if (sole.isSlipping) sliding = side;
      else holding++;
      filter.observeSole(side, sole);
    }
    // A jolt past the accelerometer's range leaves a wrong velocity, which looks like every foot slipping alike.
    this.slidingFor = sliding >= 0 && holding === 0 ? this.slidingFor + sample.step : 0;
    if (sliding < 0 || this.slidingFor <= SLIP.doubt[Number(soles[sliding].isDraggedBy(contacts[sliding].force))])
      return;
    filter.doubtVelocity(soles[sliding].slide);
    this.slidingFor = 0;
  }

  private learnAtRest(): void {
    const { filter, soles, isKept, unexplained, normal, gravity } = this;
    const { step } = this.sample;
    if (this.elapsed < IMU.check.time) {
      this.elapsed += step;
      for (let x = 0; x < 3; x++) unexplained[x] += step * (filter.force[x] - (x === 2 ? gravity : 0));
      const size = Math.sqrt(unexplained[0] ** 2 + unexplained[1] ** 2 + unexplained[2] ** 2);
      this.isImplausible = size > IMU.check.gravity * gravity * IMU.check.time;
    }
    this.aloftFor = isKept[0] || isKept[1] ? 0 : this.aloftFor + step;
    if (this.aloftFor > IMU.adrift.time) filter.observeRest();
    this.stoodFor = isKept[0] && isKept[1] ? this.stoodFor + step : 0;
    if (this.isLevelled || this.stoodFor < SOLE.standing) return;
    this.isLevelled = true;
    for (let side = 0; side < 2; side++) {
      for (let x = 0; x < 3; x++) normal[x] = soles[side].axes[6 + x];
      // A sole that tilts more is on a slope, or on its edge.
      if (normal[2] > Math.cos(3 * (SOLE.tilt + IMU.bias.tilt))) filter.observeLevel(normal);
    }
  }

  private locate(): void {
    const { toWorld, sensed } = this;
    for (let row = 0; row < 9; row += 3) writeTurned(sensed.imuAxes, 0, this.filter.rotation, row, toWorld, row);
    for (let side = 0; side < 2; side++) this.soles[side].locate(sensed, toWorld);
  }

  private write({ q, v }: BodyState): void {
    const { toWorld, sensed } = this;
    const { estimate } = this.filter;
    q.set(sensed.q);
    v.set(sensed.v);
    writeTurned(toWorld, 0, sensed.imu.position, 0, q, 0);
    writeQuaternionOf(toWorld, q, 3);
    for (let at = 0; at < ROOT_DOFS; at += 3) writeTurned(toWorld, 0, v, at, v, at);
    for (let x = 0; x < 3; x++) {
      q[x] = estimate[AT.position + x] - q[x];
      v[x] += estimate[AT.velocity + x];
    }
  }
}
