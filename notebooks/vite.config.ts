import { fileURLToPath } from 'node:url';
import { observable } from '@observablehq/notebook-kit/vite';
import { defineConfig, type Plugin } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Notebook Kit loads these from a CDN; here they come from node_modules, so that notebooks work offline. */
const offline: Plugin = {
  name: 'offline',
  enforce: 'pre',
  transform(code, id) {
    if (!id.includes('notebook-kit')) return;
    return code
      .replace(/"https:\/\/[^"]+\/npm\/(htl|katex)\/\+esm"/g, '"$1"')
      .replace(/"https:\/\/[^"]+\/npm\/(katex\/dist\/katex\.min\.css)"/g, '(await import("$1?url")).default');
  },
};

const kit = here('../node_modules/@observablehq/notebook-kit/dist/src');

export default defineConfig({
  appType: 'mpa',
  plugins: [offline, observable({ template: here('template.tmpl') })],
  resolve: {
    alias: [
      { find: /^skiprope$/, replacement: here('../src/index.ts') },
      { find: /^observable:/, replacement: `${kit}/` },
    ],
  },
  // A plan that the browser has kept is used again only while this server runs, since the planner may change.
  define: { 'import.meta.env.SERVED_SINCE': Date.now() },
  cacheDir: here('../.cache/notebooks'),
  optimizeDeps: {
    exclude: ['observable:runtime', '@mujoco/mujoco'],
    // Found late, each of these would reload the open page.
    entries: ['../src/index.ts', 'lib/*.ts'],
    include: ['htl', 'katex', '@observablehq/runtime', '@observablehq/inspector'],
  },
});
