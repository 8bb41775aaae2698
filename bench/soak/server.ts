import { fork, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { EditedPlugin } from './edited-plugin.ts';
import type { Holdings } from './leak-check.ts';

const MAIN = new URL('../../dist/cli/main.js', import.meta.url);
const PROBE = new URL('resource-probe.js', import.meta.url);
const PATIENCE_MS = 60_000;

/** What may grow up to a limit has a low one, so that it is full before the warm-up ends. */
const LIMITS = ['--max-history-bytes=262144', '--max-kept-events=200', '--max-socket-backlog-bytes=262144'];

/** A `wildtick serve --watch` with a folder of its own. What it logs as an error, and an early end, are faults. */
export class Server {
  readonly token = randomUUID();
  readonly #folder = mkdtempSync(join(tmpdir(), 'wildtick-soak-'));
  readonly edited = new EditedPlugin(this.#folder);
  readonly #data = join(this.#folder, 'data');
  readonly #child: ChildProcess;
  readonly #ended: Promise<string>;

  constructor(pluginFiles: readonly string[], onFault: (fault: string) => void) {
    const plugins = [...pluginFiles, this.edited.path].map((file) => `--plugin=${file}`);
    const args = [
      'serve',
      'wilds',
      '--port=0',
      '--threads=2',
      '--watch',
      `--token=${this.token}`,
      `--data=${this.#data}`,
      '--log-level=error',
      ...LIMITS,
      ...plugins,
    ];
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('WILDTICK_')));
    this.#child = fork(MAIN, args, { env, execArgv: ['--expose-gc', `--import=${PROBE.href}`], silent: true });
    this.#ended = new Promise((resolve) =>
      this.#child.on('close', (status, signal) => resolve(String(signal ?? status))),
    );
    createInterface(this.#child.stderr!).on('line', (line) => onFault(`The server logged: ${line}`));
  }

  /** Resolves to its address when it listens. */
  async listening(): Promise<string> {
    for await (const line of createInterface(this.#child.stdout!)) {
      const [, url] = /^Wildtick is at (\S+)/.exec(line) ?? [];
      if (url) return url;
    }
    throw new Error(`The server ended with ${await this.#ended} before it listened.`);
  }

  /** What it holds after garbage collection, and the processor time that it has used. */
  async sample(): Promise<Holdings & { cpuSeconds: number }> {
    this.#child.send('sample');
    const [sample] = await once(this.#child, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) });
    const data = readdirSync(this.#data).reduce((sum, name) => sum + statSync(join(this.#data, name)).size, 0);
    return { ...sample, data };
  }

  /** Removes its data too. Resolves to its exit status, or to the signal that ended it. */
  async stop(): Promise<string> {
    this.#child.kill('SIGTERM');
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), PATIENCE_MS);
    const status = await this.#ended;
    clearTimeout(timer);
    rmSync(this.#folder, { recursive: true, force: true });
    return status;
  }
}
