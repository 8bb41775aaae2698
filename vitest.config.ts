import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^wildtick$/, replacement: source('index.ts') },
      { find: /^wildtick\/client$/, replacement: source('client/index.ts') },
      { find: /^wildtick\/(server|testing)$/, replacement: source('$1.ts') },
    ],
  },
  test: {
    include: ['test/**/*.test.ts'],
    // A guard against hangs on a busy machine. No test measures speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: '100%',
    // No module keeps state, so a worker loads each one once for all of its files.
    isolate: false,
    coverage: { include: ['src/**'] },
  },
});
