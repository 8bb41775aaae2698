import type { TSchema } from 'typebox';
import type { Path } from '../core/errors.ts';
import { partial, whole } from '../core/schema/builders.ts';
import { mapValues } from '../core/schema/json.ts';
import { validator } from '../core/schema/validate.ts';
import { DEFAULT_HISTORY_LIMITS as HISTORY } from '../history/history.ts';
import { HostError } from './errors.ts';

export const MIB = 1024 * 1024;

/** Each limit of the host, with its default and what it bounds. */
export const HOST_LIMITS = {
  maxWorlds: { default: 1000, description: 'Worlds on the server.' },
  maxCreatures: { default: 1_000_000, description: 'Creatures in one world.' },
  maxObstacles: { default: 100_000, description: "Obstacles, ponds and ceilings in one world's terrain." },
  maxPlayers: { default: 1000, description: 'Players in one world.' },
  maxTicksPerStep: { default: 1_000_000, description: 'Ticks in one step.' },
  maxCommandsPerBatch: { default: 100_000, description: 'Commands in one batch or step.' },
  maxQueriesPerBatch: { default: 1000, description: 'Queries in one request or observation.' },
  maxWorldsPerStep: { default: 1000, description: 'Worlds stepped in one call.' },
  maxCreaturesPerReply: { default: 250_000, description: 'Creatures and things in one page or observation.' },
  maxQueuedWrites: { default: 1000, description: 'Writes that wait for one world.' },
  maxKeptEvents: { default: 10_000, description: 'Events that a world keeps for readers.' },
  maxHistoryBytes: {
    default: HISTORY.maxHistoryBytes,
    description: "Bytes of one world's history. The oldest part goes first.",
  },
  maxMemoryBytes: { default: 2048 * MIB, description: 'Estimated bytes of all worlds, with their histories.' },
  maxViewBytes: { default: 1024 * MIB, description: 'Estimated bytes that the views of all streams keep.' },
  maxTickSeconds: { default: 10, description: 'Seconds after which a hook that has not returned fails its world.' },
  checkpointTicks: {
    default: HISTORY.checkpointTicks,
    description: 'Ticks between checkpoints, and so the most that a seek replays.',
  },
} as const;

/** Toward maxCreaturesPerReply, so many plain values count as one creature, whose row has about as many. */
export const VALUES_PER_CREATURE = 32;

export type HostLimits = Readonly<Record<keyof typeof HOST_LIMITS, number>>;

/** The defaults of a table of limits under the given ones. Throws `invalid_argument` for an unknown name or a bad value. */
export function resolveLimits<Name extends string>(
  table: Readonly<Record<Name, { readonly default: number }>>,
  given: unknown = {},
): Readonly<Record<Name, number>> {
  const schemas = mapValues<{ readonly default: number }, TSchema>(table, (limit) => ({
    ...whole(undefined, 1),
    default: limit.default,
  }));
  return validator<Record<Name, number>>(partial(schemas), { code: 'invalid_argument' })(given, ['limits']);
}

/** Keys that are not the host's are passed over. */
export function limitsOf(given: Partial<HostLimits> = {}): HostLimits {
  return resolveLimits(
    HOST_LIMITS,
    mapValues(HOST_LIMITS, (_, name) => given[name as keyof HostLimits]),
  );
}

/** Throws `limit_exceeded` if `amount` of `what` is above the limit of that name. */
export function checkLimit(
  limits: HostLimits,
  name: keyof HostLimits,
  amount: number,
  what: string,
  path: Path = [],
): void {
  if (amount <= limits[name]) return;
  const problem = `That would be ${amount} ${what}, and this server's ${name} is ${limits[name]}.`;
  throw new HostError('limit_exceeded', `${problem} Ask for less, or raise that limit.`).at(path);
}
