import { defineConfig } from 'vitest/config';

const MOCKS_A_MODULE = ['test/plan/robustness.test.ts'];

export default defineConfig({
  test: {
    globalSetup: ['test/support/build-kernel.ts'],
    maxWorkers: 2,
    projects: [
      // Files share their worker's modules: loading the library again for each takes a sixth of the whole run.
      { name: 'shared', include: ['test/**/*.test.ts'], exclude: MOCKS_A_MODULE, isolate: false },
      { name: 'isolated', include: MOCKS_A_MODULE },
    ].map((project) => ({
      test: {
        ...project,
        setupFiles: ['test/support/setup.ts'],
        restoreMocks: true,
        testTimeout: 180_000,
        hookTimeout: 180_000,
      },
    })),
  },
});
