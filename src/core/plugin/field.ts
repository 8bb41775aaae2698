import type { Static, TSchema } from 'typebox';
import type { DeepReadonly } from '../schema/json.ts';

export type FieldType = 'number' | 'integer' | 'flag' | 'choice' | 'creature' | 'thing';

/** What a version of a plugin can add without changing the hash of a run that never touches it. */
export interface Versioned {
  /** The version of the plugin that added it. */
  readonly since?: number;
}

export interface FieldOptions extends Versioned {
  readonly description?: string;
  /** Not shown outside the world. Plugins that use this one still see it. */
  readonly hidden?: boolean;
  /** Hidden from other plugins too. */
  readonly internal?: boolean;
  /** Goes back to its initial value after its owner's turn: an input that later plugins write for the next tick. */
  readonly resets?: boolean;
}

export interface ValueOptions<Initial> extends FieldOptions {
  readonly initial?: Initial;
  /** Scenarios, `world.spawn` and `world.update` may set it. */
  readonly writable?: boolean;
}

export interface ReferenceOptions extends FieldOptions {
  /** Scenarios, `world.spawn` and `world.update` may set it. */
  readonly writable?: boolean;
}

export type JsonOptions<Value> = Omit<ValueOptions<Value>, 'resets'>;

export interface NumberOptions extends ValueOptions<number> {
  readonly min?: number;
  readonly max?: number;
  /** Binary streams round to multiples of this. The simulation never does. */
  readonly precision?: number;
  readonly unit?: string;
}

export interface ChoiceOptions<Name = string> extends ValueOptions<Name> {
  /** Plugins that use this one may add labels. */
  readonly open?: boolean;
}

/** The labels of a choice: a list of names, or names with data of the owner's design. */
export type Labels = readonly string[] | Readonly<Record<string, object>>;

export type LabelName<L> = L extends readonly (infer Name)[] ? Name & string : keyof L & string;

/** One value that a plugin keeps for each creature or thing. */
export interface Field extends Omit<NumberOptions, 'initial'>, ChoiceOptions<number | boolean | string> {
  readonly type: FieldType;
  readonly labels?: Labels;
  /** The labels go on with the names of the world's plugins. */
  readonly namesPlugins?: boolean;
  /** The kind of thing referred to. */
  readonly of?: string;
}

/** A JSON value that a plugin keeps for each creature or thing. */
export interface JsonField extends JsonOptions<unknown> {
  readonly type: 'json';
  readonly schema: TSchema;
}

export type Fields = Readonly<Record<string, Field | JsonField>>;

/** A value for each square cell of the world. */
export interface LayerDeclaration<F extends Field = Field> extends Versioned {
  readonly field: F;
  /** The side of a cell, or the name of the setting that has it. */
  readonly cell: number | string;
}

/** Declares a grid over the whole world, of a number, an integer, a flag or a choice. A cell's side is 1 by default. */
export function layer<
  const F extends Field & { type: 'number' | 'integer' | 'flag' | 'choice' },
  const Cell extends number | string = 1,
>(field: F, options?: Versioned & { readonly cell?: Cell }): LayerDeclaration<F> & { readonly cell: NoInfer<Cell> } {
  return { cell: 1 as Cell, ...options, field };
}

/** What a `creature` or `thing` field holds while it refers to nothing. */
export const NONE = -1;

/** The `sender` of a command that came from no plugin. */
export const OUTSIDE = 'outside';

/** What a key is typed as if it should not be there. Its name shows in the compiler's message. */
interface UnknownKey<Key> {
  readonly unknownKey: Key;
}

/** Turns down the keys that `Known` lacks. The compiler does that by itself only for a type that it need not infer. */
export type NoStrays<Given, Known> = NoInfer<{ readonly [K in Exclude<keyof Given, keyof Known>]: UnknownKey<K> }>;

type Only<Given, Known> = Given & NoStrays<Given, Known>;
type Made<Type extends string, Options> = NoInfer<Options> & { readonly type: Type };
type NoOptions = Record<never, never>;

function make<const Type extends string, Options>(type: Type, options: Options | undefined): Made<Type, Options> {
  return { ...options, type } as Made<Type, Options>;
}

/** Declares fields. Each becomes an array with one value for each slot. */
export const field = {
  /** A 64-bit float. Starts at 0. */
  number: <const O extends NumberOptions = NoOptions>(options?: Only<O, NumberOptions>): Made<'number', O> =>
    make<'number', O>('number', options),

  /** A signed 32-bit integer. Starts at 0. */
  integer: <const O extends NumberOptions = NoOptions>(options?: Only<O, NumberOptions>): Made<'integer', O> =>
    make<'integer', O>('integer', options),

  /** 0 or 1 in hooks, false or true outside. Starts false. */
  flag: <const O extends ValueOptions<boolean> = NoOptions>(
    options?: Only<O, ValueOptions<boolean>>,
  ): Made<'flag', O> => make<'flag', O>('flag', options),

  /** A label outside, and in hooks its code: its place in the list. Starts at the first label. */
  choice: <const L extends Labels, const O extends ChoiceOptions<LabelName<L>> = NoOptions>(
    labels: L,
    options?: Only<O, ChoiceOptions>,
  ): Made<'choice', O & { readonly labels: L }> => make('choice', { ...(options as O), labels }),

  /** A choice of `none`, `outside` and the world's plugins, to remember a `sender`. A removed plugin becomes `none`. */
  sender: <const O extends FieldOptions = NoOptions>(
    options?: Only<O, FieldOptions>,
  ): Made<'choice', O & { readonly labels: readonly ['none', 'outside']; readonly namesPlugins: true }> =>
    make('choice', { ...(options as O), labels: ['none', OUTSIDE] as const, namesPlugins: true as const }),

  /** Another creature: its slot or `NONE` in hooks, its id or null outside. Clears when that creature goes. */
  creature: <const O extends ReferenceOptions = NoOptions>(options?: Only<O, ReferenceOptions>): Made<'creature', O> =>
    make<'creature', O>('creature', options),

  /** Like `creature`, for one of this plugin's things. */
  thing: <const O extends FieldOptions = NoOptions>(
    of: string,
    options?: Only<O, FieldOptions>,
  ): Made<'thing', O & { readonly of: string }> => make('thing', { ...(options as O), of }),

  /** A JSON value, such as a name or a route. Starts at its schema's default, or else empty. Binary frames leave it out. */
  json: <S extends TSchema, const O extends JsonOptions<DeepReadonly<Static<S>>> = NoOptions>(
    schema: S,
    options?: Only<O, JsonOptions<unknown>>,
  ): Made<'json', O & { readonly schema: S }> => make('json', { ...(options as O), schema }),
};
