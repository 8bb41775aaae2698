// The types of what hooks receive. All of them are inferred from a plugin's declaration.
import type { Static, TSchema } from 'typebox';
import type { Kind } from '../scenario/species.ts';
import type { Flat, Shape } from '../schema/builders.ts';
import type { DeepReadonly, Json } from '../schema/json.ts';
import type { Neighbourhood } from '../spatial/neighbourhood.ts';
import type { Terrain } from '../spatial/terrain.ts';
import type { Anywhere, AnyPlugin, Declaration, Optional } from './declaration.ts';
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

/** What a query returns, or its refusal. */
export type Answer<Query> = Flat<{ ok: true } & Shape<Part<Query, 'returns'>>> | Refused;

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
      : F extends { type: 'json'; schema: infer S extends TSchema }
        ? Static<S>[]
        : Float64Array | Int32Array | Uint8Array;

/** What a column holds for one slot. */
type Cell<F> = F extends { type: 'json'; schema: infer S extends TSchema } ? Static<S> : number;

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
   * this turn. The list is reused by the next call, so `slice()` it to call `near` in a loop over it.
   */
  readonly near: (x: number, z: number, radius: number) => Int32Array;
  /**
   * The slots whose flag or choice has this value (1 if not given), in id order. Several times faster than a loop,
   * so a plugin with nothing to do costs next to nothing. The list is reused by the next call with the same arguments.
   */
  readonly where: (column: Uint8Array, value?: number) => Int32Array;
  /** The slot of an id, or `NONE`. */
  readonly slotOf: (id: number) => number;
}

/** All things of one kind, as a query or a report sees them. */
interface ThingRows<Fields> extends Rows, ChoiceTables<Fields> {
  readonly fields: Columns<Fields>;
}

/** All things of one kind. */
export interface Things<Fields = Empty> extends ThingRows<Fields> {
  /** Adds one at the end of the tick or command, and returns its id. */
  readonly spawn: (values: { x: number; z: number } & { [K in keyof Fields]?: Cell<Fields[K]> }) => number;
  /** Removes one at the end of the tick or command. */
  readonly remove: (slot: number) => void;
}

/** A value for each square cell of the world, row by row from the corner (−halfSize, −halfSize). */
export interface Layer<F = unknown> {
  readonly values: ColumnOf<F>;
  /** For a choice: the code of each label. */
  readonly codes: Readonly<Record<LabelName<Part<F, 'labels'>>, number>>;
  /** The side of a cell. */
  readonly cell: number;
  /** How many cells a row has, and how many rows there are. */
  readonly columns: number;
  /** The index of the cell that holds a point. One outside the world counts as on its border. */
  readonly at: (x: number, z: number) => number;
  readonly centre: (index: number) => { x: number; z: number };
  /** The slots of the creatures in a cell, in id order. It follows `moveTo` and `remove`. The list is reused. */
  readonly creaturesAt: (index: number) => Int32Array;
  /**
   * The other cells within `radius` (1) steps, row by row. A step may be `diagonal` (true), and may `wrap` (false) from
   * one edge to the other. The list is reused.
   */
  readonly neighbours: (index: number, radius?: number, options?: Neighbourhood) => Int32Array;
  /** The slots of the creatures in those cells, cell by cell. It follows `moveTo` and `remove`. The list is reused. */
  readonly creaturesAround: (index: number, radius?: number, options?: Neighbourhood) => Int32Array;
  /** A cell without a creature, each as likely as another, or `NONE`. Give it the context's `random`. */
  readonly emptyCell: (random: () => number) => number;
}

type FieldsOf<D> = Part<D, 'fields'>;
type Usable<D, Added> = Tuning<D> & ChoiceTables<Shared<FieldsOf<D>>, Added>;
type LayerFields<D> = { [K in keyof Part<D, 'layers'>]: Part<Part<D, 'layers'>[K], 'field'> };
type Layers<Fields> = { readonly [K in keyof Fields]: Layer<Fields[K]> };
type SharedThing<D, K extends keyof Part<D, 'things'>> = Shared<FieldsOf<Part<D, 'things'>[K]>>;

/** A plugin as the queries and reports of those who use it see it. */
type Readable<D, Added, Api> = Usable<D, Added> & {
  readonly fields: Columns<Shared<FieldsOf<D>>>;
  readonly things: { readonly [K in keyof Part<D, 'things'>]: ThingRows<SharedThing<D, K>> };
  readonly layers: Layers<Shared<LayerFields<D>>>;
  readonly state: DeepReadonly<Shape<Part<D, 'state'>>>;
  /** What its hook `api` returned. */
  readonly api: Api;
  /** Asks it a question. */
  readonly query: <Name extends keyof Part<D, 'queries'> & string>(
    name: Name,
    args: Shape<Part<Part<D, 'queries'>[Name], 'args'>>,
  ) => Answer<Part<D, 'queries'>[Name]>;
};

/** A plugin as those who use it see it. */
export type Used<D, Added = Empty, Api = unknown> = Omit<Readable<D, Added, Api>, 'things'> & {
  readonly things: { readonly [K in keyof Part<D, 'things'>]: Things<SharedThing<D, K>> };
  /** Runs one of its commands at once. */
  readonly send: <Name extends keyof Part<D, 'commands'> & string>(
    name: Name,
    args: Shape<Part<D, 'commands'>[Name]>,
  ) => CommandResult;
};

type PluginOf<U> = U extends Optional<infer P> ? P : U;
export type DeclarationOf<U> =
  U extends Optional<infer P> ? P['declaration'] : U extends AnyPlugin ? U['declaration'] : never;
/** What a plugin's hook `api` returns. */
export type ApiOf<P> = P extends { readonly hooks: { readonly api?: (context: never) => infer Api } } ? Api : unknown;
type UsesOf<D> = Part<D, 'uses'>;
type AddedTo<D, Key> = Part<Part<D, 'labels'>, Key>;
/** What `uses` has for an entry: `Whole`, or less if that is optional. */
type Entry<U, Whole, FromAnywhere = { readonly api: ApiOf<PluginOf<U>> }> = U extends Anywhere
  ? FromAnywhere | undefined
  : Whole | (U extends Optional ? undefined : never);

interface Constants<D> extends Tuning<D>, ChoiceTables<FieldsOf<D>> {
  /** The version whose rules hold: the plugin's newest, unless an old history is being replayed. */
  readonly version: number;
  /** Seconds per tick. */
  readonly dt: number;
  readonly tickRate: number;
  /** The whole ticks after which a timer of this many seconds has run out. */
  readonly ticks: (seconds: number) => number;
  /** Every pair of species and personality. */
  readonly kinds: readonly Kind[];
  readonly terrain: Terrain;
  /** Turns down a command or a query, or in `prepare` the scenario. It does not return. */
  readonly refuse: (code: string, message: string) => never;
}

/** What `prepare` receives: all that stays the same while a world runs. */
export interface PrepareContext<D extends Declaration = Declaration> extends Constants<D> {
  readonly uses: {
    readonly [K in keyof UsesOf<D>]: Entry<UsesOf<D>[K], Usable<DeclarationOf<UsesOf<D>[K]>, AddedTo<D, K>>, Empty>;
  };
}

interface Common<D, Cache> extends Constants<D>, Rows {
  /** In `step`, the tick being reached; between steps, the current one. */
  readonly tick: number;
  /** The heading, as a unit vector. */
  readonly facingX: Float64Array;
  readonly facingZ: Float64Array;
  readonly hp: Float64Array;
  /** An index into `kinds` and into each trait. */
  readonly kind: Uint16Array;
  readonly fields: Columns<FieldsOf<D>>;
  readonly layers: Layers<LayerFields<D>>;
  /** What `prepare` returned. */
  readonly cache: Cache;
  /** Like `near`, but it follows `moveTo` and `remove` at once. */
  readonly nearNow: (x: number, z: number, radius: number) => Int32Array;
  /** Whether a creature was removed earlier in this tick or command. */
  readonly isRemoved: (slot: number) => boolean;
}

/** What a query or a report receives: a `Context` without the means to change the world. */
export interface ReadContext<D extends Declaration = Declaration, Cache = unknown> extends Common<D, Cache> {
  readonly things: { readonly [K in keyof Part<D, 'things'>]: ThingRows<FieldsOf<Part<D, 'things'>[K]>> };
  readonly state: DeepReadonly<Shape<Part<D, 'state'>>>;
  readonly uses: {
    readonly [K in keyof UsesOf<D>]: Entry<
      UsesOf<D>[K],
      Readable<DeclarationOf<UsesOf<D>[K]>, AddedTo<D, K>, ApiOf<PluginOf<UsesOf<D>[K]>>>
    >;
  };
}

/** A value as it is written outside, but with creatures and things by slot. */
type Given<F> = F extends { type: 'flag' }
  ? boolean
  : F extends { type: 'choice' }
    ? LabelName<Part<F, 'labels'>> | (F extends { open: true } | { namesPlugins: true } ? string & {} : never)
    : F extends { type: 'creature' | 'thing' }
      ? number | null
      : Cell<F>;

/** What differs in a child. Under the plugin's own name, any of its fields may stand. */
type ChildValues<D extends Declaration> = Partial<NewCreature> & {
  readonly [Name in D['name']]?: string extends Name
    ? unknown
    : { readonly [K in keyof FieldsOf<D>]?: Given<FieldsOf<D>[K]> };
} & Json;

/** What a hook receives. Slots and columns are valid until it returns. */
export interface Context<D extends Declaration = Declaration, Cache = unknown> extends Common<D, Cache> {
  readonly things: { readonly [K in keyof Part<D, 'things'>]: Things<FieldsOf<Part<D, 'things'>[K]>> };
  readonly state: Shape<Part<D, 'state'>>;
  readonly uses: {
    readonly [K in keyof UsesOf<D>]: Entry<
      UsesOf<D>[K],
      Used<DeclarationOf<UsesOf<D>[K]>, AddedTo<D, K>, ApiOf<PluginOf<UsesOf<D>[K]>>>
    >;
  };
  /** A number in [0, 1) from this plugin's random stream for one creature, or with no slot, for the world. */
  readonly random: (slot?: number) => number;
  /** Like `random`, but normally distributed, with mean 0 and standard deviation 1. */
  readonly normal: (slot?: number) => number;
  /** Some slots or other indices in random order; by default all creatures. The list is reused. */
  readonly shuffled: (slots?: ArrayLike<number>) => Int32Array;
  readonly emit: <Name extends keyof Part<D, 'events'> & string>(
    name: Name,
    payload: Shape<Part<D, 'events'>[Name]>,
  ) => void;
  /** Puts a creature at a point, or at the nearest one in the world, where `nearNow` and `creaturesAt` find it. */
  readonly moveTo: (slot: number, x: number, z: number) => void;
  /** Adds creatures at the end of the tick or command. It takes what `world.spawn` takes. */
  readonly spawn: (creature: NewCreature & Json) => CommandResult;
  /** Like `spawn`, for a child with its parent's species, personality and place, and this plugin's fields. */
  readonly spawnFrom: (slot: number, values?: ChildValues<D>) => CommandResult;
  /** Removes a creature at the end of the tick or command. Removing it twice does no harm. */
  readonly remove: (slot: number, reason?: string) => void;
  /** Ends the step after this tick, and pauses a running world. The first reason wins. */
  readonly stop: (reason: string) => void;
  /**
   * Runs a WebAssembly kernel, each of whose inputs comes from the first of `sources` that has its name. Returns the
   * slots that it lists. In a small world, or without WebAssembly, it returns nothing, and the hook must do that work.
   */
  readonly runKernel: (kernel: Uint8Array, ...sources: object[]) => Int32Array | undefined;
}

/** What a command's handler receives. */
export interface CommandContext<D extends Declaration = Declaration, Cache = unknown> extends Context<D, Cache> {
  /** A plugin's name, or `outside`. */
  readonly sender: string;
}
