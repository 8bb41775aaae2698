import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Skips a test that lacks something, or fails it where WILDTICK_REQUIRE_PROGRAMS is set. */
export function missing(context: { skip(note: string): never }, what: string): never {
  const note = `Install ${what} to run this test.`;
  if (process.env.WILDTICK_REQUIRE_PROGRAMS) throw new Error(note);
  console.warn(note);
  return context.skip(note);
}

/** The first of these programs on PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** The path of a program that a test needs; `context` is the test's. */
export function needProgram(context: { skip(note: string): never }, ...names: string[]): string {
  return findProgram(...names) ?? missing(context, names[0]!);
}
