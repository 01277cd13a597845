import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hopperUrdf, parseRobot } from '../../../src/index.js';
import { withSoundMasses } from '../../../src/io/robot/masses.js';
import { readRobot } from '../../../src/io/robot/read.js';
import { symmetricEigen } from '../../../src/math/eigen.js';
import { multiply, transpose } from '../../../src/math/spatial.js';
import { expectAllNear } from '../../support/read-robot.js';
import { describeWithMakers, edited, MAKERS, read } from '../../support/robots.js';

const inLink = (link, pattern, replacement, urdf = hopperUrdf) =>
  edited(urdf, [new RegExp(`(<link name="${link}">.*?)${pattern}`, 's'), `$1${replacement}`]);
const without = (link, urdf = hopperUrdf) => inLink(link, '<inertial>.*?</inertial>', '', urdf);
const withInertia = (link, xx, yy, zz) =>
  inLink(link, '<inertia [^>]*>', `<inertia ixx="${xx}" iyy="${yy}" izz="${zz}"/>`);
const scaled = (keys, factor) =>
  hopperUrdf.replace(
    new RegExp(`(${keys})="([^"]+)"`, 'g'),
    (_, key, text) =>
      `${key}="${text
        .split(' ')
        .map((value) => value * factor)
        .join(' ')}"`,
  );
const sound = (urdf) => {
  const { tree, surfaces } = readRobot(urdf);
  return withSoundMasses(tree, surfaces);
};

test.each([
  [without('trunk'), /link trunk is .* but has no mass/],
  [without('trunk').replace(/<(visual|collision)>.*?<\/\1>/g, ''), /link trunk is .* but has no mass/],
  [inLink('trunk', '<mass value="13"/>', '<mass value="0.001"/>'), /link trunk is .* only 0.001 kg/],
  [without('left_shank'), /link left_shank/],
  [without('right_foot'), /link right_foot/],
  [inLink('trunk', '<mass value="13"/>', '<mass>13</mass>'), /<mass> of link trunk holds text/],
  [inLink('trunk', '<mass value="13"/>', ''), /link trunk has no <mass value>/],
  [scaled('i[xyz]{2}', 1e6), /inertia of link trunk .* kg·m²/],
  [scaled('i[xyz]{2}', 1e3), /inertia of link trunk .* kg·m²/],
  [withInertia('left_thigh', 202, 202, 37.8), /inertia of link left_thigh/],
  [withInertia('trunk', -0.282, 0.254, 0.0768), /inertia of link trunk is no body's/],
  [scaled('mass value', 1000), /32300 kg, of which link trunk .* kilograms/],
  [scaled('xyz|size', 1000), /must be in metres/],
  [inLink('left_thigh', 'xyz="0 0 -0.15"', 'xyz="0 0 -150"'), /centre of mass of link left_thigh/],
])('refuses masses that no robot has, by the link %#', (urdf, message) => {
  expect(() => parseRobot(urdf)).toThrow(message);
});

test("a small link's inertia that was padded for Gazebo is mended and listed", () => {
  const inertia = '<inertia ixx="0.01" iyy="0.01" izz="0.01" ixy="0" ixz="0" iyz="0"/>';
  const cuff = `<link name="cuff"><inertial><mass value="0.035"/>${inertia}</inertial></link>
    <joint name="to_cuff" type="fixed"><parent link="trunk"/><child link="cuff"/></joint></robot>`;
  expect(sound(hopperUrdf.replace('</robot>', cuff)).notes).toEqual([expect.stringMatching(/mended .*: cuff\.$/)]);
});

test('a sound robot is left as it is, and so are links that need no mass', () => {
  expect(sound(hopperUrdf)).toEqual({ tree: readRobot(hopperUrdf).tree, notes: [] });
  const [inertial] = hopperUrdf.match(/<inertial>.*?<\/inertial>/);
  const carrier = `<link name="ballast">${inertial}</link><joint name="j" type="fixed"><parent link="trunk"/><child link="ballast"/></joint>`;
  for (const urdf of [without('trunk').replace('</robot>', `${carrier}</robot>`), without('left_hip_yoke')])
    expect(sound(urdf).notes).toEqual([]);
});

test.each([
  ['left_hip', [0.0001, 0.0001, 0.0006], [0.0003, 0.0003, 0.0006]],
  ['left_hip', [0, 0, 0], [0, 0, 0]],
  ['left_shank', [0.0104, 0.0104, -1e-5], [0.0104, 0.0104, 0]],
])('a small flaw in %s is mended and listed', (name, given, nearest) => {
  const { tree, notes } = sound(withInertia(name, ...given));
  const { inertia } = tree.links.find((link) => link.name === name);
  const [least, middle, most] = symmetricEigen(inertia).values.toSorted((a, b) => a - b);
  expect(least).toBeGreaterThan(0);
  expect(least + middle).toBeGreaterThan(most);
  expectAllNear([inertia[0], inertia[4], inertia[8]], nearest, 6e-5);
  expect(notes).toEqual([expect.stringMatching(new RegExp(`mended.*: ${name}\\.$`))]);
});

test('eigenvalues and eigenvectors give their matrix back', () => {
  const entry = fc.oneof(fc.constant(0), fc.constant(1), fc.double({ min: -1, max: 1, noNaN: true }));
  fc.assert(
    fc.property(fc.tuple(entry, entry, entry, entry, entry, entry), ([a, b, c, d, e, f]) => {
      const matrix = [a, d, e, d, b, f, e, f, c];
      const { values, vectors } = symmetricEigen(matrix);
      const diagonal = [values[0], 0, 0, 0, values[1], 0, 0, 0, values[2]];
      expectAllNear(multiply(vectors, multiply(diagonal, transpose(vectors))), matrix, 1e-13);
    }),
    { numRuns: 500 },
  );
});

describeWithMakers("a maker's robot that has lost a link's mass", () => {
  test.each([
    ['g1', 'torso_link'],
    ['g1', 'pelvis'],
    ['g1', 'left_knee_link'],
    ['h1', 'torso_link'],
    ['t1', 'Trunk'],
  ])('is refused: the %s without that of %s', (robot, link) => {
    expect(() => sound(without(link, read(MAKERS[robot]).replace(/<link\s+name=/g, '<link name=')))).toThrow(
      `link ${link} is`,
    );
  });
});
