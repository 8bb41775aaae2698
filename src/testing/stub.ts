import type { AnyPlugin, Declaration } from '../core/plugin/declaration.ts';
import type { Hooks, Plugin } from '../core/plugin/define-plugin.ts';
import type { Field } from '../core/plugin/field.ts';
import { mapValues } from '../core/schema/json.ts';
import { assemble, assertPlugin } from './wrap-hooks.ts';

type Opened<F> = F extends { internal: true }
  ? F
  : Omit<F, 'hidden' | 'writable'> & { readonly writable: F extends { type: 'creature' | 'thing' } ? false : true };

type OpenedDeclaration<D> = {
  readonly [Key in keyof D]: Key extends 'fields' ? { readonly [K in keyof D[Key]]: Opened<D[Key][K]> } : D[Key];
};

/** What `stub` makes of a plugin. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- An alias would lose its name.
export interface Stub<P extends AnyPlugin> extends Plugin<
  Extract<OpenedDeclaration<P['declaration']>, Declaration>,
  undefined
> {}

function opened(field: Field): Field {
  if (field.internal) return field;
  return { ...field, hidden: false, writable: field.type !== 'creature' && field.type !== 'thing' };
}

/**
 * A stand-in, known as `name:stub`, that does nothing but `hooks` and accepts every command. A test can set all of
 * its fields that other plugins see, and read the hidden ones.
 */
export function stub<P extends AnyPlugin>(plugin: P, hooks: Hooks<P['declaration'], undefined> = {}): Stub<P> {
  assertPlugin(plugin, ['plugin']);
  const { declaration } = plugin;
  const commands = { ...mapValues(declaration.commands, () => (): void => {}), ...hooks.commands };
  const fields = mapValues(declaration.fields, opened);
  return assemble({ ...declaration, fields }, { ...hooks, commands }, 'stub') as Stub<P>;
}
