import type { Finding } from '../findings/finding.js';
import { TURN, unwrap } from '../math/numbers.js';
import type { Stage } from '../model/arms.js';
import type { Scenario } from '../model/scenario.js';
import { type GivenJump, turnCounter } from './capture.js';
import type { SimulationFrame } from './simulation.js';

/** How a rope came to be as it is at the start of a run. */
export type Origin = 'launched' | 'at rest' | 'carried on';

// A launched rope coasts for up to three turns on what it was given, so fewer than four say nothing about the hands.
const FEWEST_TURNS: Record<Origin, number> = { launched: 4, 'at rest': 1, 'carried on': 1 };
// Further ahead or behind than this, in turns, a pass is nearer to another turn's time than to its own.
export const MOST_SLIP = 0.5;
// Hands with no `start` stage may take this share of the run to get a resting rope over the head.
const SPIN_UP_SHARE = 0.5;
// The middle of the trunk, as a share of the shoulders' height.
const TRUNK_HEIGHT = 0.8;

/** Where the rope crosses the robot's middle plane, as an angle about its trunk: 0 under the feet, growing behind. */
function angleAboutTrunk({ positions: x, motion }: SimulationFrame, trunkHeight: number): number | undefined {
  const middle = x.length / 2 - 3;
  let nearest: number | undefined;
  for (let i = 0; i < x.length - 3; i += 3) {
    const crosses = x[i + 1] < 0 !== x[i + 4] < 0;
    if (crosses && (nearest === undefined || Math.abs(i - middle) < Math.abs(nearest - middle))) nearest = i;
  }
  if (nearest === undefined) return undefined;
  const share = x[nearest + 1] / (x[nearest + 1] - x[nearest + 4]);
  const [forward, up] = [nearest, nearest + 2].map((i) => x[i] + share * (x[i + 3] - x[i]));
  return Math.atan2(motion.x - forward, trunkHeight + motion.z - up);
}

/**
 * Whether the rope goes round the robot once for each turn that the scenario asks for. A rope that winds about the
 * trunk and touches nothing has passed under the feet and over the head.
 */
export class Judge {
  private readonly scenario: Scenario;
  private readonly origin: Origin;
  private readonly turnsBy: (t: number) => number;
  private readonly isRecorded: boolean;
  private readonly stages = new Set<Stage>();
  private last?: { t: number; stage: Stage; angle?: number };
  /** In turns: those of the `skip` stage, those of them that are judged, and what the rope made of the latter. */
  private asked = 0;
  private judged = 0;
  private made = 0;
  private hasPassedOver = false;
  private hasPassedUnder = false;
  /** When the rope first lost its count. */
  slipTime?: number;
  /** The furthest that it was from its count, in turns. */
  slip = 0;

  /** A file's own `jumps` set the pace in place of jump.period: a person's cadence drifts, and a plan's gathers speed. */
  constructor(scenario: Scenario, origin: Origin, jumps?: readonly GivenJump[]) {
    this.turnsBy = jumps ? turnCounter(jumps) : (t) => (t * scenario.jump.turns) / scenario.jump.period;
    this.isRecorded = jumps !== undefined;
    this.scenario = scenario;
    this.origin = origin;
  }

  /** Takes frames in order, several to a turn. */
  observe(frame: SimulationFrame): void {
    const { last } = this;
    const { robot } = this.scenario;
    const { t, motion } = frame;
    const seen = angleAboutTrunk(frame, TRUNK_HEIGHT * robot.shoulderHeight);
    const angle = seen === undefined ? undefined : unwrap(seen, last?.angle ?? seen);
    this.last = { t, stage: motion.stage, angle };
    this.stages.add(motion.stage);
    if (!last || last.stage === 'stop') return;

    const [from, to] = angle === undefined || last.angle === undefined ? [0, 0] : [last.angle / TURN, angle / TURN];
    const isSpinningUp = this.origin === 'at rest' && !this.hasPassedOver && !this.stages.has('start');
    this.hasPassedOver ||= Math.round(from) !== Math.round(to);
    if (last.stage !== 'skip') return;
    const turns = this.turnsBy(t) - this.turnsBy(last.t);
    this.asked += turns;
    if (isSpinningUp) return;
    this.hasPassedUnder ||= Math.floor(from) !== Math.floor(to);
    this.judged += turns;
    this.made += to - from;
    this.slip = Math.max(this.slip, Math.abs(Math.abs(this.made) - this.judged));
    if (this.slip > MOST_SLIP) this.slipTime ??= t;
  }

  findings(): Finding[] {
    const { asked, judged, stages, slipTime, isRecorded } = this;
    const { period, turns } = this.scenario.jump;
    if (!stages.has('skip')) return [{ check: 'no skipping' }];
    // That it never did is known only at the end.
    const end = this.last?.t;
    const wentRound = this.hasPassedOver && this.hasPassedUnder;
    // A motion from rest to rest leaves nothing unseen, however few its skips.
    const isWhole = this.origin === 'at rest' && stages.has('start') && stages.has('stop');
    const fewest = isWhole ? 0 : FEWEST_TURNS[this.origin];
    const tooShort = (value: number): Finding[] => [
      { check: 'short run', value, limit: fewest, turnTime: period / turns },
    ];
    if (asked < fewest - 1e-6) return tooShort(asked);
    if (!wentRound) return [{ check: 'no turn', t: end }];
    if (slipTime !== undefined)
      return [{ check: 'out of step', t: slipTime, value: Math.abs(this.made), limit: judged, isRecorded }];
    if (asked - judged > SPIN_UP_SHARE * asked)
      return [{ check: 'late start', value: asked - judged, limit: SPIN_UP_SHARE * asked, asked }];
    return judged < fewest - 1e-6 ? tooShort(judged) : [];
  }
}
