import type { Segment } from '../../history/history.ts';
import { readRecording } from '../../history/recording-codec.ts';
import { isCoded } from '../../host/errors.ts';
import { CliError, EXIT } from '../failure.ts';

/** The segments in the bytes of the file at `path`. */
export function segmentsIn(path: string, bytes: Uint8Array): Promise<Segment[]> {
  return readRecording(bytes).catch((error: unknown) => {
    throw aboutRecording(path, error);
  });
}

/** Does some work on a recording, and puts the file's name before what is wrong with it. */
export function withinRecording<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw aboutRecording(path, error);
  }
}

/** A replay that differs has run and failed. All else is a file that cannot be used. */
function aboutRecording(path: string, error: unknown): unknown {
  if (!isCoded(error) || error.code === 'plugin_failed') return error;
  return new CliError(`${path}: ${error.message}`, error.code === 'replay_mismatch' ? EXIT.failed : EXIT.refused);
}
