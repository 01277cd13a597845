import { InputError, orRefusal } from '../math/errors.js';
import { Cycle } from '../model/cycle.js';
import { jumpingWorld, type Scenario } from '../model/scenario.js';
import { simulate } from './run.js';

export interface ValidityPoint {
  /** Turns a second. */
  cadence: number;
  /** The RMS distance between the simulated and the closed-form rope in the first turn, as a share of the bulge. */
  error: number;
  /** The same in a vacuum, which leaves gravity as the only cause. */
  errorWithoutDrag: number;
  /** Before a rope held by fixed hands stalls. */
  turns: number;
}

const CADENCES = [0.6, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6];
const LINKS = 24;
const TURNS = 6;

export function rmsDistance(first: Float64Array, second: Float64Array): number {
  return Math.sqrt((3 * first.reduce((sum, value, i) => sum + (value - second[i]) ** 2, 0)) / first.length);
}

/** Where the closed form holds: its rope, launched at each cadence from still hands, against the simulated one. */
export function closedFormValidity(scenario: Scenario): ValidityPoint[] {
  const points = orRefusal(() =>
    CADENCES.map((cadence): ValidityPoint => {
      const jump = {
        ...scenario.jump,
        height: 1e-6,
        period: 1 / cadence,
        turns: 1,
        distance: 0,
        stance: 'flat',
        style: {},
      } as const;
      const cycle = new Cycle(jumpingWorld({ ...scenario, jump }));
      const run = (airDensity: number, turns: number) =>
        simulate(
          { ...cycle.scenario, world: { ...scenario.world, airDensity } },
          { links: LINKS, floor: false, body: false, duration: turns / cadence },
        );
      const [real, vacuum] = [run(scenario.world.airDensity, TURNS), run(0, 1)];
      const [error, errorWithoutDrag] = [real, vacuum].map(({ frames }) => {
        const distances = frames
          .filter(({ t }) => t <= 1 / cadence)
          .map(({ t, positions }) => rmsDistance(positions, cycle.ropeNodes(t, new Float64Array(positions.length))));
        return Math.hypot(...distances) / Math.sqrt(distances.length) / cycle.shape.bulge;
      });
      return { cadence, error, errorWithoutDrag, turns: real.summary.turns };
    }),
  );
  return points instanceof InputError ? [] : points;
}
