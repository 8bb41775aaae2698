// Worlds as rows of SQLite.
import { mkdirSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { entryFrom, jsonOfEntry, type Entry, type Segment } from '../../history/history.ts';
import { HostError } from '../errors.ts';
import type { SqlValue } from './sqlite/connection.ts';
import { APPLICATION_ID, checkFolder, databasePathOf, FORMAT, lockFolder, openingError } from './sqlite/data-folder.ts';
import { DatabaseFile } from './sqlite/database-file.ts';
import type { WorldStore } from './world-store.ts';

/** The store counts as writable again when this much fits. */
const PROBE_BYTES = 1024 * 1024;
/** How many rows of a deleted world's log go in one step on a full disk. */
const PURGED_ROWS = 2000;

/** Format 1. */
const TABLES = `
  CREATE TABLE data.worlds (id TEXT PRIMARY KEY, facts TEXT NOT NULL, crc INTEGER NOT NULL);
  CREATE TABLE data.segments (
    number INTEGER PRIMARY KEY AUTOINCREMENT, world TEXT NOT NULL,
    heading TEXT NOT NULL, crc INTEGER NOT NULL, snapshot BLOB NOT NULL
  );
  CREATE INDEX data.segments_of_world ON segments (world);
  CREATE TABLE data.log (
    segment INTEGER NOT NULL, place INTEGER NOT NULL, entry TEXT NOT NULL, crc INTEGER NOT NULL,
    PRIMARY KEY (segment, place)
  ) WITHOUT ROWID;
  CREATE TABLE data.replies (world TEXT NOT NULL, request TEXT NOT NULL, reply TEXT NOT NULL, crc INTEGER NOT NULL);
  CREATE UNIQUE INDEX data.replies_of_world ON replies (world, request);
  CREATE TABLE data.probe (filler BLOB);
  PRAGMA data.application_id = ${APPLICATION_ID};
`;
/** What later formats add. It changes nothing in a file that has it. */
const ADDITIONS = `
  CREATE TABLE IF NOT EXISTS data.epochs (bucket INTEGER PRIMARY KEY, epoch INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS data.players (
    world TEXT NOT NULL, id TEXT NOT NULL, player TEXT NOT NULL, crc INTEGER NOT NULL, UNIQUE (world, id)
  );
  PRAGMA data.user_version = ${FORMAT};
`;

/** SQLite notices damage to its own structure, but not to the text in a row. */
function intact(text: unknown, crc: unknown, what: string): string {
  if (typeof text === 'string' && crc32(text) === crc) return text;
  throw new HostError('storage_damaged', `The data folder is damaged: ${what} does not match its checksum.`);
}

export class SqliteStore implements WorldStore {
  readonly #lock!: { close(): void };
  readonly #file: DatabaseFile;
  /** A world was deleted in the present transaction. */
  #hasDeleted = false;
  /** Logs of deleted worlds may be left, from a full disk or from a process that was killed on one. */
  #mayHaveOrphans = true;

  /** Opens the store of a folder, creating both if need be, and holds it against other servers until `close`. */
  constructor(folder: string) {
    try {
      mkdirSync(folder, { recursive: true });
      this.#lock = lockFolder(folder);
      checkFolder(folder);
      this.#file = new DatabaseFile(databasePathOf(folder), TABLES, ADDITIONS);
    } catch (error) {
      this.#lock?.close();
      throw openingError(folder, error);
    }
  }

  transaction(work: () => void): void {
    const wasFull = this.#file.hasFailed;
    this.#hasDeleted = false;
    this.#file.transaction(work);
    if (this.#hasDeleted && (wasFull || this.#file.hasFreePages)) this.compact();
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
          ([entry, crc]) => entryFrom(JSON.parse(intact(entry, crc, 'the log of commands')) as Entry),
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

  players(world: string): unknown[] {
    return this.#all('SELECT player, crc FROM players WHERE world = ? ORDER BY rowid', world).map(
      ([player, crc]) => JSON.parse(intact(player, crc, 'a player')) as unknown,
    );
  }

  lastEpochs(): [number, number][] {
    return this.#all('SELECT bucket, epoch FROM epochs') as [number, number][];
  }

  putLastEpoch(bucket: number, epoch: number): void {
    const sql = 'INSERT INTO epochs VALUES (?, ?) ON CONFLICT DO UPDATE SET epoch = max(epoch, excluded.epoch)';
    this.#run(sql, bucket, epoch);
  }

  putMetadata(world: string, metadata: object): void {
    const json = JSON.stringify(metadata);
    const sql =
      'INSERT INTO worlds VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET facts = excluded.facts, crc = excluded.crc';
    this.#run(sql, world, json, crc32(json));
  }

  addSegment(world: string, { after, tick, hash, versions, holds, snapshot }: Segment): number {
    const heading = JSON.stringify({ after, tick, hash, versions, holds });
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

  putPlayer(world: string, id: string, player: object): void {
    const json = JSON.stringify(player);
    const sql =
      'INSERT INTO players VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET player = excluded.player, crc = excluded.crc';
    this.#run(sql, world, id, json, crc32(json));
  }

  deletePlayer(world: string, id: string): void {
    this.#run('DELETE FROM players WHERE world = ? AND id = ?', world, id);
  }

  deleteSegment(number: number): void {
    this.#run('DELETE FROM log WHERE segment = ?', number);
    this.#run('DELETE FROM segments WHERE number = ?', number);
  }

  deleteWorld(world: string): void {
    this.#hasDeleted = true;
    if (this.#file.hasFailed) {
      // Deleting a log takes as much room as the log has, so `compact` does it in steps.
      this.#file.releaseReserve();
      this.#mayHaveOrphans = true;
    } else this.#run('DELETE FROM log WHERE segment IN (SELECT number FROM segments WHERE world = ?)', world);
    this.#run('DELETE FROM segments WHERE world = ?', world);
    this.#run('DELETE FROM replies WHERE world = ?', world);
    this.#run('DELETE FROM players WHERE world = ?', world);
    this.#run('DELETE FROM worlds WHERE id = ?', world);
  }

  probe(): void {
    this.transaction(() => this.#run(`INSERT INTO probe VALUES (zeroblob(${PROBE_BYTES}))`));
    this.transaction(() => this.#run('DELETE FROM probe'));
  }

  compact(): void {
    this.#file.shrink(() => (this.#mayHaveOrphans &&= this.#purgeOrphans()));
  }

  close(): void {
    try {
      this.#file.close();
    } finally {
      this.#lock.close();
    }
  }

  /** False if there were none. */
  #purgeOrphans(): boolean {
    const orphans = `SELECT segment, place FROM log WHERE segment NOT IN (SELECT number FROM segments) LIMIT ${PURGED_ROWS}`;
    this.#run(`DELETE FROM log WHERE (segment, place) IN (${orphans})`);
    return this.#file.connection.number('SELECT changes()') > 0;
  }

  #run(sql: string, ...values: SqlValue[]): number {
    return this.#file.connection.run(sql, ...values);
  }

  #all(sql: string, ...values: SqlValue[]): unknown[][] {
    return this.#file.connection.all(sql, ...values);
  }
}
