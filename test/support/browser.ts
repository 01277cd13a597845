import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const executablePath = [
  process.env.CHROME_PATH,
  ...(process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
].find((path) => path && existsSync(path));

/** A suite whose `open(url)` gives a page, and the faults seen on it so far. CI never skips it. */
export function describeInBrowser(name, define) {
  const skip = !executablePath && !process.env.CI;
  if (skip) console.warn(`Skipping "${name}": no Chromium or Chrome was found. Set CHROME_PATH to run it.`);
  describe.skipIf(skip)(name, () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
    });
    afterAll(() => browser?.close());
    define(async (url, width = 1100, awaited = undefined) => {
      const page = await browser.newPage({ viewport: { width, height: 900 } });
      page.setDefaultTimeout(90_000);
      const faults = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => {
        if (message.type() === 'error' || /too many active webgl/i.test(message.text())) faults.push(message.text());
      });
      const isRemote = ({ protocol, hostname }) => protocol.startsWith('http') && hostname !== 'localhost';
      await page.route(isRemote, (route) => {
        faults.push(`network request: ${route.request().url()}`);
        return route.abort();
      });
      await page.goto(url);
      if (awaited) return page.waitForSelector(awaited).then(() => ({ page, faults }));
      await page.waitForFunction(() => {
        const figures = [...document.querySelectorAll('.figure:not(details:not([open]) *)')];
        // A report may open with every figure folded; a notebook makes its figures after it has loaded.
        const isMade = figures.length > 0 || location.protocol === 'file:';
        const drawn = isMade && figures.every((figure) => figure.querySelector('.main-svg'));
        return drawn || document.querySelector('.observablehq--error');
      });
      return { page, faults };
    });
  });
}

/** Wherever two axes are tied, a metre must take the same number of pixels on both. Returns how many pairs there are. */
export async function expectTrueScale(page) {
  const ratios = await page.$$eval('.figure:has(.main-svg)', (figures) =>
    figures.flatMap(({ _fullLayout: layout }) =>
      Object.values(layout)
        .filter((axis) => axis?.scaleanchor)
        .map((axis) => Math.abs(axis._m / layout.yaxis._m)),
    ),
  );
  for (const ratio of ratios) expect(ratio).toBeCloseTo(1, 2);
  return ratios.length;
}
