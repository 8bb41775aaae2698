// A world as plain data, through filters.
import { WildtickError } from '../../core/errors.ts';
import type { CommandResult } from '../../core/plugin/context.ts';
import { NONE } from '../../core/plugin/field.ts';
import { columnsOf, decoderOf, listOf, rowsOf, thingRowsOf, type LayerInfo } from '../../core/read/column-batch.ts';
import { batchOf } from '../../core/read/field-readers.ts';
import type { FilteredView } from '../../core/read/filtered-view.ts';
import { filterProperties, type Filters } from '../../core/read/filters.ts';
import { NearbySchema, surroundingsOf, type Nearby } from '../../core/read/nearest.ts';
import type { AnyCommand } from '../../core/runtime/command-registry.ts';
import { isObject, mapValues, type Json } from '../../core/schema/json.ts';
import { knownEntries, validator } from '../../core/schema/validate.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { LayerValues } from '../../protocol/messages.ts';
import { checkPage, type CreaturePage, type Creatures, type Description, type Observation } from '../contract.ts';
import { isCoded } from '../errors.ts';
import { checkLimit, VALUES_PER_CREATURE, type HostLimits } from '../limits.ts';
import { answererOf, checkQueries } from './queries.ts';

const PAGE_SIZE = 1000;
const OBSERVE_KEYS = [...Object.keys(filterProperties()), 'nearby', 'queries'];
const checkNearby = validator<Nearby>(NearbySchema, { code: 'invalid_filter' });

function creaturesOf(filtered: FilteredView, slots?: Int32Array): Creatures {
  const batch = filtered.creatures(slots);
  return filtered.filters.layout === 'columns' ? columnsOf(batch) : rowsOf(batch);
}

/** How many things pass a view's filters. Only those of place need a look at each. */
export function thingCountOf({ schema, state }: Simulation, filtered: FilteredView): number {
  const { things, area, follow } = filtered.filters;
  let count = 0;
  if (area || follow !== undefined) for (const { batch } of filtered.things()) count += batch.columns[0]!.length;
  else
    for (const { type } of schema.things) if (things?.includes(type) !== false) count += state.tables.get(type)!.count;
  return count;
}

/** Filters without the names that a world has lost, as when a plugin was removed. */
export function narrowed(filters: Filters, { schema, config: { vocabulary } }: Simulation): Filters {
  const withPlugins = (list: readonly { readonly name: string }[]): string[] =>
    list.flatMap(({ name }) => [name, name.split('.')[0]!]);
  const known = {
    fields: withPlugins([...schema.fields, ...schema.jsonFields]),
    species: vocabulary.species,
    personality: vocabulary.personalities,
    things: schema.things.map(({ type }) => type),
    events: schema.eventTypes,
    reports: withPlugins(schema.reports),
    layers: withPlugins(schema.layers),
  };
  const kept = mapValues<readonly string[], string[] | undefined>(known, (names, key) =>
    filters[key as keyof typeof known]?.filter((name) => names.includes(name)),
  );
  return { ...filters, ...kept };
}

/** How many creatures some layers count as in a reply. */
export function layerRowsOf(layers: readonly { readonly info: LayerInfo }[]): number {
  return layers.reduce((sum, { info }) => sum + Math.ceil((info.columns * info.columns) / VALUES_PER_CREATURE), 0);
}

/** Layers as JSON, by dotted name. */
export function layerValuesOf(layers: ReturnType<FilteredView['layers']>): Record<string, LayerValues> {
  return Object.fromEntries(
    layers.map(({ info, values }) => [
      info.name,
      { cell: info.cell, columns: info.columns, values: listOf(values, decoderOf(info)) },
    ]),
  );
}

/** What an `observe` has beside its filters. */
interface Extras {
  readonly nearby?: Nearby | undefined;
  readonly queries?: readonly AnyCommand[] | undefined;
}

/** Throws `invalid_filter` or `invalid_query`. */
function observerOf(simulation: Simulation, observe: unknown, limits: HostLimits): Observer {
  const at = ['observe'];
  if (!isObject(observe)) return new Observer(simulation, simulation.select(observe, at), {});
  const { nearby, queries, ...filters } = knownEntries(observe, OBSERVE_KEYS, { code: 'invalid_filter' }, at);
  return new Observer(simulation, simulation.select(filters, at), {
    nearby: nearby === undefined ? undefined : checkNearby(nearby, [...at, 'nearby']),
    queries: queries === undefined ? undefined : checkQueries(simulation, queries, limits, [...at, 'queries']),
  });
}

/** The checked `observe` of a step. */
class Observer {
  readonly #simulation: Simulation;
  readonly filtered: FilteredView;
  readonly #nearby: Extras['nearby'];
  readonly #queries: Extras['queries'];

  constructor(simulation: Simulation, filtered: FilteredView, { nearby, queries }: Extras) {
    this.#simulation = simulation;
    this.filtered = filtered;
    this.#nearby = nearby;
    this.#queries = queries;
  }

  /** About how many creatures and things it will list, once the step's commands have added `newcomers`. */
  size(newcomers: number): number {
    const listed = Math.min(this.filtered.slots().length + newcomers, this.filtered.filters.ids?.length ?? Infinity);
    const things = thingCountOf(this.#simulation, this.filtered) + layerRowsOf(this.filtered.layers());
    if (!this.#nearby) return listed + things;
    const { ids, limit } = this.#nearby;
    const { schema, state } = this.#simulation;
    const allThings = schema.things.reduce((sum, { type }) => sum + state.tables.get(type)!.count, 0);
    return listed + things + ids.length * (limit + Math.min(limit, allThings));
  }

  /** One for a simulation that may have taken the place of its own. It leaves out the names which that has lost. */
  for(simulation: Simulation): Observer {
    if (simulation === this.#simulation) return this;
    const filtered = simulation.select(narrowed(this.filtered.filters, simulation));
    return new Observer(simulation, filtered, { nearby: this.#nearby, queries: this.#queries });
  }

  look(limits: HostLimits): Observation {
    const { filtered } = this;
    const { reports, layers } = filtered.filters;
    return {
      creatures: creaturesOf(filtered),
      things: thingRowsOf(filtered.things()),
      ...(this.#nearby && { nearby: surroundingsOf(this.#simulation, filtered, this.#nearby) }),
      ...(this.#queries && { queries: answersInStep(this.#simulation, this.#queries, limits) }),
      ...(reports && { reports: filtered.reports()! }),
      ...(layers && { layers: layerValuesOf(filtered.layers()) }),
    };
  }
}

/** The step has happened by now, so a query that throws must not cost it its reply. */
function answersInStep(simulation: Simulation, queries: readonly AnyCommand[], limits: HostLimits): CommandResult[] {
  const answer = answererOf(simulation, limits);
  return queries.map((query) => {
    try {
      return answer(query);
    } catch (error) {
      if (!isCoded(error)) throw error;
      return { ok: false, code: error.code, message: error.message };
    }
  });
}

/** Keeps each simulation's last observer. In lockstep every step asks the same, and checking costs as much as a tick. */
export class Observers {
  readonly #last = new WeakMap<Simulation, { readonly json: string; readonly observer: Observer }>();

  /** Throws `invalid_filter`. */
  of(simulation: Simulation, observe: unknown, limits: HostLimits): Observer {
    const last = this.#last.get(simulation);
    if (last && last.json === jsonOf(observe)) return last.observer;
    const observer = observerOf(simulation, observe, limits);
    this.#last.set(simulation, { json: JSON.stringify(observe), observer });
    return observer;
  }
}

/** None for what is nested too deeply, which is left to the check to refuse. */
function jsonOf(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}

export function pageOf(simulation: Simulation, { limit, after, ...filters }: Json, limits: HostLimits): CreaturePage {
  const page = checkPage({ limit, after });
  const size = page.limit ?? Math.min(PAGE_SIZE, limits.maxCreaturesPerReply);
  checkLimit(limits, 'maxCreaturesPerReply', size, 'creatures in a reply', ['limit']);
  const filtered = simulation.select(filters);
  const slots = filtered.slots();
  const first = simulation.state.creatures.firstAfter(page.after ?? 0);
  const from = slots.findIndex((slot) => slot >= first);
  const shown = from < 0 ? slots.subarray(0, 0) : slots.subarray(from, from + size);
  return { tick: simulation.tick, total: slots.length, creatures: creaturesOf(filtered, shown) };
}

export function thingsOf(
  simulation: Simulation,
  filters: object,
  limits: HostLimits,
): { tick: number; things: Json[] } {
  const filtered = simulation.select(filters);
  checkLimit(limits, 'maxCreaturesPerReply', thingCountOf(simulation, filtered), 'things in a reply');
  return { tick: simulation.tick, things: thingRowsOf(filtered.things()) };
}

export function thingOf(simulation: Simulation, id: number): Json {
  for (const [type, readers] of simulation.schema.thingReaders) {
    const slot = simulation.state.tables.get(type)!.slotOf(id);
    if (slot !== NONE) return rowsOf(batchOf(readers, Int32Array.of(slot)), type)[0]!;
  }
  throw new WildtickError('thing_not_found', `No thing has the id ${id}.`);
}

export function layerOf(simulation: Simulation, name: string, limits: HostLimits): LayerValues {
  const asked = simulation.schema.layers.filter((info) => info.name === name).map((info) => ({ info }));
  checkLimit(
    limits,
    'maxCreaturesPerReply',
    layerRowsOf(asked),
    `creatures in a reply, with ${VALUES_PER_CREATURE} cells as one`,
  );
  return simulation.layer(name);
}

export function descriptionOf({ config: { resolved }, schema }: Simulation): Description {
  return {
    terrain: resolved.terrain,
    species: mapValues(resolved.species, ({ color, maxHp }) => ({ color, maxHp })),
    fields: schema.fields,
    things: schema.things,
    events: schema.eventTypes,
  };
}
