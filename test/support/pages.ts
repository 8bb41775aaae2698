// Follows a page of the manual, block by block, in a new project.
//
//   ts, js, python  run as programs that stand alone      file=NAME    is saved instead
//   sh              runs under bash -e                    background   is a `wildtick serve`, and stays up
//   yaml            must be a scenario that runs          fails        must exit with an error
//   text, json      are output, and are not run           from=PATH    must stand in that file of the repository
//                                                         tested=PATH  is run by that test instead
//
// Port 8080 stands for a free port, with the page's last background server on it, or else a plain `wildtick serve`.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transformWithOxc } from 'vite';
import { blocksOf, type Block } from './markdown.ts';
import { freePort } from './ports.ts';
import { projectWith, ROOT } from './project.ts';
import { Terminal, type Job } from './terminal.ts';

const WORDS = ['file', 'background', 'fails', 'from', 'tested'];
const OUTPUT = ['text', 'json', 'mermaid'];
const SERVER = /(?<=(?:localhost|127\.0\.0\.1):|--port[ =])8080\b/g;

/** For each language, the extension of its file and the command that runs one. */
const RUNNERS: Readonly<Record<string, readonly [extension: string, command: string]>> = {
  ts: ['mjs', 'node'],
  js: ['mjs', 'node'],
  python: ['py', '/usr/bin/python3'],
  yaml: ['yaml', 'wildtick run --ticks 1'],
};

/** Indentation aside, since an excerpt is often taken from inside a function. */
function unindented(code: string): string {
  return code.replace(/^[ \t]+/gm, '').trim();
}

/** Checks a block that this page does not run. False if it is one to run or save. */
function isSettled({ language, words, code }: Block): boolean {
  const stray = Object.keys(words).find((word) => !WORDS.includes(word));
  if (stray !== undefined) throw new Error(`Unknown word "${stray}". Use one of: ${WORDS.join(', ')}.`);
  if (
    words.from !== undefined &&
    !unindented(readFileSync(join(ROOT, words.from), 'utf8')).includes(unindented(code))
  ) {
    throw new Error(`This does not stand in ${words.from}.`);
  }
  if (words.tested !== undefined && !existsSync(join(ROOT, words.tested))) {
    throw new Error(`There is no ${words.tested}.`);
  }
  if (words.file !== undefined) return false;
  return words.from !== undefined || words.tested !== undefined || OUTPUT.includes(language);
}

class PageRunner {
  readonly #terminal: Terminal;
  readonly #port: number;
  #server: Job | undefined;
  #needsServer = false;

  constructor(port: number, modules: string) {
    this.#terminal = new Terminal(projectWith({}, modules));
    this.#port = port;
  }

  async follow({ line, language, words, code: written }: Block): Promise<void> {
    const code = written.replace(SERVER, String(this.#port));
    this.#needsServer ||= code !== written;
    if (words.file !== undefined) return this.#save(words.file, code);
    if ('background' in words) return this.#serve(code);
    if (this.#needsServer && !this.#server) await this.#serve('wildtick serve');
    const script = language === 'sh' ? code : await this.#program(language, line, code);
    const { isOk, output } = await this.#terminal.run(script);
    if (isOk === 'fails' in words) throw new Error(`${isOk ? 'It should have failed' : 'It failed'}:\n${output}`);
  }

  #save(name: string, code: string): void {
    const path = join(this.#terminal.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }

  /** Saves a program, and returns the command that runs and then removes it. */
  async #program(language: string, line: number, code: string): Promise<string> {
    const runner = RUNNERS[language];
    if (!runner) throw new Error(`Nothing runs "${language}". Mark it as text, or add file=, from= or tested=.`);
    const name = `line-${line}.${runner[0]}`;
    // Types are stripped here, because a loader in each program would take longer than most programs do.
    this.#save(name, language === 'ts' ? (await transformWithOxc(code, 'block.ts', { target: 'node20' })).code : code);
    return `${runner[1]} ${name}; rm ${name}`;
  }

  async #serve(code: string): Promise<void> {
    if (!code.includes('wildtick serve')) throw new Error('A background block must run wildtick serve.');
    await this.#server?.stop();
    const hasPort = new RegExp(`--port[ =]${this.#port}`).test(code);
    if (!hasPort && code.includes('--port')) throw new Error('A background block must leave the port at 8080.');
    this.#server = this.#terminal.start(hasPort ? code : code.replaceAll('wildtick serve', `$& --port ${this.#port}`));
    if (!(await this.#server.prints(/Wildtick is at /))) throw new Error(`The server ended:\n${this.#server.output()}`);
  }
}

/** Rejects at the first block that does not do what the page says, naming its line. `modules` is as in `projectWith`. */
export async function followPage(name: string, page: string, modules: string): Promise<void> {
  let reader: PageRunner | undefined;
  for (const block of blocksOf(page)) {
    try {
      if (!isSettled(block)) await (reader ??= new PageRunner(await freePort(), modules)).follow(block);
    } catch (error) {
      throw new Error(`${name}:${block.line}: ${(error as Error).message}\n\n${block.code}`, { cause: error });
    }
  }
}
