// What a catalog offers, taken from the declarations of its plugins.
import type { TProperties } from 'typebox';
import type { Catalog } from '../core/plugin/catalog.ts';
import { dependenciesOf, versionOf, type AnyPlugin } from '../core/plugin/declaration.ts';
import type { FieldInfo } from '../core/read/column-batch.ts';
import { infoOf, jsonInfoOf, thingInfoOf } from '../core/read/field-readers.ts';
import {
  commandSchema,
  commandsOf,
  queriesOf,
  type CommandInfo,
  type QueryInfo,
} from '../core/runtime/command-registry.ts';
import { eventsOf } from '../core/runtime/event-bus.ts';
import { closed, type JsonSchema } from '../core/schema/builders.ts';
import type { Json } from '../core/schema/json.ts';
import { Simulation } from '../core/simulation.ts';
import { labelsOf } from '../core/storage/labels.ts';
import { isShown, layoutOf, type FieldSpec, type LayerSpec, type Layout } from '../core/storage/layout.ts';

/** All that any world of a server can have. No one world may have it all, since plugins can exclude each other. */
export interface CatalogInfo {
  readonly catalog: Catalog;
  readonly plugins: readonly AnyPlugin[];
  readonly layout: Layout;
  readonly coreFields: readonly FieldInfo[];
  readonly commands: readonly CommandInfo[];
  readonly queries: readonly QueryInfo[];
  readonly events: ReadonlyMap<string, TProperties>;
}

function distinct<T>(items: readonly T[], nameOf: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [nameOf(item), item])).values()];
}

/** The layout of one plugin, whose open choices have every label that others may add. */
function layoutAmong(plugins: readonly AnyPlugin[], plugin: AnyPlugin): Layout {
  const widened = (spec: FieldSpec): FieldSpec => {
    if (!spec.labels) return spec;
    const labels = labelsOf(plugins, spec.plugin, spec.key, spec.field).map(({ name }) => name);
    return { ...spec, labels: [...new Set(labels)] };
  };
  const layout = layoutOf([plugin]);
  return { ...layout, fields: layout.fields.map(widened) };
}

export function catalogInfoOf(catalog: Catalog): CatalogInfo {
  const plugins = [...catalog.plugins.values()];
  const layouts = plugins.map((plugin) => layoutAmong(plugins, plugin));
  const layout = {
    fields: distinct(
      layouts.flatMap(({ fields }) => fields),
      ({ name }) => name,
    ),
    jsonFields: distinct(
      layouts.flatMap(({ jsonFields }) => jsonFields),
      ({ name }) => name,
    ),
    byPlugin: distinct(
      layouts.flatMap(({ byPlugin }) => byPlugin),
      ({ plugin }) => plugin,
    ),
    layers: distinct(
      layouts.flatMap(({ layers }) => layers),
      ({ name }) => name,
    ),
    things: distinct(
      layouts.flatMap(({ things }) => things),
      ({ type }) => type,
    ),
  };
  return {
    catalog,
    plugins,
    layout,
    coreFields: Simulation.create({ plugins: [] }, catalog).schema.fields,
    commands: distinct(commandsOf(plugins, layout), ({ type }) => type),
    queries: distinct(queriesOf(plugins), ({ type }) => type),
    events: eventsOf(plugins),
  };
}

/** The commands and events of a plugin, or of `world`. */
function messagesOf(owner: string, commands: readonly CommandInfo[], events: CatalogInfo['events']): Json {
  return {
    commands: commands
      .filter((command) => command.owner === owner)
      .map((command) => {
        const { type, description, example } = command;
        return { type, description, example: example && { type, ...example }, schema: commandSchema(command) };
      }),
    events: [...events]
      .filter(([type]) => type.startsWith(`${owner}.`))
      .map(([type, payload]) => ({ type, schema: closed(payload) })),
  };
}

function describeQuery(query: QueryInfo): Json {
  const { type, description, example, returns } = query;
  const schemas = { schema: commandSchema(query), returns: closed(returns) };
  return { type, description, example: example && { type, ...example }, ...schemas };
}

function describeLayer(spec: LayerSpec, { declaration: { settings = {} } }: AnyPlugin): Json {
  const { cell } = spec;
  const size =
    typeof cell === 'number' ? { cell } : { cell: (settings[cell] as JsonSchema).default, cellSetting: cell };
  return { ...infoOf(spec), writable: false, ...size };
}

function describePlugin({ catalog, plugins }: CatalogInfo, plugin: AnyPlugin): Json {
  const { id, name, declaration } = plugin;
  const layout = layoutAmong(plugins, plugin);
  return {
    id,
    name,
    version: versionOf(plugin),
    description: declaration.description,
    builtIn: catalog.builtIn.has(plugin),
    default: catalog.defaultPlugins.includes(id),
    uses: dependenciesOf(declaration).map((used) => ({ name: used.plugin.name, optional: used.isOptional })),
    fields: layout.fields.filter(isShown).map(infoOf),
    jsonFields: layout.jsonFields.filter(isShown).map(jsonInfoOf),
    things: layout.things.map(thingInfoOf),
    layers: layout.layers.filter(isShown).map((spec) => describeLayer(spec, plugin)),
    queries: queriesOf([plugin]).map(describeQuery),
    reports: declaration.reports ?? {},
    traits: declaration.traits ?? {},
    settings: declaration.settings ?? {},
    ...messagesOf(name, commandsOf([plugin], layout), eventsOf([plugin])),
  };
}

/** The reply of `GET /plugins`. */
export function describeCatalog(info: CatalogInfo): Json {
  return {
    plugins: info.plugins.map((plugin) => describePlugin(info, plugin)),
    core: { fields: info.coreFields, ...messagesOf('world', info.commands, info.events) },
    species: info.catalog.species,
    personalities: info.catalog.personalities,
  };
}
