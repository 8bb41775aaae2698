import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GENERATORS, load } from '../scripts/generators.ts';

test.each(GENERATORS)('the file of generator %s is up to date (npm run generate)', async (name) => {
  const { path, generate } = await load(name);
  expect(readFileSync(path, 'utf8')).toBe(await generate());
});
