import { expect, test } from 'vitest';
import { plannedSensors, plannedStates } from '../../src/control/planned-states.js';
import { parsePlan } from '../../src/index.js';
import { bytesPerCall, workspace } from '../support/cli.js';
import { STORED_PLAN } from '../support/stored-plan.js';

test.each([
  ['given', plannedStates],
  ['on-board', plannedSensors],
])('with %s sensors a tick allocates nothing, from the second to the last', (_, sense) => {
  const space = workspace();
  const states = [...sense(parsePlan(STORED_PLAN).reference, 2)];
  space.write('plan.json', STORED_PLAN);
  space.write('states.json', JSON.stringify(states));
  const setup = `import { readFileSync } from 'node:fs';
    const plan = lib.parsePlan(readFileSync(${JSON.stringify(space.path('plan.json'))}, 'utf8'));
    const states = JSON.parse(readFileSync(${JSON.stringify(space.path('states.json'))}, 'utf8'));
    for (const state of states) {
      for (const lists of [state, state.imu ?? {}])
        for (const key in lists) if (Array.isArray(lists[key])) lists[key] = Float64Array.from(lists[key]);
      state.delay = 0.001;
    }
    const controllers = Array.from({ length: 6 }, () => new lib.Controller(plan, { skips: 2 }));
    // The first state is judged and taken as the origin, once.
    const first = states.shift();
    for (const controller of controllers) controller.step(first);
    let current = -1;`;
  const body = `if (i === 0) current++; if (controllers[current].step(states[i]).fallback) throw new Error('It fell back.');`;
  expect(bytesPerCall(setup, body, states.length - 1)).toBeLessThan(8);
});
