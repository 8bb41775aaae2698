import type { FastifyBaseLogger, FastifyReply, FastifyRequest } from 'fastify';
import { pino, type LoggerOptions } from 'pino';
import { pathOf } from './paths.ts';

/** `true` for JSON lines on stdout, pino's options, or a pino logger. */
export type LoggerOption = boolean | LoggerOptions | FastifyBaseLogger;

/** They show no more of a request than its method and path. */
export const LOG_SERIALIZERS = {
  req: ({ method, url }: FastifyRequest): string => `${method} ${pathOf(url)}`,
};

export function loggerOf(option: LoggerOption): FastifyBaseLogger {
  const base = typeof option === 'boolean' ? pino({ enabled: option }) : 'child' in option ? option : pino(option);
  return base.child({}, { serializers: LOG_SERIALIZERS });
}

/** Writes the one line that a request gets. Most successes are for the debug level: there may be thousands a second. */
export function logReply(request: FastifyRequest, reply: FastifyReply, fault?: { code: string; err?: unknown }): void {
  const { id } = (request.params ?? {}) as { id?: string };
  const created = (reply.getHeader('location') as string | undefined)?.split('/').at(-1);
  const deletesWorld = request.method === 'DELETE' && request.routeOptions.url?.endsWith('/v1/worlds/:id');
  const isNotable = fault ?? created ?? deletesWorld;
  const status = reply.statusCode;
  const entry = { world: created ?? (id && pathOf(id)), status, ms: Math.round(reply.elapsedTime), ...fault };
  request.log[status >= 500 ? 'error' : isNotable ? 'info' : 'debug'](
    entry,
    '%s %s',
    request.method,
    pathOf(request.url),
  );
}
