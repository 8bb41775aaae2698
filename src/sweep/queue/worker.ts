import { once } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../core/errors.ts';
import { isObject } from '../../core/schema/json.ts';
import { codeMismatch, type CodeVersions } from '../code-versions.ts';
import type { Job } from '../job.ts';
import { describeOverrides } from '../plan.ts';
import { RunPool, type PoolOptions } from '../thread-pool.ts';
import { connect, disconnect, PREFIX, QUEUE, type JobReply } from './connection.ts';
import { HEARTBEAT_MS, register, unregister } from './worker-registry.ts';

export interface WorkerOptions extends PoolOptions {
  readonly url: string;
  readonly code: CodeVersions;
  /** The seconds of silence after which this worker's runs go to another. */
  readonly lock: number;
  readonly note: (message: string) => void;
}

/** A refused job is held this long, or a worker that can do none would take them all away from the others. */
const REFUSAL_MS = 1000;
/** A run that takes down its whole process fails after it has done so this often. */
const MAX_STALLS = 5;

/** Works jobs off until it is aborted. Runs are on threads, which leaves this one free to renew their locks. */
export async function work(options: WorkerOptions, signal: AbortSignal): Promise<void> {
  const { url, code, lock, threads, note } = options;
  const connection = await connect(url, note);
  const { bullmq, redis, address } = connection;
  const info = { name: `${hostname()}:${process.pid}`, code };
  const pool = new RunPool(options);
  let lastRemark = '';
  const remark = (message: string): void => {
    if (message !== lastRemark) note(message);
    lastRemark = message;
  };

  async function answer({ data: job }: { data: Job }): Promise<JobReply> {
    const refused = codeMismatch(isObject(job.code) ? job.code : {}, code);
    if (refused !== undefined) {
      remark(`This worker refuses a job. ${refused}`);
      await sleep(REFUSAL_MS);
      return { refused, worker: info.name };
    }
    const run = describeOverrides([...job.settings, ['seed', job.seed]]);
    note(`Started ${run}.`);
    const outcome = await pool.run(job);
    if (outcome === undefined) return { handedBack: true };
    note('error' in outcome ? `Failed ${run}: ${outcome.error}` : `Finished ${run}.`);
    return outcome;
  }

  const worker = new bullmq.Worker<Job, JobReply>(QUEUE, answer, {
    connection: redis,
    prefix: PREFIX,
    concurrency: threads,
    lockDuration: lock * 1000,
    // Workers take turns at this check, so a long interval would hold up everybody's.
    stalledInterval: Math.min(lock * 500, 5000),
    maxStalledCount: MAX_STALLS,
    // A job that was added while the connection was down may wake nobody, so look again soon.
    drainDelay: 1,
    runRetryDelay: 1000,
  });
  // An outage has been noted already.
  const noteError = (error: unknown): void => void (redis.status === 'ready' && remark(messageOf(error)));
  worker.on('error', noteError);
  const renew = (): void => void (redis.status === 'ready' && register(redis, info).catch(noteError));
  const renewal = setInterval(renew, HEARTBEAT_MS);
  redis.on('ready', renew);
  renew();
  note(`Worker ${info.name} waits for jobs from ${address}, and does ${threads} at a time.`);

  if (!signal.aborted) await once(signal, 'abort');
  clearInterval(renewal);
  await disconnect(connection, () => Promise.all([worker.close(), pool.close(), unregister(redis, info)]));
}
