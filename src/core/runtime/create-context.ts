// Builds the contexts that hooks receive. They are plain objects, so that a hook reads them at no cost.
import { ticksFor } from '../math/math.ts';
import { draw, streamKey } from '../math/random.ts';
import { dependenciesOf, type AnyPlugin } from '../plugin/declaration.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { Json } from '../schema/json.ts';
import { ColumnScan } from '../storage/column-scan.ts';
import { drawsColumn, type FieldSpec } from '../storage/layout.ts';
import { SlotList } from '../storage/slot-list.ts';
import type { Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import type { CommandDispatcher } from './command-dispatcher.ts';
import type { EventBus } from './event-bus.ts';
import type { PluginDriver } from './plugin-driver.ts';
import type { Population } from './population.ts';

/** The runtime of a world that contexts lead to. */
export interface Runtime {
  readonly config: WorldConfig;
  readonly state: WorldState;
  readonly driver: PluginDriver;
  readonly events: EventBus;
  readonly commands: CommandDispatcher;
  readonly population: Population;
  readonly bindings: Bindings;
}

const PLACE = ['id', 'x', 'z'];
const BODY = [...PLACE, 'facingX', 'facingZ', 'hp', 'kind'];

interface Binding {
  readonly target: Json;
  readonly table: Table;
  readonly columns: readonly (readonly [key: string, column: string])[];
  readonly hasCount: boolean;
  /** The table's `id` column when the target was last brought up to date. All columns move together. */
  seen: Int32Array;
}

/** Objects that show a table's columns, and must be told when those move. */
export class Bindings {
  readonly #all: Binding[] = [];

  add<T extends Json>(target: T, table: Table, columns: Binding['columns'], hasCount = false): T {
    this.#all.push({ target, table, columns, hasCount, seen: table.id });
    return target;
  }

  refresh(): void {
    this.#all.forEach(refresh);
  }
}

function refresh(binding: Binding): void {
  const { target, table, columns } = binding;
  if (binding.hasCount) target.count = table.count;
  if (binding.seen === table.id) return;
  binding.seen = table.id;
  for (const [key, column] of columns) target[key] = table.column(column);
}

function fieldsOf({ config }: Runtime, owner: string, viewer: string): FieldSpec[] {
  return visibleTo(
    viewer,
    config.layout.fields.filter(({ plugin }) => plugin === owner),
  );
}

function visibleTo(viewer: string, fields: readonly FieldSpec[]): FieldSpec[] {
  return fields.filter(({ plugin, field }) => plugin === viewer || !field.internal);
}

function choiceTables(fields: readonly FieldSpec[]): Json {
  const choices = fields.filter(({ labels }) => labels);
  const codesOf = (labels: readonly string[]): Json => Object.fromEntries(labels.map((label, code) => [label, code]));
  return {
    codes: Object.fromEntries(choices.map(({ key, labels }) => [key, codesOf(labels!)])),
    labels: Object.fromEntries(choices.map(({ key, choices }) => [key, choices])),
  };
}

/** Object.fromEntries keeps a fast shape however many keys there are; adding them one by one does not. */
function columnsOf({ bindings }: Runtime, table: Table, fields: readonly FieldSpec[]): Json {
  const columns = fields.map(({ key, name }) => [key, name] as const);
  return bindings.add(Object.fromEntries(columns.map(([key, name]) => [key, table.column(name)])), table, columns);
}

function rowsOf(table: Table, columns: readonly string[]): Json {
  const found = new SlotList();
  const selector = new ColumnScan();
  return {
    count: table.count,
    ...Object.fromEntries(columns.map((name) => [name, table.column(name)])),
    near: (x: number, z: number, radius: number) => table.spatialHash.near(x, z, radius, found),
    where: (column: Uint8Array, value = 1) => selector.where(column, value, table.count),
  };
}

function bindRows({ bindings }: Runtime, table: Table, columns: readonly string[], rest: Json): Json {
  const rows = Object.fromEntries([...Object.entries(rowsOf(table, columns)), ...Object.entries(rest)]);
  return bindings.add(
    rows,
    table,
    columns.map((name) => [name, name]),
    true,
  );
}

function thingsOf(runtime: Runtime, owner: string, viewer: string): Json {
  const { config, state, population } = runtime;
  const things = config.layout.things.filter(({ plugin }) => plugin === owner);
  return Object.fromEntries(
    things.map(({ type, key, fields }) => {
      const table = state.tables.get(type)!;
      const visible = visibleTo(viewer, fields);
      const rest = {
        fields: columnsOf(runtime, table, visible),
        ...choiceTables(visible),
        spawn: (values: Record<string, number>) => population.spawnThing(table, values),
        remove: (slot: number) => population.removeThing(table, slot),
      };
      return [key, bindRows(runtime, table, PLACE, rest)];
    }),
  );
}

/** What `viewer` sees of `owner` that stays the same while the world runs. */
function constantsOf(runtime: Runtime, owner: string, viewer: string): Json {
  return { ...runtime.config.tuning.get(owner), ...choiceTables(fieldsOf(runtime, owner, viewer)) };
}

function dataOf(runtime: Runtime, owner: string, viewer: string): Json {
  return {
    ...constantsOf(runtime, owner, viewer),
    fields: columnsOf(runtime, runtime.state.creatures, fieldsOf(runtime, owner, viewer)),
    things: thingsOf(runtime, owner, viewer),
  };
}

function usesOf({ config }: Runtime, plugin: AnyPlugin, view: (owner: string) => Json): Json {
  return Object.fromEntries(
    dependenciesOf(plugin.declaration).map(({ key, plugin: { name } }) => [
      key,
      config.tuning.has(name) ? view(name) : undefined,
    ]),
  );
}

function environmentOf({ config: { resolved, kinds, terrain }, driver }: Runtime): Json {
  const { tickRate } = resolved;
  return {
    dt: 1 / tickRate,
    tickRate,
    ticks: (seconds: number) => ticksFor(seconds, tickRate),
    kinds,
    terrain,
    refuse: driver.refuse,
  };
}

function randomOf({ config, state, bindings }: Runtime, name: string): (slot?: number) => number {
  const { creatures } = state;
  const key = streamKey(config.resolved.seed, name);
  const pluginState = state.pluginStates.get(name)!;
  const column = drawsColumn(name);
  const counters = bindings.add({ draws: creatures.column<Int32Array>(column) }, creatures, [['draws', column]]);
  return (slot) =>
    slot === undefined
      ? draw(key, 0, pluginState.draws++)
      : draw(key, creatures.id[creatures.checked(slot)]!, counters.draws[slot]!++);
}

/** What a plugin's `prepare` receives. */
export function createPrepareContext(runtime: Runtime, plugin: AnyPlugin): Json {
  const uses = usesOf(runtime, plugin, (owner) => constantsOf(runtime, owner, plugin.name));
  return { ...environmentOf(runtime), ...constantsOf(runtime, plugin.name, plugin.name), uses };
}

/** What its other hooks receive. */
export function createContext(runtime: Runtime, plugin: AnyPlugin, cache: unknown): Json {
  const { state, events, commands, population } = runtime;
  const { name } = plugin;
  const sendToCore = commands.sender(name, 'world');
  return bindRows(runtime, state.creatures, BODY, {
    tick: state.tick,
    ...environmentOf(runtime),
    ...dataOf(runtime, name, name),
    state: state.pluginStates.get(name)!.state,
    cache,
    uses: usesOf(runtime, plugin, (owner) => ({ ...dataOf(runtime, owner, name), send: commands.sender(name, owner) })),
    sender: '',
    random: randomOf(runtime, name),
    emit: events.emitter(name),
    spawn: (values: unknown) => sendToCore('spawn', values),
    remove: (slot: number, reason?: string) => population.remove(slot, reason),
  });
}
