import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { readRobot } from '../../../src/io/robot/read.js';
import { set, workspace } from '../../support/cli.js';
import { expectNear } from '../../support/numbers.js';
import { RUNS_SLOW } from '../../support/plans.js';
import { lacksMujoco, ROUGH, replay } from '../../support/replay.js';
import { foundFacts, G1_FACTS, urdfMotors } from '../../support/robot-facts.js';
import { describeWithMakers, disguised, MAKERS, read } from '../../support/robots.js';
import { expectConsistent, MEASURABLE, SKIPS } from '../../support/whole-body.js';

describeWithMakers("whole-body plans for the makers' robots", () => {
  function plan(words, space = workspace()) {
    const { status, stderr } = space.run('plan', ...words, ...MEASURABLE, '--no-report', '--out', '.');
    expect(status, stderr).toBeLessThan(2);
    return { ...space, summary: space.json('summary.json') };
  }

  const plans = {};
  function planOnce(name) {
    plans[name] ??= plan([name.slice(0, 2), '--urdf', MAKERS[name], '--format', 'mjcf']);
    return plans[name];
  }

  test.each(['g1', 'g1With23'])("%s skips at 120 rpm and 8 cm inside its motors' curves, by MuJoCo", (name) => {
    const { problems, scenario } = planOnce(name).summary;
    expect.soft([problems, scenario.jump.period, scenario.jump.height]).toEqual([[], 0.5, 0.08]);
    const { motor, pitchMomentum } = expectConsistent(planOnce(name), read(MAKERS[name]), G1_FACTS);
    expect(pitchMomentum).toBeLessThan(0.5);
    expect(motor.share, motor.joint).toBeLessThan(1);
  });

  test.skipIf(lacksMujoco())("the G1's rope clears it in MuJoCo, on a hard floor with small, late hands", async () => {
    const { passed, feet, body } = await replay(planOnce('g1').path(), ROUGH, G1_FACTS.sole);
    expect(passed).toBe(SKIPS);
    expect(feet.gap, `${feet.part} at ${feet.t} s`).toBeGreaterThanOrEqual(0.005);
    expect(body.gap, `${body.part} at ${body.t} s`).toBeGreaterThan(0);
  });

  test('the controller makes the G1 skip ten times in a rehearsal', () => {
    const space = workspace();
    const { status, stdout } = space.run('rehearse', '--plan', planOnce('g1').path(), '--skips', '10', '--no-report');
    expect(status, stdout).toBe(0);
    expect(space.json('out/rehearse/summary.json').skips.clean).toBe(10);
  });

  test.skipIf(lacksMujoco())('and through the protocol, in a harsh native scene that is not ours', () => {
    const words = ['test/support/judge_control.py', planOnce('g1').path(), '--harsh', '--sole-size', '0.92', '0.9'];
    const { stdout, stderr } = spawnSync(process.env.PYTHON, words, { encoding: 'utf8' });
    expect(JSON.parse(stdout || '{}'), stderr).toMatchObject({ clean: SKIPS, touches: [], fell: false });
  });

  test.skipIf(lacksMujoco()).each(RUNS_SLOW ? [0.1, 0] : [0.1])(
    "with handles of %f m, the G1 keeps clear of itself by Unitree's own geoms in native MuJoCo",
    (length) => {
      const { summary, path } = plan(['g1', '--robot', MAKERS.g1InMujoco, ...set({ 'rope.handleLength': length })]);
      const words = ['test/support/self_contact.py', MAKERS.g1InMujoco, path()];
      const { stdout, stderr } = spawnSync(process.env.PYTHON, words, { encoding: 'utf8' });
      expect([summary.problems, stderr]).toEqual([[], '']);
      const { minimum, frames } = JSON.parse(stdout);
      expect(frames).toBeGreaterThan(3000);
      expect(minimum).toBeGreaterThan(0.001);
      expectNear(summary.robot.selfClearance.minimum, minimum, 0.001);
    },
  );

  test.each(RUNS_SLOW ? ['h1', 't1'] : ['h1'])(
    "%s obeys the dynamics, and its verdict agrees with MuJoCo's torques",
    (name) => {
      const urdf = read(MAKERS[name]);
      const { motor } = expectConsistent(planOnce(name), urdf, {
        ...foundFacts(urdf, name),
        motorOf: urdfMotors(urdf),
      });
      const { verdict, problems, scenario } = planOnce(name).summary;
      const reserve = scenario.robot.torqueReserve;
      // The verdict turns at 1 − reserve. MuJoCo's torques lack the rope's pull, which gets the reserve's width either way.
      if (verdict === 'ok') expect(motor.share, motor.joint).toBeLessThan(1);
      else expect(motor.share, problems.join(' ')).toBeGreaterThan(1 - 2 * reserve);
      if (verdict === 'fails')
        expect(problems[0]).toMatch(/^\w+ needs [\d.]+ (N·m|rad\/s) at t = [\d.]+ s.* of the URDF/);
    },
  );

  test("simulating the H1's trajectory.csv agrees that its rope clears", () => {
    const words = ['simulate', 'summary.json', '--hands', 'trajectory.csv', '--no-report'];
    expect(planOnce('h1').run(...words).status).toBe(0);
  });

  test.runIf(RUNS_SLOW)(
    'a G1 that is renamed, reordered, scaled and turned needs nothing but --robot and strong motors',
    () => {
      const plain = disguised(read(MAKERS.g1), 1.15);
      const [{ name: root }] = readRobot(plain).tree.links;
      const turn = `<link name="base"/><joint name="turn" type="fixed"><parent link="base"/><child link="${root}"/><origin rpy="0 0 2"/></joint>`;
      const urdf = plain.replace('</robot>', `${turn}</robot>`);
      const space = workspace();
      space.write('disguised.urdf', urdf);
      const strong = set({ 'robot.limits.*.effort': 900, 'robot.limits.*.velocity': 60 });
      const made = plan(['--robot', 'disguised.urdf', ...strong], space);
      const { problems, robot, scenario } = made.summary;
      expect([problems, robot.chosen, scenario.auto]).toEqual([[], ['height', 'period'], undefined]);
      expect(Math.max(...robot.joints.map(({ effort }) => effort.value))).toBeLessThan(6 * scenario.robot.mass);
      expectConsistent(made, urdf, foundFacts(urdf, { jump: { height: 'auto' } }));
    },
  );
});
