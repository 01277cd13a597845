import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { checkTable, hopperUrdf, jointTable, motionCsv, parsePlan, recordPlan } from '../src/index.js';
import { describeInBrowser, expectTrueScale } from './support/browser.js';
import { workspace } from './support/cli.js';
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

  /** Runs the last command that the page shows, into the folder `out`. */
  async function runShownCommand(...more) {
    const line = (await page.textContent('.command')).split(' && ').at(-1);
    const words = line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
    rmSync(folder.path('out'), { recursive: true, force: true });
    const { status, stderr } = folder.run(...words.slice(2), '--out', 'out', ...more);
    expect(status, stderr).toBeLessThan(2);
    return folder.json('out/summary.json');
  }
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
    expect(text).toContain('L = 1.8050 m');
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
  });

  test('export: any key reaches the files, by the command, the YAML and the address', async () => {
    await visit('export.html?preset=t1&cycles=2');
    await box('key').fill('robot.shoulderwidth');
    await box('value').fill('12 in');
    await box('value').press('Enter');
    await refuseThenType('jump.height', '7.25 cm');
    const summary = await runShownCommand();
    expect(summary.scenario.robot.shoulderWidth).toBe(0.3048);
    const trajectory = await download('trajectory.csv');
    expectSameNumbers(trajectory, folder.text('out/trajectory.csv'));
    expectSameNumbers(await download('rope.csv'), folder.text('out/rope.csv'));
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

  test('export: a dropped Xacro robot takes its arguments, and gets a jump of its own for what was not typed', async () => {
    const xacro = edited(
      hopperUrdf,
      [
        /<robot ([^>]*)>/,
        '<robot $1 xmlns:xacro="http://www.ros.org/wiki/xacro"><xacro:arg name="arm" default="0.26"/>',
      ],
      [/(_forearm"\/><origin xyz="0 0 -)0.26/g, '$1$$(arg arm)'],
    );
    folder.write('bot.xacro', xacro);
    await visit('export.html?preset=g1&jump.height=9cm');
    await drop(folder.path('bot.xacro'));
    await box('xacroArgs').fill('arm');
    await settled('refused');
    await box('xacroArgs').fill('arm=0.3');
    await settled();
    const { robot, jump } = (await runShownCommand()).scenario;
    expect(robot.armLength).toBeCloseTo(0.62, 2);
    expect([jump.height, jump.period < 0.6]).toEqual([0.09, true]);
    expectSameNumbers(await download('trajectory.csv'), folder.text('out/trajectory.csv'));
  });

  test.each([
    ['arms.html', 'comparison.csv'],
    ['jumps.html', 'jump.csv'],
  ])('%s gives the %s of its command', async (name, file) => {
    await visit(`${name}?preset=g1`);
    await refuseThenType('jump.height', '10 cm');
    await runShownCommand();
    expectSameNumbers(await download(file), folder.text(`out/${file}`));
  });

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
    await expectVerdict(summary);
    expectAlike((await firstTable()).sort(), jointTable(summary.robot.joints).rows.toSorted());
    const motion = await download('motion.csv');
    expectSameNumbers(motion, motionCsv(recordPlan(parsePlan(shared.text('plan.json')))), AFTER_SIMULATION);
    expectSameNumbers(motion, motionCsv(recordPlan(parsePlan(await download('plan.json')))));
    expect(JSON.parse(await download('motion.json')).jointNames).toEqual(shared.json('motion.json').jointNames);

    await box('files').setInputFiles({ name: 'hopper.urdf', mimeType: 'text/xml', buffer: Buffer.from('<html/>') });
    await page.waitForSelector('.status[data-state=refused]');
    expect(await shownCount()).toBe(0);
    await drop(folder.path('mine'));
    await page.waitForSelector('.status[data-state=done]');
    await settled();
    expect(await download('motion.csv')).toBe(motion);
  });

  test("rehearse: it takes the kept robot and plan, gives the command's verdict, and can be stopped and felled", async () => {
    await page.goto(urlOf('rehearse.html'));
    await page.waitForSelector('.live button:enabled');
    await click('Stop');
    await settled();
    expect(await page.innerText('main')).toMatch(/You stopped it at \d/);
    await refuseThenType('rehearsed', '2');
    const summary = await runShownCommand('--plan', 'plan.json');
    await expectVerdict(summary);
    expect(await page.innerText('main')).toContain(`${summary.skips.clean} of 2 skips were clean.`);
    expectSameNumbers(await download('motion.csv'), folder.text('out/motion.csv'), AFTER_SIMULATION);

    // As a newcomer opens it.
    await page.goto(urlOf('rehearse.html?preset=g1'));
    await page.getByLabel('Size of the push').selectOption('2');
    await page.waitForSelector('.live button:enabled');
    await click('Push');
    await settled();
    expect(await page.textContent('.verdict')).toContain('The robot fell');
  });
});
