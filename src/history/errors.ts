import { CodedError } from '../core/errors.ts';

/** The codes that histories and recordings add to those of the core, with their meanings. */
export const HISTORY_ERROR_CODES = {
  tick_not_kept: "The tick is older than the world's oldestTick, or has not happened yet.",
  invalid_recording: 'The bytes are not a recording, or are damaged.',
  version_changed: 'The past was recorded under another version of the core or of a plugin.',
  replay_mismatch: 'A replay gave another state than the one that was recorded.',
} as const;

/** An error of a history or a recording. */
export class HistoryError extends CodedError<keyof typeof HISTORY_ERROR_CODES> {
  override readonly name = 'HistoryError';
}
