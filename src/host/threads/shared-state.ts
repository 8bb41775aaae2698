// The little that all threads of a host see at once, because a message would come too late.
import { crc32 } from 'node:zlib';

const EPOCH_BUCKETS = 65_536;

/** What is counted for each thread, in bytes. */
const COLUMNS = { needed: 0, spare: 1, largestSpare: 2, views: 3 } as const;
const ROW = Object.keys(COLUMNS).length;
export type MemoryColumn = keyof typeof COLUMNS;

export interface SharedState {
  /** See `MemoryLedger`. */
  readonly memory: BigInt64Array;
  /** The last epoch of deleted worlds, by `bucketOf` their ids. Ids that share a bucket only skip some epochs. */
  readonly epochs: Float64Array;
  /** For each thread, `markOf` the world that it is working on, or 0. */
  readonly marks: Uint32Array;
}

export function createSharedState(threads: number): SharedState {
  return {
    memory: new BigInt64Array(new SharedArrayBuffer(8 * ROW * threads)),
    epochs: new Float64Array(new SharedArrayBuffer(8 * EPOCH_BUCKETS)),
    marks: new Uint32Array(new SharedArrayBuffer(4 * threads)),
  };
}

export function markOf(id: string): number {
  return crc32(id);
}

export function bucketOf(id: string): number {
  return crc32(id) % EPOCH_BUCKETS;
}

/** The memory that each thread's worlds take. A thread writes its own row before it adds up, so two cannot both take the last room. */
export class MemoryLedger {
  readonly #cells: BigInt64Array;

  constructor({ memory }: SharedState) {
    this.#cells = memory;
  }

  set(thread: number, column: MemoryColumn, bytes: number): void {
    Atomics.store(this.#cells, ROW * thread + COLUMNS[column], BigInt(Math.ceil(bytes)));
  }

  clear(thread: number): void {
    this.#cells.fill(0n, ROW * thread, ROW * (thread + 1));
  }

  /** By thread. */
  column(column: MemoryColumn): number[] {
    const bytes: number[] = [];
    for (let at = COLUMNS[column]; at < this.#cells.length; at += ROW)
      bytes.push(Number(Atomics.load(this.#cells, at)));
    return bytes;
  }

  total(column: MemoryColumn): number {
    return this.column(column).reduce((sum, bytes) => sum + bytes, 0);
  }
}
