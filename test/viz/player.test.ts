import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { SphereGeometry } from 'three';
import { expect, test, vi } from 'vitest';
import { embedded, findSurfaces } from '../../src/cli/report-player.js';
import { Approach } from '../../src/geometry/distance.js';
import { liveScene, parsePlan, planScene, rehearsalScene, rehearse } from '../../src/index.js';
import { framesAt } from '../../src/robot/kinematics.js';
import { poseShapes } from '../../src/robot/link-shapes.js';
import { multibodyOf } from '../../src/robot/multibody.js';
import { playerHtml } from '../../src/viz/player/embed.js';
import { packScene, unpackScene } from '../../src/viz/player/packing.js';
import { skinOf } from '../../src/viz/player/skin.js';
import { momentAt, placeOf } from '../../src/viz/player/track.js';
import { describeInBrowser } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { sharedPlan } from '../support/plans.js';

const plan = parsePlan(sharedPlan('hopper').text('plan.json'));
const { robot } = plan;
const at = (track, t) => momentAt(track, placeOf(track, t));
const furthest = (a, b) => Math.max(...Array.from(a, (value, i) => Math.abs(value - b[i])));
const posesOf = ({ configuration }) =>
  poseShapes(
    robot.shapes,
    framesAt(multibodyOf(robot.tree), configuration),
    new Float64Array(12 * robot.shapes.length),
  );

const scene = await planScene(plan);

test("between its frames too, a scene has the plan's body and rope, and marks a point at the plan's clearance", () => {
  const { t, minimum, part, point } = scene.nearest;
  expect(scene.nearest).toMatchObject(plan.summary.checks[0].clearance);
  const times = [0.31, plan.motion.takeoff + 0.11, t, plan.motion.landing + 0.21].sort((a, b) => a - b);
  for (const time of times) {
    // A rope's steps end at its frames, and its kinks depend on them. With the same ones, only the blending is measured.
    const frame = [...plan.replay([...scene.track.times.filter((shown) => shown < time), time])].at(-1);
    const moment = at(scene.track, frame.t);
    expect(moment.t).toBeCloseTo(frame.t, 9);
    expect(furthest(posesOf(moment), frame.poses)).toBeLessThan(0.002);
    // Less than the thickness that it is drawn at.
    expect(furthest(moment.rope, frame.positions)).toBeLessThan(0.01);
    if (frame.t !== t) continue;
    const approach = new Approach();
    const gaps = robot.shapes.map((shape, i) => {
      approach.measure(Float64Array.of(...point, ...point), 0, shape, frame.poses, i);
      return shape.part === part ? approach.distance - shape.radius - scene.ropeRadius : Infinity;
    });
    expect(Math.abs(Math.min(...gaps) - minimum)).toBeLessThan(0.005);
  }
  expect(scene.track.times.at(-1)).toBeGreaterThanOrEqual(plan.motion.duration);
  expect(structuredClone(scene)).toEqual(scene);
  expect(unpackScene(packScene(scene)).track).toEqual(scene.track);
});

test("a rehearsal's scene has MuJoCo's body, and its ghost keeps step through an early stop", async () => {
  const result = await rehearse(plan, { skips: 1 });
  // MuJoCo may point a half-axis the other way.
  const unsigned = (value, i) => (i % 12 < 3 ? value : Math.abs(value));
  const { track, ghost } = await rehearsalScene(result, plan);
  expect(track.times).toHaveLength(result.frames.length);
  for (const [i, { poses }] of result.frames.entries()) {
    const [shown, real] = [posesOf(momentAt(track, i)), poses].map((all) => all.map(unsigned));
    expect(furthest(shown, real)).toBeLessThan(0.003);
  }
  // In step means that the ghost would fit the body worse if it were earlier or later.
  const [early, inStep, late] = [-0.03, 0, 0.03].map((shift) =>
    Math.hypot(
      ...result.frames.map(({ root }, i) => at(ghost.track, ghost.times[i] + shift).configuration[2] - root[2]),
    ),
  );
  expect(inStep).toBeLessThan(Math.min(early, late));
  expect(inStep / Math.sqrt(result.frames.length)).toBeLessThan(0.01);
  expect(ghost.times.at(-1)).toBeGreaterThan(plan.motion.landing);
  expect((await liveScene(plan)).ghost.track).toEqual(ghost.track);
  await expect(rehearsalScene({ ...result, frames: [] }, plan)).rejects.toThrow(/no frames/);
});

test('meshes are simplified but keep their form, and parts without one keep their shapes', async () => {
  const triangles = new SphereGeometry(0.05, 160, 80).toNonIndexed().attributes.position.array;
  const feet = robot.legs.map(({ sole }) => ({ link: sole.link, role: 'visual', triangles }));
  const { meshes, shapes } = await skinOf(robot, [...feet, { ...feet[0], role: 'collision' }]);
  const names = (all) => all.map(({ name }) => name);
  expect(names(shapes)).toEqual([
    ...names(robot.shapes.filter(({ part }) => part !== 'feet')),
    'left hand',
    'right hand',
  ]);
  expect(meshes).toHaveLength(2);
  const { vertices, indices, unit } = meshes[0];
  expect(indices.length).toBeGreaterThan(300);
  expect(indices.length).toBeLessThan(triangles.length / 3 / 5);
  const radii = Array.from(indices, (i) => unit * Math.hypot(...vertices.subarray(3 * i, 3 * i + 3)));
  expect(Math.max(...radii.map((radius) => Math.abs(radius - 0.05)))).toBeLessThan(1e-5);
});

test("a plan's meshes are looked for in its robot's file, unless that is gone or is another robot", () => {
  const said = vi.spyOn(console, 'error').mockImplementation(() => {});
  const withFile = (urdf, links = robot.tree.links) =>
    findSurfaces({ robot: { tree: { links } }, summary: { scenario: { robot: { urdf } } } });
  withFile('data/robots/hopper.urdf');
  expect(said).not.toHaveBeenCalled();
  expect(withFile('data/robots/hopper.urdf', robot.tree.links.slice(0, -1))).toEqual([]);
  expect(withFile('gone.urdf')).toEqual([]);
  expect(said.mock.calls.join('\n')).toMatch(/not those that were planned for.*\n.*no file gone.urdf/);
  said.mockRestore();
});

describeInBrowser('the player', (open) => {
  test('draws, answers the keyboard, leaves the wheel to the page, prints, and says when it cannot draw', async () => {
    const path = workspace().path('player.html');
    const tree = { ...scene.tree, name: '</script><img src=x onerror=alert(1)>' };
    const html = playerHtml(embedded({ ...scene, tree }));
    writeFileSync(path, `<!doctype html><meta charset="utf-8">${html}<p style="height:200vh">`);
    const { page, faults } = await open(pathToFileURL(path).href, 390, '#canvas');
    const clock = () => page.textContent('#clock');
    const nearest = `${scene.nearest.t.toFixed(3)} s`;
    expect(await clock()).toBe(nearest);
    for (const key of ['Tab', 'Tab', 'Tab', 'Home']) await page.keyboard.press(key);
    expect(await clock()).toBe('0.000 s');
    for (const key of ['Shift+Tab', 'Enter']) await page.keyboard.press(key);
    await expect.poll(clock, { timeout: 30_000 }).not.toBe('0.000 s');
    await page.press('#nearest', 'Enter');
    expect(await clock()).toBe(nearest);

    const ropePixels = await page.$eval('#still', async (still) => {
      dispatchEvent(new Event('beforeprint'));
      await still.decode();
      const context = new OffscreenCanvas(still.naturalWidth, still.naturalHeight).getContext('2d');
      context.drawImage(still, 0, 0);
      const { data } = context.getImageData(0, 0, still.naturalWidth, still.naturalHeight);
      return data.filter((red, i) => i % 4 === 0 && red > 200 && data[i + 1] > 90 && data[i + 2] < 60).length;
    });
    expect(ropePixels).toBeGreaterThan(50);
    await page.mouse.move(200, 200);
    await page.mouse.wheel(0, 100);
    await page.waitForFunction(() => scrollY > 0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    await page.addInitScript(() => {
      HTMLCanvasElement.prototype.getContext = () => null;
    });
    await page.reload();
    await page.getByText('needs WebGL').waitFor();
    expect(faults).toEqual([]);
  });
});
