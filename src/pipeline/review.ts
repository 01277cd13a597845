import { MotorLog, shareOf } from '../backends/mujoco/motor-log.js';
import { Tally } from '../backends/mujoco/tally.js';
import { CONTROL_RATE } from '../control/messages.js';
import { type Finding, inTimeOrder } from '../findings/finding.js';
import { HOST_ABORTS, type LogEvent, type LoggedTick, type LogHeader } from '../io/log/format.js';
import type { LogEntry } from '../io/log/reader.js';
import { InputError } from '../math/errors.js';
import { Histogram } from '../math/histogram.js';
import { summaryOf } from '../model/verdict.js';
import type { WholeBodyPlan } from '../plan/body/result.js';
import { hasMotor, torqueRanges, writeTorqueRanges } from '../robot/motors.js';
import { massOf } from '../robot/tree.js';
import type { ReviewFrame, ReviewResult, ReviewSummary } from './review-result.js';

// When there are this many frames, every other one is dropped, so that memory does not grow with the log.
const MOST_FRAMES = 12_000;
const FIRST_STRIDE = 10;
const MOVING = ['start', 'skip', 'stop'];

/** Sums a run up, a tick at a time. */
class Reviewer {
  readonly events: LogEvent[] = [];
  private frames: ReviewFrame[] = [];
  private stride = FIRST_STRIDE;
  private ticks = 0;
  private first: LoggedTick | undefined;
  private last: LoggedTick | undefined;
  private longestGap = 0;
  private worstLateness = 0;
  private readonly stages: ReviewSummary['stages'] = [];
  private readonly controller: ReviewSummary['controller'] = { fallbacks: {}, isDone: false };
  private readonly tallies = { hands: new Tally(), height: new Tally(), pull: new Tally(), ropeLag: new Tally() };
  private readonly joints: { angles: Tally; errors: Tally }[];
  private readonly lateness = new Histogram();
  private readonly motors: MotorLog;
  private readonly ranges: ReturnType<typeof torqueRanges>;

  constructor(private readonly plan: WholeBodyPlan) {
    this.motors = new MotorLog(plan.robot, 1 / CONTROL_RATE);
    this.ranges = torqueRanges(plan.robot.motors);
    this.joints = plan.robot.motors.map(() => ({ angles: new Tally(), errors: new Tally() }));
  }

  add(tick: LoggedTick): void {
    const { t, stage, abort, fallback } = tick;
    const { controller } = this;
    if (stage !== this.last?.stage) this.stages.push({ stage, t });
    if (abort) controller.abort = abort === controller.abort?.reason ? controller.abort : { reason: abort, t };
    if (fallback && stage !== 'damp') controller.fallbacks[fallback] = (controller.fallbacks[fallback] ?? 0) + 1;
    controller.isDone ||= stage === 'done';
    this.longestGap = Math.max(this.longestGap, t - (this.last?.t ?? t));
    this.lateness.add(tick.lateness);
    this.worstLateness = Math.max(this.worstLateness, tick.lateness);
    this.ticks++;
    this.last = tick;
    // Its numbers are ones that no robot could have.
    if (fallback === 'bad state') return;
    this.first ??= tick;
    this.measure(tick);
  }

  noteDamage(cause: string): void {
    this.events.push({ t: this.last?.t ?? 0, kind: 'dropped', text: `The log is damaged from here on (${cause}).` });
  }

  result({ version: _, plan: __, jointNames: ___, ...run }: LogHeader): ReviewResult {
    const { plan, first, last, frames, tallies, lateness, controller, stages } = this;
    if (!first || !last)
      throw new InputError('The log holds no state that the controller could use, so there is nothing to review.');
    const end = frames.findLast(({ stage }) => stage !== 'damp') ?? frames[frames.length - 1];
    const isOnboard = !Number.isNaN(first.acc[0]);
    const facts = {
      run: { ...run, sensors: isOnboard ? ('onboard' as const) : ('given' as const) },
      ticks: this.ticks,
      duration: last.t,
      skips: { asked: run.skips, made: last.skips },
      stages,
      events: this.events.toSorted((a, b) => a.t - b.t),
      controller,
      tracking: { hands: tallies.hands.spread(), height: tallies.height.spread() },
      estimate: {
        accBias: isOnboard ? Array.from(last.acc_bias) : undefined,
        gyroBias: isOnboard ? Array.from(last.gyro_bias) : undefined,
        drift: Math.hypot(end.root[0] - first.root[0], end.root[1] - first.root[1]),
        pull: tallies.pull.spread(),
        ropeLag: tallies.ropeLag.spread(),
      },
      standing: isOnboard ? this.standing() : undefined,
      lateness: {
        median: lateness.quantile(0.5),
        p999: lateness.quantile(0.999),
        most: lateness.most,
        longestGap: this.longestGap,
      },
      joints: this.motors.joints.map((joint, i) => {
        const { least = 0, most = 0 } = this.joints[i].angles.spread() ?? {};
        return { ...joint, tracking: this.joints[i].errors.spread()?.rms, range: [least, most] as [number, number] };
      }),
      hasTorques: !Number.isNaN(first.tau[0]),
    };
    const summary = { ...summaryOf(plan.summary.scenario, findingsOf(facts)), ...facts };
    return { summary, robot: plan.robot, fps: CONTROL_RATE / this.stride, frames };
  }

  private measure(tick: LoggedTick): void {
    const { ranges, tallies } = this;
    const { motors } = this.plan.robot;
    const { t, q, qd, tau, stage } = tick;
    const speeds = Float64Array.from(qd);
    const torques = speeds.map((speed, i) =>
      Number.isNaN(tau[i])
        ? tick.command_tau[i] +
          tick.command_kp[i] * (tick.command_q[i] - q[i]) +
          tick.command_kd[i] * (tick.command_qd[i] - speed)
        : tau[i],
    );
    writeTorqueRanges(motors, speeds, ranges);
    const shares = torques.map((torque, i) =>
      hasMotor(motors[i]) ? shareOf(torque, torque > 0 ? ranges.most[i] : -ranges.least[i]) : 0,
    );
    this.motors.observe({ t, torques, shares, speeds, lift: 0 }, stage === 'skip');
    for (const [i, { angles, errors }] of this.joints.entries()) {
      angles.add(q[i]);
      if (stage === 'skip') errors.add(q[i] - tick.planned_q[i]);
    }
    if (stage === 'skip') {
      for (let side = 0; side < 2; side++) tallies.hands.add(tick.hand_errors[side]);
      tallies.height.add(tick.height_error);
      if (!Number.isNaN(tick.rope_pull)) tallies.pull.add(tick.rope_pull);
      if (!Number.isNaN(tick.rope_pull) || tick.rope_lag !== 0) tallies.ropeLag.add(tick.rope_lag);
    }
    if (this.frames.length > 0 && this.ticks % this.stride !== 1) return;
    this.keep({ ...tick, lateness: this.worstLateness, torques, shares, speeds });
    this.worstLateness = 0;
  }

  private keep(frame: ReviewFrame): void {
    // The reader's arrays are views, each of which would keep a whole chunk of the file.
    const entries = Object.entries(frame).map(([name, value]) => [
      name,
      value instanceof Float32Array ? value.slice() : value,
    ]);
    if (this.frames.push(Object.fromEntries(entries)) <= MOST_FRAMES) return;
    this.stride *= 2;
    this.frames = this.frames.flatMap((each, i, all) =>
      i % 2 === 0 ? { ...each, lateness: Math.max(each.lateness, all[i - 1]?.lateness ?? 0) } : [],
    );
  }

  private standing(): ReviewSummary['standing'] {
    const { robot, summary } = this.plan;
    const until = this.stages.find(({ stage }, i) => i > 0 && stage !== 'prepare')?.t ?? Infinity;
    const before = this.frames.filter(({ t }, i) => i === 0 || t < until);
    const frames = before.filter(({ t }) => t > before[before.length - 1].t - 1);
    const mean = (read: (frame: ReviewFrame) => number): number =>
      frames.reduce((sum, frame) => sum + read(frame), 0) / frames.length;
    const [x, y, z, w] = robot.tree.upright?.orientation ?? [0, 0, 0, 1];
    // The x and y of the quaternion that leads from the upright pose to the root's.
    const lean = [
      mean(({ root }) => Math.sign(root[6]) * (root[3] * w - root[6] * x - root[4] * z + root[5] * y)),
      mean(({ root }) => Math.sign(root[6]) * (root[4] * w - root[6] * y - root[5] * x + root[3] * z)),
    ];
    return {
      load:
        mean(({ foot_loads: loads }) => loads[0] + loads[1]) / (massOf(robot.tree) * summary.scenario.world.gravity),
      gravity: Math.hypot(...[0, 1, 2].map((axis) => mean(({ acc }) => acc[axis]))),
      tilt: 2 * Math.asin(Math.min(1, Math.hypot(...lean))),
    };
  }
}

function findingsOf({
  controller,
  events,
  stages,
  duration: t,
  joints,
}: Omit<ReviewSummary, 'version' | 'verdict' | 'problems' | 'findings' | 'scenario'>): Finding[] {
  const findings: Finding[] = events
    .filter(({ kind }) => kind === 'refused' || HOST_ABORTS.some((abort) => abort === kind))
    .map(({ t, kind, text }) => ({ check: 'host abort', t, reason: kind, text }));
  const damping = events.find(({ kind }) => kind === 'damp');
  const { stage } = stages.findLast((each) => each.stage !== 'damp') ?? stages[0];
  if (MOVING.includes(stage) && findings.length === 0 && !controller.abort)
    findings.push({
      check: 'cut short',
      t: damping?.t ?? t,
      stage,
      by: (damping ?? events.find(({ kind }) => kind === 'end'))?.text,
    });
  if (controller.abort) findings.push({ check: 'abort', ...controller.abort });
  for (const { name: part, rmsTorque: value = 0, continuousTorque: limit = Infinity } of joints)
    if (value > limit) findings.push({ check: 'continuous torque', part, t, value, limit, kind: 'hinge' });
  return inTimeOrder(findings);
}

/** A logged run against its plan. `check` sees the header before any tick is read. */
export async function review(
  plan: WholeBodyPlan,
  entries: AsyncIterable<LogEntry>,
  check: (header: LogHeader) => void,
): Promise<ReviewResult> {
  const reviewer = new Reviewer(plan);
  let header: LogHeader | undefined;
  for await (const entry of entries) {
    if ('header' in entry) {
      header = entry.header;
      check(header);
    } else if ('event' in entry) reviewer.events.push(entry.event);
    else if ('damage' in entry) reviewer.noteDamage(entry.damage);
    else reviewer.add(entry.tick);
  }
  return reviewer.result(header as LogHeader);
}
