import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { WildtickError } from '../../core/errors.ts';
import type { Json } from '../../core/schema/json.ts';
import { isCoded } from '../../host/errors.ts';
import type { Host } from '../../host/host.ts';
import type { PlayerInfo } from '../../protocol/players.ts';
import type { Allowance, Allowances } from '../player-limits.ts';
import { HttpError } from '../problems.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    wildtick?: {
      /** Whether the view token may use the route. By default it may use GET and HEAD. */
      readonly isRead?: boolean;
      /** A player's token may use it, for its own world. It is closed to players unless it says so. */
      readonly admitsPlayers?: true;
    };
  }
}

/** What a header can carry unchanged. */
const TOKEN = /^[\x21-\x7e]+$/;
const BEARER = /^Bearer +(\S+)$/i;
const GUARDED = /^\/(v1|metrics)(\/|\?|$)/;
/** A player's token starts with the id of its world, which alone knows its hash. */
const PLAYER_TOKEN = /^([\w-]{1,64})\.[\w-]{43}$/;

/** The player for whom a request speaks, as it was when the request came. */
export interface Caller extends PlayerInfo {
  readonly world: string;
  readonly allowance: Allowance;
}

/** Whether a path, without the prefix, is behind the token. */
export function needsToken(path: string): boolean {
  return GUARDED.test(path);
}

/** Whether a request is one that the view token may make. */
export function isRead({ method, routeOptions }: FastifyRequest): boolean {
  return routeOptions.config.wildtick?.isRead ?? (method === 'GET' || method === 'HEAD');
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

/** Where the players of tokens are looked up. */
export interface Players {
  readonly host: Host;
  readonly allowances: Allowances;
}

/** Guards /v1 and /metrics with the token, the view token and those of players. Without a token, everybody may write. */
export class Tokens {
  readonly #full: Buffer | undefined;
  readonly #view: Buffer | undefined;
  readonly #writers = new WeakSet<FastifyRequest>();
  readonly #players = new WeakMap<FastifyRequest, Caller>();

  constructor(token: string | undefined, viewToken: string | undefined) {
    this.#full = digestOf('token', token);
    this.#view = digestOf('view token', viewToken);
    if (viewToken !== undefined && (token === undefined || token === viewToken)) {
      throw new WildtickError('invalid_argument', 'A view token needs a token too, and the two must differ.');
    }
  }

  /** Rejects unless the request may go on. `path` is that of its route, without the prefix. */
  async admit(request: FastifyRequest, path: string, isSocketRoute: boolean, players: Players): Promise<void> {
    const inQuery = isSocketRoute ? takeQueryToken(request) : undefined;
    if (!this.#full || !needsToken(path)) return;

    const sent = BEARER.exec(request.headers.authorization ?? '')?.[1] ?? inQuery;
    if (typeof sent !== 'string') {
      const fix = 'Send it in the header "Authorization: Bearer …", or on a WebSocket as ?token=….';
      throw new HttpError('unauthorized', `This server needs its token. ${fix}`);
    }
    const given = digest(sent);
    if (timingSafeEqual(given, this.#full)) this.#writers.add(request);
    else if (!this.#view || !timingSafeEqual(given, this.#view)) await this.#admitPlayer(request, sent, players);
    else if (!isRead(request)) {
      throw new HttpError(
        'view_only',
        'The view token may only read and watch. Send the full token to change anything.',
      );
    }
  }

  /** Whether an admitted request has the full token, or needs none. */
  readonly mayWrite = (request: FastifyRequest): boolean => !this.#full || this.#writers.has(request);

  /** The player of an admitted request, if its token is a player's. */
  readonly playerOf = (request: FastifyRequest): Caller | undefined => this.#players.get(request);

  /** A token for a new player, and all that is stored of it. */
  readonly newPlayerToken = (world: string): { token: string; hash: string } => {
    if (!this.#full) {
      const problem =
        'Without a token on the server, everybody may do everything, so a player would be held to nothing.';
      throw new HttpError('forbidden', `${problem} Start it with --token (the token option).`);
    }
    const token = `${world}.${randomBytes(32).toString('base64url')}`;
    return { token, hash: digest(token).toString('hex') };
  };

  async #admitPlayer(request: FastifyRequest, token: string, { host, allowances }: Players): Promise<void> {
    const world = PLAYER_TOKEN.exec(token)?.[1];
    const player = await (world && host.playerWithToken(world, digest(token).toString('hex')).catch(noneIfGone));
    if (!world || !player) {
      const fix = world ? 'Its player may have ended.' : 'Send the one that the server was started with.';
      throw new HttpError('unauthorized', `The token is wrong. ${fix}`);
    }
    const allowance = allowances.of(world, player.id);
    const { id = world } = (request.params ?? {}) as { id?: string };
    if (!request.routeOptions.config.wildtick?.admitsPlayers || id !== world) {
      throw new HttpError('forbidden', "A player's token is for the stream, commands and queries of its own world.");
    }
    allowance.charge();
    this.#players.set(request, { ...player, world, allowance });
  }
}

function noneIfGone(error: unknown): undefined {
  if (!isCoded(error) || error.code !== 'world_not_found') throw error;
}
