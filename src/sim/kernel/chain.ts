export interface RopeState {
  t: number;
  /** x, y, z of each node, from the right hand to the left. */
  positions: Float64Array;
  velocities: Float64Array;
  /** The nodes stop just past the middle link, and the rest of the rope is their mirror image. */
  isHalf?: boolean;
}

/** The right half of a symmetric rope with an odd number of links. It takes half the time to simulate. */
export function halved({ t, positions, velocities }: RopeState): RopeState {
  const end = positions.length / 2 + 3;
  return { t, positions: positions.slice(0, end), velocities: velocities.slice(0, end), isHalf: true };
}
