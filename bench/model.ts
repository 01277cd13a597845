import { spawnSync } from 'node:child_process';
import { EllipticRope } from '../src/index.js';
import { linspace } from '../src/math/numbers.js';
import { median, runCommand, show, typicalSeconds } from './measure.js';

export function benchModel(): void {
  const distances = linspace(1, 1.6, 50_000);
  const radii = new Float64Array(101);
  const solveAll = (): void => {
    for (const handDistance of distances) new EllipticRope({ handDistance, length: 3.2 }).profile(radii);
  };
  const ours = typicalSeconds(solveAll, 9) / distances.length;
  show('solve a rope and evaluate 101 points', ours * 1e6, 'µs');
  const peer = spawnSync(process.env.PYTHON ?? 'python3', ['bench/rope_scipy.py'], { encoding: 'utf8' });
  if (peer.status === 0) {
    const scipy: { seconds: number; radii: number[] } = JSON.parse(peer.stdout);
    show('the same with SciPy', scipy.seconds * 1e6, 'µs');
    show('largest difference between the two', Math.max(...scipy.radii.map((r, i) => Math.abs(r - radii[i]))), 'm');
    show("speed against SciPy's", scipy.seconds / ours, 'times', { atLeast: 20 });
  } else {
    console.log('  Skipped the comparison with SciPy: set PYTHON to a Python that has it.');
  }
  show('skiprope model, start-up included', median([0, 1, 2, 3, 4].map(() => runCommand('model').seconds)), 's');
  const { megabytes } = runCommand('model', '--cycles', '1000', '--rate', '1000');
  show('peak memory for a million rows of trajectory.csv', megabytes, 'MB', { atMost: 300 });
}
