// Which workers are alive, and with what code. It tells a sweep whether waiting is of any use.
import type { Redis } from 'ioredis';
import { isObject } from '../../core/schema/json.ts';
import type { Code } from '../code-versions.ts';
import { QUEUE } from './connection.ts';

export interface Member {
  readonly name: string;
  readonly code: Code;
}

/** A sorted set, scored by the second at which an entry lapses. */
const ROSTER = `${QUEUE}:workers`;
const LAPSE_SECONDS = 10;
/** How often a worker must sign in. */
export const SIGN_IN_MS = 2000;

/** By Redis's clock, since the machines' own may disagree. */
async function secondsNow(redis: Redis): Promise<number> {
  return Number((await redis.time())[0]);
}

export async function signIn(redis: Redis, member: Member): Promise<void> {
  const now = await secondsNow(redis);
  await redis
    .multi()
    .zremrangebyscore(ROSTER, '-inf', now)
    .zadd(ROSTER, now + LAPSE_SECONDS, JSON.stringify(member))
    .expire(ROSTER, LAPSE_SECONDS)
    .exec();
}

export async function signOut(redis: Redis, member: Member): Promise<void> {
  await redis.zrem(ROSTER, JSON.stringify(member));
}

/** The code of each worker that is alive. */
export async function codeOfWorkers(redis: Redis): Promise<Code[]> {
  const entries = await redis.zrangebyscore(ROSTER, await secondsNow(redis), '+inf');
  return entries.map((entry) => (JSON.parse(entry) as Member).code).filter(isObject);
}
