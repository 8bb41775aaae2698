import { errorAt, type Path } from '../errors.ts';
import { memoizeRecent } from '../memoize.ts';
import { eventsOf } from '../runtime/event-bus.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import { reporterOf, type Reports } from '../runtime/reports.ts';
import type { Scheduler } from '../runtime/scheduler.ts';
import type { Json } from '../schema/json.ts';
import type { Obstacle } from '../spatial/terrain.ts';
import { isShown } from '../storage/layout.ts';
import type { AnyPlugin } from '../plugin/declaration.ts';
import { partial } from '../schema/builders.ts';
import { validator, type Validator } from '../schema/validate.ts';
import type { WorldState } from '../storage/world-state.ts';
import type { FieldInfo, JsonFieldInfo, LayerInfo, ReportInfo, ThingInfo } from './column-batch.ts';
import {
  creatureReaders,
  fieldsOf,
  infoOf,
  jsonFieldsOf,
  thingInfoOf,
  thingReaders,
  type AnyReader,
  type Reader,
} from './field-readers.ts';
import { FilteredView, type Readable } from './filtered-view.ts';
import { filterProperties, isNamed, type Filters } from './filters.ts';
import { KdTree } from './kd-tree.ts';

function treeOf(obstacles: readonly Obstacle[]): KdTree {
  const column = (key: 'x' | 'z' | 'radius'): Float64Array => new Float64Array(obstacles.map((one) => one[key]));
  return new KdTree({ count: obstacles.length, x: column('x'), z: column('z'), radius: column('radius') });
}

function reportInfosOf(plugins: readonly AnyPlugin[]): ReportInfo[] {
  return plugins.flatMap(({ name, declaration: { reports = {} } }) =>
    Object.entries(reports).map(([key, schema]) => ({ name: `${name}.${key}`, schema })),
  );
}

/** Worlds with the same plugins, layout and vocabulary have the same names, so they check filters alike. */
const sharedBy = memoizeRecent<object[], { check?: Validator<Filters> }>(() => ({}));

/** All that one world shows. Reading never changes the world. */
export class WorldSchema implements Readable {
  readonly fields: readonly FieldInfo[];
  readonly jsonFields: readonly JsonFieldInfo[];
  readonly things: readonly ThingInfo[];
  readonly layers: readonly LayerInfo[];
  readonly reports: readonly ReportInfo[];
  readonly eventTypes: readonly string[];
  readonly config: WorldConfig;
  readonly state: WorldState;
  readonly allReaders: readonly AnyReader[];
  /** Without those of JSON fields. */
  readonly readers: readonly Reader[];
  readonly thingReaders: ReadonlyMap<string, readonly AnyReader[]>;
  readonly #scheduler: Scheduler | undefined;
  /** By plugin name. */
  readonly #reporters: ReadonlyMap<string, () => Json>;
  /** The last choice of fields, because a client in lockstep makes the same one on every step. */
  #chosen: { readonly key: string; readonly readers: readonly AnyReader[] } | undefined;

  #obstacleTree: KdTree | undefined;

  /** Without a scheduler it has the names of the reports, but not their values. */
  constructor(config: WorldConfig, state: WorldState, scheduler?: Scheduler) {
    this.#scheduler = scheduler;
    this.config = config;
    this.state = state;
    this.allReaders = creatureReaders(config, state);
    this.readers = this.allReaders.filter((reader) => 'read' in reader);
    this.fields = fieldsOf(this.allReaders);
    this.jsonFields = jsonFieldsOf(this.allReaders);
    this.layers = config.layers
      .filter(isShown)
      .map((grid) => ({ ...infoOf(grid), writable: false, cell: grid.cell, columns: grid.columns }));
    this.#reporters = new Map(
      config.plugins.flatMap((plugin, n) => {
        const reporter = scheduler && reporterOf(plugin, scheduler.instances[n]!, scheduler.driver);
        return reporter ? [[plugin.name, reporter]] : [];
      }),
    );
    this.reports = reportInfosOf(config.plugins);
    this.things = config.layout.things.map(thingInfoOf);
    this.thingReaders = new Map(this.things.map((info) => [info.type, thingReaders(info, state)]));
    this.eventTypes = [...eventsOf(config.plugins).keys()];
  }

  /** For `nearby`. Obstacles never move, so it is kept. */
  get obstacleTree(): KdTree {
    return (this.#obstacleTree ??= treeOf(this.config.terrain.obstacles));
  }

  /** The readers of the id, and of some dotted names and plugins. */
  readersOf(names: readonly string[]): readonly AnyReader[] {
    const key = names.join();
    if (this.#chosen?.key !== key) {
      const readers = this.allReaders.filter(({ info: { name } }) => name === 'id' || isNamed(name, names));
      this.#chosen = { key, readers };
    }
    return this.#chosen.readers;
  }

  /** The reports of these dotted names and plugins, or all. Only the plugins that are named do any work. */
  report(names?: readonly string[]): Reports {
    const isWanted = (name: string): boolean => !names || isNamed(name, names);
    const asked = [...this.#reporters].filter(([plugin]) =>
      this.reports.some(({ name }) => name.startsWith(`${plugin}.`) && isWanted(name)),
    );
    const reportsOf = ([plugin, report]: [string, () => Json]): [string, Json] => [
      plugin,
      Object.fromEntries(Object.entries(report()).filter(([key]) => isWanted(`${plugin}.${key}`))),
    ];
    return asked.length === 0 ? {} : this.#scheduler!.reading(() => Object.fromEntries(asked.map(reportsOf)));
  }

  /** Throws `invalid_filter` if the filters are malformed, or name what this world does not have. */
  select(given: unknown, at: Path = []): FilteredView {
    const { plugins, layout, vocabulary } = this.config;
    const filters = (sharedBy(plugins, layout, vocabulary).check ??= this.#filterCheck())(given, at);
    const { area, follow, radius } = filters;
    if ((follow === undefined) !== (radius === undefined)) {
      throw errorAt(
        'invalid_filter',
        [...at, follow === undefined ? 'follow' : 'radius'],
        'Missing. follow and radius go together.',
      );
    }
    if (area && (area[0]! > area[2]! || area[1]! > area[3]!)) {
      throw errorAt('invalid_filter', [...at, 'area'], 'A minimum is above its maximum. Give minX, minZ, maxX, maxZ.');
    }
    return new FilteredView(this, filters, filters.fields ? this.readersOf(filters.fields) : this.allReaders);
  }

  #filterCheck(): Validator<Filters> {
    const { plugins, vocabulary } = this.config;
    const withPlugins = (list: readonly { readonly name: string }[]): string[] =>
      [...list, ...plugins].map(({ name }) => name);
    const names = {
      fields: withPlugins([...this.fields, ...this.jsonFields]),
      reports: withPlugins(this.reports),
      layers: withPlugins(this.layers),
      species: vocabulary.species,
      personality: vocabulary.personalities,
      things: [...this.thingReaders.keys()],
      events: this.eventTypes,
    };
    return validator(partial(filterProperties(names)), { code: 'invalid_filter' });
  }
}
