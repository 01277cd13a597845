import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

export default defineConfig({
  // Bundling the part of mathjs that reads units saves over a second at every start, and zod's a little more.
  ssr: {
    noExternal: true,
    external: Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }).filter(
      (name) => name !== 'zod',
    ),
  },
  // From three's sources the bundle takes only what it uses, and the renderer loads with the first player, which keeps every start quick.
  resolve: { alias: [{ find: /^three$/, replacement: 'three/src/Three.js' }] },
  build: {
    ssr: true,
    target: 'node20',
    rolldownOptions: {
      input: {
        index: 'src/index.ts',
        cli: 'src/cli/main.ts',
        'sweep-worker': 'src/cli/sweep-worker.ts',
        'log-worker': 'src/cli/log-worker.ts',
      },
      output: { chunkFileNames: '[name].js' },
    },
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
  },
});
