// Errors as plain data, because cloning one loses its class and its code.
import { messageOf, WildtickError, type ErrorDetails } from '../../core/errors.ts';
import { HistoryError } from '../../history/errors.ts';
import { HostError, isCoded } from '../errors.ts';

const CLASSES = { WildtickError, HistoryError, HostError };
/** A chain of causes may be a circle. */
const MAX_CAUSES = 4;

export interface PlainError {
  readonly message: string;
  readonly stack: string | undefined;
  readonly cause: PlainError | undefined;
  readonly coded: { name: keyof typeof CLASSES; code: string; reason: string; details: ErrorDetails } | undefined;
}

export function plainError(thrown: unknown, depth = 0): PlainError {
  const { stack, cause } = thrown instanceof Error ? thrown : { stack: undefined, cause: undefined };
  return {
    message: messageOf(thrown),
    stack,
    cause: cause === undefined || depth === MAX_CAUSES ? undefined : plainError(cause, depth + 1),
    coded: isCoded(thrown)
      ? { name: thrown.name, code: thrown.code, reason: thrown.reason, details: thrown.details }
      : undefined,
  };
}

export function errorFrom({ message, stack, cause, coded }: PlainError): Error {
  const options = cause && { cause: errorFrom(cause) };
  const error = coded
    ? new CLASSES[coded.name](coded.code as never, coded.reason, coded.details, options)
    : new Error(message, options);
  return Object.assign(error, { message }, stack === undefined ? {} : { stack });
}
