import { CodedError, messageOf, WildtickError, type ErrorCode, type ErrorDetails } from '../core/errors.ts';
import { HISTORY_ERROR_CODES, HistoryError } from '../history/errors.ts';

/** The codes that hosting adds to those of the core, with their meanings. */
export const HOST_ERROR_CODES = {
  ...HISTORY_ERROR_CODES,
  world_not_found: 'No world has this id.',
  world_exists: 'A fork was given the id of a world that exists.',
  world_running: 'The world runs on the clock, so it cannot be stepped. Pause it first.',
  world_busy: 'Too many writes are waiting for this world.',
  tick_mismatch: 'The world is not at expectTick.',
  epoch_mismatch: 'The world is not in expectEpoch.',
  limit_exceeded: "The request is above one of the server's limits.",
  storage_locked: 'Another server is using the data folder.',
  storage_damaged: 'The data folder holds something that cannot be read.',
  storage_failed: 'The data folder cannot be written, as when the disk is full. The write did not happen.',
  shutting_down: 'The server is stopping.',
} as const;

export type HostErrorCode = keyof typeof HOST_ERROR_CODES;

/** An error of the host. Like a `WildtickError`, it has a stable `code`, and `details` that say where it arose. */
export class HostError extends CodedError<HostErrorCode> {
  override readonly name = 'HostError';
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
