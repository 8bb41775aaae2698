// The hash of a world. What is marked with `since` counts only once it is used, so old runs keep their hashes.
import { isAddition, type AnyPlugin } from '../plugin/declaration.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { JsonSchema } from '../schema/builders.ts';
import { own, type Json } from '../schema/json.ts';
import { Hasher } from './hash.ts';
import type { Column, ColumnSpec, Table } from './table.ts';
import type { WorldState } from './world-state.ts';

function withoutUnused({ declaration }: AnyPlugin, state: Json): Json {
  const isUnused = (key: string, schema: JsonSchema | undefined): boolean =>
    schema !== undefined && isAddition(schema) && JSON.stringify(state[key]) === JSON.stringify(schema.default);
  return Object.fromEntries(Object.entries(state).filter(([key]) => !isUnused(key, own(declaration.state, key))));
}

function isAll(values: Column, count: number, value: number): boolean {
  for (let n = 0; n < count; n++) if (!Object.is(values[n], value)) return false;
  return true;
}

function addColumn(
  hasher: Hasher,
  { name, initial, isAddition }: ColumnSpec,
  values: Column,
  count = values.length,
): void {
  if (isAddition && isAll(values, count, initial)) return;
  if (isAddition) hasher.text(name);
  hasher.bytes(values, count * values.BYTES_PER_ELEMENT);
}

function addTable(hasher: Hasher, table: Table): void {
  table.specs.forEach((spec, n) => addColumn(hasher, spec, table.columns[n]!, table.count));
  for (const { name, initial, isAddition } of table.jsonSpecs) {
    const values = table.json.get(name)!;
    const unused = JSON.stringify(initial);
    if (!isAddition || values.some((value) => JSON.stringify(value) !== unused))
      hasher.text(JSON.stringify([name, values]));
  }
}

/** Covers the seed too, because the random draws depend on it. */
export function hashOf({ resolved, plugins, layout, layers }: WorldConfig, world: WorldState): string {
  const states = plugins.map((plugin) => {
    const { state, draws } = world.pluginStates.get(plugin.name)!;
    // Stored hashes depend on these keys.
    return [plugin.name, { state: withoutUnused(plugin, state), throws: draws }];
  });
  const hasher = new Hasher().text(
    JSON.stringify([resolved.seed, world.tick, world.nextId, world.nextThingId, states]),
  );
  addTable(hasher, world.creatures);
  for (const { type, declaration } of layout.things) {
    const table = world.tables.get(type)!;
    if (table.count > 0 || !isAddition(declaration)) addTable(hasher, table);
  }
  for (const spec of layers) addColumn(hasher, spec, world.layers.get(spec.name)!);
  return hasher.digest();
}
