import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { sharedPlan } from '../support/plans.js';
import { lacksPython, PYTHON } from '../support/python.js';

test.skipIf(lacksPython('native MuJoCo', 'mujoco'))(
  "at a 5 ms step the light rope keeps its length and turns with ours, whatever its host's defaults",
  () => {
    const run = (...words) =>
      JSON.parse(String(execFileSync(PYTHON, ['test/support/light_rope.py', sharedPlan('hopper').path(), ...words])));
    const { stretch, distance, turns } = run();
    expect(stretch).toBeLessThan(0.02);
    expect(turns[1]).toBeGreaterThan(3);
    expect(turns[0]).toBeCloseTo(turns[1], 1);
    expect(distance).toBeLessThan(0.06);

    const fromRest = run('--from-rest');
    expect(fromRest.stretch).toBeLessThan(0.02);
    expect(Math.abs(fromRest.turns[0] - fromRest.turns[1])).toBeLessThan(0.25);
  },
);
