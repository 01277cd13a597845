import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, expectTrueScale } from './support/browser.js';
import { parseCsv } from './support/cli.js';

const NOTEBOOKS = readdirSync('notebooks').filter((name) => name.endsWith('.html') && name !== 'index.html');

test('the index links to every notebook', () => {
  for (const name of NOTEBOOKS) expect(readFileSync('notebooks/index.html', 'utf8')).toContain(`(${name})`);
});

describeInBrowser('notebooks', (open) => {
  let server: ViteDevServer;
  beforeAll(async () => {
    server = await createServer({ root: 'notebooks', logLevel: 'error', server: { port: 0, watch: null } });
    await server.listen();
  });
  afterAll(() => server?.close());
  const openNotebook = (name) => open(server.resolvedUrls.local[0] + name);
  const drawn = (page) => page.$$eval('.figure', (figures) => JSON.stringify(figures.map(({ data }) => data)));
  const cellErrors = (page) => page.locator('.observablehq--error').allTextContents();
  const nudge = (page, key = 'ArrowRight') => page.locator('input[type=range]').first().press(key);

  test.each(NOTEBOOKS)('%s runs offline, and its first slider changes a figure', async (name) => {
    const { page, faults } = await openNotebook(name);
    expect(await cellErrors(page)).toEqual([]);
    await page.waitForSelector('.katex');
    const before = await drawn(page);
    await nudge(page);
    await expect.poll(() => drawn(page), { timeout: 60_000 }).not.toBe(before);
    await expectTrueScale(page);
    expect([...(await cellErrors(page)), ...faults]).toEqual([]);
    await page.close();
  });

  test('after 50 slider moves the 3D figure is still drawn, and drawings are still to scale', async () => {
    const { page, faults } = await openNotebook('model.html');
    for (let move = 0; move < 50; move++) {
      await nudge(page, move % 2 ? 'ArrowLeft' : 'ArrowRight');
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    }
    const lost = await page.$$eval('.figure', (figures) =>
      figures.flatMap(({ _fullLayout: { scene } }) => (scene ? [scene._scene.glplot.gl.isContextLost()] : [])),
    );
    expect(lost).toEqual([false]);
    expect(await expectTrueScale(page)).toBeGreaterThan(5);
    expect(faults).toEqual([]);
    await page.close();
  });

  test('the download button saves the trajectory', async () => {
    const { page } = await openNotebook('export.html');
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('text="Download trajectory.csv"')]);
    expect(parseCsv(readFileSync(await download.path(), 'utf8'))).toHaveLength(201);
    await page.close();
  });
});
