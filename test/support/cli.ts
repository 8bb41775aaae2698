// Runs the built command line. All that a test starts or writes through this file is gone when the test ends.
import { spawn, type ChildProcess } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export interface CliOptions {
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
}

export interface Ended {
  /** Null if a signal ended it. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Started {
  readonly child: ChildProcess;
  readonly ended: Promise<Ended>;
  /** All that it has printed so far, on both streams. */
  output(): string;
  /** Waits until its output matches. Fails with that output if it ends first. */
  prints(pattern: RegExp): Promise<RegExpExecArray>;
  stop(signal?: NodeJS.Signals): Promise<Ended>;
}

/** A new folder outside any project, with these files in it. */
export function folderWith(files: Readonly<Record<string, string | Uint8Array>> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'wildtick-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Starts any program. */
export function startProgram(program: string, args: readonly string[], { cwd, env }: CliOptions = {}): Started {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('WILDTICK_'));
  const child = spawn(program, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      printed[stream] += text;
      child.emit('printed');
    });
  }
  const ended = new Promise<Ended>((resolve) => child.on('close', (status) => resolve({ status, ...printed })));
  const output = (): string => printed.stdout + printed.stderr;
  const stop = (signal: NodeJS.Signals = 'SIGTERM'): Promise<Ended> => (child.kill(signal), ended);
  const prints = (pattern: RegExp): Promise<RegExpExecArray> =>
    new Promise((resolve, reject) => {
      const look = (): void => {
        const match = pattern.exec(output());
        if (match) resolve(match);
        else child.once('printed', look);
      };
      look();
      void ended.then(() => reject(new Error(`It ended without printing ${pattern}:\n${output()}`)));
    });
  onTestFinished(async () => void (await stop('SIGKILL')));
  return { child, ended, output, prints, stop };
}

/** Starts `wildtick` with these arguments. */
export function startCli(args: readonly string[], options?: CliOptions): Started {
  return startProgram(process.execPath, [MAIN, ...args], options);
}

/** Runs `wildtick` to its end. */
export function runCli(args: readonly string[], options?: CliOptions): Promise<Ended> {
  return startCli(args, options).ended;
}

/** Starts `wildtick serve` on a free port, and waits until it listens. `url` has no slash at its end. */
export async function serveCli(args: readonly string[] = [], options?: CliOptions): Promise<Started & { url: string }> {
  const started = startCli(['serve', '--port', '0', ...args], options);
  const [, url] = await started.prints(/Wildtick is at (http:\/\/\S+)\s/);
  return { ...started, url: url! };
}
