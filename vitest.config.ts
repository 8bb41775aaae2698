import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

/** What `npm test` leaves to `npm run test:all`: tests that start many processes or a browser, or simulate for long. */
const SLOW = [
  'test/{deploy,determinism,docs,generated,models,platforms,scaling}.test.ts',
  'test/**/*fuzz.test.ts',
  'test/api/{limits,operating,python}.test.ts',
  'test/api/{middleware/docs,players/hide-and-seek,stream/examples}.test.ts',
  'test/cli/!(run).test.ts',
  'test/host/{persistence/crash,threads/workers}.test.ts',
  'test/plugins/{reference,village,ground/random-levels,survival/wilds}.test.ts',
  'test/types/*.test.ts',
  'test/web/*.test.ts',
];

const ON_THREADS_TOO = [
  'test/host/{limits,registry}.test.ts',
  'test/host/world/{clock,read-barrier}.test.ts',
  'test/host/persistence/group-commit.test.ts',
  'test/history/history.test.ts',
  'test/api/{foxglove,players}/*.test.ts',
  'test/api/routes/{stepping,worlds}.test.ts',
  'test/api/stream/{frames,limits,messages}.test.ts',
];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^wildtick$/, replacement: source('index.ts') },
      { find: /^wildtick\/client$/, replacement: source('client/index.ts') },
      { find: /^wildtick\/(server|testing)$/, replacement: source('$1.ts') },
    ],
  },
  test: {
    projects: [
      { extends: true, test: { name: 'quick', include: ['test/**/*.test.ts'], exclude: SLOW } },
      { extends: true, test: { name: 'slow', include: SLOW } },
      // See test/support/threads.ts.
      { extends: true, test: { name: 'threads', include: ON_THREADS_TOO, env: { WILDTICK_TEST_THREADS: '1' } } },
    ],
    exclude: ['test/fixtures/**'],
    // A guard against hangs on a busy machine. No test measures speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: '100%',
    // Modules keep only caches of pure functions, so a worker loads each one once for all of its files.
    isolate: false,
    coverage: { include: ['src/**'] },
  },
});
