import { existsSync, readFileSync } from 'node:fs';
import { createScenario, parseRobot, planSkipping, planWholeBody } from '../src/index.js';
import { least } from '../src/math/numbers.js';
import type { JointUse } from '../src/plan/body/peaks.js';
import { dynamicsStep } from '../test/support/dynamics-step.js';
import { measureMotion } from '../test/support/measure-motion.js';
import { mujocoRobot } from '../test/support/mujoco-robot.js';
import { mujoco } from '../test/support/mujoco-rope.js';
import { foundFacts, G1_FACTS, HOPPER_FACTS } from '../test/support/robot-facts.js';
import { median, secondsOf, show, withOutput } from './measure.js';

export const FOLDER = process.env.SKIPROPE_ROBOTS ?? '../shared/robots';
export const G1 = `${FOLDER}/g1_29dof/g1_29dof_rev_1_0.urdf`;
export const G1_IN_MUJOCO = `${FOLDER}/g1_unitree_mujoco/g1_29dof.xml`;
const ROBOTS = [
  ['hopper', 'data/robots/hopper.urdf'],
  ['g1', G1],
  ['g1', `${FOLDER}/g1_23dof/g1_23dof_rev_1_0.urdf`],
  ['h1', `${FOLDER}/h1/h1.urdf`],
  ['t1', `${FOLDER}/booster_t1/T1_23dof.urdf`],
];
const TICKS = 5000;

function showResult(preset: string, path: string): void {
  const urdf = readFileSync(path, 'utf8');
  const facts = { g1: G1_FACTS, hopper: HOPPER_FACTS }[preset] ?? foundFacts(urdf, preset);
  const words = ['plan', preset, '--urdf', path, '--fps', '500', '--no-suggest', '--no-rehearse', '--no-report'];
  const { summary, figures } = withOutput(words, (folder, run) => ({
    ...run,
    figures: measureMotion(folder, urdf, facts),
  }));
  const { name, clearsRope, joints } = summary.robot;
  const outcome = `${summary.verdict}, ${summary.scenario.robot.manner}, ${clearsRope ? 'clears' : 'HITS'} the rope`;
  show(`${name} (${summary.computeSeconds.toFixed(1)} s): ${outcome}`, 100 * summary.clearance.minimum, 'cm');
  const shares = {
    torque: ({ utilisation }: JointUse): number => utilisation.value,
    speed: ({ velocity }: JointUse): number => velocity.value / (velocity.limit.value as number),
  };
  for (const [kind, share] of Object.entries(shares)) {
    const worst = least<JointUse>(joints, (joint) => -share(joint));
    show(`  ${kind} of ${worst.name}, against its motor`, 100 * share(worst), '%');
  }
  if (figures.motor) show(`  by MuJoCo: ${figures.motor.joint}`, 100 * figures.motor.share, '%', { atMost: 100 });
  show(
    '  change of pitch momentum in a flight',
    figures.pitchMomentum,
    'kg·m²/s',
    preset === 'g1' ? { atMost: 0.5 } : undefined,
  );
  show("  change of momentum beyond the rope's pull", figures.momentumBeyondRope, 'kg·m²/s', { atMost: 0.25 });
  show('  moment beyond the soles, over 10 ms', figures.beyondSoles, 'N·m', { atMost: 5 });
  show('  feet slip', 1000 * figures.slip, 'mm', { atMost: 1 });
  show('  feet sink', 1000 * figures.sink, 'mm', { atMost: 1 });
  show('  grips from trajectory.csv', 1000 * figures.gripError, 'mm', { atMost: 2 });
  show('  soles from sole_z', 1000 * figures.soleError, 'mm', { atMost: 1 });
}

/** Only the stages of MuJoCo that give the same results. */
function benchDynamics(urdf: string): void {
  const { robot } = parseRobot(urdf, 'g1');
  const { q, v, anchors, tick } = dynamicsStep(robot);
  const { model, data, place, bodyOf } = mujocoRobot(
    urdf,
    robot.tree.joints.map(({ name }) => name),
  );
  const bodies = anchors.map(({ link }) => bodyOf(robot.tree.links[link].name));
  const [linear, angular, bias] = [3, 3, 1].map((rows) => new mujoco.DoubleBuffer(rows * model.nv));
  place(q);
  data.qvel.set(v);
  const theirs = (): void => {
    mujoco.mj_kinematics(model, data);
    mujoco.mj_comPos(model, data);
    mujoco.mj_crb(model, data);
    mujoco.mj_comVel(model, data);
    mujoco.mj_rne(model, data, 0, bias);
    for (const body of bodies) mujoco.mj_jacBody(model, data, linear, angular, body);
  };
  const microseconds = (job: () => void): number =>
    (1e6 / TICKS) *
    secondsOf(() => {
      for (let i = 0; i < TICKS; i++) job();
    });
  const rounds = Array.from({ length: 9 }, () => [tick, theirs].map(microseconds));
  show('G1: state, mass matrix, bias forces and four Jacobians', median(rounds.map(([ours]) => ours)), 'µs');
  show("  the same in MuJoCo's WebAssembly build", median(rounds.map(([, peer]) => peer)), 'µs');
}

export function benchRobot(): void {
  if (!existsSync(G1)) {
    console.log(`  Skipped: there is no ${G1}. Set SKIPROPE_ROBOTS.`);
    return;
  }
  benchDynamics(readFileSync(G1, 'utf8'));
  for (const [preset, path] of ROBOTS) showResult(preset, path);
  const fitted = parseRobot(readFileSync(G1, 'utf8'), 'g1');
  // In turns, so that neither alone pays for compiling the code or for a slow spell of the machine.
  const ratios = Array.from({ length: 5 }, () => {
    const plain = planSkipping(createScenario('g1'), { suggest: false }).summary.computeSeconds;
    return planWholeBody(fitted, { suggest: false }).summary.computeSeconds / plain;
  });
  const spread = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  show(`the G1's plan against one without a URDF (${spread})`, median(ratios), 'times', { atMost: 2 });
}
