import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const LAYERS = ['math', 'model', 'sim', 'robot', 'plan', 'io', 'viz', 'cli'];
const KEPT_APART = { robot: 'sim', viz: 'io' };

const importsOf = (path) =>
  [...readFileSync(path, 'utf8').matchAll(/(?:from |import\()['"]([^'"]+)['"]/g)].map(([, name]) => name);

test.each(readdirSync('src').filter((name) => name !== 'index.ts'))(
  'src/%s imports only from the layers above it',
  (layer) => {
    const allowed = LAYERS.slice(0, LAYERS.indexOf(layer)).filter((name) => name !== KEPT_APART[layer]);
    expect(LAYERS).toContain(layer);
    for (const file of readdirSync(`src/${layer}`)) {
      for (const name of importsOf(`src/${layer}/${file}`)) {
        if (name.startsWith('../') && !name.startsWith('../../data/'))
          expect(allowed, file).toContain(name.split('/')[1]);
        if (layer !== 'cli') expect(name, file).not.toMatch(/^node:/);
      }
    }
  },
);

test('notebooks use the public API only', () => {
  const files = readdirSync('notebooks').filter((name) => /\.(html|ts)$/.test(name) && name !== 'vite.config.ts');
  expect(files.flatMap((name) => importsOf(`notebooks/${name}`)).filter((name) => name.startsWith('..'))).toEqual([]);
});
