import { expect, test } from 'vitest';
import { set, workspace } from '../support/cli.js';
import { describeWithMakers, disguised, MAKERS, read } from '../support/robots.js';
import { expectSoundMotion } from '../support/whole-body.js';

const QUICK = ['--skips', '7', '--rate', '50', '--format', 'mjcf', '--no-report', '--no-suggest', '--out', 'a'];

describeWithMakers("whole-body plans for the makers' robots", () => {
  const space = workspace();
  function expectClears(...words) {
    expect(space.run('plan', ...words, ...QUICK).status).toBeLessThan(2);
    const summary = space.json('a/summary.json');
    expect([summary.robot.clearsRope, summary.turns], summary.problems.join(' ')).toEqual([true, 7]);
    expectSoundMotion(space, 'a');
    return summary;
  }

  test.each(['g1', 'g1With23'])('%s clears the rope inside every limit of its URDF', (name) => {
    expect(expectClears('g1', '--urdf', MAKERS[name]).problems).toEqual([]);
  });

  test('the T1 clears it, and is told which limits it passes', () => {
    const { problems } = expectClears('t1', '--urdf', MAKERS.t1);
    expect(problems.join(' ')).toMatch(/Left_Knee_Pitch needs \d+ N·m at t = [\d.]+ s, over the 60 N·m of the URDF/);
  });

  test('the H1 clears it boldly, and simulating its trajectory.csv agrees', () => {
    const { scenario, robot } = expectClears('h1', '--urdf', MAKERS.h1);
    expect([scenario.robot.manner, robot.soleHeight > scenario.jump.height]).toEqual(['bold', true]);
    expect(space.run('simulate', 'a/summary.json', '--hands', 'a/trajectory.csv', '--no-report').status).toBe(0);
  });

  test('so does a G1 that is renamed, reordered and scaled, with no preset', () => {
    space.write('disguised.urdf', disguised(read(MAKERS.g1), 1.15));
    expectClears('--urdf', 'disguised.urdf', ...set({ 'jump.cadence': '120 rpm', 'jump.height': '9 cm' }));
  });
});
