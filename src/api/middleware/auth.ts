import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { WildtickError } from '../../core/errors.ts';
import type { Json } from '../../core/schema/json.ts';
import { HttpError } from '../problems.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    wildtick?: {
      /** The route changes nothing, although it is no GET, so the view token may use it. */
      readonly isRead?: true;
    };
  }
}

/** What a header can carry unchanged. */
const TOKEN = /^[\x21-\x7e]+$/;
const BEARER = /^Bearer +(\S+)$/i;
const GUARDED = /^\/(v1|metrics)(\/|\?|$)/;

/** Whether a path, without the prefix, is behind the token. */
export function needsToken(path: string): boolean {
  return GUARDED.test(path);
}

/** Whether a request changes nothing. */
export function isRead({ method, routeOptions }: FastifyRequest): boolean {
  return method === 'GET' || method === 'HEAD' || routeOptions.config.wildtick?.isRead === true;
}

/** Digests are of equal length, so comparing them takes the same time whatever was sent. */
function digest(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}

function digestOf(name: string, token: string | undefined): Buffer | undefined {
  if (token === undefined) return undefined;
  if (typeof token === 'string' && TOKEN.test(token)) return digest(token);
  throw new WildtickError('invalid_argument', `The ${name} must be ASCII text without spaces, and not empty.`);
}

/** A browser cannot put a header on a WebSocket. Taking the token out keeps it from the route and its errors. */
function takeQueryToken(request: FastifyRequest): unknown {
  const { token, ...rest } = request.query as Json;
  request.query = rest;
  return token;
}

/** Guards /v1 and /metrics with the token, and lets the view token read. Without a token, everybody may write. */
export class Tokens {
  readonly #full: Buffer | undefined;
  readonly #view: Buffer | undefined;
  readonly #writers = new WeakSet<FastifyRequest>();

  constructor(token: string | undefined, viewToken: string | undefined) {
    this.#full = digestOf('token', token);
    this.#view = digestOf('view token', viewToken);
    if (viewToken !== undefined && (token === undefined || token === viewToken)) {
      throw new WildtickError('invalid_argument', 'A view token needs a token too, and the two must differ.');
    }
  }

  /** Throws unless the request may go on. `path` is that of its route, without the prefix. */
  admit(request: FastifyRequest, path: string, isSocketRoute: boolean): void {
    const inQuery = isSocketRoute ? takeQueryToken(request) : undefined;
    if (!this.#full || !needsToken(path)) return;

    const sent = BEARER.exec(request.headers.authorization ?? '')?.[1] ?? inQuery;
    if (typeof sent !== 'string') {
      const fix = 'Send it in the header "Authorization: Bearer …", or on a WebSocket as ?token=….';
      throw new HttpError('unauthorized', `This server needs its token. ${fix}`);
    }
    const given = digest(sent);
    if (timingSafeEqual(given, this.#full)) this.#writers.add(request);
    else if (!this.#view || !timingSafeEqual(given, this.#view)) {
      throw new HttpError('unauthorized', 'The token is wrong. Send the one that the server was started with.');
    } else if (!isRead(request)) {
      throw new HttpError(
        'view_only',
        'The view token may only read and watch. Send the full token to change anything.',
      );
    }
  }

  /** Whether an admitted request may change worlds. */
  readonly mayWrite = (request: FastifyRequest): boolean => !this.#full || this.#writers.has(request);
}
