import type { FastifyBaseLogger } from 'fastify';
import { CodedError } from '../../core/errors.ts';
import type { Failure } from '../../protocol/messages.ts';
import type { STREAM_ERROR_CODES } from '../../protocol/schemas.ts';
import { problemOf } from '../problems.ts';

/** An error that only a socket can meet. */
export class SocketError extends CodedError<keyof typeof STREAM_ERROR_CODES> {
  override readonly name = 'SocketError';
}

/** The message that tells a client of anything that was thrown. A fault of the server's own goes to the log. */
export function failureOf(error: unknown, log: FastifyBaseLogger): Failure {
  if (error instanceof SocketError) return { type: 'error', code: error.code, message: error.message };
  const { code, detail } = problemOf(error);
  if (code === 'internal_error') log.error({ err: error }, 'A stream failed');
  return { type: 'error', code, message: detail };
}
