import type { TProperties } from 'typebox';
import type { Shape } from '../schema/builders.ts';
import type { Json } from '../schema/json.ts';
import type { Field, Labels } from './field.ts';

/** A number that may differ by species and by personality. */
export interface Trait {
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
export interface ThingDeclaration {
  readonly description?: string;
  readonly fields?: Readonly<Record<string, Field>>;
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

/** All that a plugin is, apart from its behaviour. */
export interface Declaration {
  readonly name: string;
  /** Raise it whenever the same input starts to give other bits. 1 if not given. */
  readonly version?: number;
  readonly description?: string;
  /** Plugins that must run earlier, and whose fields, commands and events this one may use. */
  readonly uses?: Readonly<Record<string, AnyPlugin | Optional>>;
  readonly fields?: Readonly<Record<string, Field>>;
  /** Labels to add to the open choices of used plugins: `{ movement: { activity: { dancing: { … } } } }`. */
  readonly labels?: Readonly<Record<string, Readonly<Record<string, Labels>>>>;
  readonly traits?: Readonly<Record<string, Trait>>;
  /** Values for the whole world, each a schema with a default. */
  readonly settings?: TProperties;
  /** JSON that belongs to the world and changes as it runs, each key a schema with a default. */
  readonly state?: TProperties;
  readonly things?: Readonly<Record<string, ThingDeclaration>>;
  /** The arguments of each command. Wrap them in `command()` to say more. */
  readonly commands?: Readonly<Record<string, TProperties>>;
  /** The payload of each event. */
  readonly events?: Readonly<Record<string, TProperties>>;
}

export interface CommandOptions<Args = Json> {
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

const COMMAND_OPTIONS = Symbol.for('wildtick.command');

/** Declares a command's arguments together with its description, its result and how it is undone. */
export function command<const Args extends TProperties>(
  args: Args,
  options: CommandOptions<Shape<NoInfer<Args>>>,
): Args {
  return Object.defineProperty({ ...args }, COMMAND_OPTIONS, { value: options });
}

export function optionsOf(args: TProperties): CommandOptions {
  return (args as { [COMMAND_OPTIONS]?: CommandOptions })[COMMAND_OPTIONS] ?? {};
}

/** Marks a plugin in `uses` as one that the world may lack. The context then has `undefined` for it. */
export function optional<P extends AnyPlugin>(plugin: P): Optional<P> {
  return { optional: plugin };
}

export interface Dependency {
  /** Its key in `uses`. */
  readonly key: string;
  readonly plugin: AnyPlugin;
  readonly isOptional: boolean;
}

export function dependenciesOf({ uses = {} }: Declaration): Dependency[] {
  return Object.entries(uses).map(([key, used]) =>
    'optional' in used ? { key, plugin: used.optional, isOptional: true } : { key, plugin: used, isOptional: false },
  );
}

export function versionOf({ declaration }: AnyPlugin): number {
  return declaration.version ?? 1;
}
