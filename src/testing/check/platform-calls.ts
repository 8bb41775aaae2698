// Notices hooks that call on the platform for something that differs between runs or between engines.
import type { AnyPlugin } from '../../core/plugin/declaration.ts';
import type { Json } from '../../core/schema/json.ts';
import { withWrappedHooks } from '../wrap-hooks.ts';
import { watchLists } from './stale-lists.ts';

const RANDOMS = ['Math.random', 'crypto.getRandomValues', 'crypto.randomUUID'];
const CLOCKS = ['Date.now', 'performance.now', 'process.hrtime.bigint', 'process.hrtime', 'process.uptime', 'Date'];
const INEXACT =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh pow exp expm1 log log2 log10 log1p cbrt hypot'
    .split(' ')
    .map((name) => `Math.${name}`);
const LOGS = 'log info warn error debug trace table dir'.split(' ').map((name) => `console.${name}`);

const ADVICE = {
  random: 'which no seed repeats. Use random(i) from the context.',
  clock: 'a clock. Use tick and dt from the context.',
  inexact:
    'whose last bits differ between JavaScript engines. Use arithmetic, Math.sqrt, and sin, cos and atan2 from ' +
    'wildtick, or pass allowPlatformMath.',
};

/** Milliseconds; odd, so that a clock's remainders shift too. */
const CLOCK_SKEW = 98_765_431;
const MATH_SKEW = 0.999_999;

interface Running {
  readonly plugin: string;
  readonly hook: string;
  readonly tick: number;
}

export interface PlatformUse extends Running {
  readonly problem: string;
}

type Kind = keyof typeof ADVICE;
type Callable = (...args: unknown[]) => unknown;
type Traps = Required<ProxyHandler<Callable>>;

/** Puts a proxy in the place of a global function, if this platform has it. Returns the way to undo that. */
function intercept(path: string, traps: Partial<Traps>): () => void {
  const keys = path.split('.');
  const key = keys.pop()!;
  const owner = keys.reduce<Json | undefined>((object, step) => object?.[step] as Json | undefined, globalThis);
  const original = owner?.[key];
  if (!owner || typeof original !== 'function') return () => {};
  const descriptor = Object.getOwnPropertyDescriptor(owner, key);
  const value = new Proxy(original as Callable, traps);
  Reflect.defineProperty(owner, key, { value, configurable: true, writable: true });
  return () => (descriptor ? Reflect.defineProperty(owner, key, descriptor) : Reflect.deleteProperty(owner, key));
}

/** Watches the platform's functions on behalf of some plugins. */
export class PlatformWatcher {
  /** The first call that a hook made. */
  use: PlatformUse | undefined;
  /** While set, hooks get slightly other answers. That shows in which field an answer ends up. */
  isSkewed = false;
  #running: Running | undefined;

  /** The plugin, with hooks whose calls are noticed. */
  watch(plugin: AnyPlugin): AnyPlugin {
    return withWrappedHooks(plugin, (run, hook) => (context, argument) => {
      const tick = (context.tick as number | undefined) ?? 0;
      return this.#as({ plugin: plugin.name, hook, tick }, () => run(context, argument));
    });
  }

  /** Does synchronous work with the platform's functions wrapped, and puts them back whatever happens. */
  during(plugin: string, allowInexact: boolean, work: () => void): void {
    const now = Date.now.bind(Date);
    const undo: (() => void)[] = [];
    const trap = (path: string, kind: Kind): void => {
      const apply: Traps['apply'] = (target, self, args) => this.#notice(path, kind, target.apply(self, args));
      // A date made from arguments reads no clock.
      const construct: Traps['construct'] = (target, args, subclass) =>
        Reflect.construct(target, args.length > 0 ? args : [this.#notice(path, kind, now())], subclass) as object;
      undo.push(intercept(path, { apply, construct }));
    };
    try {
      for (const path of RANDOMS) trap(path, 'random');
      for (const path of CLOCKS) trap(path, 'clock');
      for (const path of allowInexact ? [] : INEXACT) trap(path, 'inexact');
      // Test runners stamp what is logged with the time, which is not the hook's doing.
      const apply: Traps['apply'] = (target, self, args) => this.#as(undefined, () => target.apply(self, args));
      for (const path of LOGS) undo.push(intercept(path, { apply }));
      const isWatching = (): boolean => this.isSkewed && this.#running?.plugin === plugin;
      undo.push(watchLists(isWatching, () => this.#noticeStaleList()));
      work();
    } finally {
      for (const restore of undo.reverse()) restore();
    }
  }

  #as<Result>(running: Running | undefined, work: () => Result): Result {
    const outer = this.#running;
    this.#running = running;
    try {
      return work();
    } finally {
      this.#running = outer;
    }
  }

  #noticeStaleList(): void {
    if (!this.#running) return;
    const problem = `in ${this.#running.hook} it reads a list that a later call has reused, as near() does in a loop over near(). Copy the outer list with slice().`;
    this.use ??= { ...this.#running, problem };
  }

  #notice(path: string, kind: Kind, answer: unknown): unknown {
    if (!this.#running) return answer;
    this.use ??= { ...this.#running, problem: `it calls ${path}() in ${this.#running.hook}, ${ADVICE[kind]}` };
    if (!this.isSkewed || typeof answer !== 'number') return answer;
    return kind === 'clock' ? answer + CLOCK_SKEW : answer * MATH_SKEW;
  }
}
