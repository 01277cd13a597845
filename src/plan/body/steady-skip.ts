import { ROOT_DOFS } from '../../robot/multibody.js';
import type { EffortMeter } from './efforts.js';
import { CHECKS } from './tuning.js';

/** What heats the motors and drains the battery. */
export interface SteadySkip {
  /** For each joint. */
  rmsTorques: number[];
  /** The work that the motors do, in J. What they take in when they brake is not won back. */
  energy: number;
}

/** Over the last skip that another follows. A plan of one skip has only its flight and its landing. */
export function steadySkipOf(meter: EffortMeter, takeoffs: readonly number[], period: number): SteadySkip {
  const [from, to = from + period] = takeoffs.slice(-2);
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
  return { rmsTorques: squares.map(Math.sqrt), energy: power * (to - from) };
}
