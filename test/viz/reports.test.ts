import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { describeInBrowser, expectTrueScale } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { sharedPlan } from '../support/plans.js';

const COMMANDS = [
  'model g1',
  'compare g1 --arm-length 0.05,0.4,0.5',
  'jump --hold fall --set robot.legs=5',
  'simulate g1 --duration 2',
  'plan g1',
  'sweep --vary rope.shape=catenary,elliptic',
  'sweep --vary robot.armLength=0.1:0.8:5 --vary jump.height=0.05,0.2',
];

describeInBrowser('reports', (open) => {
  const space = workspace();
  const openReport = async (words, width) => {
    const output = words[0] === 'plan' ? sharedPlan(words[1]) : { ...space, ...space.run(...words, '--out', '.') };
    expect(output.status).toBeLessThan(2);
    return {
      ...(await open(pathToFileURL(output.path('report.html')).href, width)),
      summary: output.json('summary.json'),
    };
  };

  test.each(COMMANDS)('%s draws offline, to scale, and fits a phone', async (command) => {
    const { page, faults, summary } = await openReport(command.split(' '), 390);
    expect(await page.textContent('.verdict strong')).toBe(summary.verdict);
    const drawings = await expectTrueScale(page);
    // Only a sweep draws no robot. Without this, axes that lost their tie would pass.
    expect(drawings > 0).toBe(!command.startsWith('sweep'));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(faults).toEqual([]);
    await page.close();
  });

  test('a swipe over a chart or a 3D view scrolls the page', async () => {
    const { page } = await openReport(['model', 'g1'], 390);
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setTouchEmulationEnabled', { enabled: true });
    await page.reload();
    await page.getByText('One revolution in 3D').click();
    await page.waitForSelector('.figure .gl-container canvas');
    const touch = (type, y) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: y ? [{ x: 200, y }] : [] });
    for (const figure of await page.locator('.figure:visible').all()) {
      await figure.evaluate((element) => element.scrollIntoView({ block: 'center' }));
      const { y, height } = await figure.boundingBox();
      const before = await page.evaluate(() => scrollY);
      await touch('touchStart', y + height / 3);
      for (let step = 1; step <= 5; step++) await touch('touchMove', y + height / 3 + 20 * step);
      await expect.poll(() => page.evaluate(() => scrollY), { timeout: 20_000 }).toBeLessThan(before - 50);
      await touch('touchCancel');
    }
    expect(await page.locator('.figure:visible').count()).toBeGreaterThan(1);
    await page.close();
  });

  test("it prints whole, turns dark and plays by keyboard, and a file's name stays text", async () => {
    const name = '<img src=x onerror=alert(1)>.yaml';
    space.write(name, '');
    const { page, faults } = await openReport(['model', name]);
    expect(await page.textContent('h1')).toContain(name);
    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    expect(await page.locator('details:not([open]), .figure:not(:has(.main-svg))').count()).toBe(0);
    expect(await expectTrueScale(page)).toBeGreaterThan(5);
    await page.evaluate(() => dispatchEvent(new Event('afterprint')));
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(() => page.$eval('.figure', (figure) => figure._fullLayout.paper_bgcolor)).toBe('#14181e');
    const rope = () => page.$eval('.figure', (figure) => String(figure.data[2].x));
    const first = await rope();
    await page.getByRole('button', { name: 'Play' }).focus();
    for (const key of ['Tab', 'PageUp']) await page.keyboard.press(key);
    await expect.poll(rope).not.toBe(first);
    const middle = await rope();
    for (const key of ['Shift+Tab', 'Enter']) await page.keyboard.press(key);
    await expect.poll(rope).not.toBe(middle);
    expect(faults).toEqual([]);
    await page.close();
  });
});
