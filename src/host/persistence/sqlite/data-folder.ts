// The checks that come before a data folder is used, and its backup.
import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import type Database from 'libsql';
import { messageOf, WildtickError } from '../../../core/errors.ts';
import { HostError, isCoded } from '../../errors.ts';
import { Connection, loadDriver, uriOf } from './connection.ts';
import { hasMarks, lostCommits, lostFile } from './lost-commits.ts';

const FILE = 'worlds.db';
const LOCK_FILE = 'lock';
export const FORMAT = 2;
/** "WILD" */
export const APPLICATION_ID = 0x57494c44;
/** How long a backup waits for a server that is starting or stopping. */
const BUSY_MS = 10_000;

export function databasePathOf(folder: string): string {
  return resolve(folder, FILE);
}

/**
 * An open transaction on an empty database, because Node has no other lock that goes with a process that is killed.
 * It is not on the worlds' own file, so that a backup can read that while the server runs.
 */
export function lockFolder(folder: string): Database.Database {
  // The path is absolute, because libsql would take a relative one that starts with `file:` or `http:` for a URL.
  const database = new (loadDriver())(resolve(folder, LOCK_FILE), { timeout: 0 });
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

function using<Result>(connection: Connection, work: (connection: Connection) => Result): Result {
  try {
    return work(connection);
  } finally {
    connection.close();
  }
}

/** Reads a folder's database without changing it. `loss` says what it has lost, if anything. */
function inspect<Result>(folder: string, work: (connection: Connection, loss?: string) => Result): Result {
  const path = databasePathOf(folder);
  const lost = lostFile(path);
  if (lost) {
    const fix = 'Restore the folder from a backup, or empty it to start without worlds.';
    throw new HostError('storage_damaged', `The data folder ${folder} is damaged: ${FILE} ${lost}. ${fix}`);
  }
  return using(new Connection(path, 'ro', BUSY_MS), (connection) => {
    const isUsed = connection.number('SELECT count(*) FROM data.sqlite_schema') > 0;
    if (isUsed && connection.number('PRAGMA data.application_id') !== APPLICATION_ID) {
      throw new Error(`${FILE} is some other program's database`);
    }
    const format = connection.number('PRAGMA data.user_version');
    if (format > FORMAT) {
      const problem = `The data folder ${folder} has format ${format}, and the newest known here is ${FORMAT}.`;
      throw new WildtickError('format_too_new', `${problem} Upgrade to open it.`);
    }
    const loss = lostCommits(path, connection);
    return work(connection, loss && `The data folder ${folder} is damaged: ${FILE} ${loss}.`);
  });
}

/** Throws unless a folder is new, or is Wildtick's own and has lost nothing. */
export function checkFolder(folder: string): void {
  const path = databasePathOf(folder);
  if (!existsSync(path) && !lostFile(path)) return;
  const loss = inspect(folder, (_, found) => found);
  if (!loss) return;
  const fix = `Restore the whole folder from a backup, or copy what is left with: wildtick backup ${folder} NEW_FOLDER`;
  throw new HostError('storage_damaged', `${loss} ${fix}`);
}

/**
 * Copies one moment of a data folder, which a server may be using, to a new or empty folder. Returns how many worlds
 * the copy has, and what the original had lost.
 */
export function backUpFolder(folder: string, target: string): { worlds: number; loss: string | undefined } {
  const path = databasePathOf(folder);
  if (!existsSync(path)) throw new HostError('storage_failed', `${folder} is no data folder: it has no ${FILE}.`);
  const draft = `${databasePathOf(target)}.tmp`;
  const copy = (source: Connection): number => {
    mkdirSync(target, { recursive: true });
    if (readdirSync(target).length > 0) throw new Error('it is not empty');
    try {
      source.exec(`VACUUM data INTO ${uriOf(draft, 'rwc')}`);
      const worlds = using(new Connection(draft, 'rwc'), (connection) => {
        if (hasMarks(connection)) connection.exec('UPDATE commits SET needs_log = 0');
        return connection.number('SELECT count(*) FROM worlds');
      });
      const file = openSync(draft, 'r+');
      fsyncSync(file);
      closeSync(file);
      renameSync(draft, databasePathOf(target));
      return worlds;
    } finally {
      rmSync(draft, { force: true });
    }
  };
  try {
    return inspect(folder, (source, loss) => {
      try {
        return { worlds: copy(source), loss };
      } catch (error) {
        throw new HostError('storage_failed', `Cannot back ${folder} up to ${target}: ${messageOf(error)}.`);
      }
    });
  } catch (error) {
    throw openingError(folder, error);
  }
}

export function openingError(folder: string, error: unknown): Error {
  if (isCoded(error)) return error;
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
