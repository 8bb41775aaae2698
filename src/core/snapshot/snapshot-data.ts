// A world's state as plain data. A fork passes one in memory, and a snapshot is one in bytes.
import { versionOf, type AnyPlugin } from '../plugin/declaration.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import { copyOf, type Json } from '../schema/json.ts';
import type { Column, ColumnSpec } from '../storage/table.ts';
import type { Versions, WorldState } from '../storage/world-state.ts';

/**
 * Rises whenever the core starts to give other bits for the same input, or to refuse more. It can run every older one.
 * Version 2 refuses values that are not finite, state that is not JSON, and writes to constants.
 */
export const CORE_VERSION = 2;

export function newestVersions(plugins: readonly AnyPlugin[]): Versions {
  return { world: CORE_VERSION, ...Object.fromEntries(plugins.map((plugin) => [plugin.name, versionOf(plugin)])) };
}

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

export type ColumnHeading = Omit<ColumnSpec, 'initial' | 'isAddition'>;

export interface TableData<C = ColumnHeading & { readonly values: Column }> {
  readonly name: string;
  readonly count: number;
  readonly columns: readonly C[];
  readonly json?: readonly { readonly name: string; readonly values: readonly unknown[] }[];
}

export interface LayerHeading extends ColumnHeading {
  readonly cell: number;
  readonly columns: number;
}

export interface LayerData extends LayerHeading {
  readonly values: Column;
}

export interface SnapshotData<Table = TableData, Layer = LayerData> {
  readonly version: number;
  readonly given: Json;
  readonly resolved: Json;
  readonly tick: number;
  readonly nextId: number;
  readonly nextThingId: number;
  readonly plugins: readonly PluginData[];
  /** The creatures come first. */
  readonly tables: readonly Table[];
  readonly layers: readonly Layer[];
}

/** The data shares the world's columns, so it holds only until the world next changes. */
export function snapshotDataOf(
  { given, resolved, plugins, catalog, layers }: WorldConfig,
  state: WorldState,
): SnapshotData {
  return {
    version: state.versions.world!,
    given: { ...given },
    resolved: { ...resolved },
    tick: state.tick,
    nextId: state.nextId,
    nextThingId: state.nextThingId,
    plugins: plugins.map(({ id, name }) => {
      const saved = state.pluginStates.get(name)!;
      return {
        id,
        name,
        version: state.versions[name]!,
        custom: !catalog.builtIn.has(catalog.plugins.get(id)!),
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
      ...(table.json.size > 0 && { json: [...table.json].map(([name, values]) => ({ name, values })) }),
    })),
    layers: layers.map(({ name, storage, labels, cell, columns }) => {
      return { name, storage, ...(labels && { labels }), cell, columns, values: state.layers.get(name)! };
    }),
  };
}

/** A copy that outlasts the next change to its world. */
export function detached(data: SnapshotData): SnapshotData {
  const copy = <C extends { readonly values: Column }>(column: C): C => ({ ...column, values: column.values.slice() });
  return {
    ...data,
    plugins: data.plugins.map((plugin) => ({ ...plugin, state: copyOf(plugin.state) })),
    tables: data.tables.map((table) => ({
      ...table,
      columns: table.columns.map(copy),
      ...(table.json && { json: copyOf(table.json) }),
    })),
    layers: data.layers.map(copy),
  };
}
