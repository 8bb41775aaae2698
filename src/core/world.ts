// A world as users see it. Its creatures, things, commands and events are typed by its plugins.
import type { Static, TSchema } from 'typebox';
import type { Answer, CommandResult, NewCreature, Part } from './plugin/context.ts';
import type { AnyPlugin } from './plugin/declaration.ts';
import type { CoreEventPairs, Messages } from './plugin/define-plugin.ts';
import type { LabelName } from './plugin/field.ts';
import type { Filters } from './read/filters.ts';
import type { ForkChanges, ResolvedScenario } from './scenario/types.ts';
import type { Flat, Shape } from './schema/builders.ts';
import type { Json } from './schema/json.ts';
import type { AnyEvent, Listener } from './runtime/event-outbox.ts';

type ValueOf<F> = F extends { type: 'flag' }
  ? boolean
  : F extends { type: 'choice' }
    ? LabelName<Part<F, 'labels'>> | (F extends { open: true } | { namesPlugins: true } ? string & {} : never)
    : F extends { type: 'creature' | 'thing' }
      ? number | null
      : F extends { type: 'json'; schema: infer S extends TSchema }
        ? Static<S>
        : number;

type Shown<Fields> = {
  -readonly [K in keyof Fields as Fields[K] extends { hidden: true } | { internal: true } ? never : K]: ValueOf<
    Fields[K]
  >;
};
type Writable<Fields> = {
  [K in keyof Fields as Fields[K] extends { writable: true } ? K : never]?: ValueOf<Fields[K]>;
};
type FieldsOf<P extends AnyPlugin> = Part<P['declaration'], 'fields'>;

/** A creature as JSON: the core's values, and under each plugin's name the fields that it shows. */
export type CreatureView<P extends AnyPlugin> = Flat<
  { id: number; species: string; personality: string; x: number; z: number; heading: number; hp: number } & {
    [Q in P as keyof Shown<FieldsOf<Q>> extends never ? never : Q['name']]: Flat<Shown<FieldsOf<Q>>>;
  }
>;

/** A thing as JSON. */
export type ThingView<P extends AnyPlugin> = P extends AnyPlugin
  ? {
      [Name in keyof Part<P['declaration'], 'things'> & string]: Flat<
        { id: number; type: `${P['name']}.${Name}`; x: number; z: number } & Shown<
          Part<Part<P['declaration'], 'things'>[Name], 'fields'>
        >
      >;
    }[keyof Part<P['declaration'], 'things'> & string]
  : never;

type WritableFields<P extends AnyPlugin> = {
  [Q in P as keyof Writable<FieldsOf<Q>> extends never ? never : Q['name']]?: Writable<FieldsOf<Q>>;
};
type Tagged<Pair, More = unknown> = Pair extends [infer Type, infer Payload]
  ? Flat<{ type: Type } & More & Payload>
  : never;

type ThingsOf<P extends AnyPlugin> = Part<P['declaration'], 'things'>;
type WritableOfThing<P extends AnyPlugin, Name extends keyof ThingsOf<P>> = Writable<Part<ThingsOf<P>[Name], 'fields'>>;
type NewThing<P extends AnyPlugin> = P extends AnyPlugin
  ? {
      [Name in keyof ThingsOf<P> & string]: Flat<
        { type: `${P['name']}.${Name}`; x: number; z: number } & WritableOfThing<P, Name>
      >;
    }[keyof ThingsOf<P> & string]
  : never;
type ThingUpdate<P extends AnyPlugin> = P extends AnyPlugin
  ? {
      [Name in keyof ThingsOf<P>]: { thing: number; x?: number; z?: number } & WritableOfThing<P, Name>;
    }[keyof ThingsOf<P>]
  : never;

/** A `[type, declaration]` pair for each entry of one part of some plugins' declarations. */
type Declared<P extends AnyPlugin, Key> = P extends AnyPlugin
  ? {
      [Name in keyof Part<P['declaration'], Key> & string]: [`${P['name']}.${Name}`, Part<P['declaration'], Key>[Name]];
    }[keyof Part<P['declaration'], Key> & string]
  : never;
type Named<Pairs, Name> = Pairs extends [Name, infer Entry] ? Entry : never;
type Asked<Pair> = Pair extends [infer Type, infer Entry] ? Flat<{ type: Type } & Shape<Part<Entry, 'args'>>> : never;
type ShownLayers<P extends AnyPlugin> = Exclude<
  Declared<P, 'layers'>,
  [string, { field: { hidden: true } | { internal: true } }]
>;

/** A query of one of these plugins. */
export type Query<P extends AnyPlugin> = Asked<Declared<P, 'queries'>>;

/** The answer to a query of some type. */
export type QueryResult<P extends AnyPlugin, Type> = Answer<Named<Declared<P, 'queries'>, Type>>;

/** The reports of these plugins, under their names. */
export type ReportsView<P extends AnyPlugin> = Flat<{
  [Q in P as keyof Part<Q['declaration'], 'reports'> extends never ? never : Q['name']]: Shape<
    Part<Q['declaration'], 'reports'>
  >;
}>;

/** A command of the core or of one of these plugins. */
export type Command<P extends AnyPlugin> = Tagged<
  | ['world.spawn', NewCreature & WritableFields<P>]
  | ['world.update', { creature: number } & Pick<NewCreature, 'x' | 'z' | 'heading' | 'hp'> & WritableFields<P>]
  | ['world.remove', { creature: number; reason?: string }]
  | ['world.addThings', { things: readonly NewThing<P>[] }]
  | ['world.updateThing', ThingUpdate<P>]
  | ['world.removeThing', { thing: number }]
  | Messages<P['declaration'], 'commands'>
>;

/** An event of the core or of one of these plugins. */
export type WorldEvent<P extends AnyPlugin> = Tagged<
  CoreEventPairs | Messages<P['declaration'], 'events'>,
  { tick: number }
>;

type EventType<P extends AnyPlugin> = (CoreEventPairs | Messages<P['declaration'], 'events'>)[0];
type Which = Omit<Filters, 'fields' | 'things' | 'events' | 'layout' | 'reports' | 'layers'>;

/** The plugins of a fork: those of `Listed`, or if it lists none those of `P`, and then those of `Added`. */
export type Changed<P extends AnyPlugin, Listed, Added> =
  | ([Listed] extends [never] ? P : Extract<Listed, AnyPlugin> | Extract<P, { name: NameIn<Listed> }>)
  | Extract<Added, AnyPlugin>;

/** `energy`, from `energy` or `energy:tireless`. */
export type NameIn<Ref> = Ref extends `${infer Name}:${string}` ? Name : Ref extends string ? Ref : never;

/** A simulation. It changes only by `step` and by commands. */
export interface World<P extends AnyPlugin> {
  /** How many steps it has taken. */
  readonly tick: number;
  /** Simulated seconds. */
  readonly time: number;
  readonly tickRate: number;
  readonly seed: number;
  /** The ids of its plugins, in run order. */
  readonly plugins: string[];
  readonly creatureCount: number;
  /** Its scenario, with the scatter placed and the defaults written out. */
  readonly scenario: ResolvedScenario;

  /**
   * Runs some ticks (1 by default), or fewer if a plugin has `stopped` it. Returns the newest 10,000 events since the
   * last step, and how many it `missed`.
   */
  step(ticks?: number): { tick: number; events: WorldEvent<P>[]; missed: number; stopped?: string };
  /** Carries out a command. It throws only if that is malformed; one that the rules turn down gives `ok: false`. */
  send(command: Command<P>): CommandResult;
  /** Carries out commands in order. If one is malformed, none is. Many removals cost far less this way. */
  sendAll(commands: readonly Command<P>[]): CommandResult[];
  /** Adds creatures and returns their ids. Throws if that is refused. */
  spawn(creature: NewCreature & WritableFields<P>): [number, ...number[]];
  /** Calls `listener` for each event of a type (`*` for all), once its tick is whole. Returns the way to stop. */
  on<Type extends EventType<P> | '*'>(
    type: Type,
    listener: (event: Type extends '*' ? WorldEvent<P> : Extract<WorldEvent<P>, { type: Type }>) => void,
  ): () => void;

  /** Throws if no creature has this id. */
  creature(id: number): CreatureView<P>;
  /** In id order. */
  creatures(filters?: Which): CreatureView<P>[];
  creatures(
    filters: Which & Pick<Filters, 'fields'>,
  ): ({ id: number } & { [K in keyof CreatureView<P>]?: Partial<CreatureView<P>[K]> })[];
  /** In id order. */
  things(filters?: Pick<Filters, 'things' | 'area' | 'follow' | 'radius'>): ThingView<P>[];

  /** Asks a plugin a question, which changes nothing. It throws if that is malformed; a refusal gives `ok: false`. */
  query<Type extends Declared<P, 'queries'>[0]>(query: Query<P> & { type: Type }): QueryResult<P, Type>;
  /** What its plugins report about the whole world. A number that is not finite, such as the mean of nothing, is null. */
  report(): ReportsView<P>;
  /** A layer's values, row by row from the corner (−halfSize, −halfSize). */
  layer<Name extends ShownLayers<P>[0]>(
    name: Name,
  ): { cell: number; columns: number; values: ValueOf<Part<Named<ShownLayers<P>, Name>, 'field'>>[] };

  /** Sixteen hexadecimal digits that cover all of its state. */
  hash(): string;
  /** Bytes for `restoreWorld`. */
  snapshot(): Uint8Array;
  /** A world that goes on from this moment with the same random streams, and with these changes. */
  fork<const Listed extends AnyPlugin | string = never, const Added extends AnyPlugin | string = never>(
    changes?: ForkChanges<Listed, Added>,
  ): World<Changed<P, Listed, Added>>;
}

/** A result, without what the plugins add to its type. */
type Untyped<T> =
  T extends World<AnyPlugin>
    ? UntypedWorld
    : T extends { ok: boolean }
      ? CommandResult
      : T extends { cell: number }
        ? Omit<T, 'values'> & { values: unknown[] }
        : T extends { id: number }
          ? Json
          : T extends { type: string }
            ? AnyEvent
            : T extends readonly unknown[] | { events: unknown }
              ? { [K in keyof T]: Untyped<T[K]> }
              : T;

/** `World` as the core knows it. `Simulation` implements this, so the compiler holds the two together. */
export type UntypedWorld = {
  readonly [K in keyof World<AnyPlugin>]: World<AnyPlugin>[K] extends (...args: infer Args) => infer Result
    ? (...args: { [N in keyof Args]: Args[N] extends (event: never) => void ? Listener : Args[N] }) => Untyped<Result>
    : World<AnyPlugin>[K];
};

/** Gives a world the types of its plugins, whose declarations it checks as it runs. */
export function typed<Typed>(world: UntypedWorld): Typed {
  return world as Typed;
}
