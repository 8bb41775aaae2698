// Fills a new world from an data. Everything is matched by name, so the two may differ in plugins and versions.
import { clamp } from '../math/math.ts';
import { versionOf, type AnyPlugin } from '../plugin/declaration.ts';
import type { Saved } from '../plugin/define-plugin.ts';
import type { PluginInstance } from '../runtime/plugin-driver.ts';
import type { Scheduler } from '../runtime/scheduler.ts';
import { partial } from '../schema/builders.ts';
import { copyOf } from '../schema/json.ts';
import { validator } from '../schema/validate.ts';
import type { Table } from '../storage/table.ts';
import type { PluginData, SnapshotData, TableData } from './snapshot-data.ts';

export interface Differences {
  /** The plugins whose name is in the data, but with other code. */
  readonly replaced: readonly string[];
  /** The terrain, settings, species or personalities are not those of the data. */
  readonly isRetuned: boolean;
}

export function migrate(scheduler: Scheduler, data: SnapshotData, { replaced, isRetuned }: Differences): void {
  const { config, state, instances, population, driver } = scheduler;
  const { creatures } = state;
  const savedAs = (name: string): PluginData | undefined => data.plugins.find((plugin) => plugin.name === name);
  state.tick = data.tick;
  state.nextId = data.nextId;
  state.nextThingId = data.nextThingId;
  for (const saved of data.tables) {
    const table = state.tables.get(saved.name);
    if (table) copyTable(saved, table);
  }
  for (const plugin of config.plugins) {
    const saved = savedAs(plugin.name);
    if (saved) copyPluginState(scheduler, plugin, saved, replaced.includes(plugin.name));
  }
  if (isRetuned) fitToWorld(scheduler);
  scheduler.bindings.refresh();

  const namesOf = (list: readonly { readonly name: string }[]): string => list.map(({ name }) => name).join();
  const added = instances.filter(({ name }) => !savedAs(name));
  const removed = data.plugins.map(({ name }) => name).filter((name) => !state.pluginStates.has(name));
  const call = (instance: PluginInstance, name: 'start' | 'migrate', argument?: Saved): void => {
    if (instance.hooks[name]) driver.call(instance, name, instance.hooks[name], argument);
  };
  scheduler.between(() => {
    instances.forEach((instance, n) => {
      const saved = savedAs(instance.name);
      if (!saved) population.visit(instance, 'spawn', 0, creatures.count);
      else if (saved.version < versionOf(config.plugins[n]!)) call(instance, 'migrate', savedData(data, saved));
    });
    if (isRetuned) for (const instance of instances) population.visit(instance, 'update', 0, creatures.count);
    if (replaced.length > 0 || namesOf(instances) !== namesOf(data.plugins)) {
      scheduler.events.emitter('world')('pluginsChanged', { removed, replaced });
    }
    population.settle();
    for (const instance of added) {
      call(instance, 'start');
      population.settle();
    }
  });
}

function copyTable({ count, columns }: TableData, table: Table): void {
  table.append(count);
  for (const spec of table.specs) {
    const saved = columns.find(({ name }) => name === spec.name);
    // A field that has become something else altogether starts afresh, and is left to `migrate`.
    if (!saved || saved.refersTo !== spec.refersTo || !saved.labels !== !spec.labels) continue;
    const column = table.column(spec.name);
    const codes = new Map(spec.labels?.map((label, code) => [label, code]));
    const recoded = saved.labels?.map((label) => codes.get(label) ?? spec.initial);
    if (recoded?.some((code, old) => code !== old)) saved.values.forEach((old, slot) => (column[slot] = recoded[old]!));
    else if (spec.storage === 'u8' && saved.storage !== 'u8')
      saved.values.forEach((value, slot) => (column[slot] = +(value !== 0)));
    else column.set(saved.values);
  }
}

function copyPluginState({ state }: Scheduler, plugin: AnyPlugin, saved: PluginData, isReplaced: boolean): void {
  const pluginState = state.pluginStates.get(plugin.name)!;
  const keepWhatFits = validator(partial(plugin.declaration.state ?? {}), { code: 'invalid_snapshot', prune: true });
  const isSame = !isReplaced && saved.version === versionOf(plugin);
  const kept = copyOf(isSame ? saved.state : keepWhatFits(saved.state));
  for (const key of Object.keys(kept).filter((key) => !(key in Object.prototype))) pluginState.state[key] = kept[key];
  pluginState.draws = saved.throws;
}

/** Brings everything inside a world that has shrunk, and down to a maxHp that has fallen. */
function fitToWorld({ state, config: { terrain, kinds } }: Scheduler): void {
  for (const { count, x, z } of state.tables.values()) {
    for (let slot = 0; slot < count; slot++) {
      x[slot] = clamp(x[slot]!, -terrain.halfSize, terrain.halfSize);
      z[slot] = clamp(z[slot]!, -terrain.halfSize, terrain.halfSize);
    }
  }
  const hp = state.creatures.column('hp');
  const kind = state.creatures.column('kind');
  for (let slot = 0; slot < state.creatures.count; slot++) hp[slot] = Math.min(hp[slot]!, kinds[kind[slot]!]!.maxHp);
}

function savedData({ tables }: SnapshotData, { name, version, state }: PluginData): Saved {
  const prefix = `${name}.`;
  const ownedOf = <T extends { name: string }>(list: readonly T[]): (readonly [string, T])[] =>
    list.filter((item) => item.name.startsWith(prefix)).map((item) => [item.name.slice(prefix.length), item]);
  const columns = ownedOf(tables[0]!.columns);
  const valuesOf = (table: TableData): Saved['fields'] =>
    Object.fromEntries(table.columns.map((column) => [column.name, column.values]));
  return {
    version,
    fields: Object.fromEntries(columns.map(([key, { values }]) => [key, values])),
    labels: Object.fromEntries(columns.flatMap(([key, { labels }]) => (labels ? [[key, labels]] : []))),
    things: Object.fromEntries(ownedOf(tables).map(([key, table]) => [key, valuesOf(table)])),
    state: copyOf(state),
  };
}
