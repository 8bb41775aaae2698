// The sweep's side of the queue. It trusts Redis to remember nothing: a job is offered until its answer has been read.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import { messageOf } from '../../core/errors.ts';
import { codeMismatch } from '../code-versions.ts';
import { isFinished, type Executor, type Job, type Outcome, type Run } from '../job.ts';
import { sampleCount } from '../series.ts';
import { connect, disconnect, PREFIX, QUEUE, QueueError, type JobReply, type Connection } from './connection.ts';
import { codeOfWorkers } from './worker-registry.ts';

type Note = (message: string) => void;

const POLL_MS = 100;
/** All open jobs are offered again this often, and after an outage. Redis ignores those that it still has. */
const REOFFER_MS = 10_000;
/** How long the sweep goes on without any reply from Redis. */
const OUTAGE_MS = 60_000;
/** How long after a refusal a worker that fits may still turn up. */
const GRACE_MS = 5000;
/** Bounds on the jobs that are in Redis at one time. */
const WINDOW = { least: 64, most: 1000, bytes: 32_000_000 } as const;
const BASE64_DOUBLE_BYTES = 11;
/** Answers that nobody collects, because their sweep was killed, are dropped after a day. */
const KEEP = { age: 86_400 } as const;

/** About what a job's series weighs in its reply, without groups. */
function seriesBytesOf({ every, ticks, measure }: Job): number {
  return every === undefined ? 0 : sampleCount(ticks, every) * (1 + measure.length) * BASE64_DOUBLE_BYTES;
}

class Dispatcher {
  readonly #connection: Connection;
  readonly #queue: Queue<Job, JobReply>;
  readonly #note: Note;
  readonly #waiting: Run[];
  readonly #window: number;
  /** Offered and not yet answered, by key. */
  readonly #open = new Map<string, Run>();
  readonly #refusers = new Set<string>();
  #offeredAt = -Infinity;
  /** When a job was first refused that no living worker can do. */
  #unservedSince = Infinity;

  constructor(connection: Connection, runs: readonly Run[], note: Note) {
    const { bullmq, redis } = connection;
    this.#connection = connection;
    this.#note = note;
    this.#waiting = runs.toReversed();
    const fitting = Math.floor(WINDOW.bytes / (JSON.stringify(runs[0]).length + seriesBytesOf(runs[0]!.job)));
    this.#window = Math.max(WINDOW.least, Math.min(WINDOW.most, fitting));
    const defaultJobOptions = { removeOnComplete: KEEP, removeOnFail: KEEP };
    this.#queue = new bullmq.Queue(QUEUE, { connection: redis, prefix: PREFIX, defaultJobOptions });
    // The connection notes outages, and any other error also fails the call that met it.
    this.#queue.on('error', () => {});
    redis.on('ready', () => (this.#offeredAt = -Infinity));
  }

  get isDone(): boolean {
    return this.#open.size + this.#waiting.length === 0;
  }

  /** Fills the window, and takes in the answers that have come. */
  async turn(report: (run: Run, outcome: Outcome) => void): Promise<void> {
    const isDue = performance.now() - this.#offeredAt > REOFFER_MS;
    if (isDue) this.#offeredAt = performance.now();
    const fresh = this.#waiting.splice(Math.max(0, this.#waiting.length - this.#window + this.#open.size)).reverse();
    for (const run of fresh) this.#open.set(run.key, run);
    const offers = isDue ? [...this.#open.values()] : fresh;
    await this.#queue.addBulk(offers.map(({ key, job }) => ({ name: 'run', data: job, opts: { jobId: key } })));

    const ended = await this.#queue.getRanges(['completed', 'failed'], 0, -1);
    const runs = ended.flatMap((key) => this.#open.get(key) ?? []);
    await Promise.all(runs.map((run) => this.#collect(run, report)));
  }

  /** Takes back the jobs that no worker has begun. */
  async withdraw(): Promise<void> {
    await Promise.all([...this.#open.keys()].map((key) => this.#queue.remove(key)));
  }

  async #collect(run: Run, report: (run: Run, outcome: Outcome) => void): Promise<void> {
    const job = await this.#queue.getJob(run.key);
    if (!job?.finishedOn || !this.#open.delete(run.key)) return;
    const answer: JobReply = job.returnvalue ?? { error: `Its workers gave up: ${job.failedReason}` };
    if (isFinished(answer) || 'error' in answer) report(run, answer);
    else this.#waiting.push(run);
    await this.#queue.remove(run.key);
    if ('refused' in answer) await this.#handleRefusal(run, `The worker ${answer.worker}`, answer.refused);
  }

  async #handleRefusal({ job }: Run, worker: string, reason: string): Promise<void> {
    const refusal = `${worker} refuses a job. ${reason}`;
    if (!this.#refusers.has(refusal)) this.#note(refusal);
    this.#refusers.add(refusal);
    const codes = await codeOfWorkers(this.#connection.redis);
    const canBeDone = codes.some((code) => codeMismatch(job.code, code) === undefined);
    this.#unservedSince = canBeDone ? Infinity : Math.min(this.#unservedSince, performance.now());
    if (performance.now() - this.#unservedSince < GRACE_MS) return;
    throw new QueueError(`No worker can do this sweep. ${refusal}`);
  }
}

/** Commands wait while Redis is away. This stops waiting for them when the user does, or after too long. */
function untilOutageOrAbort(work: Promise<unknown>, { address }: Connection, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const end = (error?: QueueError): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', succeed);
      if (error) reject(error);
      else resolve();
    };
    const succeed = (): void => end();
    const fail = (error: unknown): void =>
      end(error instanceof QueueError ? error : new QueueError(`Redis at ${address}: ${messageOf(error)}`));
    const timer = setTimeout(fail, OUTAGE_MS, `No answer for ${OUTAGE_MS / 1000} s.`);
    signal.addEventListener('abort', succeed);
    work.then(succeed, fail);
  });
}

/** Hands the runs to the workers of a Redis. */
export function throughQueue(url: string, note: Note): Executor {
  return async (runs, report, signal) => {
    const connection = await connect(url, note);
    const dispatcher = new Dispatcher(connection, runs, note);
    const lookForWorkers = async (): Promise<void> => {
      if ((await codeOfWorkers(connection.redis)).length > 0) return;
      note(`No worker is connected to ${connection.address} yet. Start some with: wildtick worker --queue …`);
    };
    try {
      await untilOutageOrAbort(lookForWorkers(), connection, signal);
      while (!signal.aborted) {
        const answers: [Run, Outcome][] = [];
        try {
          const turn = dispatcher.turn((run, outcome) => answers.push([run, outcome]));
          await untilOutageOrAbort(turn, connection, signal);
        } finally {
          for (const [run, outcome] of answers) report(run, outcome);
        }
        if (dispatcher.isDone) break;
        await sleep(POLL_MS);
      }
    } finally {
      await disconnect(connection, () => dispatcher.withdraw());
    }
  };
}
