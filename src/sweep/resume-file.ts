import { appendFileSync, closeSync, createReadStream, existsSync, openSync, readSync, rmSync, statSync } from 'node:fs';
import { isObject } from '../core/schema/json.ts';
import { isFinished, withoutSeries, type Finished } from './job.ts';
import type { Series } from './series.ts';

const LINE_END = 0x0a;

/**
 * The finished runs of a sweep that is not yet whole: a line of JSON for each, written as soon as it is known. Series
 * are kept here alone, so that a sweep holds only one at a time.
 */
export class ResumeFile {
  readonly path: string;
  /** What earlier attempts left, by the key of the run, and without series. */
  readonly earlier = new Map<string, Finished>();
  readonly #places = new Map<string, { readonly start: number; readonly length: number }>();
  /** Ends a line that was cut short when its process was killed. */
  #missingLineEnd = '';

  private constructor(path: string) {
    this.path = path;
  }

  static async open(path: string): Promise<ResumeFile> {
    const file = new ResumeFile(path);
    if (!existsSync(path)) return file;
    let start = 0;
    let pieces: Buffer[] = [];
    for await (let chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      for (let end = chunk.indexOf(LINE_END); end >= 0; end = chunk.indexOf(LINE_END)) {
        const line = Buffer.concat([...pieces, chunk.subarray(0, end)]);
        file.#takeLine(line, start);
        start += line.length + 1;
        pieces = [];
        chunk = chunk.subarray(end + 1);
      }
      pieces.push(chunk);
    }
    if (pieces.some(({ length }) => length > 0)) file.#missingLineEnd = '\n';
    return file;
  }

  add(key: string, finished: Finished): void {
    const line = Buffer.from(`${this.#missingLineEnd}${JSON.stringify({ key, ...finished })}\n`);
    appendFileSync(this.path, line);
    this.#places.set(key, { start: statSync(this.path).size - line.length, length: line.length });
    this.#missingLineEnd = '';
  }

  seriesOf(key: string): Series | undefined {
    const place = this.#places.get(key);
    if (!place) return undefined;
    const line = Buffer.alloc(place.length);
    const file = openSync(this.path, 'r');
    readSync(file, line, 0, place.length, place.start);
    closeSync(file);
    const entry = parseLine(line);
    if (entry?.key === key) return entry.series;
    throw new Error(`${this.path} was changed by something else while the sweep ran`);
  }

  remove(): void {
    rmSync(this.path, { force: true });
  }

  #takeLine(line: Buffer, start: number): void {
    const entry = parseLine(line);
    if (!entry) return;
    this.earlier.set(entry.key, withoutSeries(entry));
    this.#places.set(entry.key, { start, length: line.length });
  }
}

/** A damaged line costs only its run, which is done again. */
function parseLine(line: Buffer): (Finished & { readonly key: string }) | undefined {
  try {
    const entry: unknown = JSON.parse(line.toString());
    return isObject(entry) && isFinished(entry) ? { ...entry, key: String(entry.key) } : undefined;
  } catch {
    return undefined;
  }
}
