import { errorAt, type Path } from '../core/errors.ts';
import { checkDeclaration } from '../core/plugin/check-declaration.ts';
import type { AnyPlugin, Declaration } from '../core/plugin/declaration.ts';
import { definePlugin, isPlugin } from '../core/plugin/define-plugin.ts';
import { mapValues, type Json } from '../core/schema/json.ts';
import { quote } from '../core/schema/messages.ts';

export type AnyHook = (context: Json, argument: unknown) => unknown;

/** Makes the hook that stands in for another. Handlers and listeners are named by their type: `flee.scare`. */
export type Wrap = (hook: AnyHook, name: string, part?: 'commands' | 'queries' | 'on') => AnyHook;

type HookTable = Record<string, AnyHook | undefined>;

/** Throws unless the argument at `path` is a well-formed plugin. */
export function assertPlugin(value: unknown, path: Path): void {
  if (!isPlugin(value)) {
    throw errorAt('invalid_argument', path, `Expected a plugin made by definePlugin, got ${quote(value)}.`);
  }
  checkDeclaration(value);
}

/** A plugin whose id ends in `variant`, or is its bare name if that is empty. */
export function assemble(declaration: Declaration, hooks: object, variant: string): AnyPlugin {
  const plugin = definePlugin(declaration, hooks);
  return variant === '' ? plugin : plugin.override({}, { variant });
}

/** A plugin's hooks, each passed through `wrap`. */
export function wrapHooks({ name: owner, hooks }: AnyPlugin, wrap: Wrap): object {
  const { commands, queries, on, ...simple } = hooks as Partial<Record<string, HookTable>>;
  return {
    ...mapValues(simple as unknown as HookTable, (hook, name) => hook && wrap(hook, name)),
    commands: mapValues(commands, (hook, name) => hook && wrap(hook, `${owner}.${name}`, 'commands')),
    queries: mapValues(queries, (hook, name) => hook && wrap(hook, `${owner}.${name}`, 'queries')),
    on: mapValues(on, (hook, type) => hook && wrap(hook, type, 'on')),
  };
}

/** The same plugin under the same id, with each hook passed through `wrap`. */
export function withWrappedHooks<P extends AnyPlugin>(plugin: P, wrap: Wrap): P {
  return assemble(plugin.declaration, wrapHooks(plugin, wrap), plugin.id.slice(plugin.name.length + 1)) as P;
}
