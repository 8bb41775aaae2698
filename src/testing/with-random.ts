import type { AnyPlugin } from '../core/plugin/declaration.ts';
import { randomContext } from '../core/runtime/context/random-context.ts';
import { Type } from '../core/schema/typebox.ts';
import { validator } from '../core/schema/validate.ts';
import { assemble, assertPlugin, wrapHooks, type AnyHook } from './wrap-hooks.ts';

const checkValues = validator<number[]>(Type.Array(Type.Number({ minimum: 0, exclusiveMaximum: 1 }), { minItems: 1 }), {
  code: 'invalid_argument',
});

/**
 * The plugin with fixed draws, known as `name:fixed-dice`. Its `random` returns `values` in turn, whichever creature
 * it is asked for, and starts over after the last. `normal` and `shuffled` draw from the same values.
 */
export function withRandom<P extends AnyPlugin>(plugin: P, values: number | readonly number[]): P {
  assertPlugin(plugin, ['plugin']);
  const draws = checkValues([values].flat(), ['values']);
  const load =
    (hook: AnyHook, name: string, part?: string): AnyHook =>
    (context, argument) => {
      // These draw nothing, but for `api`, which must keep the context that the core updates.
      if (['prepare', 'api', 'report'].includes(name) || part === 'queries') return hook(context, argument);
      const state = context.state as { fixedThrows: number };
      const random = (): number => draws[state.fixedThrows++ % draws.length]!;
      return hook({ ...context, ...randomContext(random, context as { count: number }) }, argument);
    };
  // The count is the world's own, so each world starts at the first value, and a fork goes on where it was.
  const state = { ...plugin.declaration.state, fixedThrows: Type.Integer({ default: 0 }) };
  return assemble({ ...plugin.declaration, state }, wrapHooks(plugin, load), 'fixed-dice') as P;
}
