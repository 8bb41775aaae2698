import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { isObject } from '../core/schema/json.ts';
import { isFinished, type Finished } from './job.ts';

/** The finished runs of a sweep that is not yet whole: a line of JSON for each, written as soon as it is known. */
export class ResumeFile {
  readonly path: string;
  /** What earlier attempts left, by the key of the run. */
  readonly earlier = new Map<string, Finished>();
  /** Ends a line that was cut short when its process was killed. */
  #missingLineEnd = '';

  constructor(path: string) {
    this.path = path;
    const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [''];
    if (lines.at(-1) !== '') this.#missingLineEnd = '\n';
    for (const entry of lines.map(parseLine)) {
      if (isObject(entry) && isFinished(entry)) this.earlier.set(String(entry.key), entry);
    }
  }

  add(key: string, { hash, values, groups }: Finished): void {
    appendFileSync(this.path, `${this.#missingLineEnd}${JSON.stringify({ key, hash, values, groups })}\n`);
    this.#missingLineEnd = '';
  }

  remove(): void {
    rmSync(this.path, { force: true });
  }
}

/** A damaged line costs only its run, which is done again. */
function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
