import type { TProperties } from 'typebox';
import { memoize } from '../memoize.ts';
import type { Shape } from '../schema/builders.ts';
import type { Json } from '../schema/json.ts';
import type { Fields, Labels, LayerDeclaration, Versioned } from './field.ts';

/** A number that may differ by species and by personality. */
export interface Trait extends Versioned {
  readonly default: number;
  readonly min?: number;
  readonly max?: number;
  readonly unit?: string;
  readonly description?: string;
  readonly species?: Readonly<Record<string, number>>;
  /** Wins over `species`. */
  readonly personalities?: Readonly<Record<string, number>>;
}

/** A kind of object that a plugin puts on the map. */
export interface ThingDeclaration extends Versioned {
  readonly description?: string;
  readonly fields?: Fields;
  /** How viewers draw it. */
  readonly color?: string;
  readonly radius?: number;
}

/** A plugin of any declaration. */
export interface AnyPlugin<D extends Declaration = Declaration> {
  readonly name: D['name'];
  /** What scenarios and snapshots call it: its name, followed by `:variant` for an override. */
  readonly id: string;
  readonly declaration: D;
  readonly hooks: object;
}

/** A dependency that a plugin can do without. */
export interface Optional<P extends AnyPlugin = AnyPlugin> {
  readonly optional: P;
}

/** An optional dependency that may stand anywhere in the list, and gives only its `api`. */
export interface Anywhere<P extends AnyPlugin = AnyPlugin> extends Optional<P> {
  readonly anywhere: true;
}

/** All that a plugin is, apart from its behaviour. */
export interface Declaration {
  readonly name: string;
  /** Raise it whenever the same input starts to give other bits. 1 if not given. */
  readonly version?: number;
  /** Its hooks can also give the bits of each version from this one on, by `context.version`. */
  readonly oldestVersion?: number;
  readonly description?: string;
  /** Plugins that must run earlier, and whose fields, commands and events this one may use. */
  readonly uses?: Readonly<Record<string, AnyPlugin | Optional>>;
  readonly fields?: Fields;
  /** Labels to add to the open choices of used plugins: `{ movement: { activity: { dancing: { … } } } }`. */
  readonly labels?: Readonly<Record<string, Readonly<Record<string, Labels>>>>;
  readonly traits?: Readonly<Record<string, Trait>>;
  /** Values for the whole world, each a schema with a default. */
  readonly settings?: TProperties;
  /** JSON that belongs to the world and changes as it runs, each key a schema with a default. */
  readonly state?: TProperties;
  readonly things?: Readonly<Record<string, ThingDeclaration>>;
  /** Grids over the world, each made by `layer()`. */
  readonly layers?: Readonly<Record<string, LayerDeclaration>>;
  /** The schemas of the numbers, flags and labels that the hook `report` gives about the whole world. */
  readonly reports?: TProperties;
  /** Questions that it answers, each made by `query()`. */
  readonly queries?: Readonly<Record<string, QueryDeclaration>>;
  /** The arguments of each command. Wrap them in `command()` to say more. */
  readonly commands?: Readonly<Record<string, TProperties>>;
  /** The payload of each event. Wrap it in `event()` to say more. */
  readonly events?: Readonly<Record<string, TProperties>>;
}

export interface CommandOptions<Args = Json> extends Versioned {
  readonly description?: string;
  /** Arguments to show in the API's documentation. */
  readonly example?: Args;
  /** What the handler adds to `{ ok: true }`. */
  readonly returns?: TProperties;
  /**
   * Names what the command takes control of. A later command of this plugin that names the same takes over, and
   * with that the earlier `onDisconnect` lapses. By default it is the command's own name and its creature.
   */
  readonly controls?: (args: Args) => string;
  /** This plugin's command that undoes this one when its sender's socket closes, if there is anything to undo. */
  readonly onDisconnect?: (args: Args) => readonly [name: string, args: Json] | undefined;
}

export interface EventOptions extends Versioned {
  readonly description?: string;
  /** Only plugins hear it. */
  readonly hidden?: boolean;
}

export interface QueryDeclaration<
  Args extends TProperties = TProperties,
  Returns extends TProperties = TProperties,
> extends Versioned {
  readonly args: Args;
  /** What the handler adds to `{ ok: true }`. */
  readonly returns: Returns;
  readonly description?: string;
  /** Arguments to show in the API's documentation. */
  readonly example?: object;
}

const COMMAND_OPTIONS = Symbol.for('wildtick.command');

/** Declares a command's arguments together with its description, its result and how it is undone. */
export function command<const Args extends TProperties>(
  args: Args,
  options: CommandOptions<Shape<NoInfer<Args>>>,
): Args {
  return Object.defineProperty({ ...args }, COMMAND_OPTIONS, { value: options });
}

/** Declares an event's payload together with its description, and who hears it. */
export function event<const Payload extends TProperties>(payload: Payload, options: EventOptions): Payload {
  return Object.defineProperty({ ...payload }, COMMAND_OPTIONS, { value: options });
}

/** Declares a question: its arguments, and what it returns. Answering never changes the world. */
export function query<const Args extends TProperties, const Returns extends TProperties>(
  args: Args,
  options: Omit<QueryDeclaration<Args, Returns>, 'args' | 'example'> & { readonly example?: Shape<NoInfer<Args>> },
): QueryDeclaration<Args, Returns> {
  return { ...options, args };
}

export function optionsOf(args: TProperties): CommandOptions & EventOptions {
  return (args as { [COMMAND_OPTIONS]?: CommandOptions })[COMMAND_OPTIONS] ?? {};
}

/** Marks a plugin in `uses` as one that the world may lack. The context then has `undefined` for it. */
export function optional<P extends AnyPlugin>(plugin: P): Optional<P>;
/** Such a plugin may also stand later in the list. It gives only its `api`, and is absent if its namesake does not fit. */
export function optional<P extends AnyPlugin>(plugin: P, options: { readonly anywhere: true }): Anywhere<P>;
export function optional(plugin: AnyPlugin, options?: { readonly anywhere: true }): Optional {
  return { ...options, optional: plugin };
}

export interface Dependency {
  /** Its key in `uses`. */
  readonly key: string;
  readonly plugin: AnyPlugin;
  readonly isOptional: boolean;
  readonly isAnywhere: boolean;
}

export const dependenciesOf = memoize(({ uses = {} }: Declaration): readonly Dependency[] =>
  Object.entries(uses).map(([key, used]) =>
    'optional' in used
      ? { key, plugin: used.optional, isOptional: true, isAnywhere: 'anywhere' in used && used.anywhere === true }
      : { key, plugin: used, isOptional: false, isAnywhere: false },
  ),
);

export function versionOf({ declaration }: AnyPlugin): number {
  return declaration.version ?? 1;
}

/** Whether its hooks can give the bits of a version. */
export function canRun(plugin: AnyPlugin, version: number): boolean {
  return version <= versionOf(plugin) && version >= (plugin.declaration.oldestVersion ?? versionOf(plugin));
}

/** The version that added a part of a declaration. A command's own argument called `since` is a schema, and no number. */
export function sinceOf(part: object): number {
  const { since } = part as Versioned;
  return typeof since === 'number' ? since : (optionsOf(part as TProperties).since ?? 1);
}

/** Whether a part of a declaration is marked with `since`. */
export function isAddition(part: object): boolean {
  return sinceOf(part) > 1;
}
