import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { lacksPython, PYTHON } from './python.js';

/** A hard floor, and hands whose motion is 5% small and 10 ms late. */
export const ROUGH = { floor: 'hard', size: 0.95, delay: 0.01 };

export const lacksMujoco = () => lacksPython('native MuJoCo', 'scipy, mujoco');

async function run(folder, words) {
  const { stdout } = await promisify(execFile)(PYTHON, ['test/support/replay_plan.py', folder, ...words.map(String)]);
  return JSON.parse(stdout);
}

/**
 * What the rope of a plan, made with `--format mjcf`, does in native MuJoCo; see replay_plan.py. `size` and `delay` are
 * for both hands, or [left, right]. Without a `sole` the feet are the plan's own boxes.
 */
export function replay(folder, { floor, size, delay }, sole = undefined) {
  const feet = sole ? ['--sole', sole.length, sole.width, ...sole.middle] : [];
  return run(folder, ['--floor', floor, '--size', size, '--delay', delay, ...feet].flat());
}

/** How long native MuJoCo takes over the first seconds of a plan's rope and floor, without Python's share. */
export const mujocoSeconds = async (folder, simulated) => (await run(folder, ['--time', simulated])).mujocoSeconds;
