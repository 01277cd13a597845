import { expect, test } from 'vitest';
import { parsePlan, planAnimation } from '../../src/index.js';
import { STORED_PLAN } from '../support/stored-plan.js';

test("an animation's size is bounded, however many frames a fast rope makes", () => {
  const plan = parsePlan(STORED_PLAN);
  const frames = Array.from({ length: 20_000 }, (_, i) => ({ ...plan.frames[0], t: i / 4000 }));
  const figure = planAnimation({ ...plan, frames });
  expect(JSON.stringify(figure).length).toBeLessThan(5e6);
  expect(figure.layout.sliders[0].steps.at(-1).label).toMatch(/^4\.99 s/);
});
