import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const linesOf = (path) => readFileSync(new URL(path, import.meta.url), 'utf8').split('\n');

test('all that a program could rely on in release 0.1.0 is still there', () => {
  const present = new Set(linesOf('public-surface.txt'));
  expect(linesOf('fixtures/public-surface-0.1.0.txt').filter((line) => !present.has(line))).toEqual([]);
});
