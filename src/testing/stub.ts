import type { AnyPlugin, Declaration } from '../core/plugin/declaration.ts';
import type { Hooks, Plugin } from '../core/plugin/define-plugin.ts';
import type { ApiOf } from '../core/plugin/context.ts';
import type { Field, JsonField } from '../core/plugin/field.ts';
import { mapValues } from '../core/schema/json.ts';
import { assemble, assertPlugin } from './wrap-hooks.ts';

type Opened<F> = F extends { internal: true }
  ? F
  : Omit<F, 'hidden' | 'writable'> & { readonly writable: F extends { type: 'thing' } ? false : true };

type OpenedDeclaration<D> = {
  readonly [Key in keyof D]: Key extends 'fields' ? { readonly [K in keyof D[Key]]: Opened<D[Key][K]> } : D[Key];
};

/** What `stub` makes of a plugin. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- An alias would lose its name.
export interface Stub<P extends AnyPlugin> extends Plugin<
  Extract<OpenedDeclaration<P['declaration']>, Declaration>,
  undefined,
  ApiOf<P>
> {}

function opened(field: Field | JsonField): Field | JsonField {
  if (field.internal) return field;
  return { ...field, hidden: false, writable: field.type !== 'thing' };
}

/** No answer could be made up that would be right, so a function that was not given says how to give it. */
function apiOf(plugin: string, given: object | undefined): object {
  const missing = (name: string) => (): never => {
    throw new Error(
      `The stub of ${plugin} has no api.${name}. Give it, as in stub(${plugin}, { api: () => ({ ${name} }) }).`,
    );
  };
  return new Proxy(
    { ...given },
    {
      get: (api, name) => (Reflect.get(api, name) as unknown) ?? (typeof name === 'string' ? missing(name) : undefined),
    },
  );
}

/**
 * A stand-in, known as `name:stub`, that does nothing but `hooks` and accepts every command. A test can set all of
 * its fields that other plugins see, and read the hidden ones. It refuses the queries that `hooks` do not answer.
 */
export function stub<P extends AnyPlugin>(
  plugin: P,
  hooks: Hooks<P['declaration'], undefined, Partial<ApiOf<P>>> = {},
): Stub<P> {
  assertPlugin(plugin, ['plugin']);
  const { declaration } = plugin;
  const commands = { ...mapValues(declaration.commands, () => (): void => {}), ...hooks.commands };
  const fields = mapValues(declaration.fields, opened);
  const api = 'api' in plugin.hooks && { api: (context: never) => apiOf(plugin.name, hooks.api?.(context)) };
  return assemble({ ...declaration, fields }, { ...hooks, commands, ...api }, 'stub') as Stub<P>;
}
