import { distance, unit, type Vec3 } from '../../math/spatial.js';

/** An arm's posture at one node of a grid. Lengths are in reaches, from the shoulder. */
export interface Sample {
  place: Vec3;
  stretch: number;
  angles: Float64Array;
  /** The hand is there, with the joints off their limits and the elbow clear of the trunk. */
  isPosed: boolean;
  neighbours: readonly Sample[];
}

// A hand is used no nearer the shoulder than this, and at least this far out from it.
const LEAST = { stretch: 0.44, side: 0.24 };
// Two neighbours within this stretch are torn apart if a joint turns by this many radians between them.
const TEAR = { stretch: 0.94, turn: 0.55 };
// The hand stays this far short of a tear, and may go this much further for each radian to the side of it.
const SHADOW = { margin: 0.08, slope: 1 };
// The border lies this share of a cell from an unusable node.
const BORDER = 0.6;

const isUsable = ({ isPosed, stretch, place }: Sample): boolean =>
  isPosed && stretch > LEAST.stretch && place[1] > LEAST.side;

/** The elbow is left out: it turns fast near full stretch on any arm. */
function isTorn(sample: Sample, elbow: number): boolean {
  const counts = (each: Sample): boolean => each.stretch < TEAR.stretch && isUsable(each);
  const differs = ({ angles }: Sample): boolean =>
    angles.some((angle, i) => i !== elbow && Math.abs(angle - sample.angles[i]) > TEAR.turn);
  return counts(sample) && sample.neighbours.some((other) => counts(other) && differs(other));
}

/** To the nearest of some points, three numbers each, or 1 if that is less. */
function distanceTo(points: Float64Array, [x, y, z]: Vec3): number {
  let least = 1;
  for (let i = 0; i < points.length; i += 3) {
    const squares = (points[i] - x) ** 2 + (points[i + 1] - y) ** 2 + (points[i + 2] - z) ** 2;
    if (squares < least) least = squares;
  }
  return Math.sqrt(least);
}

/**
 * How far each node is outside the space that the arm can use; negative inside it. No choice of postures is smooth
 * everywhere, since a straight arm that circles its shoulder must wind a joint up, so all behind a tear is outside too.
 */
export function overreachAt(samples: readonly Sample[], cell: number, elbow: number): (sample: Sample) => number {
  const [inner, outer] = [true, false].map((side) =>
    Float64Array.from(
      samples
        .filter(
          (sample) =>
            sample.stretch < 1 + cell &&
            isUsable(sample) === side &&
            sample.neighbours.some((other) => isUsable(other) !== side),
        )
        .flatMap(({ place }) => place),
    ),
  );
  const tears = samples
    .filter((sample) => isTorn(sample, elbow))
    .map(({ place, stretch }) => ({ direction: unit(place), stretch }));
  return (sample) => {
    const nearest = distanceTo(isUsable(sample) ? outer : inner, sample.place);
    const direction = unit(sample.place);
    let furthest = 1 + SHADOW.margin;
    for (const tear of tears)
      furthest = Math.min(furthest, tear.stretch + SHADOW.slope * distance(direction, tear.direction));
    const pastBorder = isUsable(sample) ? BORDER * cell - nearest : nearest - (1 - BORDER) * cell;
    return sample.stretch > 0 ? Math.max(pastBorder, sample.stretch - furthest + SHADOW.margin) : pastBorder;
  };
}
