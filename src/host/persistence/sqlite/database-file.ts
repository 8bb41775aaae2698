// Keeps the SQLite file of a data folder whole and small, whatever its tables are.
import {
  closeSync,
  constants,
  existsSync,
  openSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { Connection } from './connection.ts';
import { countFileOf, countText, MARKS_TABLE } from './lost-commits.ts';

/** A write-ahead log that is larger than this is moved into the main file. */
const LOG_BYTES = 4 * 1024 * 1024;
/** Deleting is writing too. So a file holds this much room, to be given up for a delete on a full disk. */
const RESERVE_BYTES = 4 * 1024 * 1024;
/** Fewer free pages are left for the next writes. Shrinking also takes this many at a time, so that it needs little room. */
const SHRINK_PAGES = 256;
const INCREMENTAL = 2;

/** For upkeep. It fails on a full disk, and what is committed stays so. */
function attempt(work: () => void): void {
  try {
    work();
  } catch {
    // The next write reports the cause.
  }
}

export class DatabaseFile {
  readonly connection: Connection;
  readonly #path: string;
  #countFile: number | undefined;
  #hasFailed = false;

  /** `tables` makes those of a new file, and `additions` brings any file up to date. */
  constructor(path: string, tables: string, additions: string) {
    this.#path = path;
    const connection = (this.connection = new Connection(path, 'rwc'));
    try {
      const isNew = connection.number('SELECT count(*) FROM data.sqlite_schema') === 0;
      if (isNew) connection.exec(`PRAGMA data.auto_vacuum = ${INCREMENTAL}`);
      connection.exec('PRAGMA data.journal_mode = WAL; PRAGMA data.synchronous = FULL');
      connection.exec(`PRAGMA wal_autocheckpoint = 0; PRAGMA data.journal_size_limit = ${LOG_BYTES}`);
      connection.transaction(() => connection.exec((isNew ? tables : '') + additions + MARKS_TABLE));
      this.#countFile = openSync(countFileOf(path), constants.O_WRONLY | constants.O_CREAT);
    } catch (error) {
      connection.close();
      throw error;
    }
    this.#writeCount();
    this.#checkpoint('PASSIVE');
    this.#keepReserve();
  }

  /** Whether the last transaction failed. */
  get hasFailed(): boolean {
    return this.#hasFailed;
  }

  /** Whether shrinking is worth its while. */
  get hasFreePages(): boolean {
    return this.connection.number('PRAGMA data.freelist_count') >= SHRINK_PAGES;
  }

  transaction(work: () => void): void {
    try {
      this.connection.transaction(() => {
        work();
        this.connection.run('UPDATE commits SET count = count + 1, needs_log = 0');
      });
    } catch (error) {
      this.#hasFailed = true;
      throw error;
    }
    this.#hasFailed = false;
    this.#writeCount();
    attempt(() => statSync(`${this.#path}-wal`).size > LOG_BYTES && this.#checkpoint('PASSIVE'));
  }

  releaseReserve(): void {
    rmSync(`${this.#path}-reserve`, { force: true });
  }

  /** Gives free pages and the log's room back to the disk. `purge` deletes a few more rows, or returns false. */
  shrink(purge: () => boolean): void {
    const { connection } = this;
    const freePages = (): number => connection.number('PRAGMA data.freelist_count');
    const freeSome = (): boolean => {
      if (connection.number('PRAGMA data.auto_vacuum') !== INCREMENTAL || !this.hasFreePages) return false;
      connection.exec(`PRAGMA data.incremental_vacuum(${SHRINK_PAGES})`);
      return true;
    };
    attempt(() => {
      while (freeSome() || purge()) attempt(() => connection.exec('PRAGMA data.wal_checkpoint(PASSIVE)'));
      // The files of release 0.1.0 can only shrink by being written anew, which pays once most of one is free.
      if (freePages() < Math.max(SHRINK_PAGES, connection.number('PRAGMA data.page_count') / 2)) return;
      connection.exec(`PRAGMA data.auto_vacuum = ${INCREMENTAL}; VACUUM data`);
    });
    this.#checkpoint('TRUNCATE');
    this.#keepReserve();
  }

  /** The main file is then whole by itself. */
  close(): void {
    if (this.#countFile === undefined) return;
    attempt(() => this.connection.exec('UPDATE commits SET needs_log = 0 WHERE needs_log'));
    attempt(() => this.connection.exec('PRAGMA data.wal_checkpoint(TRUNCATE)'));
    closeSync(this.#countFile);
    this.#countFile = undefined;
    this.connection.close();
  }

  #checkpoint(mode: 'PASSIVE' | 'TRUNCATE'): void {
    const steps = [
      'UPDATE commits SET needs_log = 1',
      `PRAGMA data.wal_checkpoint(${mode})`,
      'UPDATE commits SET needs_log = 0',
    ];
    for (const sql of steps) attempt(() => this.connection.exec(sql));
  }

  #writeCount(): void {
    attempt(() => writeSync(this.#countFile!, countText(this.connection.number('SELECT count FROM commits')), 0));
  }

  #keepReserve(): void {
    const path = `${this.#path}-reserve`;
    attempt(() => {
      if (existsSync(path)) return;
      const { bavail, bsize } = statfsSync(dirname(path));
      if (bavail * bsize > RESERVE_BYTES + LOG_BYTES) writeFileSync(path, new Uint8Array(RESERVE_BYTES));
    });
  }
}
