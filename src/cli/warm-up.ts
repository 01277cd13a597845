import { CONTROL_RATE, type Measurement } from '../control/messages.js';
import { plannedSensors, plannedStates } from '../control/planned-states.js';
import type { WholeBodyPlan } from '../plan/body/result.js';

// With the start and the stop, enough for V8 to have seen and compiled every stage.
const SKIPS = 2;
// In seconds before the first take-off.
const CROUCHED_BEFORE = 0.1;

/** Code that is not yet compiled would miss its first ticks by many periods. `make` gives a step of a new controller. */
export function warmUp(
  plan: WholeBodyPlan,
  sensors: readonly ('given' | 'onboard')[],
  make: (options: { skips: number }) => (state: Measurement) => unknown,
): void {
  const skips = Math.min(SKIPS, plan.motion.skips);
  const states = [...plannedStates(plan.reference, skips)];
  // A robot that begins in a crouch has to prepare.
  const crouched = states[Math.floor(CONTROL_RATE * (plan.motion.takeoff - CROUCHED_BEFORE))];
  const runs = sensors.map((kind): Measurement[] =>
    kind === 'given' ? states : [...plannedSensors(plan.reference, skips)],
  );
  for (const run of [[crouched], ...runs]) run.forEach(make({ skips }));
}
