import type { MainModule } from '@mujoco/mujoco';
import { ControlLoop } from '../../control/control-loop.js';
import { CONTROL_RATE, type ControlStage, type MotorCommand } from '../../control/messages.js';
import { PlanClock } from '../../control/plan-clock.js';
import { SCENE_STEP } from '../../io/export/mjcf/rope.js';
import { InputError, requireWithin } from '../../math/errors.js';
import { unwrap } from '../../math/numbers.js';
import { senseOf } from '../../model/scenario.js';
import { summaryOf } from '../../model/verdict.js';
import type { Progress } from '../../plan/arms/planning-model.js';
import { MOST_FRAMES, USUAL_FPS } from '../../plan/body/record.js';
import type { WholeBodyPlan } from '../../plan/body/result.js';
import type { RobotScenario } from '../../robot/model.js';
import {
  type Conditions,
  conditionsOf,
  drawPush,
  lastLanding,
  MOST,
  type Push,
  preparingTime,
  randomFor,
} from './conditions.js';
import { EstimateLog } from './estimate-log.js';
import { rehearsalFindings } from './events.js';
import { Footwork, PlannedSteps, STILL } from './footwork.js';
import { MotorLog } from './motor-log.js';
import { emptyTruth, loadMujoco, Plant } from './plant.js';
import { Referee } from './referee.js';
import type { RehearsalFrame, RehearsalResult, RehearsalSummary, SkipRecord } from './result.js';
import { SelfWatch } from './self-watch.js';
import { DelayLine, STEPS_PER_TICK } from './sensors/delay-line.js';
import { GivenSensors } from './sensors/given.js';
import { OnboardSensors } from './sensors/onboard.js';
import { plannedStart, standingStart } from './starts.js';
import { Tracking } from './tracking.js';
import { worldOf } from './world.js';

export interface RehearsalOptions extends Partial<Conditions> {
  /** Whether to keep frames and each skip's record. Without them, memory does not grow with the skips. */
  record?: boolean;
  fps?: number;
}

// Seconds past the plan's own stop, after which a robot that is not standing still has failed to.
const PATIENCE = 3;
const TICKS_PER_PROGRESS = 50;

/** The controller against a torque-driven robot and its rope in MuJoCo, a tick at a time. Dispose of it afterwards. */
export class Rehearsal {
  readonly #world: RobotScenario;
  readonly #conditions: Conditions;
  readonly #plan: WholeBodyPlan;
  readonly #loop: ControlLoop;
  readonly #planClock: PlanClock;
  readonly #plant: Plant;
  readonly #sensors: DelayLine;
  readonly #estimate: EstimateLog | undefined;
  readonly #footwork: Footwork;
  readonly #steps: PlannedSteps;
  readonly #referee: Referee;
  readonly #tracking: Tracking;
  readonly #selfWatch: SelfWatch;
  readonly #fps: number;
  readonly #isRecorded: boolean;
  readonly #frames: RehearsalFrame[] = [];
  readonly #skips: SkipRecord[] = [];
  readonly #pushes: Push[] = [];
  readonly #motors: MotorLog;
  readonly #controller: RehearsalSummary['controller'] = { abort: undefined, fallbacks: {}, isDone: false };
  #comingPush: Push | undefined;
  #stage: ControlStage = 'start';
  #landings = 0;
  #landedAt = 0;
  #startedAt: number | undefined;
  #stoppedAt: number | undefined;
  #snaggedAt: number | undefined;
  /** In seconds of skipping. */
  #heldFor = 0;
  #deadline: number;
  #ropeAngle: number;
  #hasDiverged = false;
  #computeSeconds = 0;

  static async start(plan: WholeBodyPlan, options: RehearsalOptions = {}): Promise<Rehearsal> {
    return new Rehearsal(await loadMujoco(), plan, options);
  }

  private constructor(mujoco: MainModule, plan: WholeBodyPlan, options: RehearsalOptions) {
    const { record = true, fps = USUAL_FPS } = options;
    const { motion, robot } = plan;
    const conditions = conditionsOf(plan, options);
    this.#plan = plan;
    this.#conditions = conditions;
    this.#deadline = preparingTime(conditions) + this.#motionTime;
    requireWithin('fps', fps, 1, 1000);
    if (record && this.#deadline * fps > MOST_FRAMES) {
      throw new InputError(
        `${conditions.skips} skips at ${fps} fps make up to ${Math.ceil(this.#deadline * fps)} frames; the limit is ${MOST_FRAMES}. Ask for fewer of either.`,
      );
    }
    this.#fps = fps;
    this.#isRecorded = record;
    this.#world = worldOf(plan, conditions);
    this.#loop = new ControlLoop(plan.reference, { skips: conditions.skips, wait: false, rope: true });
    this.#planClock = new PlanClock(plan.reference);
    const length = this.#world.scenario.rope.length as number;
    const first =
      conditions.start === 'standing'
        ? standingStart(plan, randomFor('start', conditions.seed), length)
        : plannedStart(plan, length);
    this.#plant = new Plant(mujoco, this.#world, conditions.floor, first);
    const isOnboard = conditions.sensors === 'onboard';
    const sensors = isOnboard
      ? new OnboardSensors(this.#world, conditions)
      : new GivenSensors(robot.motors.length, conditions);
    this.#sensors = new DelayLine(this.#plant, sensors, conditions.delay);
    this.#estimate = isOnboard ? new EstimateLog(this.#loop) : undefined;
    this.#footwork = new Footwork(robot.shapes, this.#plant.poses);
    this.#steps = new PlannedSteps(this.#loop.target);
    this.#referee = new Referee(robot.shapes, this.#world.scenario, first.rope.length / 3 - 1, this.#footwork);
    this.#tracking = new Tracking(motion, senseOf(plan.reference.rope));
    this.#selfWatch = new SelfWatch(robot);
    this.#motors = new MotorLog(this.#world.robot, SCENE_STEP);
    this.#comingPush = drawPush(plan, conditions);
    this.#ropeAngle = unwrap(this.#plant.ropeAngle, motion.sample(0).ropeAngle);
  }

  get t(): number {
    return this.#plant.t;
  }

  /** From 0 to 1. */
  get progress(): number {
    const from = this.#startedAt ?? this.t;
    return this.isOver ? 1 : Math.min(1, (this.t - from) / (this.#deadline - PATIENCE - from));
  }

  /** Once the robot stands still after its skips, or has fallen, or has had long enough. */
  get isOver(): boolean {
    const hasFailed = this.#hasDiverged || this.#footwork.fellAt !== undefined || this.t >= this.#deadline;
    return hasFailed || (this.#controller.isDone && this.#isStill);
  }

  /** One command of the controller, and 2 ms of physics. It does nothing once the rehearsal is over. */
  tick(): void {
    if (this.isOver) return;
    const began = performance.now();
    const [plant, coming] = [this.#plant, this.#comingPush];
    if (this.t >= (this.#conditions.stopAt ?? Infinity)) this.stop();
    if (this.t >= (this.#conditions.snagAt ?? Infinity) && this.#snaggedAt === undefined) this.snag();
    if (coming && this.t >= coming.t + (this.#startedAt ?? Infinity)) {
      this.#comingPush = undefined;
      this.push(coming.x, coming.y);
    }
    const { turns } = this.#loop.sequencer.gait;
    const command = this.#loop.tick(this.#sensors.latest(plant));
    this.#listen(command, turns);
    this.#estimate?.observe(plant, this.#stage === 'skip');
    this.#planClock.follow(this.#loop.sequencer);
    this.#tracking.observe(this.#planClock, plant, this.#footwork, this.#stage === 'skip');
    for (let step = 0; step < STEPS_PER_TICK; step++) this.#step(command);
    this.#footwork.observe(this.t, plant.poses, this.#steps.follow(this.#loop.target));
    this.#referee.watchPasses(plant.rope, plant.poses);
    if (this.#footwork.fellAt === undefined && this.#stage !== 'damp') this.#selfWatch.observe(plant);
    this.#ropeAngle = unwrap(plant.ropeAngle, this.#ropeAngle);
    this.#hasDiverged = plant.hasDiverged;
    this.#computeSeconds += (performance.now() - began) / 1000;
  }

  /** Changes the whole robot's velocity by this many m/s, forward and to the left. */
  push(x: number, y: number): void {
    requireWithin('The push', Math.hypot(x, y), 0, MOST.push + 1e-9);
    this.#plant.push(x, y);
    this.#pushes.push({ t: this.t, x, y });
  }

  /** Catches the rope's middle where it is, and holds it for the time of one skip. */
  snag(): void {
    this.#snaggedAt ??= this.t;
    this.#heldFor = 0;
    this.#plant.isSnagged = true;
  }

  /** Sends the controller `stop`. */
  stop(): void {
    this.#stoppedAt ??= this.t;
    this.#loop.supervisor.mustStop = true;
  }

  /** A copy of the present state. */
  frame(): RehearsalFrame {
    const { torques, shares, rope, poses, ropeAngle } = this.#plant;
    const { contacts, x, y, planned } = this.#footwork;
    const truth = emptyTruth(torques.length);
    this.#plant.read(truth);
    return {
      t: this.t,
      planTime: this.#planClock.t,
      stage: this.#stage,
      root: truth.root,
      q: truth.q,
      rootVelocity: truth.rootVelocity,
      estimate: this.#estimate?.frame(),
      torques: torques.slice(),
      shares: shares.slice(),
      speeds: truth.qd,
      rope: rope.slice(),
      poses: poses.slice(),
      ropeAngle: unwrap(ropeAngle, this.#ropeAngle),
      ropeLag: this.#tracking.ropeLag,
      contacts: [...contacts],
      handErrors: [...this.#tracking.handErrors],
      drift: [x - planned.x, y - planned.y],
    };
  }

  /** Of all so far. Before the end it fails, since skips are still to be made. */
  result(): RehearsalResult {
    const { counts, touchCount, touches, firstMiss, clearance, hasOpenTouch } = this.#referee;
    const { drift, largestDrift, heading, fellAt, stillSince } = this.#footwork;
    const { size, delay, distance, ropeLag } = this.#tracking.tallies;
    const [stoppedAt, hasStopped] = [this.#stoppedAt, this.#stage === 'stop' || this.#stage === 'done'];
    const wasCutShort = stoppedAt !== undefined && hasStopped && stoppedAt <= (this.#controller.abort?.t ?? Infinity);
    const asked = wasCutShort ? this.#landings : Math.max(this.#landings, this.#conditions.skips);
    const touched = Math.min(asked - counts.clean, counts.touched + Number(hasOpenTouch));
    const after = Math.max(0, stillSince - (stoppedAt ?? this.#landedAt));
    const facts = structuredClone({
      skips: { asked, clean: counts.clean, touched, missed: asked - counts.clean - touched },
      touchCount,
      touches,
      firstMiss,
      fell: fellAt !== undefined,
      diverged: this.#hasDiverged,
      still: hasStopped && this.#isStill ? { t: stillSince, after } : undefined,
      stoppedAt,
      snaggedAt: this.#snaggedAt,
      controller: this.#controller,
      clearance,
      selfClearance: this.#selfWatch.nearest,
      hands: {
        size: size.spread(),
        delay: delay.spread(),
        distance: distance.spread(),
        budget: this.#plan.summary.budget,
      },
      ropeLag: ropeLag.spread(),
      drift: { final: drift, largest: largestDrift, heading },
      estimate: this.#estimate?.errors(),
      joints: this.#motors.joints,
      landingForce: this.#motors.landingForce,
      conditions: this.#conditions,
      pushes: this.#pushes,
      duration: this.t,
      computeSeconds: this.#computeSeconds,
    });
    const { scenario, robot } = this.#world;
    const summary = { ...summaryOf(scenario, rehearsalFindings(facts)), ...facts };
    return { summary, robot, fps: this.#fps, frames: [...this.#frames], skips: [...this.#skips] };
  }

  /** Frees MuJoCo's memory. After that only `result` may be called. */
  dispose(): void {
    this.#plant.dispose();
  }

  get #isStill(): boolean {
    return this.t - this.#footwork.stillSince >= STILL.for;
  }

  get #motionTime(): number {
    return lastLanding(this.#plan, this.#conditions.skips) + this.#stopTime;
  }

  get #stopTime(): number {
    return this.#plan.motion.duration - this.#plan.motion.landing + PATIENCE;
  }

  #listen({ stage, skips, abort, fallback }: MotorCommand, turns: number): void {
    const controller = this.#controller;
    if (stage === 'stop' && this.#stage !== 'stop') this.#deadline = this.t + this.#stopTime;
    if (stage === 'start' && this.#startedAt === undefined) {
      this.#startedAt = this.t;
      this.#deadline = this.t + this.#motionTime;
    }
    if (stage === 'skip') this.#heldFor += 1 / CONTROL_RATE;
    this.#plant.isSnagged &&= stage !== 'stop' && this.#heldFor < this.#plan.summary.scenario.jump.period;
    this.#stage = stage;
    controller.isDone = stage === 'done';
    if (abort) controller.abort ??= { reason: abort, t: this.t };
    if (fallback) controller.fallbacks[fallback] = (controller.fallbacks[fallback] ?? 0) + 1;
    if (skips === this.#landings) return;
    const skip = {
      t: this.t,
      ...this.#referee.endSkip(this.t, turns),
      hands: this.#tracking.endSkip(this.#landings === 0),
    };
    if (this.#isRecorded) this.#skips.push(skip);
    this.#landings = skips;
    this.#landedAt = this.t;
  }

  #step(command: MotorCommand): void {
    const plant = this.#plant;
    const isFrameDue = this.t + SCENE_STEP / 2 > this.#frames.length / this.#fps;
    if (this.#isRecorded && isFrameDue) this.#frames.push(this.frame());
    plant.step(command);
    this.#sensors.observe(plant);
    if (this.#stage === 'skip') this.#referee.watchBody(this.t, plant.rope, plant.poses);
    this.#motors.observe(plant, this.#stage === 'skip');
  }
}

/** Runs a whole rehearsal, from rest to rest, and says what happened. */
export async function rehearse(
  plan: WholeBodyPlan,
  options: RehearsalOptions & { onProgress?: Progress } = {},
): Promise<RehearsalResult> {
  const rehearsal = await Rehearsal.start(plan, options);
  try {
    for (let tick = 0; !rehearsal.isOver; tick++) {
      if (tick % TICKS_PER_PROGRESS === 0) options.onProgress?.('Rehearsing', rehearsal.progress);
      rehearsal.tick();
    }
    return rehearsal.result();
  } finally {
    rehearsal.dispose();
  }
}
