import type { AnyPlugin } from '../plugin/declaration.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { JsonSchema } from '../schema/builders.ts';
import { copyOf, mapValues, type Json } from '../schema/json.ts';
import { Hasher } from './hash.ts';
import { creatureColumns, CREATURES, PLACE_COLUMNS } from './layout.ts';
import { Table } from './table.ts';

/** What a plugin keeps for the world as a whole. */
export interface PluginState {
  readonly state: Json;
  /** How often it has drawn from the world's random stream. */
  draws: number;
}

function initialState({ declaration }: AnyPlugin): Json {
  return copyOf(mapValues(declaration.state, (schema) => (schema as JsonSchema).default));
}

/** All of a world that changes. */
export class WorldState {
  tick = 0;
  nextId = 1;
  nextThingId = 1;
  readonly creatures: Table;
  /** The creatures, and then each type of thing, by name. */
  readonly tables: ReadonlyMap<string, Table>;
  /** By plugin name. */
  readonly pluginStates: ReadonlyMap<string, PluginState>;

  constructor({ layout, plugins, kinds }: WorldConfig) {
    this.creatures = new Table(CREATURES, creatureColumns(layout, plugins, kinds));
    const things = layout.things.map(({ type, fields }) => new Table(type, [...PLACE_COLUMNS, ...fields]));
    this.tables = new Map([this.creatures, ...things].map((table) => [table.name, table]));
    this.pluginStates = new Map(plugins.map((plugin) => [plugin.name, { state: initialState(plugin), draws: 0 }]));
  }

  /** Covers the seed too, because the random draws depend on it. */
  hash(seed: number): string {
    // Stored hashes depend on these keys.
    const plugins = [...this.pluginStates].map(([name, { state, draws }]) => [name, { state, throws: draws }]);
    const hasher = new Hasher().text(JSON.stringify([seed, this.tick, this.nextId, this.nextThingId, plugins]));
    for (const table of this.tables.values()) {
      for (const { name } of table.specs) hasher.bytes(table.column(name).subarray(0, table.count));
    }
    return hasher.digest();
  }
}
