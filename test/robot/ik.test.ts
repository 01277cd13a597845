import { describe, expect, test } from 'vitest';
import { parseRobot } from '../../src/index.js';
import { Random } from '../../src/math/random.js';
import { add } from '../../src/math/spatial.js';
import { easyHands, standingOf, stateAt } from '../../src/plan/body/standing.js';
import { trunkLinks, WholeBodyIk } from '../../src/robot/ik/whole-body.js';
import { ROOT_DOFS } from '../../src/robot/multibody.js';
import { expectAllNear, randomList } from '../support/numbers.js';
import { describeWithMakers, HOPPER, LOPSIDED, MAKERS, read } from '../support/robots.js';

function solvesLimbs(urdf) {
  let standing: ReturnType<typeof standingOf>;
  /** Random poses of root and waist near standing, with targets near where the limbs then are. */
  function cases() {
    standing ??= standingOf(parseRobot(urdf()).robot);
    const { robot, tasks, footprints } = standing;
    const waist = trunkLinks(robot).map((link) => ROOT_DOFS + robot.tree.links[link].joint.index);
    const coordinates = [0, 1, 2, 3, 4, 5, ...waist];
    const random = new Random(8);
    const near = (point) => add(point, [...randomList(random, 3, 0.02)]);
    return Array.from({ length: 6 }, () => ({
      coordinates,
      ik: new WholeBodyIk(robot, tasks),
      posture: standing.posture.map((value, i) => value + (coordinates.includes(i) ? random.uniform(-0.02, 0.02) : 0)),
      targets: { soles: footprints.map(near), hands: easyHands(standing, 0).map(near) },
    }));
  }
  const solved = (ik, posture, targets) => {
    const result = posture.slice();
    ik.solve(result, targets);
    return result;
  };

  test('puts hands and level soles on their targets', () => {
    for (const { ik, posture, targets } of cases()) {
      const state = stateAt(standing.body, solved(ik, posture, targets));
      for (const side of [0, 1]) {
        const { sole } = standing.robot.legs[side];
        expectAllNear(state.point(standing.robot.arms[side].hand), targets.hands[side], 1e-6, 'hand');
        expectAllNear(state.point(sole), targets.soles[side], 1e-6, 'sole');
        expectAllNear(state.rotation(sole.link), [1, 0, 0, 0, 1, 0, 0, 0, 1], 1e-6, 'level');
      }
    }
  });

  test('does not depend on earlier calls', () => {
    const [{ ik, posture, targets, coordinates }, ...others] = cases();
    const first = solved(ik, posture, targets);
    for (const other of others)
      ik.solveWithSlopes(
        other.posture,
        other.targets,
        coordinates,
        new Float64Array(coordinates.length * first.length),
      );
    expect(solved(ik, posture, targets)).toEqual(first);
  });

  test('has the slopes that differences give, but for a swivel of the elbows that leaves the hands in place', () => {
    const step = 1e-4;
    for (const { ik, posture: start, targets, coordinates } of cases()) {
      const { robot, body, tasks } = standing;
      const ofArms = tasks.arms.flatMap(({ task }) => task.chain.joints.map((joint) => ROOT_DOFS + joint));
      // As in a plan, the arms start from a posture near to the answer.
      const posture = solved(ik, start, targets);
      const [here, slopes] = [posture.slice(), new Float64Array(coordinates.length * body.dofs)];
      ik.solveWithSlopes(here, targets, coordinates, slopes);
      const difference = (f) => f(step).map((value, i) => (value - f(-step)[i]) / (2 * step));
      coordinates.forEach((coordinate, n) => {
        const slope = slopes.slice(n * body.dofs, (n + 1) * body.dofs);
        const expected = difference((by) => solved(ik, posture.with(coordinate, posture[coordinate] + by), targets));
        const butArms = (list) => list.filter((_, dof) => !ofArms.includes(dof));
        expectAllNear(butArms(slope), butArms(expected), 1e-3, `slope ${n}`);
        expectAllNear(slope, expected, 0.02 * Math.max(...expected.map(Math.abs)), `arms ${n}`);
        const handsAt = (by) => {
          const state = stateAt(
            body,
            here.map((value, i) => value + by * slope[i]),
          );
          return robot.arms.flatMap(({ hand }) => state.point(hand));
        };
        expectAllNear(difference(handsAt), [0, 0, 0, 0, 0, 0], 1e-3, `hands ${n}`);
      });
    }
  });
}

describe("hopper's inverse kinematics", () => solvesLimbs(() => read(HOPPER)));
describe("a lopsided hopper's inverse kinematics", () => solvesLimbs(() => LOPSIDED));
describeWithMakers("the G1's inverse kinematics", () => solvesLimbs(() => read(MAKERS.g1)));
