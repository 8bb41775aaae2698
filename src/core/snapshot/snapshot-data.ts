// A world's state as plain data. A fork passes one in memory, and a snapshot is one in bytes.
import { versionOf } from '../plugin/declaration.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { Json } from '../schema/json.ts';
import type { Column, ColumnSpec } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';

/** Rises whenever the core starts to give other bits for the same input. */
export const CORE_VERSION = 1;

export interface PluginData {
  readonly id: string;
  readonly name: string;
  readonly version: number;
  /** It does not come with the package. */
  readonly custom: boolean;
  readonly state: Json;
  /** Its draws from the world's random stream, under the name that the format has for them. */
  readonly throws: number;
}

export type ColumnHeading = Omit<ColumnSpec, 'initial'>;

export interface TableData<C = ColumnHeading & { readonly values: Column }> {
  readonly name: string;
  readonly count: number;
  readonly columns: readonly C[];
}

export interface SnapshotData<Table = TableData> {
  readonly version: number;
  readonly given: Json;
  readonly resolved: Json;
  readonly tick: number;
  readonly nextId: number;
  readonly nextThingId: number;
  readonly plugins: readonly PluginData[];
  /** The creatures come first. */
  readonly tables: readonly Table[];
}

/** The data shares the world's columns, so it holds only until the world next changes. */
export function snapshotDataOf({ given, resolved, plugins, catalog }: WorldConfig, state: WorldState): SnapshotData {
  return {
    version: CORE_VERSION,
    given: { ...given },
    resolved: { ...resolved },
    tick: state.tick,
    nextId: state.nextId,
    nextThingId: state.nextThingId,
    plugins: plugins.map((plugin) => {
      const { id, name } = plugin;
      const saved = state.pluginStates.get(name)!;
      return {
        id,
        name,
        version: versionOf(plugin),
        custom: !catalog.builtIn.has(plugin),
        state: saved.state,
        throws: saved.draws,
      };
    }),
    tables: [...state.tables.values()].map((table) => ({
      name: table.name,
      count: table.count,
      columns: table.specs.map(({ name, storage, labels, refersTo }) => {
        const values = table.column(name).subarray(0, table.count);
        return { name, storage, ...(labels && { labels }), ...(refersTo && { refersTo }), values };
      }),
    })),
  };
}
