import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const linesOf = (path) => readFileSync(new URL(path, import.meta.url), 'utf8').split('\n');

test.for(['0.1.0', '0.2.0'])('all that a program could rely on in release %s is still there', (release) => {
  const present = new Set(linesOf('public-surface.txt'));
  expect(linesOf(`fixtures/public-surface-${release}.txt`).filter((line) => !present.has(line))).toEqual([]);
});
