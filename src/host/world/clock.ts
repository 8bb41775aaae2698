import type { Work } from '../../history/work.ts';

/** How long the clock works before it lets requests in. */
const SLICE_MS = 8;
/** How long one task may keep the clock while others wait. */
const TURN_MS = 1;
/** How far a world may fall behind and still make it up. */
const CATCH_UP_MS = 250;

export interface Task {
  /** When it next has something to do, by `performance.now()`. Wake the clock if that moves forward. */
  readonly dueAt: number;
  /** Does the least that it can: one tick. */
  act(now: number): void;
}

/** Serves running worlds, long steps and replays in turn, and never keeps the event loop for long. */
export class Clock {
  readonly #tasks = new Set<Task>();
  #round = this.#tasks.values();
  #isAwake = false;
  #timeout: NodeJS.Timeout | undefined;
  /** Until when, in this turn of the event loop, new work starts at once. */
  #promptUntil: number | undefined;
  #isServing = false;

  add(task: Task): void {
    this.#tasks.add(task);
    this.wake();
  }

  remove(task: Task): void {
    this.#tasks.delete(task);
    if (this.#tasks.size === 0) clearTimeout(this.#timeout);
  }

  wake(): void {
    if (!this.#isAwake) setImmediate(this.#slice);
    this.#isAwake = true;
  }

  /** Short work is done before this returns, which keeps lockstep fast. The rest takes turns with the other tasks. */
  run<Result>(work: Work<Result>): Promise<Result> {
    return new Promise((resolve, reject: (error: Error) => void) => {
      const task = {
        dueAt: 0,
        act: (): void => {
          try {
            const next = work.next();
            if (!next.done) return;
            resolve(next.value);
          } catch (error) {
            reject(error as Error);
          }
          task.dueAt = Infinity;
          this.#tasks.delete(task);
        },
      };
      const now = performance.now();
      this.#promptUntil ??= now + SLICE_MS;
      // Work that a watcher asks for waits, so that the other watchers still see the tick they are told of.
      if (!this.#isServing) this.#serve(task, now, this.#promptUntil);
      if (task.dueAt === 0) this.#tasks.add(task);
      this.wake();
    });
  }

  readonly #slice = (): void => {
    clearTimeout(this.#timeout);
    this.#isAwake = false;
    this.#promptUntil = undefined;
    let now = performance.now();
    const end = now + SLICE_MS;
    for (let idle = 0; idle < this.#tasks.size && now < end;) {
      const task = this.#nextTask();
      if (task.dueAt > now) idle++;
      else [idle, now] = [0, this.#serve(task, now, Math.min(end, now + TURN_MS))];
    }
    let dueAt = Infinity;
    for (const task of this.#tasks) dueAt = Math.min(dueAt, task.dueAt);
    if (dueAt <= now) this.wake();
    else if (dueAt < Infinity) this.#timeout = setTimeout(() => this.wake(), Math.ceil(dueAt - now)).unref();
  };

  /** The round goes on from slice to slice, so that under overload every task still has its turn. */
  #nextTask(): Task {
    const next = this.#round.next();
    if (!next.done) return next.value;
    this.#round = this.#tasks.values();
    return this.#nextTask();
  }

  #serve(task: Task, start: number, until: number): number {
    let now = start;
    this.#isServing = true;
    try {
      for (; task.dueAt <= now && now < until; now = performance.now()) task.act(now);
    } finally {
      this.#isServing = false;
    }
    return now;
  }
}

/** When a running world's ticks are due. Each follows from the last one's due time, so lateness never adds up. */
export class TickSchedule {
  dueAt = Infinity;
  #intervalMs = 0;

  /** Sets the time between ticks. A schedule that is already going keeps its beat. */
  start(intervalMs: number): void {
    this.#intervalMs = intervalMs;
    this.dueAt = Math.min(this.dueAt, performance.now() + intervalMs);
  }

  stop(): void {
    this.dueAt = Infinity;
  }

  /** Counts one tick as done, and returns the milliseconds that it gave up on. */
  beat(now: number): number {
    const lag = Math.max(0, now - this.dueAt - CATCH_UP_MS);
    this.dueAt += lag + this.#intervalMs;
    return lag;
  }
}
