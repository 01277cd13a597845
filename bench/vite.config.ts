import { defineConfig } from 'vite';

export default defineConfig({
  build: { ssr: 'bench/main.ts', target: 'node20', outDir: '.cache/bench' },
});
