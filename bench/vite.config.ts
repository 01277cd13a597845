import { defineConfig } from 'vite';

export default defineConfig({
  ssr: { noExternal: ['mathjs'] },
  build: { ssr: 'bench/main.ts', target: 'node20', outDir: '.cache/bench' },
});
