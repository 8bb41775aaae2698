// The types of what hooks receive. All of them are inferred from a plugin's declaration.
import type { Kind } from '../scenario/species.ts';
import type { Shape } from '../schema/builders.ts';
import type { Json } from '../schema/json.ts';
import type { Terrain } from '../spatial/terrain.ts';
import type { AnyPlugin, Declaration, Optional } from './declaration.ts';
import type { LabelName } from './field.ts';

export type Empty = Record<never, never>;

/** One part of a declaration, such as its `fields`; empty if it has none. */
export type Part<D, Key> = Key extends keyof D ? NonNullable<D[Key]> : Empty;

/** A command was carried out. Some commands add values, such as the `ids` of `world.spawn`. */
export interface Accepted {
  readonly ok: true;
  readonly [key: string]: unknown;
}

/** The rules turned a command down, and nothing changed. */
export interface Refused {
  readonly ok: false;
  readonly code: string;
  readonly message: string;
}

export type CommandResult = Accepted | Refused;

/** A new creature. What is left out is drawn by the seed, or takes its initial value. */
export interface NewCreature {
  readonly species: string;
  readonly count?: number;
  readonly personality?: string;
  readonly x?: number;
  readonly z?: number;
  readonly heading?: number;
  readonly hp?: number;
}

type ColumnOf<F> = F extends { type: 'number' }
  ? Float64Array
  : F extends { type: 'integer' | 'creature' | 'thing' }
    ? Int32Array
    : F extends { type: 'flag' | 'choice' }
      ? Uint8Array
      : Float64Array | Int32Array | Uint8Array;

type Columns<Fields> = { readonly [K in keyof Fields]: ColumnOf<Fields[K]> };
type Shared<Fields> = { [K in keyof Fields as Fields[K] extends { internal: true } ? never : K]: Fields[K] };
type Choices<Fields> = { [K in keyof Fields as Fields[K] extends { type: 'choice' } ? K : never]: Fields[K] };

/** A label of a choice, with the data that it was declared with. */
export type Label<Data = unknown> = Data & {
  readonly name: string;
  /** The plugin that declared it. */
  readonly owner: string;
};

type LabelData<L> = L extends readonly string[] ? unknown : L[keyof L];
type Code<F, Added> = Readonly<Record<LabelName<Part<F, 'labels'>> | LabelName<Added>, number>> &
  (F extends { open: true } | { namesPlugins: true } ? Readonly<Record<string, number>> : unknown);

interface ChoiceTables<Fields, Added = Empty> {
  /** The code of each label, by field: `codes.activity.none`. */
  readonly codes: { readonly [K in keyof Choices<Fields>]: Code<Choices<Fields>[K], Part<Added, K>> };
  /** The label of each code, by field: `labels.activity[activity[i]]`. */
  readonly labels: {
    readonly [K in keyof Choices<Fields>]: readonly Label<LabelData<Part<Choices<Fields>[K], 'labels'>>>[];
  };
}

interface Tuning<D> {
  /** Each trait's value for each kind: `rate[kind[i]]`. */
  readonly traits: { readonly [K in keyof Part<D, 'traits'>]: Readonly<Float64Array> };
  readonly settings: Readonly<Shape<Part<D, 'settings'>>>;
}

/** What creatures and things have in common. A column may be longer than `count`; the rest of it means nothing. */
export interface Rows {
  readonly count: number;
  readonly id: Int32Array;
  readonly x: Float64Array;
  readonly z: Float64Array;
  /**
   * The slots within `radius` of a point, in id order. It sees positions as they were when it was first called in
   * this turn. The list is reused by the next call.
   */
  readonly near: (x: number, z: number, radius: number) => Int32Array;
  /**
   * The slots whose flag or choice has this value (1 if not given), in id order. Several times faster than a loop,
   * so a plugin with nothing to do costs next to nothing. The list is reused by the next call with the same arguments.
   */
  readonly where: (column: Uint8Array, value?: number) => Int32Array;
}

/** All things of one kind. */
export interface Things<Fields = Empty> extends Rows, ChoiceTables<Fields> {
  readonly fields: Columns<Fields>;
  /** Adds one at the end of the tick or command. */
  readonly spawn: (values: { x: number; z: number } & { [K in keyof Fields]?: number }) => void;
  /** Removes one at the end of the tick or command. */
  readonly remove: (slot: number) => void;
}

type FieldsOf<D> = Part<D, 'fields'>;
type Usable<D, Added> = Tuning<D> & ChoiceTables<Shared<FieldsOf<D>>, Added>;

/** A plugin as those who use it see it. */
export type Used<D, Added = Empty> = Usable<D, Added> & {
  readonly fields: Columns<Shared<FieldsOf<D>>>;
  readonly things: { readonly [K in keyof Part<D, 'things'>]: Things<Shared<FieldsOf<Part<D, 'things'>[K]>>> };
  /** Runs one of its commands at once. */
  readonly send: <Name extends keyof Part<D, 'commands'> & string>(
    name: Name,
    args: Shape<Part<D, 'commands'>[Name]>,
  ) => CommandResult;
};

export type DeclarationOf<U> =
  U extends Optional<infer P> ? P['declaration'] : U extends AnyPlugin ? U['declaration'] : never;
type OrAbsent<U> = U extends Optional ? undefined : never;
type UsesOf<D> = Part<D, 'uses'>;
type AddedTo<D, Key> = Part<Part<D, 'labels'>, Key>;

interface Constants<D> extends Tuning<D>, ChoiceTables<FieldsOf<D>> {
  /** Seconds per tick. */
  readonly dt: number;
  readonly tickRate: number;
  /** The whole ticks after which a timer of this many seconds has run out. */
  readonly ticks: (seconds: number) => number;
  /** Every pair of species and personality. */
  readonly kinds: readonly Kind[];
  readonly terrain: Terrain;
  /** Turns down a command, or in `prepare` the scenario. It does not return. */
  readonly refuse: (code: string, message: string) => never;
}

/** What `prepare` receives: all that stays the same while a world runs. */
export interface PrepareContext<D extends Declaration = Declaration> extends Constants<D> {
  readonly uses: {
    readonly [K in keyof UsesOf<D>]: Usable<DeclarationOf<UsesOf<D>[K]>, AddedTo<D, K>> | OrAbsent<UsesOf<D>[K]>;
  };
}

/** What a hook receives. Slots and columns are valid until it returns. */
export interface Context<D extends Declaration = Declaration, Cache = unknown> extends Constants<D>, Rows {
  /** In `step`, the tick being reached; between steps, the current one. */
  readonly tick: number;
  /** The heading, as a unit vector. */
  readonly facingX: Float64Array;
  readonly facingZ: Float64Array;
  readonly hp: Float64Array;
  /** An index into `kinds` and into each trait. */
  readonly kind: Uint16Array;
  readonly fields: Columns<FieldsOf<D>>;
  readonly things: { readonly [K in keyof Part<D, 'things'>]: Things<FieldsOf<Part<D, 'things'>[K]>> };
  readonly state: Shape<Part<D, 'state'>>;
  /** What `prepare` returned. */
  readonly cache: Cache;
  readonly uses: {
    readonly [K in keyof UsesOf<D>]: Used<DeclarationOf<UsesOf<D>[K]>, AddedTo<D, K>> | OrAbsent<UsesOf<D>[K]>;
  };
  /** A number in [0, 1) from this plugin's random stream for one creature, or with no slot, for the world. */
  readonly random: (slot?: number) => number;
  readonly emit: <Name extends keyof Part<D, 'events'> & string>(
    name: Name,
    payload: Shape<Part<D, 'events'>[Name]>,
  ) => void;
  /** Adds creatures at the end of the tick or command. It takes what `world.spawn` takes. */
  readonly spawn: (creature: NewCreature & Json) => CommandResult;
  /** Removes a creature at the end of the tick or command. Removing it twice does no harm. */
  readonly remove: (slot: number, reason?: string) => void;
}

/** What a command's handler receives. */
export interface CommandContext<D extends Declaration = Declaration, Cache = unknown> extends Context<D, Cache> {
  /** A plugin's name, or `outside`. */
  readonly sender: string;
}
