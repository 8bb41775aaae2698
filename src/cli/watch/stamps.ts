import { statSync } from 'node:fs';

/** Differs whenever the file has been saved, in whichever way. */
function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return 'missing';
  }
}

/** Some files, and whether they have been saved since they were last read. */
export class WatchedFiles {
  #read = new Map<string, string | undefined>();
  #lastSeen = '';

  /** They count as saved at first, since they may have been while the server started. */
  constructor(paths: readonly string[]) {
    this.watch(paths);
  }

  get haveChanged(): boolean {
    return [...this.#read].some(([path, stamp]) => stampOf(path) !== stamp);
  }

  /** Another list. A file that is new on it counts as saved. */
  watch(paths: readonly string[]): void {
    this.#read = new Map(paths.map((path) => [path, this.#read.get(path)]));
  }

  /** True once after a save, when the files look as they did at the last call. They then count as read. */
  takeSave(): boolean {
    const stamps = new Map([...this.#read.keys()].map((path) => [path, stampOf(path)]));
    const seen = JSON.stringify([...stamps]);
    const isSaved = seen === this.#lastSeen && [...stamps].some(([path, stamp]) => this.#read.get(path) !== stamp);
    this.#lastSeen = seen;
    if (isSaved) this.#read = stamps;
    return isSaved;
  }
}
