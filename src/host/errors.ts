import { CodedError, messageOf, WildtickError, type ErrorCode, type ErrorDetails } from '../core/errors.ts';
import { quote, suggest } from '../core/schema/messages.ts';
import { HISTORY_ERROR_CODES, HistoryError } from '../history/errors.ts';

/** The codes that hosting adds to those of the core, with their meanings. */
export const HOST_ERROR_CODES = {
  ...HISTORY_ERROR_CODES,
  world_not_found: 'No world has this id.',
  player_not_found: 'The world has no player with this id.',
  unauthorized: 'The token is missing or wrong, or its player has ended.',
  forbidden: "A player's token does not allow it.",
  world_exists: 'A fork was given the id of a world that exists.',
  world_running: 'The world runs on the clock, so it cannot be stepped. Pause it first.',
  world_busy: 'Too many writes are waiting for this world.',
  tick_mismatch: 'The world is not at expectTick.',
  epoch_mismatch: 'The world is not in expectEpoch.',
  limit_exceeded: "The request is above one of the server's limits.",
  storage_locked: 'Another server is using the data folder.',
  storage_damaged: 'The data folder holds something that cannot be read.',
  storage_failed: 'The data folder cannot be written, as when the disk is full. The write did not happen.',
  too_many_views: 'The views of open sockets fill maxViewBytes.',
  thread_failed: "The world's thread has died. A write that was under way may or may not have happened.",
  shutting_down: 'The server is stopping.',
} as const;

export type HostErrorCode = keyof typeof HOST_ERROR_CODES;

/** An error of the host. Like a `WildtickError`, it has a stable `code`, and `details` that say where it arose. */
export class HostError extends CodedError<HostErrorCode> {
  override readonly name = 'HostError';
}

export function worldNotFound(id: string, known: Iterable<string>): HostError {
  const ids = [...known];
  const fix = ids.length > 0 ? suggest(String(id), ids) : 'Create one first.';
  return new HostError('world_not_found', `No world has the id ${quote(id)}. ${fix}`);
}

export function worldExists(id: string): HostError {
  return new HostError('world_exists', `A world "${id}" exists. Delete it first, or choose another id.`).at(['id']);
}

export function shuttingDown(): HostError {
  return new HostError('shutting_down', 'The server is stopping. Try again when it is back.');
}

/** An error as plain data. */
export interface Fault extends ErrorDetails {
  readonly code: ErrorCode | HostErrorCode;
  readonly message: string;
}

/** Whether something thrown has a stable code, and a message that is fit to show. */
export function isCoded(thrown: unknown): thrown is WildtickError | HistoryError | HostError {
  return thrown instanceof WildtickError || thrown instanceof HistoryError || thrown instanceof HostError;
}

/** The fault for something thrown. What has no code of its own gets `otherwise`. */
export function faultOf(thrown: unknown, otherwise: Fault['code'] = 'world_failed'): Fault {
  if (isCoded(thrown)) return { code: thrown.code, message: thrown.message, ...thrown.details };
  return { code: otherwise, message: messageOf(thrown) };
}
