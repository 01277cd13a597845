import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { HOPPER_FACTS } from '../support/robot-facts.js';
import { edited, LOPSIDED } from '../support/robots.js';
import { expectConsistent, MEASURABLE } from '../support/whole-body.js';

// With one upper arm longer as well, the search finds no swing that clears the arms: see the limits in docs/robots.md.
const UNEVEN = edited(LOPSIDED, ['0 0 -0.28', '0 0 -0.26']);

test('a robot whose left and right differ in mass and range gets a motion that obeys the dynamics', () => {
  const space = workspace();
  space.write('lopsided.urdf', UNEVEN);
  const { status, stdout } = space.run(
    'plan',
    'hopper',
    '--urdf',
    'lopsided.urdf',
    ...MEASURABLE,
    '--no-report',
    '--out',
    '.',
  );
  expect.soft(status, stdout).toBe(0);
  expectConsistent(space, UNEVEN, HOPPER_FACTS);
});
