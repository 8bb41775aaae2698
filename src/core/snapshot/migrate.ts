// Fills a new world from a snapshot's data, and lets its plugins catch up with all that differs.
import { clamp } from '../math/math.ts';
import type { Saved } from '../plugin/define-plugin.ts';
import type { PluginInstance } from '../runtime/plugin-driver.ts';
import type { Scheduler } from '../runtime/scheduler.ts';
import { copyOf } from '../schema/json.ts';
import { copyState } from './copy-state.ts';
import { detached, newestVersions, snapshotDataOf } from './snapshot-data.ts';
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
  copyState(data, config, state, replaced);
  if (isRetuned) fitToWorld(scheduler);
  scheduler.bindings.refresh();

  const namesOf = (list: readonly { readonly name: string }[]): string => list.map(({ name }) => name).join();
  const added = instances.filter(({ name }) => !savedAs(name));
  const removed = data.plugins.map(({ name }) => name).filter((name) => !state.pluginStates.has(name));
  const call = (instance: PluginInstance, name: 'start' | 'migrate', argument?: Saved): void => {
    if (instance.hooks[name]) driver.call(instance, name, instance.hooks[name], argument);
  };
  scheduler.between(() => {
    instances.forEach((instance) => {
      const saved = savedAs(instance.name);
      if (!saved) population.visit(instance, 'spawn', 0, creatures.count);
      else if (saved.version < state.versions[instance.name]!) call(instance, 'migrate', savedData(data, saved));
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

/** Brings a world that runs under old versions up to the newest, in place. */
export function upgrade(scheduler: Scheduler): void {
  const { config, state, instances, population, driver } = scheduler;
  const data = detached(snapshotDataOf(config, state));
  scheduler.switchTo(newestVersions(config.plugins));
  scheduler.between(() => {
    instances.forEach((instance, n) => {
      const saved = data.plugins[n]!;
      const hook = saved.version < state.versions[instance.name]! && instance.hooks.migrate;
      if (hook) driver.call(instance, 'migrate', hook, savedData(data, saved));
    });
    population.settle();
  });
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

function savedData({ tables, layers }: SnapshotData, { name, version, state }: PluginData): Saved {
  const prefix = `${name}.`;
  const ownedOf = <T extends { name: string }>(list: readonly T[]): (readonly [string, T])[] =>
    list.filter((item) => item.name.startsWith(prefix)).map((item) => [item.name.slice(prefix.length), item]);
  const columns = ownedOf(tables[0]!.columns);
  const valuesOf = (table: TableData): Saved['fields'] =>
    Object.fromEntries(table.columns.map((column) => [column.name, column.values]));
  return {
    version,
    fields: Object.fromEntries(columns.map(([key, { values }]) => [key, values])),
    labels: Object.fromEntries(
      [...columns, ...ownedOf(layers)].flatMap(([key, { labels }]) => (labels ? [[key, labels]] : [])),
    ),
    things: Object.fromEntries(ownedOf(tables).map(([key, table]) => [key, valuesOf(table)])),
    json: Object.fromEntries(ownedOf(tables[0]!.json ?? []).map(([key, { values }]) => [key, copyOf(values)])),
    layers: Object.fromEntries(ownedOf(layers).map(([key, { values }]) => [key, values])),
    state: copyOf(state),
  };
}
