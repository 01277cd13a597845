import { percent, rounded } from '../../../math/format.js';
import type { ArmTrack } from '../motion/arm-track.js';
import type { PlanningModel } from '../planning-model.js';
import { COSTS, MOTOR_COST } from '../tuning.js';
import { costNamed, type Tally } from './cost.js';
import { MotorLoads } from './motor-loads.js';

export function armLoadsOf({ arms }: Pick<PlanningModel, 'arms'>, track: ArmTrack): MotorLoads {
  const loads = new MotorLoads(track.times.length - 2);
  for (const [n, arm] of arms.entries()) arm.addLoads(track, track.paths[n], loads);
  return loads;
}

const LARGEST_SHARE = costNamed(
  'motor share',
  '',
  { scale: 1, limit: 1 },
  (value) => `a joint needs about ${percent(value)} of what it is allowed`,
);

const EFFORT = costNamed(
  'effort',
  '',
  { scale: 1 },
  (value) => `the joints' torques come to ${percent(value)} of a motor, RMS`,
);

const WAIST = costNamed('waist', '', { scale: 1 }, (value) => `the arms take ${percent(value)} of the waist's motor`);

const VIOLENCE = costNamed(
  'violence',
  '',
  COSTS.violence,
  (value) => `an arm is flung ${rounded(value, 2)} times as hard as the body is taken to stand`,
);

/** Unlike a motor's, this cost does not level off: no rope is worth a swing that the body cannot follow. */
export function tallyViolence(tally: Tally, { violence }: MotorLoads): void {
  for (const share of violence) tally.atMost(VIOLENCE, share, VIOLENCE.aim / tally.room);
}

/** Arms that are held ahead weigh on the waist at every landing, and the legs must then crouch further to relieve it. */
export function tallyWaist(tally: Tally, { waist }: MotorLoads): void {
  const weight = MOTOR_COST.waist / Math.sqrt(waist.length);
  for (const share of waist) tally.add(WAIST, Math.abs(share), 0, weight * Math.asinh(Math.abs(share)), 1);
}

/**
 * Asks for the least largest share, and then the least effort. Both costs level off, since a rope that clears matters
 * more than a limit that cannot be met. Each is spread over the instants, which tells a solver how it curves.
 */
export function tallyMotors(tally: Tally, loads: MotorLoads): void {
  const { peaks, efforts, largest } = loads;
  const { share, overload, effort } = MOTOR_COST;
  const ofShare =
    share * Math.asinh(largest) + overload.weight * Math.asinh(Math.max(0, largest - overload.from) / overload.scale);
  const spread = Math.sqrt(peaks.reduce((sum, value) => sum + Math.sqrt(value), 1e-99));
  for (const peak of peaks) tally.add(LARGEST_SHARE, largest, 0, (ofShare * Math.sqrt(Math.sqrt(peak))) / spread, 1);
  const total = efforts.reduce((sum, value) => sum + value, 1e-99);
  const rms = Math.sqrt(total / efforts.length);
  const ofEffort = effort * Math.asinh(rms);
  for (const squares of efforts) tally.add(EFFORT, rms, 0, ofEffort * Math.sqrt(squares / total), 1);
}
