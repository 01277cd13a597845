import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { lacksPython, PYTHON } from './python.js';

/** Whether to skip what needs the mock robot, with a warning if so. CI never skips. */
export function lacksMockRobot() {
  const lacks = !process.env.CI && ['idlc', 'cc'].some((program) => spawnSync(program, ['-v']).error);
  if (lacks) console.warn('Skipping the mock robot: install cyclonedds-dev, cyclonedds-tools and gcc.');
  return lacks || lacksPython('the mock robot', 'mujoco, scipy');
}

/** Runs `skiprope unitree` against it, in a domain that no robot and no other run uses. The log goes to `scratch`. */
export async function runMockRobot(plan, model, scratch, words) {
  const own = ['--scratch', scratch, '--out', scratch, '--domain', String(10 + (process.pid % 90))];
  return JSON.parse(
    (await promisify(execFile)(PYTHON, ['test/support/mock_robot.py', plan, model, ...own, ...words])).stdout,
  );
}
