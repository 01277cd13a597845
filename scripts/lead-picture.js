// Remakes the README's picture from the folder of a rehearsal: one skip, as its report's player draws it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const TARGET = 'docs/images/rehearsal.png';
// In skips from the nearest approach.
const MOMENTS = [-0.62, -0.36, -0.15, 0];
const PANEL = { width: 360, height: 520 };

const [folder = 'out/rehearse'] = process.argv.slice(2);
const read = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const framesPerSkip = read('summary.json').scenario.jump.period * read('motion.json').fps;

async function drawStrip(canvas, { offsets, width, height }) {
  const part = (id) => canvas.getRootNode().getElementById(id);
  const strip = Object.assign(document.createElement('canvas'), { width: offsets.length * width, height });
  const context = Object.assign(strip.getContext('2d'), { font: '20px sans-serif', textAlign: 'center' });
  Object.assign(canvas.style, { width: `${1.5 * width}px`, height: `${height}px` });
  part('ghost').value = 'hidden';
  const nearest = part('time').valueAsNumber;
  context.fillStyle = '#f4f5f6';
  context.fillRect(0, 0, strip.width, height);
  context.fillStyle = '#465160';
  for (const [i, offset] of offsets.entries()) {
    part('time').valueAsNumber = nearest + offset;
    part('time').dispatchEvent(new Event('input'));
    dispatchEvent(new Event('beforeprint'));
    await part('still').decode();
    context.drawImage(part('still'), width / 4, 0, width, height, i * width, 0, width, height);
    context.fillText(part('clock').textContent, (i + 0.5) * width, height - 10);
    context.clearRect(i * width - 2, 0, i && 4, height);
  }
  return strip.toDataURL().split(',')[1];
}

const browser = await chromium.launch({
  executablePath: process.env.CHROME_PATH,
  args: ['--enable-unsafe-swiftshader'],
});
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(pathToFileURL(join(folder, 'report.html')).href);
  await page.waitForSelector('#canvas');
  const offsets = MOMENTS.map((share) => share * framesPerSkip);
  writeFileSync(TARGET, await page.$eval('#canvas', drawStrip, { offsets, ...PANEL }), 'base64');
} finally {
  await browser.close();
}
