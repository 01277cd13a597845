import { metres, seconds } from '../math/format.js';
import { linspace } from '../math/numbers.js';
import { KEY_TIMES, type ModelResult } from '../model/analysis.js';
import type { BulgeFit } from '../model/bulge-fit.js';
import { CatenaryRope } from '../model/catenary.js';
import type { ArmCase } from '../model/comparison.js';
import type { Cycle } from '../model/cycle.js';
import { EllipticRope } from '../model/elliptic-rope.js';
import type { RopeShape, RopeSize } from '../model/rope-shape.js';
import { bodyTrace, FRONT, floorTrace } from './drawing.js';
import {
  chart,
  colour,
  dots,
  type Figure,
  type Interval,
  line,
  stacked,
  type Trace,
  toScale,
  unlisted,
} from './figure.js';

const POINTS = 121;
const KEY_TIME_NAMES = { takeoff: 'take-off', apex: 'apex', landing: 'landing' };

const spanOf = ({ handDistance }: RopeSize): number[] => linspace(-handDistance / 2, handDistance / 2, POINTS);
const radiiOf = (shape: RopeShape): Float64Array => shape.profile(new Float64Array(POINTS));

/** The catenary beside the elliptic shape, for one rope. */
export function shapesFigure(size: RopeSize): Figure {
  const elliptic = new EllipticRope(size);
  const half = Math.max(0.55 * size.handDistance, 0.3 * elliptic.bulge);
  const traces = [
    line('catenary', spanOf(size), radiiOf(new CatenaryRope(size)), { color: colour(0), dash: 'dash' }),
    line('elliptic', spanOf(size), radiiOf(elliptic), { color: colour(1) }),
  ];
  const depth = Math.max(1.08 * elliptic.bulge, 0.3 * half);
  return toScale([{ xTitle: 'y (m)', range: [-half, half], traces }], 'radius r (m)', [depth, -0.04 * depth]);
}

/** How far the elliptic shape lies outside the catenary. */
export function differenceFigure(size: RopeSize): Figure {
  const catenary = radiiOf(new CatenaryRope(size));
  const difference = radiiOf(new EllipticRope(size)).map((radius, i) => 1000 * (radius - catenary[i]));
  return chart(
    [line('difference', spanOf(size), difference, { color: colour(2) })],
    'y (m)',
    'elliptic − catenary (mm)',
  );
}

/** The (a, B) samples, their line and its residuals. */
export function fitFigure({ samples, slope, intercept }: BulgeFit): Figure {
  const distances = samples.map(({ handDistance }) => handDistance);
  return stacked('hand distance a (m)', [
    {
      title: 'bulge B (m)',
      traces: [
        line(
          'fitted line',
          distances,
          distances.map((a) => slope * a + intercept),
          { color: colour(1) },
        ),
        dots(
          'samples',
          distances,
          samples.map(({ bulge }) => bulge),
          { color: colour(0) },
        ),
      ],
    },
    {
      title: 'residual (mm)',
      traces: [
        unlisted(
          dots(
            'residual',
            distances,
            samples.map(({ residual }) => 1000 * residual),
            { color: colour(0) },
          ),
        ),
      ],
    },
  ]);
}

/** The rope's profile at a time, turned to point straight down. */
function hangingTrace(name: string, cycle: Cycle, t: number, color: string): Trace {
  const { left } = cycle.sample(t);
  const heights = radiiOf(cycle.shape).map((radius) => left.position.z - radius);
  return line(name, spanOf(cycle.shape), heights, { color });
}

/** A panel for each key time, with the ropes of all the results over the robot of the first. */
function keyTimePanels(results: readonly (ModelResult & { name: string })[]): Figure {
  const [{ cycle, summary }] = results;
  const half = 0.54 * Math.max(...results.map((result) => result.summary.handDistance.to));
  const range: Interval = [-half, half];
  const panels = KEY_TIMES.map((key) => {
    const { t } = summary.keyTimes[key];
    const ropes = results.map((result, i) => ({
      ...hangingTrace(result.name, result.cycle, t, colour(results.length === 1 ? 1 : i)),
      legendgroup: result.name,
      showlegend: results.length > 1 && key === 'takeoff',
    }));
    const robot = bodyTrace(cycle.body.shapes, cycle.snapshot(t).body, FRONT, '#c3cbd6');
    return {
      title: `<b>${KEY_TIME_NAMES[key]}</b> ${seconds(t)}`,
      xTitle: 'y (m)',
      range,
      traces: [robot, floorTrace(range), ...ropes],
    };
  });
  const { robot } = cycle.scenario;
  const top = 1.25 * (robot.height + cycle.jump.bodyHeight);
  const bottom = Math.min(0, ...results.map((result) => robot.shoulderHeight - result.summary.keyTimes.apex.bulge));
  return toScale(panels, 'z (m)', [bottom - 0.03 * top, top], { meta: { size: 'wide' } });
}

/** The rope's shape at take-off, apex and landing, each turned to point straight down. */
export const keyTimesFigure = (result: ModelResult): Figure => keyTimePanels([{ ...result, name: 'rope' }]);

/** The key-time shapes for several arm lengths. */
export function armsFigure(cases: readonly ArmCase[]): Figure {
  const results = cases.flatMap(({ result, armLength }) =>
    result ? [{ ...result, name: `arm ${metres(armLength)}` }] : [],
  );
  return results.length > 0 ? keyTimePanels(results) : chart([], 'y (m)', 'z (m)');
}
