import { readdirSync } from 'node:fs';

export interface Generator {
  /** From the root of the repository. */
  readonly path: string;
  readonly generate: () => string | Promise<string>;
}

/** The files in generators/, in the order in which they must run. */
export const GENERATORS = readdirSync(new URL('generators', import.meta.url))
  .map((file) => file.replace(/\.ts$/, ''))
  .sort();

export async function load(name: string): Promise<Generator> {
  return (await import(`./generators/${name}.ts`)) as Generator;
}
