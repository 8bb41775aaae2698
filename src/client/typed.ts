// The client's types for a server that has some plugins of the user's, beside the built-in ones.
import type {
  AnyPlugin,
  Command,
  CreatureView,
  Query,
  QueryResult,
  ReportsView,
  ThingView,
  WorldEvent,
} from '../protocol/plugin-types.ts';
import type { components } from './api.generated.ts';
import type { Frame, Layer } from './frame.ts';
import type { Interpolation } from './interpolate.ts';
import type { CommandResult, StepRequest, StepResult, StreamOptions, StreamSignals, View } from './stream-types.ts';
import type { Stream } from './stream.ts';
import type { Table } from './table.ts';

type Schemas = components['schemas'];

/** Plugins as a type: `typeof eco`, `typeof eco | typeof weather`, or `typeof` a list of them. */
export type Plugins = AnyPlugin | readonly AnyPlugin[];
type Each<P extends Plugins> = P extends readonly (infer One extends AnyPlugin)[] ? One : Extract<P, AnyPlugin>;

/** `energy` and `energy.level`, from `{ energy: { level } }`. */
type Dotted<T> = {
  [K in keyof T & string]-?:
    K | (NonNullable<T[K]> extends object ? `${K}.${keyof NonNullable<T[K]> & string}` : never);
}[keyof T & string];
type TypeOf<Message> = Message extends { type: infer Type extends string } ? Type : never;
/** Without the stand-in that the API's document has where no built-in plugin declares any. */
type Declared<Message> = Message extends { type: infer Type } ? (string extends Type ? never : Message) : never;
type Optional<T> = { [K in keyof T]?: T[K] extends object ? Partial<T[K]> : T[K] };
type OwnParts<P extends AnyPlugin, T> = Pick<T, keyof T & P['name']>;
type LayerName<P extends AnyPlugin> = P extends { declaration: { layers: infer Layers } }
  ? P['name'] | `${P['name']}.${keyof Layers & string}`
  : never;

/** All that a server with these plugins takes and gives. */
export interface Vocabulary<P extends AnyPlugin> {
  command: Schemas['Command'] | Command<P>;
  query: Declared<Schemas['Query']> | Query<P>;
  answer: QueryResult<P, TypeOf<Query<P>>>;
  event: Schemas['Event'] | (WorldEvent<P> & { seq: number });
  thing: Schemas['Thing'] | ThingView<P>;
  creature: Schemas['Creature'] & Optional<OwnParts<P, CreatureView<P>>>;
  writable: OwnParts<P, Extract<Command<P>, { type: 'world.update' }>>;
  settings: { [Name in P['name']]?: Record<string, unknown> };
  reports: Schemas['Reports'] & Optional<ReportsView<P>>;
  fieldName: Dotted<Schemas['Creature']> | Dotted<CreatureView<P>> | P['name'];
  thingName: TypeOf<Schemas['Thing'] | ThingView<P>>;
  eventName: TypeOf<Schemas['Event'] | WorldEvent<P>>;
  reportName: Dotted<Schemas['Reports']> | Dotted<ReportsView<P>>;
  layerName: LayerName<P>;
}

export type VocabularyOf<P extends Plugins> = Vocabulary<Each<P>>;

interface Names<P extends Plugins> {
  readonly fields?: readonly VocabularyOf<P>['fieldName'][];
  readonly things?: readonly VocabularyOf<P>['thingName'][];
  readonly events?: readonly VocabularyOf<P>['eventName'][];
  readonly reports?: readonly VocabularyOf<P>['reportName'][];
  readonly layers?: readonly VocabularyOf<P>['layerName'][];
}

type Replaced<Base, Parts> = Omit<Base, keyof Parts> & Parts;

export type TypedOptions<P extends Plugins> = Replaced<StreamOptions, Names<P>>;

interface TypedTable<Row, Name extends string> extends Omit<Table, 'columns' | 'get' | 'rows'> {
  readonly columns: { readonly [K in Name]?: Float64Array };
  get(id: number): Row | undefined;
  rows(): Row[];
}

type ThingTables<Thing> = {
  readonly [One in Thing as TypeOf<One>]?: TypedTable<One, keyof One & string>;
};

/** A frame of a stream that was given plugins. */
export interface TypedFrame<P extends Plugins> extends Omit<
  Frame,
  'creatures' | 'things' | 'events' | 'reports' | 'layers'
> {
  readonly creatures: TypedTable<VocabularyOf<P>['creature'], VocabularyOf<P>['fieldName']>;
  readonly things: ThingTables<VocabularyOf<P>['thing']>;
  readonly events: readonly VocabularyOf<P>['event'][];
  readonly reports?: VocabularyOf<P>['reports'];
  readonly layers?: { readonly [Name in VocabularyOf<P>['layerName']]?: Layer };
}

type Signals<P extends Plugins> = Replaced<StreamSignals, { frame: TypedFrame<P>; event: VocabularyOf<P>['event'] }>;

type BuiltInAnswer<Type> = Type extends `${infer Owner}.${infer Name}`
  ? Schemas[`${Capitalize<Owner>}${Capitalize<Name>}Result` & keyof Schemas] | Extract<CommandResult, { ok: false }>
  : never;
type Answer<P extends Plugins, Type> =
  Type extends TypeOf<Query<Each<P>>> ? QueryResult<Each<P>, Type> : BuiltInAnswer<Type>;

interface TypedStep<P extends Plugins> extends Omit<StepRequest, 'commands' | 'observe'> {
  readonly commands?: readonly VocabularyOf<P>['command'][];
  readonly observe?: Replaced<
    Schemas['Observe'],
    Names<P> & { readonly queries?: readonly VocabularyOf<P>['query'][] }
  >;
}

/** A stream whose commands, queries, events and fields are checked against some plugins and the built-in ones. */
export interface TypedStream<P extends Plugins> extends Pick<Stream, 'state' | 'error' | 'hello' | 'close'> {
  readonly frame: TypedFrame<P> | undefined;
  on<Signal extends keyof StreamSignals>(signal: Signal, listener: (value: Signals<P>[Signal]) => void): () => void;
  until(test?: (frame: TypedFrame<P>) => boolean): Promise<TypedFrame<P>>;
  sample(now?: number, options?: Replaced<Interpolation, Pick<Names<P>, 'fields'>>): TypedFrame<P> | undefined;
  send(command: VocabularyOf<P>['command']): Promise<CommandResult>;
  query<Type extends TypeOf<VocabularyOf<P>['query']>>(
    query: VocabularyOf<P>['query'] & { type: Type },
  ): Promise<Answer<P, Type>>;
  step(request?: TypedStep<P>): Promise<components<VocabularyOf<P>>['schemas']['StepReply'] & Pick<StepResult, 'tick'>>;
  subscribe(view: Replaced<View, Names<P>>): Promise<void>;
}
