import type { FastifyInstance, FastifyRequest } from 'fastify';

const FORWARDED_PREFIX = /^(\/[\w.~-]+)+(?=\/?$)/;

/** A URL without its query, where a token may stand, even if that was joined on wrongly. */
export function pathOf(url: string): string {
  return url.split(/[?#;&]|%3f/i, 1)[0]!;
}

/** The path under which a scope is mounted, without a slash at its end. */
export function prefixOf({ prefix }: FastifyInstance): string {
  return prefix.replace(/\/$/, '');
}

/** The path of a world as the client must write it, with the prefix that a proxy has removed. */
export function locationOf({ headers, server }: FastifyRequest, worldId: string): string {
  const forwarded = FORWARDED_PREFIX.exec(String(headers['x-forwarded-prefix']))?.[0] ?? '';
  return `${forwarded}${prefixOf(server)}/v1/worlds/${worldId}`;
}
