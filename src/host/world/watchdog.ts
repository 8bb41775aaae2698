import { createContext, Script } from 'node:vm';
import { WildtickError } from '../../core/errors.ts';
import type { HookTrace } from '../../core/runtime/hook-trace.ts';

/** Above the limit, for the other work that shares a run with the tick that is too long. */
const GRACE_MS = 20;
const LONGEST_MS = 2 ** 31 - 1;

/**
 * Ends work that takes longer than `maxTickSeconds`, without ending the thread. A script's timeout is the one way to
 * do that. It runs no `catch` and no `finally` on its way out, and costs about 0.1 ms each time that it is set.
 */
export class Watchdog {
  /** The drivers of all worlds on this thread note here which hook is running. */
  readonly trace: HookTrace = { current: undefined };
  readonly #seconds: number;
  readonly #script = new Script('work()');
  readonly #scope: { work?: (() => unknown) | undefined } = createContext({});

  constructor(seconds: number) {
    this.#seconds = seconds;
  }

  /** Throws `plugin_failed` if the time runs out, and the simulation whose hook was running has then failed. */
  run<Result>(work: () => Result): Result {
    if (this.#scope.work) return work();
    this.#scope.work = work;
    try {
      const timeout = Math.min(1000 * this.#seconds + GRACE_MS, LONGEST_MS);
      return this.#script.runInContext(this.#scope, { timeout, displayErrors: false }) as Result;
    } catch (error) {
      throw (error as { code?: unknown } | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? this.#blame() : error;
    } finally {
      this.#scope.work = undefined;
    }
  }

  #blame(): WildtickError {
    const { current } = this.trace;
    const limit = `${this.#seconds} s, which is this server's maxTickSeconds.`;
    this.trace.current = undefined;
    if (!current) return new WildtickError('plugin_failed', `The world's plugins were not done within ${limit}`);
    return current.driver.fail(current.plugin, current.hook, `It did not return within ${limit}`);
  }
}
