import { spawnSync } from 'node:child_process';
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

/** A Python that has this module. A distribution's packages are for its own, which may not be the first on PATH. */
export function pythonWith(context: { skip(note: string): never }, module: string): string {
  const probe = `import importlib.util, sys; sys.exit(importlib.util.find_spec("${module}") is None)`;
  const pythons = [process.env.WILDTICK_PYTHON, findProgram('python3', 'python'), '/usr/bin/python3'];
  const found = pythons.find((python) => python && spawnSync(python, ['-c', probe]).status === 0);
  return found ?? missing(context, `Python's ${module} (and set WILDTICK_PYTHON to a python that has it)`);
}
