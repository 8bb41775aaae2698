// Copies what a new world has in common with a snapshot's data. Everything is matched by name.
import { errorAt } from '../errors.ts';
import type { AnyPlugin } from '../plugin/declaration.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import { partial } from '../schema/builders.ts';
import { copyOf, type Json } from '../schema/json.ts';
import { quote } from '../schema/messages.ts';
import { fitting, validator } from '../schema/validate.ts';
import type { JsonFieldSpec } from '../storage/layout.ts';
import type { Column, ColumnSpec, Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import type { PluginData, SnapshotData, TableData } from './snapshot-data.ts';

type SavedColumn = TableData['columns'][number];

/** A creature keeps its species. If its personality has gone, it gets the first. */
function kindCode(label: string, labels: readonly string[]): number {
  const species = label.slice(0, label.indexOf('/') + 1);
  return labels.findIndex((other) => other.startsWith(species));
}

function copyColumn(saved: SavedColumn | undefined, spec: ColumnSpec, column: Column): void {
  // A field that has become something else altogether starts afresh, and is left to `migrate`.
  if (!saved || saved.refersTo !== spec.refersTo || !saved.labels !== !spec.labels) return;
  const isKind = spec.storage === 'u16';
  const codes = new Map(spec.labels?.map((label, code) => [label, code]));
  const recoded = saved.labels?.map(
    (label) => codes.get(label) ?? (isKind ? kindCode(label, spec.labels!) : spec.initial),
  );
  if (recoded?.some((code, old) => code !== old)) {
    saved.values.forEach(
      (old, slot) => (column[slot] = recoded[old]! < 0 ? refuseSpecies(saved.labels![old]!) : recoded[old]!),
    );
  } else if (spec.storage === 'u8' && saved.storage !== 'u8') {
    saved.values.forEach((value, slot) => (column[slot] = +(value !== 0)));
  } else column.set(saved.values);
}

function refuseSpecies(kind: string): never {
  const problem = `The world has creatures of the species ${quote(kind.split('/')[0])}. Keep it, remove them first, or reset.`;
  throw errorAt('invalid_scenario', ['species'], problem);
}

function copyTable({ count, columns, json = [] }: TableData, table: Table, isSame: (plugin: string) => boolean): void {
  table.append(count);
  for (const spec of table.specs)
    copyColumn(
      columns.find(({ name }) => name === spec.name),
      spec,
      table.column(spec.name),
    );
  for (const { name, plugin, field } of table.jsonSpecs as readonly JsonFieldSpec[]) {
    const column = table.json.get(name)!;
    const fits = isSame(plugin) ? undefined : fitting(field.schema);
    copyOf(json.find((saved) => saved.name === name)?.values ?? []).forEach((value, slot) => {
      if (!fits || fits(value)) column[slot] = value;
    });
  }
}

function copyPluginState(state: WorldState, plugin: AnyPlugin, saved: PluginData, isSame: boolean): void {
  const pluginState = state.pluginStates.get(plugin.name)!;
  const keepWhatFits = (values: Json): Json =>
    validator(partial(plugin.declaration.state ?? {}), { code: 'invalid_snapshot', prune: true })(values);
  const kept = copyOf(isSame ? saved.state : keepWhatFits(saved.state));
  for (const key of Object.keys(kept).filter((key) => !(key in Object.prototype))) pluginState.state[key] = kept[key];
  pluginState.draws = saved.throws;
}

/** Of a plugin that is `replaced` or has another version, only the JSON that fits its schemas is kept. */
export function copyState(
  data: SnapshotData,
  config: WorldConfig,
  state: WorldState,
  replaced: readonly string[],
): void {
  const savedAs = (name: string): PluginData | undefined => data.plugins.find((plugin) => plugin.name === name);
  const isSame = (name: string): boolean => !replaced.includes(name) && savedAs(name)?.version === state.versions[name];
  state.tick = data.tick;
  state.nextId = data.nextId;
  state.nextThingId = data.nextThingId;
  for (const saved of data.tables) {
    const table = state.tables.get(saved.name);
    if (table) copyTable(saved, table, isSame);
  }
  const isSameSize = (data.resolved.terrain as Json | undefined)?.halfSize === config.terrain.halfSize;
  for (const grid of isSameSize ? config.layers : []) {
    const saved = data.layers.find(
      ({ name, cell, columns }) => name === grid.name && cell === grid.cell && columns === grid.columns,
    );
    copyColumn(saved, grid, state.layers.get(grid.name)!);
  }
  for (const plugin of config.plugins) {
    const saved = savedAs(plugin.name);
    if (saved) copyPluginState(state, plugin, saved, isSame(plugin.name));
  }
}
