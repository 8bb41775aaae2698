import { errorAt } from '../core/errors.ts';
import { dependenciesOf, type AnyPlugin } from '../core/plugin/declaration.ts';
import { refMapperOf } from '../core/runtime/creature-refs.ts';
import { allEventsOf } from '../core/runtime/event-bus.ts';
import { closed } from '../core/schema/builders.ts';
import { copyOf, type Json } from '../core/schema/json.ts';
import { quote } from '../core/schema/messages.ts';
import { assertPlugin, withWrappedHooks } from './wrap-hooks.ts';

/** One call of a hook. Creatures appear by id. */
export interface Call {
  readonly plugin: string;
  /** A hook such as `step`, or the type of the command, query or event that was handled. */
  readonly hook: string;
  /** Always 0 for `prepare`, which stands outside time. */
  readonly tick: number;
  /** For `spawn`, `update` and `remove`. */
  readonly creature?: number;
  /** The arguments of a command or a query, or an event's payload. */
  readonly args?: Json;
  /** Who sent a command: a plugin's name, or `outside`. */
  readonly sender?: string;
}

export interface Spy<P extends AnyPlugin> {
  /** Make the world with these. */
  readonly plugins: P[];
  /** Oldest first. Set its `length` to 0 to start afresh. */
  readonly calls: Call[];
}

function watched<P extends AnyPlugin>(plugin: P, calls: Call[]): P {
  const { name, declaration } = plugin;
  const payloads = allEventsOf(dependenciesOf(declaration).map((used) => used.plugin));
  return withWrappedHooks(plugin, (run, hook, part) => {
    // It runs once to hand out functions, and a record of a plugin should not change when that gains some.
    if (hook === 'api') return run;
    const key = hook.slice(name.length + 1);
    const properties = {
      commands: declaration.commands?.[key],
      queries: declaration.queries?.[key]?.args,
      on: payloads.get(hook),
    }[part ?? 'on'];
    const translate = refMapperOf(closed(properties ?? {}));
    return (context, argument) => {
      const idOf = (slot: number): number => (context.id as Int32Array)[slot]!;
      calls.push({
        plugin: name,
        hook,
        tick: (context.tick as number | undefined) ?? 0,
        ...(typeof argument === 'number' && { creature: idOf(argument) }),
        ...(part && { args: copyOf(translate?.(argument, idOf) ?? argument) as Json }),
        ...(part === 'commands' && { sender: context.sender as string }),
      });
      return run(context, argument);
    };
  });
}

/** Copies of some plugins that behave the same, and record each call of their hooks. */
export function spy<P extends AnyPlugin>(plugins: readonly P[]): Spy<P> {
  const given: unknown = plugins;
  if (!Array.isArray(given)) {
    throw errorAt('invalid_argument', ['plugins'], `Expected a list such as [movement], got ${quote(plugins)}.`);
  }
  plugins.forEach((plugin, n) => assertPlugin(plugin, ['plugins', n]));
  const calls: Call[] = [];
  return { plugins: plugins.map((plugin) => watched(plugin, calls)), calls };
}
