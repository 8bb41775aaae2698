import { HostError } from '../errors.ts';
import type { HostLimits } from '../limits.ts';
import type { Work } from '../../history/work.ts';
import type { Clock, Owner } from './clock.ts';

/** Does some work on the clock, within a turn. */
export type Run = <Result>(work: Work<Result>) => Promise<Result>;

export interface QueueOwner extends Owner {
  /** Work that has fallen due, and must not wait until no write does. Some goes between any two writes. */
  dueWork?(): Work<void> | undefined;
  /** Work without which no write can go on, not even one that is under way. It is handed out once. */
  takeRepair?(): Work<void> | undefined;
}

/** Lets the writes to one world happen one after another, on the clock. */
export class WriteQueue {
  readonly #clock: Clock;
  readonly #limits: HostLimits;
  readonly #owner: QueueOwner;
  readonly #waiting: (() => void)[] = [];
  #isBusy = false;
  #interruption: HostError | undefined;

  constructor(clock: Clock, limits: HostLimits, owner: QueueOwner) {
    this.#owner = owner;
    this.#clock = clock;
    this.#limits = limits;
  }

  get isFree(): boolean {
    return !this.#isBusy && !this.#interruption;
  }

  get isInterrupted(): boolean {
    return this.#interruption !== undefined;
  }

  /** Throws `world_busy` if no more may wait. */
  checkRoom(): void {
    const { maxQueuedWrites } = this.#limits;
    if (this.#waiting.length < maxQueuedWrites) return;
    const problem = `${maxQueuedWrites} writes are waiting for this world, which is this server's maxQueuedWrites.`;
    throw new HostError('world_busy', `${problem} Wait for their replies.`);
  }

  run<Result>(work: () => Work<Result> | Result): Promise<Result> {
    return this.#enqueue('push', () => this.#start(work));
  }

  /** Goes before all that waits. */
  runNext<Result>(work: () => Work<Result> | Result): Promise<Result> {
    return this.#enqueue('unshift', () => this.#start(work));
  }

  /** Ends the write in progress at its next tick, and refuses all others, with this error. */
  interrupt(error: HostError): void {
    this.#interruption = error;
  }

  /** Lifts an interruption once all that was waiting has been refused, and starts with a turn that may also wait. */
  resume(turn: (run: Run) => Promise<void>): Promise<void> {
    const lifted = this.#interruption;
    return this.#enqueue('push', () => {
      if (this.#interruption === lifted) this.#interruption = undefined;
      return turn((work) => this.#start(() => work));
    });
  }

  #insertDueWork(): void {
    const work = this.#owner.dueWork?.();
    // An interruption is reported by its cause.
    if (work) this.runNext(() => work).catch(() => {});
  }

  async #enqueue<Result>(end: 'push' | 'unshift', turn: () => Promise<Result>): Promise<Result> {
    if (this.#isBusy) await new Promise<void>((resolve) => this.#waiting[end](resolve));
    this.#isBusy = true;
    try {
      return await turn();
    } finally {
      if (end === 'push' && this.#waiting.length > 0) this.#insertDueWork();
      const next = this.#waiting.shift();
      this.#isBusy = next !== undefined;
      if (next) next();
      else this.#clock.wake();
    }
  }

  #start<Result>(work: () => Work<Result> | Result): Promise<Result> {
    return this.#clock.run(this.#interruptible(work), this.#owner);
  }

  *#interruptible<Result>(start: () => Work<Result> | Result): Work<Result> {
    yield* this.#getReady();
    const work = start();
    if (!isWork(work)) return work;
    for (let next = work.next(); ; next = work.next()) {
      if (next.done) return next.value;
      yield;
      yield* this.#getReady();
    }
  }

  *#getReady(): Work<void> {
    if (this.#interruption) throw this.#interruption;
    const repair = this.#owner.takeRepair?.();
    if (repair) yield* this.#interruptible(() => repair);
  }
}

function isWork<Result>(value: Work<Result> | Result): value is Work<Result> {
  return (value as Record<symbol, unknown> | undefined)?.[Symbol.toStringTag] === 'Generator';
}
