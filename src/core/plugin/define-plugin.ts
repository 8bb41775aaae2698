import { WildtickError } from '../errors.ts';
import type { Shape } from '../schema/builders.ts';
import { isObject, type Json } from '../schema/json.ts';
import { unknownName } from '../schema/messages.ts';
import type { CommandContext, Context, DeclarationOf, Part, PrepareContext, ReadContext } from './context.ts';
import type { Anywhere, AnyPlugin, Declaration, ThingDeclaration, Trait } from './declaration.ts';
import type { NoStrays } from './field.ts';

/** The payloads of the core's own events. */
export interface CoreEvents {
  'world.spawned': { creature: number; parent?: number };
  'world.removed': { creature: number; reason?: string };
  'world.pluginsChanged': { removed: string[]; replaced: string[] };
  'world.thingAdded': { thing: number; thingType: string };
  'world.thingUpdated': { thing: number; thingType: string };
  'world.thingRemoved': { thing: number; thingType: string };
  'world.stopped': { reason: string };
}

/** A `[type, payload]` pair for each command or event of some declarations. */
export type Messages<D, Key extends 'commands' | 'events'> = D extends Declaration
  ? {
      [Name in keyof Part<D, Key> & string]: [`${D['name']}.${Name}`, Shape<Part<D, Key>[Name]>];
    }[keyof Part<D, Key> & string]
  : never;

export type CoreEventPairs = { [Type in keyof CoreEvents]: [Type, CoreEvents[Type]] }[keyof CoreEvents];
type Heard<D> =
  CoreEventPairs | Messages<DeclarationOf<Exclude<Part<D, 'uses'>[keyof Part<D, 'uses'>], Anywhere>>, 'events'>;

/** A plugin's data as an older version of it saved them. */
export interface Saved {
  readonly version: number;
  /** Its columns by slot, also those that it no longer declares. */
  readonly fields: Readonly<Record<string, ArrayLike<number>>>;
  /** What the codes in its choice columns meant. */
  readonly labels: Readonly<Record<string, readonly string[]>>;
  /** The columns of each kind of thing that it still declares. */
  readonly things: Readonly<Record<string, Readonly<Record<string, ArrayLike<number>>>>>;
  /** Its JSON fields by slot. */
  readonly json: Readonly<Record<string, readonly unknown[]>>;
  /** The values of its layers. */
  readonly layers: Readonly<Record<string, ArrayLike<number>>>;
  readonly state: Json;
}

/** An object type without keys would take any. */
type NoneUnless<Keys> = [Keys] extends [never] ? Readonly<Record<string, never>> : unknown;

/** A plugin's behaviour. Hooks keep nothing between calls: all that they know is in their context. */
export interface Hooks<D extends Declaration = Declaration, Cache = unknown, Api = unknown> {
  /** Makes `cache` from the terrain, traits and settings, or refuses them. Write it before the other hooks. */
  readonly prepare?: (context: PrepareContext<D>) => Cache;
  /** Makes the functions that users of this plugin call. They must read the context's columns anew at each call. */
  readonly api?: (context: Context<D, Cache>) => Api;
  /** Runs once, when the plugin has joined a world whose creatures are in place. */
  readonly start?: (context: Context<D, Cache>) => void;
  /** Sets up a new creature. */
  readonly spawn?: (context: Context<D, Cache>, slot: number) => void;
  /** The plugin's turn in a tick. */
  readonly step?: (context: Context<D, Cache>) => void;
  /** Follows up on a change from outside: `world.update`, or for everyone, new terrain or settings in a fork. */
  readonly update?: (context: Context<D, Cache>, slot: number) => void;
  /** Runs just before a creature goes. */
  readonly remove?: (context: Context<D, Cache>, slot: number) => void;
  /** Brings data of an older version up to date, after all that matches by name has been carried over. */
  readonly migrate?: (context: Context<D, Cache>, saved: Saved) => void;
  /** Works out its reports, when somebody asks for them. */
  readonly report?: (context: ReadContext<D, Cache>) => Shape<Part<D, 'reports'>>;
  /** A handler for each query. */
  readonly queries?: {
    readonly [Name in keyof Part<D, 'queries'>]?: (
      context: ReadContext<D, Cache>,
      args: Shape<Part<Part<D, 'queries'>[Name], 'args'>>,
    ) => Shape<Part<Part<D, 'queries'>[Name], 'returns'>>;
  } & NoneUnless<keyof Part<D, 'queries'>>;
  /** A handler for each command. What it returns is added to `{ ok: true }`. */
  readonly commands?: {
    readonly [Name in keyof Part<D, 'commands'>]?: (
      context: CommandContext<D, Cache>,
      args: Shape<Part<D, 'commands'>[Name]>,
    ) => Json | void;
  } & NoneUnless<keyof Part<D, 'commands'>>;
  /** Listeners for the events of used plugins and of the core. */
  readonly on?: {
    readonly [Type in Heard<D>[0]]?: (context: Context<D, Cache>, event: Extract<Heard<D>, [Type, unknown]>[1]) => void;
  };
}

/** The hooks that an override replaces. Those that the plugin lacks do nothing, so any can be called. */
export type OriginalHooks<D extends Declaration, Cache, Api> = Required<Omit<Hooks<D, Cache, Api>, HookTable>> & {
  readonly queries: Required<NonNullable<Hooks<D, Cache>['queries']>>;
  readonly commands: Required<NonNullable<Hooks<D, Cache>['commands']>>;
  readonly on: NonNullable<Hooks<D, Cache>['on']>;
};

/** A declaration with its behaviour. */
export interface Plugin<D extends Declaration = Declaration, Cache = unknown, Api = unknown> extends AnyPlugin<D> {
  readonly hooks: Hooks<D, Cache, Api>;
  /**
   * The same plugin with some hooks replaced, known as `name:variant` (`name:custom` by default).
   * Handlers in `commands`, `queries` and `on` are replaced one by one.
   */
  override(
    hooks: Hooks<D, Cache, Api> | ((original: OriginalHooks<D, Cache, Api>) => Hooks<D, Cache, Api>),
    options?: { readonly variant?: string },
  ): this;
}

/** The hooks that are single functions. */
export const SIMPLE_HOOKS = [
  'prepare',
  'api',
  'start',
  'spawn',
  'step',
  'update',
  'remove',
  'migrate',
  'report',
] as const;
/** The hooks that are tables of handlers. */
export const HOOK_TABLES = ['commands', 'queries', 'on'] as const;

export type HookTable = (typeof HOOK_TABLES)[number];

function create<D extends Declaration, Cache, Api>(
  declaration: D,
  hooks: Hooks<D, Cache, Api>,
  id: string,
): Plugin<D, Cache, Api> {
  return {
    name: declaration.name,
    id,
    declaration,
    hooks,
    override(replacements, { variant = 'custom' } = {}) {
      const idle = Object.fromEntries(SIMPLE_HOOKS.map((name) => [name, (): void => {}]));
      const original = { ...idle, commands: {}, queries: {}, on: {}, ...hooks } as OriginalHooks<D, Cache, Api>;
      const given = typeof replacements === 'function' ? replacements(original) : replacements;
      if (typeof given !== 'object' || given === null)
        throw new WildtickError('invalid_plugin', 'override() needs hooks, such as { step() {} }.');
      const tables = HOOK_TABLES.map((table) => [table, { ...hooks[table], ...given[table] }]);
      const merged = { ...hooks, ...given, ...Object.fromEntries(tables) } as Hooks<D, Cache, Api>;
      return create(declaration, merged, `${declaration.name}:${variant}`);
    },
  };
}

type EachWellSpelt<Entries, Known> = { readonly [K in keyof Entries]: NoStrays<Entries[K], Known> };

type WellSpelt<D> = NoStrays<D, Declaration> &
  NoInfer<{
    readonly traits?: EachWellSpelt<Part<D, 'traits'>, Trait>;
    readonly things?: EachWellSpelt<Part<D, 'things'>, ThingDeclaration>;
    readonly layers?: Readonly<Record<string, { readonly cell: number | (keyof Part<D, 'settings'> & string) }>>;
  }>;

/** Makes a plugin. The types of its hooks are inferred from its declaration. */
export function definePlugin<const D extends Declaration, Cache = undefined, Api = unknown>(
  declaration: D & WellSpelt<D>,
  hooks: Hooks<NoInfer<D>, Cache, Api> = {},
): Plugin<D, Cache, Api> {
  return create<D, Cache, Api>(declaration, hooks, declaration.name);
}

export function isPlugin(value: unknown): value is AnyPlugin {
  return isObject(value) && typeof value.id === 'string' && isObject(value.declaration) && isObject(value.hooks);
}

type Swapped<P, R extends AnyPlugin> = Exclude<P, { name: R['name'] }> | R;

/** A copy of a plugin list in which each replacement stands where the plugin of its name stood. */
export function swap<P extends AnyPlugin, R extends readonly AnyPlugin[]>(
  plugins: readonly P[],
  ...replacements: R
): Swapped<P, R[number]>[] {
  const swapped: AnyPlugin[] = [...plugins];
  const names = plugins.map(({ name }) => name);
  for (const replacement of replacements) {
    if (!isPlugin(replacement))
      throw new WildtickError('invalid_plugin', 'Call swap(plugins, one, another), with no inner list.');
    const place = names.indexOf(replacement.name);
    if (place < 0) throw new WildtickError('invalid_plugin', unknownName('plugin to swap', replacement.name, names));
    swapped[place] = replacement;
  }
  return swapped;
}
