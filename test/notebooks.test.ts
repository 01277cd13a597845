import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { checkTable, createScenario, hopperUrdf, jointTable, motionCsv, parsePlan, recordPlan } from '../src/index.js';
import { NOISE } from '../src/plan/tuning.js';
import { describeInBrowser, expectTrueScale } from './support/browser.js';
import { CLI, workspace } from './support/cli.js';
import { sharedPlan } from './support/plans.js';
import { edited } from './support/robots.js';
import { SKIPS } from './support/whole-body.js';

const NOTEBOOKS = readdirSync('notebooks').filter((name) => name.endsWith('.html') && name !== 'index.html');

test('the index links to every notebook', () => {
  for (const name of NOTEBOOKS) expect(readFileSync('notebooks/index.html', 'utf8')).toContain(`(${name})`);
});

// Node and the browser round some of Math's functions differently, and a search or a rope's contacts magnify that.
// This is how far the motions that come of those may differ, in metres and radians.
const AFTER_SIMULATION = 1e-3;

function expectSameNumbers(text, expected, tolerance = 1e-7) {
  const [cells, others] = [text, expected].map((csv) => csv.split(/[,\n]/));
  expect(cells.length).toBe(others.length);
  const worst = cells.reduce(
    (most, cell, i) => (cell === others[i] ? most : Math.max(most, Math.abs(cell - others[i]))),
    0,
  );
  expect(worst).toBeLessThan(tolerance);
}

/** The same words, and each figure within 2% or its last digit. */
function expectAlike(shown, expected) {
  const figure = /-?\d+(?:\.\d+)?/g;
  const [text, other] = [String(shown), String(expected)];
  expect(text.replace(figure, '#')).toBe(other.replace(figure, '#'));
  const figures = text.match(figure);
  for (const [i, wanted] of (other.match(figure) ?? []).entries()) {
    const lastDigit = 10 ** -(wanted.split('.')[1]?.length ?? 0);
    expect(Math.abs(figures[i] - wanted), wanted).toBeLessThan(Math.max(0.02 * Math.abs(wanted), 1.5 * lastDigit));
  }
}

// One tab goes from page to page, as a user's does.
describeInBrowser('notebooks', (open) => {
  const folder = workspace();
  let server: ViteDevServer;
  let page: Page;
  let faults: string[];
  const urlOf = (name) => server.resolvedUrls.local[0] + name;
  beforeAll(async () => {
    server = await createServer({ root: 'notebooks', logLevel: 'error', server: { port: 0, watch: null } });
    await server.listen();
    ({ page, faults } = await open(urlOf('shapes.html')));
    // Routing turns the browser's cache off, and Plotly is large.
    await page.unrouteAll();
    page.on('request', (request) => /^https?:\/\/(?!localhost)/.test(request.url()) && faults.push(request.url()));
  });
  afterAll(() => server?.close());

  async function settled(state = 'done') {
    await page.waitForFunction(
      () => document.querySelector('.status') && !document.querySelector('[data-state=running]'),
      null,
      { polling: 50 },
    );
    expect([...(await page.locator('.observablehq--error').allTextContents()), ...faults]).toEqual([]);
    expect(await page.getAttribute('.status', 'data-state'), await page.innerText('.status')).toBe(state);
  }
  async function visit(name, state?) {
    await page.goto(urlOf(name));
    await settled(state);
  }
  const box = (name) => page.locator(`input[name="${name}"]`);
  const click = (name) => page.getByRole('button', { name, exact: true }).dispatchEvent('click');
  const shownCount = () => page.locator('.result:visible').count();
  const drawn = () => page.$$eval('.figure', (figures) => JSON.stringify(figures.map(({ data }) => data)));
  const firstTable = () =>
    page.$eval('tbody', ({ rows }) => [...rows].map(({ cells }) => [...cells].map((cell) => cell.textContent)));

  async function download(name, button = `Download ${name}`) {
    const [file] = await Promise.all([page.waitForEvent('download'), click(button)]);
    expect(file.suggestedFilename()).toBe(name);
    await file.saveAs(folder.path(name));
    return folder.text(name);
  }

  async function drop(path) {
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  }

  /** A half-typed value leaves no result on the page, and the next good one brings all back. */
  async function refuseThenType(name, good) {
    await box(name).fill('9 c');
    await settled('refused');
    expect(await page.innerText('.status .refusal')).toContain(`${name} is "9 c"`);
    expect(await shownCount()).toBe(0);
    await box(name).fill(good);
    await settled();
    expect(await page.locator('.result:not([data-state=shown])').count()).toBe(0);
    expect(await shownCount()).toBeGreaterThan(1);
    expect(await page.locator('.result .refusal:visible').allTextContents()).toEqual([]);
  }

  const shownCommands = async () => (await page.textContent('.command')).split('\n');

  /** Gives a shell the last command that the page shows, as it is printed. `npx` stands for the built command. */
  async function runShownCommand() {
    const line = (await shownCommands()).at(-1);
    const script = `npx() { shift; "${process.execPath}" "${CLI}" "$@"; }\n${line}`;
    const { status, stdout, stderr } = spawnSync('sh', ['-c', script], { cwd: folder.path(), encoding: 'utf8' });
    expect(status, stderr).toBeLessThan(2);
    return { ...folder.json(`out/${line.split(' ')[2]}/summary.json`), stdout };
  }
  const remark = (name) => page.textContent(`[id="${name}-remark"]`);
  const expectVerdict = async ({ verdict, problems }) =>
    expectAlike(await page.textContent('.verdict'), `Verdict: ${verdict}. ${problems.join(' ')}`);

  test('shapes: a rope off the slider is used, the fit follows its degree, and figures save', async () => {
    await settled();
    await refuseThenType('rope.length', '1.805 m');
    expect(await page.getByRole('slider', { name: 'Rope length' }).inputValue()).toMatch(/^1\.8/);
    await box('rope.fitDegree').fill('2');
    await settled();
    const { fit } = await runShownCommand();
    const text = await page.innerText('main');
    expect(text).toContain('L = 1.805 m');
    expect(text).toContain(fit.polynomial.coefficients.map((value) => value.toPrecision(5)).join(', '));
    expect(await download('fit.svg', 'Save fit.svg')).toContain('<svg');
    expect((await download('fit.png', 'Save fit.png')).slice(1, 4)).toBe('PNG');
  });

  test('model: it has the scenario of the page before, and a slider moves it by keyboard', async () => {
    await visit('model.html');
    expect(await box('rope.length').inputValue()).toBe('1.805 m');
    await expectVerdict(await runShownCommand());
    const before = await drawn();
    await page.getByRole('slider', { name: 'Jump height' }).press('ArrowRight');
    expect(await box('jump.height').inputValue()).toBe('9 cm');
    await refuseThenType('rope.length', 'auto');
    expect(await drawn()).not.toBe(before);
    expect(await page.textContent('.verdict')).toBe('Verdict: ok. ');
    expect(await expectTrueScale(page)).toBeGreaterThan(5);
    const { stdout, rope } = await runShownCommand();
    expect(await page.innerText('main')).toContain(stdout.match(/\d+ ms early, \d+ ms late/)[0]);
    expect(await remark('rope.length')).toBe(`auto is ${Number(rope.length.toPrecision(4))} m here.`);
  });

  test("model: Back keeps a later page's setting, and a link keeps its own", async () => {
    await page.goBack();
    await settled();
    expect(page.url()).toContain('shapes.html');
    expect([await box('jump.height').inputValue(), await box('rope.length').inputValue()]).toEqual(['9 cm', 'auto']);

    await visit('shapes.html?preset=hopper&robot.armLength=40cm');
    expect(await box('jump.height').inputValue()).toBe('');
    // The robot's file has arms of 58 cm, which only a scale changes.
    expect(await box('robot.armLength').isDisabled()).toBe(true);
    expect(await remark('robot.armLength')).toContain("the robot's file gives it");
    expect(await page.innerText('.scenario')).toContain('robot.armLength=40cm (not used');
    await box('robot.scale.arms').fill('1.25');
    await settled();
    expect(await box('robot.armLength').getAttribute('placeholder')).toBe('72.5 cm');
    await page.selectOption('[name=preset]', 'g1');
    await settled();
    expect(await box('robot.armLength').inputValue()).toBe('40cm');
    expect(await box('robot.scale.arms').isVisible()).toBe(false);

    await page.goBack();
    await settled();
    expect([await box('jump.height').inputValue(), await box('robot.armLength').inputValue()]).toEqual(['9 cm', '']);
  });

  test('export: any key reaches the files, by the command, the YAML and the address', async () => {
    await visit('export.html?preset=t1&cycles=2');
    for (const [name, bad, reason, good] of [
      ['cycles', '0', 'a whole number from 1 to', '2'],
      ['rate', '0', 'must be from 0.01 to', ''],
      ['cycles', '1000000', 'rows; the limit is', '2'],
    ]) {
      await box(name).fill(bad);
      await settled('refused');
      expect(await page.innerText('.status .refusal')).toContain(reason);
      await box(name).fill(good);
    }
    await box('key').fill('robot.shoulderwidth');
    await box('value').fill('12 in');
    await box('value').press('Enter');
    await refuseThenType('jump.height', '7.25 cm');
    const summary = await runShownCommand();
    expect(summary.scenario.robot.shoulderWidth).toBe(0.3048);
    const trajectory = await download('trajectory.csv');
    expectSameNumbers(trajectory, folder.text('out/model/trajectory.csv'));
    expectSameNumbers(await download('rope.csv'), folder.text('out/model/rope.csv'));
    await expect.poll(() => new URL(page.url()).searchParams.get('jump.height')).toBe('7.25 cm');

    await download('scenario.yaml');
    await click('Reset');
    await box('yaml').setInputFiles(folder.path('scenario.yaml'));
    await page.waitForSelector('.command:has-text("scenario.yaml")');
    await box('cycles').fill('2');
    await settled();
    expect(await download('trajectory.csv')).toBe(trajectory);
    expect((await runShownCommand()).scenario).toEqual(summary.scenario);
  });

  test('export: a dropped Xacro robot takes its arguments and packages, and gets a jump of its own for what was not typed', async () => {
    const xacro = edited(
      hopperUrdf,
      [
        /<robot ([^>]*)>/,
        '<robot $1 xmlns:xacro="http://www.ros.org/wiki/xacro"><xacro:include filename="$$(find sizes)/arm.xacro"/>',
      ],
      [/(_forearm"\/><origin xyz="0 0 -)0.26/g, '$1$$(arg arm)'],
    );
    for (const name of ['robots/bot', 'robots/common']) mkdirSync(folder.path(name), { recursive: true });
    folder.write('robots/bot/bot.xacro', xacro);
    folder.write('robots/common/package.xml', '<package><name>sizes</name></package>');
    folder.write(
      'robots/common/arm.xacro',
      '<robot xmlns:xacro="http://www.ros.org/wiki/xacro"><xacro:arg name="arm" default="0.26"/></robot>',
    );
    await visit('export.html?preset=g1&jump.height=9cm');
    await drop(folder.path('robots'));
    await box('xacroArgs').fill('arm');
    await settled('refused');
    await box('xacroArgs').fill('arm=0.3');
    await settled();
    const { robot, jump } = (await runShownCommand()).scenario;
    expect(robot.armLength).toBeCloseTo(0.62, 2);
    expect([jump.height, jump.period < 0.6]).toEqual([0.09, true]);
    expectSameNumbers(await download('trajectory.csv'), folder.text('out/model/trajectory.csv'));
  });

  test.each([
    ['arms.html', 'comparison.csv', 'compare'],
    ['jumps.html', 'jump.csv', 'jump'],
  ])('%s gives the %s of its command', async (name, file, command) => {
    await visit(`${name}?preset=g1`);
    await refuseThenType('jump.height', '10 cm');
    await runShownCommand();
    expectSameNumbers(await download(file), folder.text(`out/${command}/${file}`));
  });

  test('robot-arms: it plans each length, shows two robots, and concludes', async () => {
    await visit('robot-arms.html?shortest=0.95&longest=1.05&lengths=2');
    expect((await firstTable()).map(([, verdict]) => verdict)).toEqual(['ok', 'ok']);
    expect(await page.innerText('main')).toMatch(/2 of 2 lengths skip[\s\S]*the closed form, with straight arms/i);
    expect(await page.locator('.columns canvas').count()).toBe(2);
    expect((await shownCommands())[0]).toContain('--using plan --vary robot.scale.arms=0.95:1.05:2');
    expect((await download('sweep.csv')).split('\n')[0]).toContain('arm_share,leg_share,waist_share,energy_per_skip');
  }, 300_000);

  test('rope: circling hands turn it, and still hands fail as in the command', async () => {
    await visit('rope.html?preset=g1');
    expect(await page.textContent('.verdict')).toBe('Verdict: ok. ');
    await refuseThenType('radius', '0');
    await download('hands.csv');
    const summary = await runShownCommand();
    expect(summary.verdict).toBe('fails');
    await expectVerdict(summary);
  });

  test("plan: it can be cancelled, and its check is the command's", async () => {
    await page.goto(urlOf('plan.html?preset=g1&skips=2'));
    await page.waitForSelector('progress[value]');
    await click('Cancel');
    await settled('cancelled');
    expect(await shownCount()).toBe(0);
    await box('jump.height').fill('9 c');
    await settled('refused');
    await box('jump.height').fill('10 cm');
    expect(await longestBlockWhilePlanning()).toBeLessThan(0.2);
    await settled();
    const summary = await runShownCommand();
    await expectVerdict(summary);
    expectAlike(await firstTable(), checkTable(summary).rows);
  });

  /** The most CPU time that the page's thread spent between two looks at it, which a busy machine does not stretch. */
  async function longestBlockWhilePlanning() {
    await page.waitForSelector('progress[value]');
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = [];
    while ((await page.getAttribute('.status', 'data-state')) === 'running') {
      const { metrics } = await session.send('Performance.getMetrics');
      if ((await page.getAttribute('.status', 'data-state')) !== 'running') break;
      busy.push(metrics.find(({ name }) => name === 'TaskDuration').value);
      await page.waitForTimeout(100);
    }
    expect(busy.length).toBeGreaterThan(5);
    return Math.max(...busy.slice(1).map((total, i) => total - busy[i]));
  }

  test("robot: it asks for a link's files, refuses a bad one, and plans a folder's robot as the command does", async () => {
    const shared = sharedPlan('hopper');
    await visit(`robot.html?preset=hopper&skips=${SKIPS}&robot.urdf=mine/hopper.urdf&robotFiles=elsewhere`, 'refused');
    expect(await page.innerText('.status')).toContain('mine/hopper.urdf, which is not in this browser');
    mkdirSync(folder.path('mine'));
    folder.write('mine/hopper.urdf', hopperUrdf);
    await box('folder').setInputFiles(folder.path('mine'));
    expect(await longestBlockWhilePlanning()).toBeLessThan(0.2);
    await settled();
    const summary = shared.json('summary.json');
    const own = parsePlan(await download('plan.json'));
    await expectVerdict(own.summary);
    expect(await firstTable()).toEqual(jointTable(own.summary.robot.joints).rows);
    const motion = await download('motion.csv');
    expectSameNumbers(motion, motionCsv(recordPlan(own)));
    // The searches agree. Balancing the body magnifies the browser's rounding, so its answers agree only to the noise.
    expect(own.summary.verdict).toBe(summary.verdict);
    expectSameNumbers(...[own.summary, summary].map(({ rope, loop }) => [rope.length, ...Object.values(loop)].join()));
    const answersOf = ({ robot }) => [Math.max(...Object.values(robot.shares)), robot.energyPerSkip];
    for (const [i, answer] of answersOf(own.summary).entries())
      expect(Math.abs(answer / answersOf(summary)[i] - 1)).toBeLessThan(NOISE.share);
    expect(JSON.parse(await download('motion.json')).jointNames).toEqual(shared.json('motion.json').jointNames);

    await box('files').setInputFiles({ name: 'hopper.urdf', mimeType: 'text/xml', buffer: Buffer.from('<html/>') });
    await page.waitForSelector('.status[data-state=refused]');
    expect(await shownCount()).toBe(0);
    await drop(folder.path('mine'));
    await page.waitForSelector('.status[data-state=done]');
    await settled();
    expect(await download('motion.csv')).toBe(motion);
  });

  // A click waits for its button to be enabled.
  const act = (name) => page.getByRole('button', { name, exact: true }).click({ timeout: 120_000 });

  const catchRope = async () => {
    await page.locator('.count', { hasText: /^Skips: [1-9] of 9/ }).waitFor();
    await act('Catch the rope');
  };

  test('rehearse: it takes the kept robot and plan, and stops cleanly, as its command does', async () => {
    // A phone has the least room, and the fewest pixels to draw.
    await page.setViewportSize({ width: 390, height: 700 });
    await page.goto(urlOf('rehearse.html'));
    await act('Start');
    await page.locator('.count', { hasText: /^Skips: [1-9]\d* of 20/ }).waitFor();
    await act('Stop');
    await settled();
    expect(await page.textContent('.verdict')).toBe('Verdict: ok. ');
    mkdirSync(folder.path('out/plan'), { recursive: true });
    folder.write('out/plan/plan.json', folder.text('plan.json'));
    const { verdict, skips, stoppedAt } = await runShownCommand();
    expect([verdict, skips.asked < 20]).toEqual(['ok', true]);
    expect(await page.innerText('.tally')).toBe(
      `Skips: ${skips.asked} of 20, ${skips.clean} clean. Told to stop at ${Number(stoppedAt.toFixed(3))} s.`,
    );
    expectSameNumbers(await download('motion.csv'), folder.text('out/rehearse/motion.csv'), AFTER_SIMULATION);
    await Promise.all([refuseThenType('rehearsed', '9'), act('Start').then(catchRope)]);
    expect(await page.textContent('.verdict')).toMatch(/rope was caught.*gave up at [\d.]+ s: (trip|stall)/s);
    expect((await shownCommands())[1]).toMatch(/--sensors onboard .*--snag-at [\d.]+$/);
  });

  test('rehearse: the hopper stands in for no robot, on this page alone, and is pushed over in view', async () => {
    await page.goto(urlOf('rehearse.html?preset=g1&jump.height=auto&robot.height=1.1m'));
    await page.getByLabel('Size of the push').selectOption('2');
    await page.evaluate(() => scrollTo(0, 0));
    expect(await page.innerText('.stand-in')).toContain('this page uses the hopper');
    await page.waitForSelector('progress[value]');
    expect(await remark('jump.height')).toBe('auto is yet to be chosen.');
    await page.waitForSelector('.live button:enabled');
    for (const part of ['.live', '.player canvas']) {
      const { y, height } = await page.locator(part).boundingBox();
      expect([y >= 0, y + height <= page.viewportSize().height], part).toEqual([true, true]);
    }
    await act('Start');
    await act('Push');
    await settled();
    expect(await page.textContent('.acknowledgement')).toMatch(/^Push 1: 2 m\/s from behind, at [\d.]+ s\.$/);
    expect(await page.textContent('.verdict')).toContain('The robot fell');
    expect(await page.innerText('main')).toContain('Without your pushes, from a terminal');
    expect((await shownCommands())[0]).toBe('npx skiprope plan hopper --set jump.height=auto --skips 5 --no-suggest');
    expect(await page.evaluate(() => localStorage['skiprope.inputs'])).toContain('preset=g1');

    // The robot page has the same plan, and its slider shows the jump that the planner chose.
    await visit('robot.html');
    const { jump } = parsePlan(await download('plan.json')).summary.scenario;
    expect(jump.height).not.toBeCloseTo(createScenario('hopper', { 'jump.height': 'auto' }).jump.height, 3);
    expect(await remark('jump.height')).toBe(`auto is ${Number((100 * jump.height).toFixed(2))} cm here.`);
    expect(await page.inputValue('[name=preset]')).toBe('g1');
  });

  test("gaits: a button and the routine's table set the keys that the command shows", async () => {
    await page.goto(urlOf('gaits.html?preset=hopper'));
    await page.getByRole('button', { name: 'Routine' }).click();
    await page.getByRole('button', { name: 'Remove part 3' }).click();
    await page.getByLabel('Skips of part 2').fill('2');
    await page.keyboard.press('Enter');
    await page.getByText('Part 2 of the routine needs at least 5 skips').waitFor();
    expect((await shownCommands())[0]).toMatch(/routine=.*105 rpm.*130 rpm/);
    await page.getByRole('button', { name: 'Running' }).click();
    expect((await shownCommands())[0]).toMatch(/jump.forwardSpeed=0.35.*jump.feet=\[left, right\]/);
    expect((await shownCommands())[0]).not.toContain('routine');
  });
});
