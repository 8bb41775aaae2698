// The terminal of someone who follows a page: its folder and variables last from one block to the next.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { folderWith } from './cli.ts';
import { findProgram } from './programs.ts';
import { ROOT } from './project.ts';

/** A guard against a block that never ends, such as a server that lacks the word `background`. */
const TIMEOUT_MS = 90_000;

export interface Job {
  /** Its exit status, once it and all that it started have ended. */
  readonly ended: Promise<number | null>;
  output(): string;
  /** Whether its output comes to match before it ends. */
  prints(pattern: RegExp): Promise<boolean>;
  stop(signal?: NodeJS.Signals): Promise<unknown>;
}

/** Programs that stand before the real ones on PATH. `$SHIMS` is their folder. */
function shimsFor(project: string): Record<string, string> {
  return {
    wildtick: `exec node "${project}/node_modules/wildtick/dist/cli/main.js" "$@"`,
    npx: 'while [[ $1 == -* ]]; do shift; done\nexec "$@"',
    // Nothing is fetched, so installing succeeds for what the project has, and fails for anything else.
    npm: `case $1 in install | i | add) ;; *) exec "${findProgram('npm')}" "$@" ;; esac
for name in "\${@:2}"; do
  case $name in -* | *wildtick*) continue ;; esac
  name=$(sed -E 's/(.)@.*/\\1/' <<<"$name")
  [[ -d "${project}/node_modules/$name" ]] || { echo "$name is no dependency of the repository." >&2; exit 1; }
done`,
    // The mark outlasts a pipe, which would swallow the status.
    curl: `fail=--fail-with-body
for word; do [[ $word =~ ^(--fail|-[sSL]*f[sSL]*)$ ]] && fail=; done
"${findProgram('curl') ?? '/usr/bin/curl'}" --noproxy '*' $fail "$@"
status=$?
[[ $status == 22 || $status == 7 ]] && touch "$SHIMS/curl-failed"
exit $status`,
  };
}

export class Terminal {
  readonly #shims = folderWith();
  #variables: NodeJS.ProcessEnv;

  constructor(project: string) {
    for (const [name, script] of Object.entries(shimsFor(project))) {
      writeFileSync(join(this.#shims, name), `#!/usr/bin/env bash\n${script}\n`, { mode: 0o755 });
    }
    const inherited = Object.entries(process.env).filter(([name]) => !/^(WILDTICK_|VITEST|npm_|NODE_ENV)/.test(name));
    const path = [this.#shims, dirname(process.execPath), join(ROOT, 'node_modules/.bin'), process.env.PATH];
    this.#variables = {
      ...Object.fromEntries(inherited),
      PATH: path.join(delimiter),
      PWD: project,
      SHIMS: this.#shims,
      NO_COLOR: '1',
      npm_config_offline: 'true',
      npm_config_update_notifier: 'false',
    };
  }

  get folder(): string {
    return this.#variables.PWD!;
  }

  /** Starts a script under `bash -e`, in a process group of its own. */
  start(script: string): Job {
    const child = spawn('bash', ['-e', '-c', script], {
      cwd: this.folder,
      env: this.#variables,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let output = '';
    let isOver = false;
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        output += text;
        child.emit('printed');
      });
    }
    const ended = new Promise<number | null>((resolve) => child.on('close', resolve)).finally(() => (isOver = true));
    const stop = (signal: NodeJS.Signals = 'SIGTERM'): Promise<unknown> => {
      try {
        if (!isOver) process.kill(-child.pid!, signal);
      } catch {
        // The group has just ended by itself.
      }
      return ended;
    };
    const prints = (pattern: RegExp): Promise<boolean> =>
      new Promise((resolve) => {
        child.on('printed', () => pattern.test(output) && resolve(true));
        void ended.then(() => resolve(false));
      });
    child.on('exit', () => void stop());
    onTestFinished(async () => void (await stop('SIGKILL')));
    return { ended, output: () => output, prints, stop };
  }

  /** Runs a script to its end, and keeps its folder and variables for the next. */
  async run(script: string): Promise<{ isOk: boolean; output: string }> {
    const [saved, mark] = [join(this.#shims, 'variables'), join(this.#shims, 'curl-failed')];
    const job = this.start(`set -a; trap 'env -0 >"$SHIMS/variables"' EXIT; ${script}`);
    let isLate = false;
    const timer = setTimeout(() => ((isLate = true), void job.stop('SIGKILL')), TIMEOUT_MS);
    const status = await job.ended;
    clearTimeout(timer);
    if (isLate) throw new Error(`It did not end.\n${job.output()}`);
    if (existsSync(saved)) {
      const pairs = readFileSync(saved, 'utf8').split('\0').filter(Boolean);
      this.#variables = Object.fromEntries(pairs.map((pair) => pair.split(/=([^]*)/, 2)));
    }
    const isOk = status === 0 && !existsSync(mark);
    rmSync(mark, { force: true });
    return { isOk, output: job.output() };
  }
}
