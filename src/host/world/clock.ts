import type { Work } from '../../history/work.ts';
import type { Watchdog } from './watchdog.ts';

/** How long the clock works before it lets requests in. */
const SLICE_MS = 8;
/** How long one task may keep the clock while others wait. */
const TURN_MS = 1;

/** Whose work a task is. */
export interface Owner {
  /** Of its world. It is left where the host finds it if the thread dies. */
  readonly mark: number;
  /** The watchdog has ended its work halfway. */
  cutOff?(error: unknown): void;
}

export interface Task extends Owner {
  /** When it next has something to do, by `performance.now()`. Wake the clock if that moves forward. */
  readonly dueAt: number;
  /** Does the least that it can: one tick. */
  act(now: number): void;
}

/** Serves running worlds, long steps and replays in turn, and never keeps the event loop for long. */
export class Clock {
  readonly #watchdog: Watchdog | undefined;
  /** Its one element is the mark of the work that is being done. */
  readonly #mark: Uint32Array;
  readonly #tasks = new Set<Task>();
  #round = this.#tasks.values();
  #isAwake = false;
  #isHeld = false;
  #timeout: NodeJS.Timeout | undefined;
  /** Until when, in this turn of the event loop, new work starts at once. */
  #promptUntil: number | undefined;
  #serving: Task | undefined;
  #turnEnd = 0;
  /** The tasks that `together` is to start. */
  #gathered: Task[] | undefined;

  constructor(watchdog: Watchdog | undefined, mark: Uint32Array) {
    this.#watchdog = watchdog;
    this.#mark = mark;
  }

  /** While it is held, it serves nobody. */
  set isHeld(isHeld: boolean) {
    if (this.#isHeld && !isHeld) this.wake();
    this.#isHeld = isHeld;
  }

  /** The work that it is serving would be resumed at once, so that need not yield. */
  get hasTime(): boolean {
    return !this.#isHeld && performance.now() < this.#turnEnd;
  }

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

  /** Does some work at once, under the watchdog. */
  guard<Result>(mark: number, work: () => Result): Result {
    const outer = this.#mark[0]!;
    this.#mark[0] = mark;
    try {
      return this.#watchdog ? this.#watchdog.run(work) : work();
    } finally {
      this.#mark[0] = outer;
    }
  }

  /** Short work is done before this returns, which keeps lockstep fast. The rest takes turns with the other tasks. */
  run<Result>(work: Work<Result>, owner: Owner): Promise<Result> {
    return new Promise((resolve, reject: (error: Error) => void) => {
      const end = (): void => {
        task.dueAt = Infinity;
        this.#tasks.delete(task);
      };
      const task = {
        mark: owner.mark,
        dueAt: 0,
        act: (): void => {
          try {
            const next = work.next();
            if (!next.done) return;
            resolve(next.value);
          } catch (error) {
            reject(error as Error);
          }
          end();
        },
        cutOff: (error: unknown): void => {
          owner.cutOff?.(error);
          reject(error as Error);
          end();
        },
      };
      if (this.#gathered) this.#gathered.push(task);
      else this.#start([task]);
    });
  }

  /** Starts all the work that `ask` asks for in one go, which sets the watchdog once. */
  together<Result>(ask: () => Result): Result {
    const tasks = (this.#gathered = []);
    try {
      return ask();
    } finally {
      this.#gathered = undefined;
      this.#start(tasks);
    }
  }

  #start(tasks: readonly Task[]): void {
    const until = (this.#promptUntil ??= performance.now() + SLICE_MS);
    // Work that a watcher asks for waits, so that the other watchers still see the tick they are told of.
    if (!this.#serving)
      this.#watched(() => tasks.reduce((now, task) => this.#serve(task, now, until), performance.now()));
    for (const task of tasks) if (task.dueAt === 0) this.#tasks.add(task);
    this.wake();
  }

  readonly #slice = (): void => {
    clearTimeout(this.#timeout);
    this.#isAwake = false;
    this.#promptUntil = undefined;
    if (this.#nextDueAt() <= performance.now()) this.#watched(() => this.#serveRound());
    const wait = this.#nextDueAt() - performance.now();
    if (wait <= 0) this.wake();
    else if (wait < Infinity) this.#timeout = setTimeout(() => this.wake(), Math.ceil(wait)).unref();
  };

  #serveRound(): void {
    let now = performance.now();
    const end = now + SLICE_MS;
    for (let idle = 0; idle < this.#tasks.size && now < end && !this.#isHeld;) {
      const task = this.#nextTask();
      if (task.dueAt > now) idle++;
      else [idle, now] = [0, this.#serve(task, now, Math.min(end, now + TURN_MS))];
    }
  }

  #nextDueAt(): number {
    let dueAt = Infinity;
    if (!this.#isHeld) for (const task of this.#tasks) dueAt = Math.min(dueAt, task.dueAt);
    return dueAt;
  }

  /** The round goes on from slice to slice, so that under overload every task still has its turn. */
  #nextTask(): Task {
    const next = this.#round.next();
    if (!next.done) return next.value;
    this.#round = this.#tasks.values();
    return this.#nextTask();
  }

  /** Tasks keep their errors to themselves, so one that gets here is the watchdog's. */
  #watched(serve: () => void): void {
    try {
      this.guard(0, serve);
    } catch (error) {
      this.#serving?.cutOff?.(error);
    } finally {
      this.#serving = undefined;
    }
  }

  #serve(task: Task, start: number, until: number): number {
    let now = start;
    this.#serving = task;
    this.#turnEnd = until;
    this.#mark[0] = task.mark;
    for (; task.dueAt <= now && now < until && !this.#isHeld; now = performance.now()) task.act(now);
    return now;
  }
}
