import { expect } from 'vitest';
import { measureMotion } from './measure-motion.js';

export const SKIPS = 7;
/** Enough skips for the steady one to repeat, and frames close enough for differences. */
export const MEASURABLE = ['--skips', String(SKIPS), '--fps', '500', '--no-suggest'];

/** Holds a plan that was made with those words to the dynamics and to its own files, and gives the figures. */
export function expectConsistent(space, folder, urdf, facts) {
  const figures = measureMotion(space.path(folder), urdf, facts);
  const { robot, scenario, turns, problems, checks } = space.json(`${folder}/summary.json`);
  expect([robot.clearsRope, turns, figures.flights], problems.join(' ')).toEqual([true, SKIPS, SKIPS]);
  expect(figures.comparedRows).toBeGreaterThan(300);
  const limits = {
    momentumBeyondRope: 0.25,
    // These two leave room for the rope's pull, which motion.csv does not hold.
    beyondSoles: 5,
    flightForce: 0.02 * scenario.robot.mass * scenario.world.gravity + 2 * checks[0].peakForce,
    ...{ slip: 0.001, sink: 0.001, gripError: 0.002, soleError: 0.001 },
    // A joint that flips to another solution is faster than this.
    ...{ jointSpeed: 40, overrun: 1e-6, endSpeed: 1e-6 },
  };
  for (const [name, limit] of Object.entries(limits)) expect.soft(figures[name], name).toBeLessThan(limit);
  console.log(
    robot.name,
    problems.slice(0, 3).join(' '),
    JSON.stringify(figures, (_, v) => (typeof v === 'number' ? +v.toPrecision(3) : v)),
  ); // DEBUG
  return figures;
}
