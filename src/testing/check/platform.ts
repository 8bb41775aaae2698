// Notices hooks that call on the platform for something that differs between runs or between engines.
import type { AnyPlugin } from '../../core/declaration.ts';
import type { Json } from '../../core/schema.ts';
import { rehook } from '../rehook.ts';

const DICE = ['Math.random', 'crypto.getRandomValues', 'crypto.randomUUID'];
const CLOCKS = ['Date.now', 'performance.now', 'process.hrtime.bigint', 'process.hrtime', 'process.uptime', 'Date'];
const INEXACT =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh pow exp expm1 log log2 log10 log1p cbrt hypot'
    .split(' ')
    .map((name) => `Math.${name}`);

const ADVICE = {
  dice: 'which no seed repeats. Use random(i) from the context.',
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

type Callable = (...args: unknown[]) => unknown;

/** Watches the platform's functions on behalf of some plugins. */
export class Platform {
  /** The first call that a hook made. */
  use: PlatformUse | undefined;
  /** While set, hooks get slightly other answers. That shows in which field an answer ends up. */
  isSkewed = false;
  #running: Running | undefined;

  /** The plugin, with hooks whose calls are noticed. */
  watch(plugin: AnyPlugin): AnyPlugin {
    return rehook(plugin, (run, hook) => (context, argument) => {
      const outer = this.#running;
      this.#running = { plugin: plugin.name, hook, tick: (context.tick as number | undefined) ?? 0 };
      try {
        return run(context, argument);
      } finally {
        this.#running = outer;
      }
    });
  }

  /** Does synchronous work with the platform's functions wrapped, and puts them back whatever happens. */
  during(allowInexact: boolean, work: () => void): void {
    const undo: (() => void)[] = [];
    try {
      for (const path of DICE) undo.push(this.#trap(path, 'dice'));
      for (const path of CLOCKS) undo.push(this.#trap(path, 'clock'));
      for (const path of allowInexact ? [] : INEXACT) undo.push(this.#trap(path, 'inexact'));
      work();
    } finally {
      for (const restore of undo.reverse()) restore();
    }
  }

  #trap(path: string, kind: keyof typeof ADVICE): () => void {
    const keys = path.split('.');
    const key = keys.pop()!;
    const owner = keys.reduce<Json | undefined>((object, step) => object?.[step] as Json | undefined, globalThis);
    const original = owner?.[key];
    if (!owner || typeof original !== 'function') return () => {};

    const notice = <Answer>(answer: Answer): Answer | number => {
      if (!this.#running) return answer;
      this.use ??= { ...this.#running, problem: `it calls ${path}() in ${this.#running.hook}, ${ADVICE[kind]}` };
      if (!this.isSkewed || typeof answer !== 'number') return answer;
      return kind === 'clock' ? answer + CLOCK_SKEW : answer * MATH_SKEW;
    };
    const value = new Proxy(original as Callable, {
      apply: (target, self, args: unknown[]) => notice(target.apply(self, args)),
      // A date made from arguments reads no clock.
      construct: (target, args: unknown[], subclass) =>
        Reflect.construct(target, args.length > 0 ? args : [Date.now()], subclass) as object,
    });
    const descriptor = Object.getOwnPropertyDescriptor(owner, key);
    Reflect.defineProperty(owner, key, { value, configurable: true, writable: true });
    return () => (descriptor ? Reflect.defineProperty(owner, key, descriptor) : Reflect.deleteProperty(owner, key));
  }
}
