// Every error as the RFC 9457 problem that a client gets.
import { STATUS_CODES } from 'node:http';
import { CodedError, type ErrorCode, type ErrorDetails } from '../core/errors.ts';
import { faultOf, isCoded, type HostErrorCode } from '../host/errors.ts';
import { TextError } from '../text/document.ts';

export const PROBLEM_TYPE = 'application/problem+json';

/** The codes that HTTP adds to those of the core and the host, with their meanings. */
export const API_ERROR_CODES = {
  invalid_request: 'The request is not well-formed HTTP.',
  invalid_body: 'The body cannot be read as JSON or YAML.',
  view_only: 'The view token was used for a write.',
  host_not_allowed: 'The Host header is neither loopback nor allowed.',
  origin_not_allowed: 'The Origin header is neither loopback nor allowed.',
  route_not_found: 'No route has this path.',
  method_not_allowed: 'The path exists, but not with this method.',
  request_timeout: 'The request took too long to arrive.',
  body_too_large: "The body is above one of the server's limits.",
  headers_too_large: 'The URL and headers are too long.',
  unsupported_media_type: 'The route cannot read a body of this Content-Type.',
  upgrade_required: 'The path is that of a WebSocket, and the request is no upgrade.',
  command_refused: 'A route that stands for one command had it turned down.',
  too_many_requests: 'One address sent more than maxRequestsPerSecond.',
  too_many_sockets: 'The server has maxSockets open already.',
  server_busy: 'Requests that wait, or replies that are not yet read, fill maxPendingBytes.',
  internal_error: 'A fault in the server itself. Its log has the details.',
} as const;

export type ProblemCode = ErrorCode | HostErrorCode | keyof typeof API_ERROR_CODES;

/** The HTTP status of each code that a server can answer with. */
export const STATUSES: Readonly<Partial<Record<ProblemCode, number>>> = {
  invalid_argument: 400,
  invalid_body: 400,
  invalid_command: 400,
  invalid_filter: 400,
  invalid_plugin: 400,
  invalid_query: 400,
  invalid_recording: 400,
  invalid_request: 400,
  invalid_scenario: 400,
  invalid_snapshot: 400,
  format_too_new: 400,
  plugin_missing: 400,
  limit_exceeded: 400,
  creature_limit: 400,
  unauthorized: 401,
  view_only: 403,
  forbidden: 403,
  host_not_allowed: 403,
  origin_not_allowed: 403,
  route_not_found: 404,
  world_not_found: 404,
  creature_not_found: 404,
  player_not_found: 404,
  thing_not_found: 404,
  layer_not_found: 404,
  method_not_allowed: 405,
  request_timeout: 408,
  command_refused: 409,
  epoch_mismatch: 409,
  plugin_failed: 409,
  replay_mismatch: 409,
  tick_mismatch: 409,
  tick_not_kept: 409,
  version_changed: 409,
  world_exists: 409,
  world_failed: 409,
  world_running: 409,
  body_too_large: 413,
  unsupported_media_type: 415,
  upgrade_required: 426,
  too_many_requests: 429,
  too_many_sockets: 429,
  server_busy: 429,
  too_many_views: 429,
  world_busy: 429,
  headers_too_large: 431,
  internal_error: 500,
  storage_damaged: 500,
  shutting_down: 503,
  thread_failed: 503,
  storage_locked: 503,
  storage_failed: 507,
};

/** Whether a server can answer with this code. */
export function isProblemCode(code: string): code is ProblemCode {
  return Object.hasOwn(STATUSES, code);
}

/** Where a problem arose. A `line` is one of the request's body, counted from 1. */
export type Place = ErrorDetails & { readonly line?: number };

export interface Problem extends Place {
  readonly type: 'about:blank';
  readonly title: string;
  readonly status: number;
  readonly code: ProblemCode;
  readonly detail: string;
}

/** A request that the server itself turns down. */
export class HttpError extends CodedError<ProblemCode, Place> {
  override readonly name = 'HttpError';
}

function causeOf(error: unknown): { code: ProblemCode; message: string } & Place {
  if (error instanceof HttpError) return { code: error.code, message: error.message, ...error.details };
  if (error instanceof TextError) return { code: 'invalid_body', message: error.message, line: error.line };
  if (isCoded(error)) return faultOf(error);
  return { code: 'internal_error', message: API_ERROR_CODES.internal_error };
}

/** The problem for anything that was thrown. An error without a code gives nothing of itself away. */
export function problemOf(error: unknown): Problem {
  const { code, message, ...place } = causeOf(error);
  const status = STATUSES[code] ?? 400;
  return { type: 'about:blank', title: STATUS_CODES[status]!, status, code, detail: message, ...place };
}
