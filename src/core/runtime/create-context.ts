// Builds the contexts that hooks receive. They are plain objects, so that a hook reads them at no cost.
import type { TSchema } from 'typebox';
import { clamp, ticksFor } from '../math/math.ts';
import { dependenciesOf, type AnyPlugin } from '../plugin/declaration.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { Json } from '../schema/json.ts';
import { ColumnScan } from '../storage/column-scan.ts';
import { type FieldSpec, type JsonFieldSpec } from '../storage/layout.ts';
import { SlotList } from '../storage/slot-list.ts';
import type { Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import type { CommandDispatcher } from './command-dispatcher.ts';
import type { EventBus } from './event-bus.ts';
import type { PluginDriver } from './plugin-driver.ts';
import type { Population } from './population.ts';
import type { Bindings } from './bindings.ts';
import { layerContext } from './layer-context.ts';
import type { QueryDispatcher } from './query-dispatcher.ts';
import { randomContext, randomOf } from './random-context.ts';
import { readOnlyView } from './read-only.ts';
import { isPresent } from '../plugin/check-dependencies.ts';
import type { CommandResult } from '../plugin/context.ts';
import { fieldSchema, spawnProperties } from '../scenario/schema.ts';
import { partial } from '../schema/builders.ts';
import { validator, type Validator } from '../schema/validate.ts';
import type { CellIndex } from '../spatial/cell-index.ts';

/** The runtime of a world that contexts lead to. */
export interface Runtime {
  readonly config: WorldConfig;
  readonly state: WorldState;
  readonly driver: PluginDriver;
  readonly events: EventBus;
  readonly commands: CommandDispatcher;
  readonly queries: QueryDispatcher;
  readonly population: Population;
  readonly cells: CellIndex;
  readonly bindings: Bindings;
  readonly stop: (reason: string) => void;
}

const PLACE = ['id', 'x', 'z'];
const BODY = [...PLACE, 'facingX', 'facingZ', 'hp', 'kind'];

function fieldsOf({ config }: Runtime, owner: string, viewer: string): FieldSpec[] {
  return visibleTo(
    viewer,
    config.layout.fields.filter(({ plugin }) => plugin === owner),
  );
}

function visibleTo<Spec extends FieldSpec | JsonFieldSpec>(viewer: string, fields: readonly Spec[]): Spec[] {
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
function columnsOf(
  { bindings }: Runtime,
  table: Table,
  fields: readonly FieldSpec[],
  json: readonly JsonFieldSpec[],
): Json {
  const columns = fields.map(({ key, name }) => [key, name] as const);
  const entries: [string, unknown][] = columns.map(([key, name]) => [key, table.column(name)]);
  for (const { key, name } of json) entries.push([key, table.json.get(name)]);
  return bindings.add(Object.fromEntries(entries), table, columns);
}

function rowsOf(table: Table, columns: readonly string[]): Json {
  const found = new SlotList();
  const selector = new ColumnScan();
  return {
    count: table.count,
    ...Object.fromEntries(columns.map((name) => [name, table.column(name)])),
    near: (x: number, z: number, radius: number) => table.spatialHash.near(x, z, radius, found),
    where: (column: Uint8Array, value = 1) => selector.where(column, value, table.count),
    slotOf: (id: number) => table.slotOf(id),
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
  const { config, state, driver, population } = runtime;
  const things = config.layout.things.filter(({ plugin }) => plugin === owner);
  return Object.fromEntries(
    things.map(({ type, key, fields, jsonFields }) => {
      const table = state.tables.get(type)!;
      const visible = visibleTo(viewer, fields);
      const rest = {
        fields: columnsOf(runtime, table, visible, visibleTo(viewer, jsonFields)),
        ...choiceTables(visible),
        spawn(values: Json): number {
          driver.checkWritable('spawn');
          return population.things.spawn(table, values);
        },
        remove(slot: number): void {
          driver.checkWritable('remove');
          population.things.remove(table, slot);
        },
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
  const { config, state, cells } = runtime;
  const owned = <Spec extends FieldSpec | JsonFieldSpec>(specs: readonly Spec[]): Spec[] =>
    visibleTo(
      viewer,
      specs.filter(({ plugin }) => plugin === owner),
    );
  const layers = owned(config.layers).map((grid) => [
    grid.key,
    layerContext(grid, state.layers.get(grid.name)!, config.terrain.halfSize, cells),
  ]);
  return {
    ...constantsOf(runtime, owner, viewer),
    fields: columnsOf(runtime, state.creatures, owned(config.layout.fields), owned(config.layout.jsonFields)),
    layers: Object.fromEntries(layers),
    things: thingsOf(runtime, owner, viewer),
  };
}

function usesOf({ config }: Runtime, plugin: AnyPlugin, view: (owner: string) => Json): Json {
  return Object.fromEntries(
    dependenciesOf(plugin.declaration).map((use) => {
      if (!isPresent(use, config.plugins)) return [use.key, undefined];
      return [use.key, use.isAnywhere ? { api: undefined } : view(use.plugin.name)];
    }),
  );
}

/** `spawnFrom` takes what `spawn` takes, and any field of the plugin itself. */
function childSchema({ layout, vocabulary }: WorldConfig, plugin: string): TSchema {
  const own = [...layout.fields, ...layout.jsonFields].filter((spec) => spec.plugin === plugin);
  const fields = Object.fromEntries(own.map((spec) => [spec.key, fieldSchema(spec)]));
  return partial({ ...spawnProperties(layout, vocabulary), [plugin]: partial(fields) });
}

/** The members that move, add and remove creatures. */
function actionsOf(
  { config, state: { creatures }, driver, commands, population, cells }: Runtime,
  plugin: string,
): Json {
  const { halfSize } = config.terrain;
  const sendToCore = commands.sender(plugin, 'world');
  let checkChild: Validator<Json> | undefined;
  return {
    moveTo(slot: number, x: number, z: number): void {
      driver.checkWritable('moveTo');
      if (!Number.isFinite(x + z)) throw new RangeError(`moveTo() takes a finite place, not ${x}, ${z}.`);
      creatures.x[creatures.checked(slot)] = clamp(x, -halfSize, halfSize);
      creatures.z[slot] = clamp(z, -halfSize, halfSize);
      cells.moved(slot);
    },
    spawn: (values: unknown) => sendToCore('spawn', values),
    spawnFrom(slot: number, values?: unknown): CommandResult {
      driver.checkWritable('spawnFrom');
      if (values === undefined) return population.spawnFrom(slot, plugin, {});
      checkChild ??= validator(childSchema(config, plugin), { code: 'invalid_command' });
      return population.spawnFrom(slot, plugin, checkChild(values, ['spawnFrom']));
    },
    remove(slot: number, reason?: string): void {
      driver.checkWritable('remove');
      population.remove(slot, reason);
    },
  };
}

function environmentOf({ config: { resolved, kinds, terrain }, state, driver }: Runtime, plugin: string): Json {
  const { tickRate } = resolved;
  return {
    version: state.versions[plugin],
    dt: 1 / tickRate,
    tickRate,
    ticks: (seconds: number) => ticksFor(seconds, tickRate),
    kinds,
    terrain,
    refuse: driver.refuse,
  };
}

/** What a plugin's `prepare` receives. */
export function createPrepareContext(runtime: Runtime, plugin: AnyPlugin): Json {
  const uses = usesOf(runtime, plugin, (owner) => constantsOf(runtime, owner, plugin.name));
  return { ...environmentOf(runtime, plugin.name), ...constantsOf(runtime, plugin.name, plugin.name), uses };
}

/** What its other hooks receive. The `api` of each used plugin is still to be filled in. */
export function createContext(runtime: Runtime, plugin: AnyPlugin, cache: unknown): Json {
  const { config, state, bindings, driver, events, commands, queries, population, cells } = runtime;
  const { name } = plugin;
  const found = new SlotList();
  const usedPlugin = (owner: string): Json => ({
    ...dataOf(runtime, owner, name),
    state: readOnlyView(state.pluginStates.get(owner)!.state, `Only ${owner} can change its state. Send it a command.`),
    api: undefined,
    query: queries.asker(owner),
    send: commands.sender(name, owner),
  });
  return bindRows(runtime, state.creatures, BODY, {
    tick: state.tick,
    ...environmentOf(runtime, name),
    ...dataOf(runtime, name, name),
    state: state.pluginStates.get(name)!.state,
    cache,
    uses: usesOf(runtime, plugin, usedPlugin),
    sender: '',
    ...randomContext(randomOf(state, bindings, driver, config.resolved.seed, name), state.creatures),
    emit: events.emitter(name),
    ...actionsOf(runtime, name),
    nearNow: (x: number, z: number, radius: number) => cells.near(x, z, radius, found),
    isRemoved: (slot: number) => population.isLeaving(slot),
    stop: runtime.stop,
  });
}
