import { messageOf, WildtickError } from '../errors.ts';
import type { Refused } from '../plugin/context.ts';
import { CONSTANTS_ADVICE } from '../scenario/constants.ts';
import type { Json } from '../schema/json.ts';
import type { HookTrace } from './hook-trace.ts';

/** How the engines word a write to something frozen. */
const FROZEN = /read.?only|not extensible|can.?t delete|cannot delete|non-configurable/i;

export type Hook = (context: never, argument: never) => unknown;

/** A plugin at work in one world. */
export interface PluginInstance {
  readonly name: string;
  readonly hooks: { readonly [name: string]: Hook | undefined } & {
    readonly commands?: Readonly<Record<string, Hook | undefined>>;
    readonly queries?: Readonly<Record<string, Hook | undefined>>;
    readonly on?: Readonly<Record<string, Hook | undefined>>;
  };
  /** One object for all of its hooks, kept up to date by the core. */
  context: Json;
}

function refuseWrite(what: string): never {
  throw new Error(`A query or a report cannot call ${what}(). Use a command to change the world.`);
}

/** Calls hooks. If one throws, the world has failed, and the error names the plugin, the hook and the tick. */
export class PluginDriver {
  /** The tick that hooks see, and that events carry. */
  now = 0;
  failure: WildtickError | undefined;
  #refusal: Refused | undefined;
  #isReading = false;
  /** Made once, because that costs more than most commands do. A stack trace would keep a fork's parent alive. */
  #signal: Error | undefined;

  readonly #trace: HookTrace | undefined;

  constructor(trace?: HookTrace) {
    this.#trace = trace;
  }

  readonly refuse = (code: string, message: string): never => {
    this.#refusal = { ok: false, code, message };
    this.#signal ??= Object.assign(new Error('refuse() is for command handlers, queries and prepare.'), { stack: '' });
    throw this.#signal;
  };

  call(instance: PluginInstance, name: string, hook: Hook, argument?: unknown): void {
    try {
      this.#run(instance, name, hook, argument);
    } catch (error) {
      throw this.fail(instance.name, name, error);
    }
  }

  /** Calls a hook that may refuse. */
  ask(
    instance: PluginInstance,
    name: string,
    hook: Hook,
    argument?: unknown,
  ): { readonly ok: true; readonly value: unknown } | Refused {
    try {
      return { ok: true, value: this.#run(instance, name, hook, argument) };
    } catch (error) {
      if (this.#signal && error === this.#signal && !this.failure) return this.#refusal!;
      throw this.fail(instance.name, name, error);
    }
  }

  /** Calls a hook that only reads, and checks its result. If that throws, nothing has changed, so the world is sound. */
  read<Value>(
    instance: PluginInstance,
    name: string,
    hook: Hook,
    argument: unknown,
    check: (value: unknown) => Value,
  ): Value | Refused {
    const wasReading = this.#isReading;
    this.#isReading = true;
    try {
      return check(this.#run(instance, name, hook, argument));
    } catch (error) {
      if (this.#signal && error === this.#signal && name !== 'report') return this.#refusal!;
      throw this.blame(instance.name, name, error);
    } finally {
      this.#isReading = wasReading;
    }
  }

  /** Throws inside a query or a report. */
  checkWritable(what: string): void {
    if (this.#isReading) refuseWrite(what);
  }

  /** The error for something that a plugin's code threw. */
  blame(plugin: string, hook: string, cause: unknown): WildtickError {
    const advice = cause instanceof TypeError && FROZEN.test(cause.message) ? `. ${CONSTANTS_ADVICE}` : '';
    const message = `Plugin "${plugin}" failed in ${hook} at tick ${this.now}: ${messageOf(cause)}${advice}`;
    return new WildtickError('plugin_failed', message, { plugin, hook, tick: this.now }, { cause });
  }

  /** The first failure stands, whatever it brings down with it. */
  fail(plugin: string, hook: string, cause: unknown): WildtickError {
    return (this.failure ??= this.blame(plugin, hook, cause));
  }

  #traced(trace: HookTrace, instance: PluginInstance, name: string, hook: Hook, argument: unknown): unknown {
    const outer = trace.current;
    trace.current = { plugin: instance.name, hook: name, driver: this };
    try {
      return hook(instance.context as never, argument as never);
    } finally {
      trace.current = outer;
    }
  }

  #run(instance: PluginInstance, name: string, hook: Hook, argument: unknown): unknown {
    const result = this.#trace
      ? this.#traced(this.#trace, instance, name, hook, argument)
      : hook(instance.context as never, argument as never);
    if (this.failure) throw this.failure;
    if (result instanceof Promise) {
      result.catch(() => {});
      throw new Error('A hook cannot be async. Do the waiting outside, and send the result as a command.');
    }
    return result;
  }
}
