// Builds the contexts that hooks receive. They are plain objects, so that a hook reads them at no cost.
import { clamp, ticksFor } from '../../math/math.ts';
import type { KernelRunner } from '../../kernel/kernel-runner.ts';
import type { RunKernel } from '../../kernel/run-kernel.ts';
import { memoize, memoizeRecent } from '../../memoize.ts';
import { dependenciesOf, type AnyPlugin } from '../../plugin/declaration.ts';
import type { WorldConfig } from '../../scenario/world-config.ts';
import type { Json } from '../../schema/json.ts';
import { ColumnScan } from '../../storage/column-scan.ts';
import type { FieldSpec, JsonFieldSpec, Layout } from '../../storage/layout.ts';
import { SlotList } from '../../storage/slot-list.ts';
import { EMPTY, type Table } from '../../storage/table.ts';
import type { WorldState } from '../../storage/world-state.ts';
import type { CommandDispatcher } from '../command-dispatcher.ts';
import type { EventBus } from '../event-bus.ts';
import type { PluginDriver } from '../plugin-driver.ts';
import type { Population } from '../population.ts';
import type { Bindings } from './bindings.ts';
import { inheritanceOf, type Inheritance } from '../pending-children.ts';
import { layerContext } from './layer-context.ts';
import type { QueryDispatcher } from '../query-dispatcher.ts';
import { randomContext, randomOf } from './random-context.ts';
import { readOnlyView } from './read-only.ts';
import { isPresent } from '../../plugin/check-dependencies.ts';
import type { CommandResult, Label, Rows } from '../../plugin/context.ts';
import { fieldSchema, spawnProperties, type Vocabulary } from '../../scenario/schema.ts';
import { partial } from '../../schema/builders.ts';
import { validator, type Validator } from '../../schema/validate.ts';
import type { CellIndex } from '../../spatial/cell-index.ts';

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
  readonly kernels: KernelRunner;
  readonly stop: (reason: string) => void;
  /** This world's copy of each view that a context has. The users of a plugin share one. */
  readonly views: Map<FieldView, WorldView>;
}

const PLACE = ['id', 'x', 'z'].map((name) => ({ key: name, name }));
const BODY = [...PLACE, ...['facingX', 'facingZ', 'hp', 'kind'].map((name) => ({ key: name, name }))];

/** The fields of a plugin or of a thing, as their owner sees them or as the others do. */
interface FieldView {
  readonly fields: readonly FieldSpec[];
  readonly jsonFields: readonly JsonFieldSpec[];
  /** The columns of a table without rows, to be copied. Adding keys one by one would give it a slow shape. */
  readonly blank: Json;
  readonly codes: Readonly<Record<string, Json>>;
  readonly labels: Readonly<Record<string, readonly Label[]>>;
}

interface WorldView {
  readonly fields: Json;
  readonly codes: Json;
  readonly labels: Json;
}

function fieldViewOf(specs: readonly (FieldSpec | JsonFieldSpec)[]): FieldView {
  const fields = specs.filter((spec) => 'storage' in spec);
  const choices = fields.filter(({ labels }) => labels);
  const codesOf = (labels: readonly string[]): Json => Object.fromEntries(labels.map((label, code) => [label, code]));
  return {
    fields,
    jsonFields: specs.filter((spec): spec is JsonFieldSpec => !('storage' in spec)),
    blank: Object.fromEntries(specs.map((spec) => [spec.key, 'storage' in spec ? EMPTY[spec.storage] : undefined])),
    codes: Object.fromEntries(choices.map(({ key, labels }) => [key, codesOf(labels!)])),
    labels: Object.fromEntries(choices.map(({ key, choices }) => [key, choices])),
  };
}

/** By plugin name, and by type of thing. */
const fieldViewsOf = memoize(({ byPlugin, things }: Layout) => {
  const all = [
    ...byPlugin.map(({ plugin, specs }) => [plugin, specs] as const),
    ...things.map(({ type, fields, jsonFields }) => [type, [...fields, ...jsonFields]] as const),
  ];
  return new Map(
    all.map(([name, specs]) => [
      name,
      { own: fieldViewOf(specs), shared: fieldViewOf(specs.filter(({ field }) => !field.internal)) },
    ]),
  );
});

/** Worlds share a `FieldView`, so hooks get copies. */
function copyView(
  bindings: Bindings,
  table: Table,
  { blank, fields, jsonFields, codes, labels }: FieldView,
): WorldView {
  const copy: WorldView = { fields: { ...blank }, codes: { ...codes }, labels: { ...labels } };
  for (const key in codes) {
    copy.codes[key] = { ...codes[key] };
    copy.labels[key] = labels[key]!.map((label) => ({ ...label }));
  }
  for (const { key, name } of jsonFields) copy.fields[key] = table.json.get(name);
  bindings.addFilled(copy.fields, table, fields);
  return copy;
}

function viewOf({ config, bindings, views }: Runtime, table: Table, name: string, isOwner: boolean): WorldView {
  const view = fieldViewsOf(config.layout).get(name)![isOwner ? 'own' : 'shared'];
  if (!views.has(view)) views.set(view, copyView(bindings, table, view));
  return views.get(view)!;
}

function searchesOf(table: Table, kernels?: KernelRunner): Pick<Rows, 'near' | 'where' | 'slotOf'> {
  const found = new SlotList();
  const selector = new ColumnScan();
  return {
    near: (x, z, radius) => table.spatialHash.near(x, z, radius, found),
    where: (column, value = 1) => selector.where(column, value, table.count, kernels),
    slotOf: (id) => table.slotOf(id),
  };
}

function kernelCaller(kernels: KernelRunner, plugin: string): RunKernel {
  let lists: WeakMap<Uint8Array, SlotList> | undefined;
  return (kernel, ...sources) => {
    if (!ArrayBuffer.isView(kernel)) throw new TypeError('runKernel() takes the bytes of a .wasm file.');
    if (!lists) {
      lists = new WeakMap();
      kernels.owners.add(plugin);
    }
    if (!kernels.isActive) return undefined;
    if (!lists.has(kernel)) lists.set(kernel, new SlotList());
    return kernels.run(kernel, sources, lists.get(kernel)!);
  };
}

function thingsOf(runtime: Runtime, owner: string, isOwner: boolean): Json {
  const { config, state, driver, population, bindings } = runtime;
  const things = config.layout.things.filter(({ plugin }) => plugin === owner);
  return Object.fromEntries(
    things.map(({ type, key }) => {
      const table = state.tables.get(type)!;
      const { near, where, slotOf } = searchesOf(table);
      const { fields, codes, labels } = viewOf(runtime, table, type, isOwner);
      const { count, id, x, z } = table;
      const spawn = (values: Json): number => {
        driver.checkWritable('spawn');
        return population.things.spawn(table, values);
      };
      const remove = (slot: number): void => {
        driver.checkWritable('remove');
        population.things.remove(table, slot);
      };
      const rows = { count, id, x, z, near, where, slotOf, fields, codes, labels, spawn, remove };
      return [key, bindings.add(rows, table, PLACE, true)];
    }),
  );
}

/** What is seen of `owner` that stays the same while the world runs. */
function constantsOf(runtime: Runtime, owner: string, isOwner: boolean): Json {
  const { traits, settings } = runtime.config.tuning.get(owner)!;
  const { codes, labels } = viewOf(runtime, runtime.state.creatures, owner, isOwner);
  return { traits, settings, codes, labels };
}

function dataOf(runtime: Runtime, owner: string, isOwner: boolean): Json {
  const { config, state, cells } = runtime;
  const layers = config.layers
    .filter(({ plugin, field }) => plugin === owner && (isOwner || !field.internal))
    .map((grid) => [grid.key, layerContext(grid, state.layers.get(grid.name)!, config.terrain.halfSize, cells)]);
  return {
    fields: viewOf(runtime, state.creatures, owner, isOwner).fields,
    layers: Object.fromEntries(layers),
    things: thingsOf(runtime, owner, isOwner),
  };
}

function usesOf({ config }: Runtime, plugin: AnyPlugin, view: (owner: string, key: string) => Json): Json {
  return Object.fromEntries(
    dependenciesOf(plugin.declaration).map((use) => {
      if (!isPresent(use, config.plugins)) return [use.key, undefined];
      return [use.key, use.isAnywhere ? { api: undefined } : view(use.plugin.name, use.key)];
    }),
  );
}

/** `spawnFrom` takes what `spawn` takes, and any field of the plugin itself. */
const childCheckOf = memoizeRecent((layout: Layout, vocabulary: Vocabulary, plugin: string) => {
  const own = [...layout.fields, ...layout.jsonFields].filter((spec) => spec.plugin === plugin);
  const fields = Object.fromEntries(own.map((spec) => [spec.key, fieldSchema(spec)]));
  const schema = partial({ ...spawnProperties(layout, vocabulary), [plugin]: partial(fields) });
  return validator(schema, { code: 'invalid_command' });
});

/** The members that move, add and remove creatures. */
function actionsOf(
  { config, state: { creatures }, driver, commands, population, cells }: Runtime,
  plugin: string,
): Json {
  const { halfSize } = config.terrain;
  const sendToCore = commands.sender(plugin, 'world');
  let inheritance: Inheritance | undefined;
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
      inheritance ??= inheritanceOf(config.layout, creatures, plugin);
      if (values === undefined) return population.spawnFrom(slot, inheritance);
      checkChild ??= childCheckOf(config.layout, config.vocabulary, plugin);
      return population.spawnFrom(slot, inheritance, checkChild(values, ['spawnFrom']));
    },
    remove(slot: number, reason?: string): void {
      driver.checkWritable('remove');
      population.remove(slot, reason);
      cells.removed(slot);
    },
  };
}

/** What a plugin's `prepare` receives. */
export function createPrepareContext(runtime: Runtime, plugin: AnyPlugin): Json {
  const { config, state, driver } = runtime;
  const { tickRate } = config.resolved;
  const { traits, settings, codes, labels } = constantsOf(runtime, plugin.name, true);
  return {
    version: state.versions[plugin.name],
    dt: 1 / tickRate,
    tickRate,
    ticks: (seconds: number) => ticksFor(seconds, tickRate),
    kinds: config.kinds,
    terrain: config.terrain,
    refuse: driver.refuse,
    traits,
    settings,
    codes,
    labels,
    uses: usesOf(runtime, plugin, (owner) => constantsOf(runtime, owner, false)),
  };
}

/** The `api` is still to be filled in. */
function usedPlugin(runtime: Runtime, user: string, owner: string, { traits, settings, codes, labels }: Json): Json {
  const { state, commands, queries } = runtime;
  const { fields, layers, things } = dataOf(runtime, owner, false);
  return {
    traits,
    settings,
    codes,
    labels,
    fields,
    layers,
    things,
    state: readOnlyView(state.pluginStates.get(owner)!.state, `Only ${owner} can change its state. Send it a command.`),
    api: undefined,
    query: queries.asker(owner),
    send: commands.sender(user, owner),
  };
}

/** What its other hooks receive. It is one literal, because spreading the parts into it takes many times as long. */
export function createContext(runtime: Runtime, plugin: AnyPlugin, prepared: Json, cache: unknown): Json {
  const { config, state, bindings, driver, events, population, cells } = runtime;
  const { creatures } = state;
  const { name } = plugin;
  const { version, dt, tickRate, ticks, kinds, terrain, refuse, traits, settings, codes, labels } = prepared;
  const { near, where, slotOf } = searchesOf(creatures, runtime.kernels);
  const { fields, layers, things } = dataOf(runtime, name, true);
  const ownRandom = randomOf(state, bindings, driver, config.resolved.seed, name);
  const { random, normal, shuffled } = randomContext(ownRandom, creatures);
  const { moveTo, spawn, spawnFrom, remove } = actionsOf(runtime, name);
  const constants = prepared.uses as Record<string, Json>;
  const found = new SlotList();
  // prettier-ignore
  const context = {
    version, dt, tickRate, ticks, kinds, terrain, refuse, traits, settings, codes, labels, cache,
    count: 0, id: null, x: null, z: null, facingX: null, facingZ: null, hp: null, kind: null,
    near, where, slotOf, fields, layers, things, random, normal, shuffled, moveTo, spawn, spawnFrom, remove,
    tick: state.tick,
    state: state.pluginStates.get(name)!.state,
    uses: usesOf(runtime, plugin, (owner, key) => usedPlugin(runtime, name, owner, constants[key]!)),
    sender: '',
    emit: events.emitter(name),
    nearNow: (x: number, z: number, radius: number) => cells.near(x, z, radius, found),
    isRemoved: (slot: number) => population.isLeaving(slot),
    stop: runtime.stop,
    runKernel: kernelCaller(runtime.kernels, name),
  };
  return bindings.add(context, creatures, BODY, true);
}
