// SQLite takes a damaged or missing write-ahead log for a short one, and an empty file for a new database. Two marks
// tell the difference: the count of commits, kept both in the database and beside it, and the flag `needs_log`, which
// is set in the main file alone, because the first commit in each log clears it.
import { existsSync, readFileSync, statSync } from 'node:fs';
import type { Connection } from './connection.ts';

export const MARKS_TABLE = `
  CREATE TABLE IF NOT EXISTS data.commits (count INTEGER NOT NULL, needs_log INTEGER NOT NULL);
  INSERT INTO commits SELECT 0, 0 WHERE NOT EXISTS (SELECT * FROM commits);
`;

/** It is written after each commit and never synced, so it may be behind the database, but never ahead. */
export function countFileOf(path: string): string {
  return `${path}-commits`;
}

/** Of one length, so that each count covers the last. */
export function countText(count: number): string {
  return `${String(count).padStart(16, '0')}\n`;
}

function countBeside(path: string): number | undefined {
  const text = existsSync(countFileOf(path)) ? readFileSync(countFileOf(path), 'latin1') : '';
  return /^\d{16}\n$/.test(text) ? Number(text) : undefined;
}

const sizeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.size;

/** Why there is no database where there was one. To be asked before SQLite makes a new one. */
export function lostFile(path: string): string | undefined {
  if (sizeOf(path) === 0) return 'is empty';
  return !existsSync(path) && (sizeOf(`${path}-wal`) || countBeside(path)) ? 'is missing' : undefined;
}

export function hasMarks(connection: Connection): boolean {
  return connection.number("SELECT count(*) FROM data.sqlite_schema WHERE name = 'commits'") > 0;
}

/** Why a database lacks commits that it once had. */
export function lostCommits(path: string, connection: Connection): string | undefined {
  const expected = countBeside(path);
  const [count = 0, needsLog] = (hasMarks(connection) ? connection.all('SELECT * FROM commits')[0]! : []) as number[];
  if (expected === undefined) return needsLog ? 'was copied from a running server without its log' : undefined;
  if (count >= expected) return undefined;
  return `has ${count} of its ${expected} commits, so its log is damaged or missing, or it is an older copy`;
}
