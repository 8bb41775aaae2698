import type { AnyPlugin } from '../core/plugin/declaration.ts';
import { Type } from '../core/schema/typebox.ts';
import { validator } from '../core/schema/validate.ts';
import { assemble, assertPlugin, wrapHooks, type AnyHook } from './wrap-hooks.ts';

const checkValues = validator<number[]>(Type.Array(Type.Number({ minimum: 0, exclusiveMaximum: 1 }), { minItems: 1 }), {
  code: 'invalid_argument',
});

/**
 * The plugin with fixed draws, known as `name:fixed-dice`. Its `random` returns `values` in turn, whichever creature
 * it is asked for, and starts over after the last.
 */
export function withRandom<P extends AnyPlugin>(plugin: P, values: number | readonly number[]): P {
  assertPlugin(plugin, ['plugin']);
  const draws = checkValues([values].flat(), ['values']);
  const load =
    (hook: AnyHook, name: string): AnyHook =>
    (context, argument) => {
      if (name === 'prepare') return hook(context, argument);
      const state = context.state as { fixedThrows: number };
      return hook({ ...context, random: () => draws[state.fixedThrows++ % draws.length] }, argument);
    };
  // The count is the world's own, so each world starts at the first value, and a fork goes on where it was.
  const state = { ...plugin.declaration.state, fixedThrows: Type.Integer({ default: 0 }) };
  return assemble({ ...plugin.declaration, state }, wrapHooks(plugin, load), 'fixed-dice') as P;
}
