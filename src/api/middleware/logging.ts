import type { FastifyBaseLogger, FastifyReply, FastifyRequest } from 'fastify';
import { pino, type LoggerOptions } from 'pino';

/** `true` for JSON lines on stdout, pino's options, or a pino logger. */
export type LoggerOption = boolean | LoggerOptions | FastifyBaseLogger;

/** A URL without its query, where a token may stand, even if that was joined on wrongly. */
export function pathOf(url: string): string {
  return url.split(/[?#;&]|%3f/i, 1)[0]!;
}

/** A logger that shows no more of a request than its method and path. */
export function loggerOf(option: LoggerOption): FastifyBaseLogger {
  const base = typeof option === 'boolean' ? pino({ enabled: option }) : 'child' in option ? option : pino(option);
  const req = ({ method, url }: FastifyRequest): object => ({ method, path: pathOf(url) });
  return base.child({}, { serializers: { req } });
}

/** Writes the one line that a request gets. Most successes are for the debug level: there may be thousands a second. */
export function logReply(request: FastifyRequest, reply: FastifyReply, fault?: { code: string; err?: unknown }): void {
  const { id, creature } = (request.params ?? {}) as { id?: string; creature?: string };
  const created = (reply.getHeader('location') as string | undefined)?.split('/').at(-1);
  const isNews = fault ?? created ?? (request.method === 'DELETE' && creature === undefined);
  const status = reply.statusCode;
  const entry = { world: created ?? (id && pathOf(id)), status, ms: Math.round(reply.elapsedTime), ...fault };
  request.log[status >= 500 ? 'error' : isNews ? 'info' : 'debug'](entry, '%s %s', request.method, pathOf(request.url));
}
