// The SQLite file of a data folder.
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import Database from 'libsql';
import { messageOf, WildtickError } from '../../core/errors.ts';
import { jsonOfEntry, type Entry, type Segment } from '../../history/history.ts';
import { HostError } from '../errors.ts';
import type { WorldStore } from './world-store.ts';

const FILE = 'worlds.db';
const LOCK_FILE = 'lock';
const FORMAT = 1;
/** "WILD" */
const APPLICATION_ID = 0x57494c44;
/** The store counts as writable again when this much fits. */
const PROBE_BYTES = 1024 * 1024;
/** The write-ahead log shrinks to this after a large transaction. */
const KEPT_LOG_BYTES = 64 * 1024 * 1024;

const TABLES = `
  CREATE TABLE worlds (id TEXT PRIMARY KEY, facts TEXT NOT NULL, crc INTEGER NOT NULL);
  CREATE TABLE segments (
    number INTEGER PRIMARY KEY AUTOINCREMENT, world TEXT NOT NULL,
    heading TEXT NOT NULL, crc INTEGER NOT NULL, snapshot BLOB NOT NULL
  );
  CREATE INDEX segments_of_world ON segments (world);
  CREATE TABLE log (
    segment INTEGER NOT NULL, place INTEGER NOT NULL, entry TEXT NOT NULL, crc INTEGER NOT NULL,
    PRIMARY KEY (segment, place)
  ) WITHOUT ROWID;
  CREATE TABLE replies (world TEXT NOT NULL, request TEXT NOT NULL, reply TEXT NOT NULL, crc INTEGER NOT NULL);
  CREATE UNIQUE INDEX replies_of_world ON replies (world, request);
  CREATE TABLE probe (filler BLOB);
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT};
`;

type Value = string | number | Buffer;

/** SQLite notices damage to its own structure, but not to the text in a row. */
function intact(text: unknown, crc: unknown, what: string): string {
  if (typeof text === 'string' && crc32(text) === crc) return text;
  throw new HostError('storage_damaged', `The data folder is damaged: ${what} does not match its checksum.`);
}

/**
 * An open transaction on an empty database, because Node has no other lock that goes with a process that is killed.
 * It is not on the worlds' own file, so that a backup can read that while the server runs.
 */
function lock(folder: string): Database.Database {
  const database = new Database(resolve(folder, LOCK_FILE), { timeout: 0 });
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

export class SqliteStore implements WorldStore {
  readonly #lock!: Database.Database;
  readonly #database!: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  /** Opens the store of a folder, creating both if need be, and holds it against other servers until `close`. */
  constructor(folder: string) {
    try {
      mkdirSync(folder, { recursive: true });
      this.#lock = lock(folder);
      // The path is absolute, because libsql would take a relative one that starts with `file:` or `http:` for a URL.
      this.#database = new Database(resolve(folder, FILE), { timeout: 0 });
      this.#prepareFile(folder);
    } catch (error) {
      this.#database?.close();
      this.#lock?.close();
      throw openingError(folder, error);
    }
  }

  transaction(work: () => void): void {
    this.#database.exec('BEGIN IMMEDIATE');
    try {
      work();
      this.#database.exec('COMMIT');
    } catch (error) {
      // After some faults SQLite has rolled back by itself.
      if (this.#database.inTransaction) this.#database.exec('ROLLBACK');
      throw error;
    }
  }

  ids(): string[] {
    return this.#all('SELECT id FROM worlds ORDER BY id').map(([id]) => String(id));
  }

  metadata(world: string): unknown {
    const [row] = this.#all('SELECT facts, crc FROM worlds WHERE id = ?', world);
    return row && JSON.parse(intact(row[0], row[1], "the world's record"));
  }

  segments(world: string, end: number): Map<Segment, number> {
    const rows = this.#all('SELECT number, heading, crc, snapshot FROM segments WHERE world = ? ORDER BY 1', world);
    const headings = rows.map(([, heading, crc]) => JSON.parse(intact(heading, crc, 'a checkpoint')) as Segment);
    return new Map(
      rows.map(([number, , , snapshot], n) => {
        const log = this.#all('SELECT entry, crc FROM log WHERE segment = ? ORDER BY place', number as number).map(
          ([entry, crc]) => entryOf(intact(entry, crc, 'the log of commands')),
        );
        const bytes = new Uint8Array(snapshot as ArrayBuffer);
        return [{ ...headings[n]!, snapshot: bytes, log, end: headings[n + 1]?.tick ?? end }, number as number];
      }),
    );
  }

  replies(world: string): [string, string][] {
    return this.#all('SELECT request, reply, crc FROM replies WHERE world = ? ORDER BY rowid', world).map(
      ([request, reply, crc]) => [JSON.parse(String(request)) as string, intact(reply, crc, 'a reply')],
    );
  }

  putMetadata(world: string, metadata: object): void {
    const json = JSON.stringify(metadata);
    const sql =
      'INSERT INTO worlds VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET facts = excluded.facts, crc = excluded.crc';
    this.#run(sql, world, json, crc32(json));
  }

  addSegment(world: string, { after, tick, hash, versions, snapshot }: Segment): number {
    const heading = JSON.stringify({ after, tick, hash, versions });
    const bytes = Buffer.from(snapshot.buffer, snapshot.byteOffset, snapshot.length);
    return this.#run('INSERT INTO segments VALUES (NULL, ?, ?, ?, ?)', world, heading, crc32(heading), bytes);
  }

  addEntry(segment: number, place: number, entry: Entry): void {
    const json = jsonOfEntry(entry);
    this.#run('INSERT INTO log VALUES (?, ?, ?, ?)', segment, place, json, crc32(json));
  }

  /** A request's id goes in as JSON, which can hold any string, as a text column cannot. */
  addReply(world: string, request: string, reply: string): void {
    this.#run('INSERT INTO replies VALUES (?, ?, ?, ?)', world, JSON.stringify(request), reply, crc32(reply));
  }

  deleteReply(world: string, request: string): void {
    this.#run('DELETE FROM replies WHERE world = ? AND request = ?', world, JSON.stringify(request));
  }

  deleteSegment(number: number): void {
    this.#run('DELETE FROM log WHERE segment = ?', number);
    this.#run('DELETE FROM segments WHERE number = ?', number);
  }

  deleteWorld(world: string): void {
    this.#run('DELETE FROM log WHERE segment IN (SELECT number FROM segments WHERE world = ?)', world);
    this.#run('DELETE FROM segments WHERE world = ?', world);
    this.#run('DELETE FROM replies WHERE world = ?', world);
    this.#run('DELETE FROM worlds WHERE id = ?', world);
  }

  probe(): void {
    this.transaction(() => this.#database.exec(`INSERT INTO probe VALUES (zeroblob(${PROBE_BYTES}))`));
    this.transaction(() => this.#database.exec('DELETE FROM probe'));
  }

  /** Moves the write-ahead log into the file, so that its room can be used again. */
  compact(): void {
    try {
      this.#database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // What is committed stays so, in the log.
    }
  }

  close(): void {
    this.compact();
    this.#statements.clear();
    this.#database.close();
    this.#lock.close();
  }

  #prepareFile(folder: string): void {
    const [application, format, tables] = this.#all(
      'SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version',
    )[0] as number[];
    if (tables! > 0 && application !== APPLICATION_ID) throw new Error(`${FILE} is some other program's database`);
    if (format! > FORMAT) {
      const problem = `The data folder ${folder} has format ${format}, and the newest known here is ${FORMAT}.`;
      throw new WildtickError('format_too_new', `${problem} Upgrade to open it.`);
    }
    this.#database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
    this.#database.exec(`PRAGMA journal_size_limit = ${KEPT_LOG_BYTES}`);
    if (tables === 0) this.transaction(() => this.#database.exec(TABLES));
  }

  #statement(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #run(sql: string, ...values: Value[]): number {
    return Number(this.#statement(sql).run(values).lastInsertRowid);
  }

  #all(sql: string, ...values: Value[]): unknown[][] {
    return this.#statement(sql).raw().all(values) as unknown[][];
  }
}

function entryOf(json: string): Entry {
  const entry = JSON.parse(json) as Entry;
  return 'hash' in entry ? entry : { tick: entry.tick, commands: JSON.stringify(entry.commands) };
}

function openingError(folder: string, error: unknown): Error {
  if (error instanceof WildtickError) return error;
  const reason = messageOf(error);
  const code = String((error as { code?: unknown }).code);
  if (code.startsWith('SQLITE_BUSY')) {
    const message = `Another server is using the data folder ${folder}. Stop it, or give another folder.`;
    return new HostError('storage_locked', message);
  }
  if (/^(SQLITE_(NOTADB|CORRUPT)|undefined)/.test(code) && !/unable to open/i.test(reason)) {
    const message = `The data folder ${folder} cannot be read: ${reason}. Restore it from a copy, or give another folder.`;
    return new HostError('storage_damaged', message, {}, { cause: error });
  }
  const message = `The data folder ${folder} cannot be opened: ${reason}. Give a folder that can be written.`;
  return new HostError('storage_failed', message, {}, { cause: error });
}
