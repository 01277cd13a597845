import { ROOT_DOFS } from '../../robot/multibody.js';
import type { WholeMotion } from '../arms/motion/whole-motion.js';
import { countOf } from '../gait/parts.js';
import type { EffortMeter } from './efforts.js';
import { CHECKS } from './tuning.js';

/** What heats the motors and drains the battery. */
export interface SteadySkip {
  /** For each joint. */
  rmsTorques: number[];
  /** The work that the motors do, in J. What they take in when they brake is not won back. */
  energy: number;
}

/** From one take-off to a later one. */
export interface SteadySpan {
  from: number;
  to: number;
  skips: number;
}

/** The last cycle of each part. A plan with none has its last skip that another follows, or its only flight and landing. */
export function steadySpansOf({ sections, skips, jump }: WholeMotion): SteadySpan[] {
  const cycles = sections.flatMap(({ steady, feet: { length } }, i) => {
    const last = countOf(sections.slice(0, i + 1)) - 1;
    return steady > length ? [{ from: skips[last - length].takeoff, to: skips[last].takeoff, skips: length }] : [];
  });
  const [from, to = from + jump.period] = skips.slice(-2).map(({ takeoff }) => takeoff);
  return cycles.length > 0 ? cycles : [{ from, to, skips: 1 }];
}

function measure(meter: EffortMeter, { from, to, skips }: SteadySpan): SteadySkip {
  const count = Math.ceil((to - from) * CHECKS.perSecond);
  const squares = Array<number>(meter.posture.rates.length - ROOT_DOFS).fill(0);
  let power = 0;
  for (let k = 0; k < count; k++) {
    const { efforts } = meter.forcesAt(from + ((to - from) * (k + 0.5)) / count);
    for (let i = 0; i < efforts.length; i++) {
      squares[i] += efforts[i] ** 2 / count;
      power += Math.max(0, efforts[i] * meter.posture.rates[ROOT_DOFS + i]) / count;
    }
  }
  return { rmsTorques: squares.map(Math.sqrt), energy: (power * (to - from)) / skips };
}

/** Each figure is that of the part in which it is highest. */
export function steadySkipOf(meter: EffortMeter, spans: readonly SteadySpan[]): SteadySkip {
  const all = spans.map((span) => measure(meter, span));
  return {
    rmsTorques: all[0].rmsTorques.map((_, i) => Math.max(...all.map(({ rmsTorques }) => rmsTorques[i]))),
    energy: Math.max(...all.map(({ energy }) => energy)),
  };
}
