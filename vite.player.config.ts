import { readFileSync } from 'node:fs';
import { defineConfig } from 'vite';

// The script that a report holds. It carries three's licence, since a report is passed on by itself.
export default defineConfig({
  resolve: { alias: [{ find: /^three$/, replacement: 'three/src/Three.js' }] },
  build: {
    emptyOutDir: false,
    lib: {
      entry: 'src/viz/player/report-player.ts',
      formats: ['iife'],
      name: 'player',
      fileName: () => 'report-player.js',
    },
    rolldownOptions: { output: { postBanner: `/* three.js\n${readFileSync('node_modules/three/LICENSE', 'utf8')}*/` } },
  },
});
