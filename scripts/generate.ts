// Rewrites every generated file. A test fails while one of them is stale.
import { writeFile } from 'node:fs/promises';
import { GENERATORS, load } from './generators.ts';

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : GENERATORS) {
  const { path, generate } = await load(name);
  await writeFile(new URL(`../${path}`, import.meta.url), await generate());
  console.log(`Wrote ${path}`);
}
