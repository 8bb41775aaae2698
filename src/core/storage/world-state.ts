import type { AnyPlugin } from '../plugin/declaration.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { JsonSchema } from '../schema/builders.ts';
import { copyOf, mapValues, type Json } from '../schema/json.ts';
import { CREATURES, PLACE_COLUMNS } from './layout.ts';
import { ARRAYS, Table, type Column } from './table.ts';

/** What a plugin keeps for the world as a whole. */
export interface PluginState {
  readonly state: Json;
  /** How often it has drawn from the world's random stream. */
  draws: number;
}

/** The version whose rules hold: the core's under `world`, and each plugin's under its name. */
export type Versions = Readonly<Record<string, number>>;

function initialState({ declaration }: AnyPlugin): Json {
  return copyOf(mapValues(declaration.state, (schema) => (schema as JsonSchema).default));
}

/** All of a world that changes. */
export class WorldState {
  tick = 0;
  nextId = 1;
  nextThingId = 1;
  versions: Versions;
  readonly creatures: Table;
  /** The creatures, and then each type of thing, by name. */
  readonly tables: ReadonlyMap<string, Table>;
  /** The values of each layer, by dotted name. */
  readonly layers: ReadonlyMap<string, Column>;
  /** By plugin name. */
  readonly pluginStates: ReadonlyMap<string, PluginState>;

  constructor({ layout, plugins, columns, layers }: WorldConfig, versions: Versions) {
    this.versions = versions;
    this.creatures = new Table(CREATURES, columns, layout.jsonFields);
    const things = layout.things.map(
      ({ type, fields, jsonFields }) => new Table(type, [...PLACE_COLUMNS, ...fields], jsonFields),
    );
    this.tables = new Map([this.creatures, ...things].map((table) => [table.name, table]));
    this.layers = new Map(
      layers.map(({ name, storage, initial, columns }) => [name, new ARRAYS[storage](columns * columns).fill(initial)]),
    );
    this.pluginStates = new Map(plugins.map((plugin) => [plugin.name, { state: initialState(plugin), draws: 0 }]));
  }

  /** Version 1 of the core refuses less. What it accepted must still replay. */
  get isStrict(): boolean {
    return this.versions.world! > 1;
  }
}
