import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { set, workspace } from '../support/cli.js';
import { lacksMujoco, ROUGH, replay } from '../support/replay.js';
import { foundFacts, G1_FACTS } from '../support/robot-facts.js';
import { describeWithMakers, disguised, MAKERS, read } from '../support/robots.js';
import { expectConsistent, MEASURABLE, SKIPS } from '../support/whole-body.js';

describeWithMakers("whole-body plans for the makers' robots", () => {
  const space = workspace();
  function planInto(folder, ...words) {
    const { status, stderr } = space.run('plan', ...words, ...MEASURABLE, '--no-report', '--out', folder);
    expect(status, stderr).toBeLessThan(2);
    return space.json(`${folder}/summary.json`);
  }
  const plan = (...words) => planInto('a', ...words);

  // Each is planned once, into a folder of its name.
  function planG1(name) {
    if (!existsSync(space.path(name))) planInto(name, 'g1', '--urdf', MAKERS[name], '--format', 'mjcf');
    return space.json(`${name}/summary.json`);
  }

  test.each(['g1', 'g1With23'])("%s skips at 120 rpm and 8 cm inside its motors' curves, by MuJoCo", (name) => {
    const { problems, scenario } = planG1(name);
    expect.soft([problems, scenario.jump.period, scenario.jump.height]).toEqual([[], 0.5, 0.08]);
    const { motor, pitchMomentum } = expectConsistent(space, name, read(MAKERS[name]), G1_FACTS);
    expect(pitchMomentum).toBeLessThan(0.5);
    expect(motor.share, motor.joint).toBeLessThan(1);
  });

  test.skipIf(lacksMujoco())("the G1's rope clears it in MuJoCo, on a hard floor with small, late hands", async () => {
    planG1('g1');
    const { passed, feet, body } = await replay(space.path('g1'), ROUGH, G1_FACTS.sole);
    expect(passed).toBe(SKIPS);
    expect(feet.gap, `${feet.part} at ${feet.t} s`).toBeGreaterThanOrEqual(0.005);
    expect(body.gap, `${body.part} at ${body.t} s`).toBeGreaterThan(0);
  });

  test('the T1 obeys the dynamics, inside the limits of its URDF', () => {
    const { problems } = plan('t1', '--urdf', MAKERS.t1);
    expectConsistent(space, 'a', read(MAKERS.t1), foundFacts(read(MAKERS.t1), 't1'));
    expect(problems).toEqual([]);
  });

  test('the H1 obeys them, is told which limits it passes, and simulating its trajectory.csv agrees', () => {
    const { problems } = plan('h1', '--urdf', MAKERS.h1);
    expect
      .soft(problems.join(' '))
      .toMatch(/shoulder\w+ needs [\d.]+ (N·m|rad\/s) at t = [\d.]+ s, over the [\d.]+ \1 of the URDF/);
    expectConsistent(space, 'a', read(MAKERS.h1), foundFacts(read(MAKERS.h1), 'h1'));
    expect(space.run('simulate', 'a/summary.json', '--hands', 'a/trajectory.csv', '--no-report').status).toBe(0);
  });

  test('a G1 that is renamed, reordered and scaled obeys them, with no preset', () => {
    const urdf = disguised(read(MAKERS.g1), 1.15);
    space.write('disguised.urdf', urdf);
    plan('--urdf', 'disguised.urdf', ...set({ 'jump.cadence': '120 rpm', 'jump.height': '9 cm' }));
    expectConsistent(space, 'a', urdf, foundFacts(urdf, {}));
  });
});
