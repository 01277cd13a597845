import { expect, test } from 'vitest';
import { set, workspace } from '../support/cli.js';
import { describeWithMakers, disguised, MAKERS, read } from '../support/robots.js';
import { expectSoundMotion } from '../support/whole-body.js';

const QUICK = ['--skips', '7', '--rate', '50', '--format', 'mjcf', '--no-report', '--no-suggest', '--out', 'a'];

describeWithMakers("whole-body plans for the makers' robots", () => {
  const space = workspace();
  function expectClears(...words) {
    expect(space.run('plan', ...words, ...QUICK).status).toBeLessThan(2);
    const { robot, problems, turns } = space.json('a/summary.json');
    expect([robot.clearsRope, turns], problems.join(' ')).toEqual([true, 7]);
    expectSoundMotion(space, 'a');
  }

  test.each([
    ['g1', 'g1', {}],
    ['h1', 'h1', { 'jump.height': 0.12, 'rope.handleLength': 0.2 }],
    ['t1', 't1', { 'jump.period': 0.55, 'jump.height': 0.1 }],
  ])('%s clears the rope', (name, preset, changes) => expectClears(preset, '--urdf', MAKERS[name], ...set(changes)));

  test('so does a G1 that is renamed, reordered and scaled, with no preset', () => {
    space.write('disguised.urdf', disguised(read(MAKERS.g1), 1.15));
    expectClears('--urdf', 'disguised.urdf', ...set({ 'jump.cadence': '120 rpm', 'jump.height': '11 cm' }));
  });
});
