import type { Part } from '../core/context.ts';
import type { AnyPlugin, Declaration } from '../core/declaration.ts';
import type { Field } from '../core/field.ts';
import type { Hooks, Plugin } from '../core/plugin.ts';
import { mapValues } from '../core/schema.ts';
import { assemble, demandPlugin } from './rehook.ts';

type Opened<F> = F extends { internal: true }
  ? F
  : Omit<F, 'hidden' | 'writable'> & { readonly writable: F extends { type: 'creature' | 'thing' } ? false : true };

type OpenedDeclaration<D> = Omit<D, 'fields'> & {
  readonly fields: { readonly [K in keyof Part<D, 'fields'>]: Opened<Part<D, 'fields'>[K]> };
};

/** The stub of a plugin that has this declaration. */
export type Stub<D> = D extends Declaration
  ? OpenedDeclaration<D> extends infer Open extends Declaration
    ? Plugin<Open, undefined>
    : never
  : never;

function opened(field: Field): Field {
  if (field.internal) return field;
  return { ...field, hidden: false, writable: field.type !== 'creature' && field.type !== 'thing' };
}

/**
 * A stand-in, known as `name:stub`, that does nothing but `hooks` and accepts every command. A test can set all of
 * its fields that other plugins see, and read the hidden ones.
 */
export function stub<D extends Declaration>(plugin: AnyPlugin<D>, hooks: Hooks<NoInfer<D>, undefined> = {}): Stub<D> {
  demandPlugin(plugin, ['plugin']);
  const { declaration } = plugin;
  const commands = { ...mapValues(declaration.commands, () => (): void => {}), ...hooks.commands };
  const fields = mapValues(declaration.fields, opened);
  return assemble({ ...declaration, fields }, { ...hooks, commands }, 'stub') as Stub<D>;
}
