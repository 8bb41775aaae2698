// A world as plain data, through filters.
import { columnsOf, rowsOf, thingRowsOf } from '../../core/read/column-batch.ts';
import type { FilteredView } from '../../core/read/filtered-view.ts';
import { filterProperties, type Filters } from '../../core/read/filters.ts';
import { NearbySchema, surroundingsOf, type Nearby } from '../../core/read/nearest.ts';
import { isObject, mapValues, type Json } from '../../core/schema/json.ts';
import { knownEntries, validator } from '../../core/schema/validate.ts';
import type { Simulation } from '../../core/simulation.ts';
import { checkPage, type CreaturePage, type Creatures, type Description, type Observation } from '../contract.ts';
import { checkLimit, type HostLimits } from '../limits.ts';

const PAGE_SIZE = 1000;
const OBSERVE_KEYS = [...Object.keys(filterProperties()), 'nearby'];
const checkNearby = validator<Nearby>(NearbySchema, { code: 'invalid_filter' });

function creaturesOf(query: FilteredView, slots?: Int32Array): Creatures {
  const batch = query.creatures(slots);
  return query.filters.layout === 'columns' ? columnsOf(batch) : rowsOf(batch);
}

/** How many things pass a query's filters. Only those of place need a look at each. */
export function thingCountOf({ schema, state }: Simulation, query: FilteredView): number {
  const { things, area, follow } = query.filters;
  let count = 0;
  if (area || follow !== undefined) for (const { batch } of query.things()) count += batch.columns[0]!.length;
  else
    for (const { type } of schema.things) if (things?.includes(type) !== false) count += state.tables.get(type)!.count;
  return count;
}

/** Filters without the names that a world has lost, as when a plugin was removed. */
export function narrowed(filters: Filters, { fields, species, things, events }: Description): Filters {
  const known = {
    fields: fields.flatMap(({ name }) => [name, name.split('.')[0]!]),
    species: Object.keys(species),
    personality: fields.find(({ name }) => name === 'personality')?.labels ?? [],
    things: things.map(({ type }) => type),
    events,
  };
  const kept = mapValues(known, (names, key) =>
    filters[key as keyof typeof known]?.filter((name) => names.includes(name)),
  );
  return { ...filters, ...kept };
}

/** The checked `observe` of a step. */
class Observer {
  readonly #simulation: Simulation;
  readonly query: FilteredView;
  readonly #nearby: Nearby | undefined;

  constructor(simulation: Simulation, observe: unknown) {
    if (isObject(observe)) knownEntries(observe, OBSERVE_KEYS, { code: 'invalid_filter' }, ['observe']);
    const nearby = isObject(observe) ? observe.nearby : undefined;
    const filters = nearby === undefined ? observe : { ...(observe as Json), nearby: undefined };
    this.#simulation = simulation;
    this.query = simulation.select(filters, ['observe']);
    this.#nearby = nearby === undefined ? undefined : checkNearby(nearby, ['observe', 'nearby']);
  }

  /** About how many creatures and things it will list, once the step's commands have added `newcomers`. */
  size(newcomers: number): number {
    const listed = Math.min(this.query.slots().length + newcomers, this.query.filters.ids?.length ?? Infinity);
    const things = thingCountOf(this.#simulation, this.query);
    if (!this.#nearby) return listed + things;
    const { ids, limit } = this.#nearby;
    const { schema, state } = this.#simulation;
    const allThings = schema.things.reduce((sum, { type }) => sum + state.tables.get(type)!.count, 0);
    return listed + things + ids.length * (limit + Math.min(limit, allThings));
  }

  /** One for a simulation that may have taken the place of its own. It leaves out the names which that has lost. */
  for(simulation: Simulation): Observer {
    if (simulation === this.#simulation) return this;
    const filters = narrowed(this.query.filters, descriptionOf(simulation));
    return new Observer(simulation, { ...filters, nearby: this.#nearby });
  }

  look(): Observation {
    const { query } = this;
    const seen = { creatures: creaturesOf(query), things: thingRowsOf(query.things()) };
    return this.#nearby ? { ...seen, nearby: surroundingsOf(this.#simulation, query, this.#nearby) } : seen;
  }
}

/** Keeps each simulation's last observer. In lockstep every step asks the same, and checking costs as much as a tick. */
export class Observers {
  readonly #last = new WeakMap<Simulation, { readonly json: string; readonly observer: Observer }>();

  /** Throws `invalid_filter`. */
  of(simulation: Simulation, observe: unknown): Observer {
    const last = this.#last.get(simulation);
    if (last && last.json === jsonOf(observe)) return last.observer;
    const observer = new Observer(simulation, observe);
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
  const query = simulation.select(filters);
  const slots = query.slots();
  const first = simulation.state.creatures.firstAfter(page.after ?? 0);
  const from = slots.findIndex((slot) => slot >= first);
  const shown = from < 0 ? slots.subarray(0, 0) : slots.subarray(from, from + size);
  return { tick: simulation.tick, total: slots.length, creatures: creaturesOf(query, shown) };
}

export function thingsOf(
  simulation: Simulation,
  filters: object,
  limits: HostLimits,
): { tick: number; things: Json[] } {
  const query = simulation.select(filters);
  checkLimit(limits, 'maxCreaturesPerReply', thingCountOf(simulation, query), 'things in a reply');
  return { tick: simulation.tick, things: thingRowsOf(query.things()) };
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
