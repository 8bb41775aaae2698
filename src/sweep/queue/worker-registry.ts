// Which workers are alive, and with what code. It tells a sweep whether waiting is of any use.
import { isObject } from '../../core/schema/json.ts';
import type { CodeVersions } from '../code-versions.ts';
import { PREFIX, type Redis } from './connection.ts';

export interface WorkerInfo {
  readonly name: string;
  readonly code: CodeVersions;
}

/** A sorted set, scored by the second at which an entry lapses. */
const WORKERS_KEY = `${PREFIX}:workers`;
const LAPSE_SECONDS = 10;
/** How often a worker must register again. */
export const HEARTBEAT_MS = 2000;

/** By Redis's clock, since the machines' own may disagree. */
async function secondsNow(redis: Redis): Promise<number> {
  return Number((await redis.time())[0]);
}

export async function register(redis: Redis, info: WorkerInfo): Promise<void> {
  const now = await secondsNow(redis);
  await redis
    .multi()
    .zremrangebyscore(WORKERS_KEY, '-inf', now)
    .zadd(WORKERS_KEY, now + LAPSE_SECONDS, JSON.stringify(info))
    .expire(WORKERS_KEY, LAPSE_SECONDS)
    .exec();
}

export async function unregister(redis: Redis, info: WorkerInfo): Promise<void> {
  await redis.zrem(WORKERS_KEY, JSON.stringify(info));
}

/** The code of each worker that is alive. */
export async function codeOfWorkers(redis: Redis): Promise<CodeVersions[]> {
  const entries = await redis.zrangebyscore(WORKERS_KEY, await secondsNow(redis), '+inf');
  return entries.map((entry) => (JSON.parse(entry) as WorkerInfo).code).filter(isObject);
}
