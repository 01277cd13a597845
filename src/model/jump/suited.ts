import { isOnBothFeet, type Landing, STANDARD_GRAVITY } from '../scenario.js';
import { heightOfFlight, timeOfFlight } from './ballistic.js';

// From a robot with shoulders at 1.08 m that skips twice a second, 8 cm high. Times grow as a pendulum's do. Part of
// the height is room for errors, which a small robot needs as much as a large one.
const TYPICAL = { shoulderHeight: 1.08, turnTime: 0.5, room: 0.03, heightShare: 0.046 };

// As shares of those: one leg bears a jump that is lower and quicker.
const ONE_FOOT = { flight: 0.84, period: 0.91 };

// As a share of a single flight: a higher jump leaves the floor faster, and so needs less time before and after its passes.
const AROUND_PASSES = 0.55;

/** The jump that suits a robot's size, knowing nothing of its motors. Each further turn needs its own time in the air. */
export function suitedJump(
  shoulderHeight: number,
  gravity: number,
  turns: number,
  feet?: readonly Landing[],
): { height: number; period: number } {
  const turnTime =
    TYPICAL.turnTime * Math.sqrt(((shoulderHeight / TYPICAL.shoulderHeight) * STANDARD_GRAVITY) / gravity);
  const single = timeOfFlight(TYPICAL.room + TYPICAL.heightShare * shoulderHeight, gravity);
  if (turns === 1 && isOnBothFeet(feet)) return { height: heightOfFlight(single, gravity), period: turnTime };
  // No search moves these, so they come in whole millimetres and whole skips a minute.
  const rounded = (flightTime: number, period: number) => ({
    height: Math.round(1000 * heightOfFlight(flightTime, gravity)) / 1000,
    period: 60 / Math.max(1, Math.round(60 / period)),
  });
  if (turns === 1) return rounded(ONE_FOOT.flight * single, ONE_FOOT.period * turnTime);
  const quickTurn = (2 / 3) * turnTime;
  const flightTime = AROUND_PASSES * single + (turns - 1) * quickTurn;
  return rounded(flightTime, Math.max(turns * quickTurn, 1.3 * flightTime));
}
