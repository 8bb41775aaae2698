// A built checkout of release 0.1.0, to compare with.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Main from 'wildtick';
import type * as Testing from 'wildtick/testing';

export const RELEASE = '10b52db';
const ROOT = join(import.meta.dirname, '../..');

export type Library = typeof Main & typeof Testing;

function checkOut(): string {
  const folder = join(ROOT, 'node_modules/.cache', `wildtick-${RELEASE}`);
  const run = (cwd: string, program: string, ...args: string[]): unknown =>
    execFileSync(program, args, { cwd, stdio: ['ignore', 2, 2] });
  if (!existsSync(folder)) run(ROOT, 'git', 'clone', '--quiet', '--no-checkout', '.', folder);
  run(folder, 'git', 'checkout', '--quiet', RELEASE);
  run(folder, process.execPath, 'scripts/set-up.js');
  return folder;
}

/** From the given folder, or else from one that it makes from git and builds. */
export async function loadRelease(folder = checkOut()): Promise<Library> {
  const load = (file: string): Promise<object> => import(pathToFileURL(resolve(folder, 'dist', file)).href);
  return { ...(await load('index.js')), ...(await load('testing.js')) } as Library;
}
