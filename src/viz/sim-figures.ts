import { InputError, orRefusal } from '../math/errors.js';
import { TURN } from '../math/numbers.js';
import { Cycle } from '../model/cycle.js';
import { askedScenario } from '../model/rope-source.js';
import { jumpingWorld, withRope } from '../model/scenario.js';
import type { SimulationResult } from '../sim/run.js';
import type { SimulationFrame } from '../sim/simulation.js';
import type { ValidityPoint } from '../sim/validity.js';
import { animationFigure } from './animation.js';
import { colour, dots, type Figure, GUIDE_COLOUR, line, named, stacked, unlisted } from './figure.js';

type Run = Pick<SimulationResult, 'shapes' | 'frames'> & { summary: Parameters<typeof askedScenario>[0] };

/** The closed form for the same robot and jump, with this rope if it spans its hands. */
export function closedFormOf({ summary }: Pick<Run, 'summary'>): Cycle | undefined {
  const scenario = askedScenario(summary);
  const cycles = [scenario.rope.length, 'auto' as const].map((length) =>
    orRefusal(() => new Cycle(withRope(jumpingWorld(scenario), { length }))),
  );
  return cycles.find((cycle): cycle is Cycle => !(cycle instanceof InputError));
}

// Each frame adds some 10 kB to the page, and a fast rope makes thousands of them.
const MOST_ANIMATED_FRAMES = 500;

/** The simulated rope over the closed-form one, whose first take-off is at `takeoff`. */
export function simulationAnimation(run: Run, closedForm = closedFormOf(run), takeoff = 0): Figure {
  const stride = Math.ceil(run.frames.length / MOST_ANIMATED_FRAMES);
  const frames = run.frames.filter((_, i) => i % stride === 0);
  const snapshots = frames.map(({ t, positions, motion, poses }) => ({
    t,
    label: motion.stage === 'skip' ? undefined : motion.stage,
    rope: positions,
    body: poses,
  }));
  const ropes = frames.map(
    ({ t, motion }) => (motion.stage === 'skip' && closedForm?.ropeNodes(t - takeoff)) || new Float64Array(),
  );
  return animationFigure({
    shapes: run.shapes,
    snapshots,
    ropeName: 'simulated',
    ghost: { name: 'closed form', ropes },
  });
}

/** The rope's turns, speed and tension, and the hands' power, over time. */
export function simulationFigure({ summary, frames }: Run): Figure {
  const times = frames.map(({ t }) => t);
  const curve = (name: string, read: (frame: SimulationFrame) => number, index: number) =>
    line(name, times, frames.map(read), { color: colour(index) });
  const { period, turns } = summary.scenario.jump;
  const startAngle = frames[0].motion.ropeAngle;
  const speeds = frames
    .slice(1)
    .map(({ t, motion }, i) => (motion.ropeAngle - frames[i].motion.ropeAngle) / (t - times[i]) / TURN);
  const drawn = stacked('time (s)', [
    { title: 'turns', traces: [unlisted(curve('turns', ({ motion }) => (motion.ropeAngle - startAngle) / TURN, 0))] },
    {
      title: 'turns a second',
      axis: { range: [-1.2, 2.2].map((share) => (share * turns) / period) },
      traces: [
        unlisted(line('rope', times.slice(1), speeds, { color: colour(0) })),
        line('the cadence', [times[0], times[times.length - 1]], [turns / period, turns / period], {
          color: GUIDE_COLOUR,
          dash: 'dot',
          width: 1,
        }),
      ],
    },
    {
      title: 'tension (N)',
      traces: [
        curve('at the right hand', ({ tensions }) => tensions[0], 1),
        curve('in the middle', ({ tensions }) => tensions[tensions.length >> 1], 2),
      ],
    },
    { title: 'hand power (W)', traces: [unlisted(curve('both hands', ({ powers }) => powers.left + powers.right, 0))] },
  ]);
  return named('simulation', drawn);
}

/** Where the closed form holds and where it does not, against cadence. */
export function validityFigure(points: readonly ValidityPoint[]): Figure {
  const cadences = points.map(({ cadence }) => cadence);
  const drawn = stacked('cadence (turns a second)', [
    {
      title: 'error (% of bulge)',
      axis: { rangemode: 'tozero' },
      traces: [
        line(
          'gravity and drag',
          cadences,
          points.map(({ error }) => 100 * error),
          { color: colour(1) },
        ),
        line(
          'gravity alone',
          cadences,
          points.map(({ errorWithoutDrag }) => 100 * errorWithoutDrag),
          { color: colour(0) },
        ),
      ],
    },
    {
      title: 'turns until it stalls',
      axis: { rangemode: 'tozero', dtick: 1 },
      traces: [
        unlisted(
          dots(
            'turns',
            cadences,
            points.map(({ turns }) => turns),
            { color: colour(1) },
          ),
        ),
      ],
    },
  ]);
  return named('validity', drawn);
}
