// Runs a real nginx on loopback. It is stopped when the test ends.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { folderWith } from './cli.ts';
import { freePort } from './ports.ts';
import { needProgram } from './programs.ts';
import { callerOf, type Call } from './server.ts';

const CONFIGURATION = readFileSync(new URL('../../examples/nginx.conf', import.meta.url), 'utf8');
const NOBODY = 65_534;

export interface Nginx {
  /** `http://127.0.0.1:PORT` */
  readonly url: string;
  readonly call: Call;
  /** Puts the real ports in the place of 8080, 8081 and 8082. */
  withPorts(text: string): string;
  /** Stops it, and resolves to its access log and all that it printed. */
  stop(): Promise<string>;
}

/** Runs the `nginx.conf` among these files. Resolves to the function that stops it and gives all that it has logged. */
export async function runNginx(
  context: { skip(note: string): never },
  files: Readonly<Record<string, string>>,
): Promise<() => Promise<string>> {
  const program = needProgram(context, 'nginx');
  const folder = folderWith(files);

  // Root could write where the file has no right to.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, NOBODY, NOBODY);
  // With as few open files as a Mac's shell allows.
  const limited = ['-c', 'ulimit -Sn 256 && exec "$@"', 'sh', program];
  const child = spawn('sh', [...limited, '-p', folder, '-c', join(folder, 'nginx.conf'), '-e', 'stderr'], { ...user });
  let printed = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (printed += text));
  const ended = once(child, 'close');
  // SIGKILL would leave its workers behind.
  const end = async (): Promise<void> => void (child.kill('SIGTERM'), await ended);
  onTestFinished(end);

  // It writes this file once it listens.
  while (!existsSync(join(folder, 'nginx.pid'))) {
    if (child.exitCode !== null) throw new Error(`nginx did not start:\n${printed}`);
    await setTimeout(10);
  }
  return async () => {
    await end();
    const logs = readdirSync(folder).filter((name) => name.endsWith('.log'));
    return logs.map((name) => readFileSync(join(folder, name), 'utf8')).join('') + printed;
  };
}

/** examples/nginx.conf in front of two servers. `edit` changes its configuration. */
export async function startNginx(
  context: { skip(note: string): never },
  servers: readonly { url: string }[],
  edit = (configuration: string): string => configuration,
): Promise<Nginx> {
  const ports = [await freePort(), ...servers.map(({ url }) => new URL(url).port)];
  const withPorts = (text: string): string => text.replace(/:808([012])\b/g, (_, n: string) => `:${ports[Number(n)]}`);
  const stop = await runNginx(context, { 'nginx.conf': withPorts(edit(CONFIGURATION)) });
  const url = `http://127.0.0.1:${ports[0]}`;
  return { url, call: callerOf(url), withPorts, stop };
}
