import { expect, test } from 'vitest';
import { hopperUrdf } from '../../src/index.js';
import { advisedIn, runLine } from '../support/advice.js';
import { workspace } from '../support/cli.js';

/** Runs a command that fails, and then all that it advises, which must pass. */
function follow(space, ...words) {
  const { status, stdout, stderr } = space.run(...words);
  expect(status, stderr).toBe(1);
  const lines = advisedIn(stdout);
  for (const line of lines) expect(runLine(space, line), line).toMatchObject({ status: 0 });
  return lines;
}

test("simulate's advice makes a plan, and simulates it on the plan's own rope", () => {
  const space = workspace();
  expect(follow(space, 'simulate', 'g1', '--links', '20', '--no-report')).toHaveLength(2);
  const [plan, simulated] = ['plan', 'planned-hands'].map((name) => space.json(`out/simulate/${name}/summary.json`));
  expect(simulated).toMatchObject({ verdict: 'ok', rope: { length: plan.rope.length }, turns: plan.turns });

  // The plan is now an input, and the next advice leaves it alone.
  const words = ['--hands', 'out/simulate/plan/trajectory.csv', '--set', 'rope.length=1.6', '--no-report'];
  const { stdout } = space.run('simulate', 'g1', ...words);
  expect(advisedIn(stdout)[0]).toMatch(/^npx skiprope plan g1 .*--out out\/simulate\/plan-2$/);
});

test("advice keeps the user's words through a shell, and drops those that would conflict", () => {
  const space = workspace();
  const [name, out] = [`-Bo's "robot" $HOME.yaml`, 'my runs; 1'];
  space.write(name, 'jump: {distance: 0.1, forwardSpeed: 1}\nrope: {length: 2.9}');
  const options = ['--set=rope.diameter=7 mm', '--set', 'Rope.Length=2.6', '--cycles', '2', '--no-report'];
  expect(follow(space, 'model', ...options, '--out', out, '--', name)).toHaveLength(2);
  for (const folder of ['suggested', 'sweep']) {
    expect(space.json(`${out}/${folder}/summary.json`)).toMatchObject({
      verdict: 'ok',
      scenario: { jump: { distance: 0.1 }, rope: { diameter: 0.007 } },
    });
  }
  expect(space.csv(`${out}/suggested/trajectory.csv`).at(-1).t).toBe(2);
});

test("advice keeps the user's robot, with its packages and arguments, and the jump's period", () => {
  const space = workspace();
  const open = '<robot xmlns:xacro="http://www.ros.org/wiki/xacro" name="$(arg name)">';
  space.write('body.xacro', hopperUrdf);
  space.write('a robot.xacro', `${open}<xacro:include filename="$(find parts)/body.xacro"/></robot>`);
  const robot = ['--robot', 'a robot.xacro', '--package', 'parts=.', '--arg', 'name=Jo Jo'];
  expect(follow(space, 'model', ...robot, '--set', 'jump.flightTime=0.1', '--no-report')).toHaveLength(2);
  const [own, ...advised] = ['.', 'suggested', 'sweep'].map((name) => space.json(`out/model/${name}/summary.json`));
  for (const summary of advised)
    expect(summary).toMatchObject({ verdict: 'ok', scenario: { robot: own.scenario.robot, jump: { period: 1 } } });
});
