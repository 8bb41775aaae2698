import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type Database from 'libsql';
import { messageOf } from '../../../core/errors.ts';
import { HostError } from '../../errors.ts';

export type SqlValue = string | number | Buffer;

/** The driver is native code, which its package does not have for every system. */
export function loadDriver(): typeof Database {
  try {
    return createRequire(import.meta.url)('libsql') as typeof Database;
  } catch (error) {
    const system = `${process.platform} on ${process.arch}`;
    const problem = `A data folder needs the package libsql, which has no binary here for ${system}`;
    const fix = 'Install again on this machine, with optional dependencies, or do without a data folder.';
    throw new HostError(
      'storage_failed',
      `${problem} (${messageOf(error).split('\n')[0]}). ${fix}`,
      {},
      { cause: error },
    );
  }
}

/**
 * One SQLite file, as the schema `data`. It is attached to an empty database, because detaching closes a file at once,
 * while the driver's own `close` leaves it open until every statement has been collected.
 */
export class Connection {
  readonly #database = new (loadDriver())(':memory:', { timeout: 0 });
  readonly #statements = new Map<string, Database.Statement>();

  /** The modes are SQLite's: read, or read, write and create. */
  constructor(path: string, mode: 'ro' | 'rwc', busyMs = 0) {
    try {
      // On macOS, a plain fsync leaves the data in the drive's cache.
      this.exec(`PRAGMA fullfsync = ON; PRAGMA busy_timeout = ${busyMs}`);
      this.exec(`ATTACH ${uriOf(path, mode)} AS data`);
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  /** Returns the id of the row that it inserted. */
  run(sql: string, ...values: SqlValue[]): number {
    return Number(this.#statement(sql).run(values).lastInsertRowid);
  }

  all(sql: string, ...values: SqlValue[]): unknown[][] {
    return this.#statement(sql).raw().all(values) as unknown[][];
  }

  /** The first value of the first row. */
  number(sql: string): number {
    return Number(this.all(sql)[0]?.[0]);
  }

  transaction(work: () => void): void {
    this.exec('BEGIN IMMEDIATE');
    try {
      work();
      this.exec('COMMIT');
    } catch (error) {
      // After some faults SQLite has rolled back by itself.
      if (this.#database.inTransaction) this.exec('ROLLBACK');
      throw error;
    }
  }

  close(): void {
    if (!this.#database.open) return;
    try {
      this.exec('DETACH data');
    } finally {
      this.#statements.clear();
      this.#database.close();
    }
  }

  #statement(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

/** A path as a literal of SQL. */
export function uriOf(path: string, mode: 'ro' | 'rwc'): string {
  // SQLite takes no host, so the server of a Windows share stays part of the path.
  const { host, pathname } = pathToFileURL(path);
  return `'file://${host && `//${host}`}${pathname.replaceAll("'", '%27')}?mode=${mode}'`;
}
