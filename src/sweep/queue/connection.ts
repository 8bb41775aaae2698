import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as BullMQ from 'bullmq';
import type * as IORedis from 'ioredis';
import { messageOf } from '../../core/errors.ts';
import type { Outcome } from '../job.ts';

/** The one queue that all sweeps and workers on a Redis share. */
export const QUEUE = 'wildtick';
/** Before each key. The braces put all keys into one slot of a cluster, as BullMQ's scripts need. */
export const PREFIX = '{wildtick}';

export type Redis = IORedis.Redis | IORedis.Cluster;

/** What a worker answers: an outcome, or that another must do the job, because it cannot or because it is leaving. */
export type JobReply = Outcome | { readonly refused: string; readonly worker: string } | { readonly handedBack: true };

/** Redis or the workers cannot be used. The message never holds a password. */
export class QueueError extends Error {
  override readonly name = 'QueueError';
  readonly code = 'queue_failed';
}

export interface Connection {
  readonly bullmq: typeof BullMQ;
  /** It reconnects for ever, and commands wait meanwhile. */
  readonly redis: Redis;
  /** Host and port. */
  readonly address: string;
}

const CONNECT_MS = 5000;
const RECONNECT_MS = 250;
/** For tidying up, which must not keep a process whose Redis is gone. */
const CLOSE_MS = 2000;

async function importPeers(): Promise<[typeof BullMQ, Pick<typeof IORedis, 'Redis' | 'Cluster'>]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new QueueError('--queue needs two more packages next to wildtick: npm install bullmq ioredis');
  }
}

function addressOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  const isRedis = parsed && /^rediss?:$/.test(parsed.protocol) && parsed.host && /^(\/\d*)?$/.test(parsed.pathname);
  if (isRedis) return `${parsed.hostname}:${parsed.port || 6379}`;
  throw new QueueError('--queue takes an address such as redis://localhost:6379 or rediss://:password@host:6380/2.');
}

async function whenReady(redis: Redis, address: string): Promise<void> {
  const problem = await new Promise<string | undefined>((resolve) => {
    setTimeout(resolve, CONNECT_MS, `no answer in ${CONNECT_MS / 1000} s`).unref();
    redis.once('ready', () => resolve(undefined));
    redis.once('close', () => resolve('it closed the connection'));
    redis.on('error', (error: NodeJS.ErrnoException) => resolve(messageOf(error) || (error.code ?? 'no connection')));
  });
  if (problem === undefined) return;
  redis.disconnect();
  const fix = 'Start redis-server, or correct --queue.';
  throw new QueueError(`Cannot use Redis at ${address}: ${problem.replace(/\.$/, '')}. ${fix}`);
}

/** A client of one server, or of the whole cluster if that server is part of one. */
async function clientOf(
  url: string,
  address: string,
  { Redis, Cluster }: Pick<typeof IORedis, 'Redis' | 'Cluster'>,
): Promise<Redis> {
  const { protocol, hostname } = new URL(url);
  // Hosts tell their customers' servers apart by the name in the handshake, which may not be an address.
  const servername = isIP(hostname.replace(/^\[|\]$/g, '')) ? {} : { servername: hostname };
  const options = { maxRetriesPerRequest: null, ...(protocol === 'rediss:' && { tls: servername }) };
  const single = new Redis(url, { ...options, retryStrategy: () => RECONNECT_MS });
  await whenReady(single, address);
  // A host may forbid the question.
  const info = await Promise.race([single.info('cluster').catch(() => ''), sleep(CONNECT_MS, '', { ref: false })]);
  if (!info.includes('cluster_enabled:1')) return single;
  single.disconnect();
  const { host = '', port = 0, username = '', password = '' } = single.options;
  const cluster = new Cluster([{ host, port }], {
    redisOptions: { ...options, username, password },
    clusterRetryStrategy: () => RECONNECT_MS,
  });
  await whenReady(cluster, address);
  return cluster;
}

/** The first connection must work at once. A later outage is noted, and waited out. */
export async function connect(url: string, note: (message: string) => void): Promise<Connection> {
  const address = addressOf(url);
  const [bullmq, ioredis] = await importPeers();
  const redis = await clientOf(url, address, ioredis);
  let isUp = true;
  redis.on('reconnecting', () => {
    if (isUp) note(`Lost Redis at ${address}. Trying again.`);
    isUp = false;
  });
  redis.on('ready', () => {
    note(`Redis at ${address} is back.`);
    isUp = true;
  });
  return { bullmq, redis, address };
}

/** Gives some last work a moment, and hangs up. */
export async function disconnect({ redis }: Connection, lastWork: () => Promise<unknown>): Promise<void> {
  await Promise.race([lastWork().catch(() => {}), sleep(CLOSE_MS)]);
  redis.disconnect();
}
