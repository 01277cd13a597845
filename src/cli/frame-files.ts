import { CHUNK_LENGTH, csvHeader, csvLine } from '../io/csv.js';
import { nodeRows, ropeStride } from '../io/series.js';
import { FRAME_COLUMNS, SIMULATED_ROPE_COLUMNS } from '../io/sim-files.js';
import { type Sampling, sampleRows } from '../math/sampling.js';
import type { FrameSource } from '../sim/shared-frames.js';
import type { SimulationFrame } from '../sim/simulation.js';
import { noteRopeStride } from './command.js';
import type { Chunk } from './output.js';

/** trajectory.csv and rope.csv from one pass through a simulation. */
export function frameFiles(frames: FrameSource<SimulationFrame>, sampling: Sampling, links: number): Iterable<Chunk> {
  const stride = ropeStride(sampling, links + 1);
  noteRopeStride(stride);
  return (function* () {
    let [trajectory, rope] = [csvHeader(FRAME_COLUMNS), csvHeader(SIMULATED_ROPE_COLUMNS)];
    let index = 0;
    for (const frame of frames(sampleRows(sampling, (t) => t))) {
      trajectory += csvLine(FRAME_COLUMNS, frame);
      if (index++ % stride === 0) for (const row of nodeRows([frame])) rope += csvLine(SIMULATED_ROPE_COLUMNS, row);
      if (trajectory.length + rope.length < CHUNK_LENGTH) continue;
      yield* [
        ['trajectory.csv', trajectory],
        ['rope.csv', rope],
      ] as Chunk[];
      trajectory = rope = '';
    }
    yield* [
      ['trajectory.csv', trajectory],
      ['rope.csv', rope],
    ] as Chunk[];
  })();
}
