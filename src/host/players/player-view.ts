// A world cut down to what one player sees and hears.
import { rowsOf, type ColumnBatch } from '../../core/read/column-batch.ts';
import { batchOf } from '../../core/read/field-readers.ts';
import type { FilteredView } from '../../core/read/filtered-view.ts';
import { isNamed, type Filters } from '../../core/read/filters.ts';
import type { Json } from '../../core/schema/json.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { Rights } from '../../protocol/players.ts';
import type { WorldInfo } from '../../protocol/world-info.ts';
import type { ServedEvent } from '../contract.ts';
import type { Selection } from '../stream/selection.ts';
import { FAILED } from './errors.ts';
import type { References } from './references.ts';
import { has, Sight } from './sight.ts';

/** The fields of which each filter tells something. */
const FILTERED_BY = { species: ['species'], personality: ['personality'], area: ['x', 'z'], follow: ['x', 'z'] };

/** A world's info without its seed, its number of creatures and the words of its errors. */
export function publicInfoOf(info: WorldInfo): Partial<WorldInfo> {
  const { id, status, epoch, tick, time, tickRate, speed, plugins, oldestTick, error } = info;
  const failure = error && { error: { code: error.code, message: FAILED } };
  return { id, status, epoch, tick, time, tickRate, speed, plugins, oldestTick, ...failure };
}

/** A player's rights and a socket's filters, for one simulation. */
export class PlayerView {
  /** With the fields, reports and layers that the player may see of everybody. */
  readonly shared: FilteredView;
  /** With the fields that it sees of its own creatures. */
  readonly own: FilteredView;
  readonly #simulation: Simulation;
  readonly #rights: Rights;
  readonly #references: References;

  constructor(simulation: Simulation, rights: Rights, filters: Filters, references: References) {
    const { schema } = simulation;
    const allowed = (all: readonly { readonly name: string }[], asked: readonly string[] | undefined): string[] =>
      all.map(({ name }) => name).filter((name) => isNamed(name, rights.fields) && (!asked || isNamed(name, asked)));
    this.#simulation = simulation;
    this.#rights = rights;
    this.#references = references;
    this.own = simulation.select(filters);
    this.shared = simulation.select({
      ...filters,
      fields: allowed([...schema.fields, ...schema.jsonFields], filters.fields),
      reports: filters.reports && allowed(schema.reports, filters.reports),
      layers: filters.layers && allowed(schema.layers, filters.layers),
    });
  }

  /** What it sees now. That is good until the world changes. */
  select(): Selection {
    const sight = new Sight(this.#simulation, this.#rights);
    const slots = this.#filtered(sight);
    return {
      slots,
      things: this.#things(sight),
      creatures: () => censored(this.shared.creatures(slots), sight),
      own: (withJson): Json[] => {
        const { json, ...numbers } = censored(this.own.creatures(sight.own.filter((slot) => has(slots, slot))), sight);
        return rowsOf(withJson && json ? { ...numbers, json } : numbers);
      },
      heard: (events) => this.#heard(events, sight),
    };
  }

  /** A filter would tell of the field that it goes by. If the player may not see that, only its own creatures pass. */
  #filtered(sight: Sight): Int32Array {
    const { filters } = this.shared;
    const used = Object.entries(FILTERED_BY).filter(([key]) => filters[key as keyof Filters] !== undefined);
    if (used.length === 0 && !filters.ids) return sight.creatures;
    if (!this.#mayFollow(sight)) return new Int32Array();
    const isTelling = used.some(([, fields]) => fields.some((name) => !this.#rights.fields.includes(name)));
    const passing = this.shared.slots();
    return (isTelling ? sight.own : sight.creatures).filter((slot) => has(passing, slot));
  }

  /** Following somebody whose place it does not know is like following somebody who is gone. */
  #mayFollow(sight: Sight): boolean {
    const { follow } = this.shared.filters;
    if (follow === undefined || sight.owns(follow)) return true;
    return sight.seesCreature(follow) && FILTERED_BY.follow.every((name) => this.#rights.fields.includes(name));
  }

  #things(sight: Sight): Selection['things'] {
    const { schema, state } = this.#simulation;
    const { things: types, area, follow } = this.shared.filters;
    const placed = area || follow !== undefined ? this.shared.things() : undefined;
    const mayFollow = this.#mayFollow(sight);
    return [...schema.thingReaders]
      .filter(([type]) => types?.includes(type) !== false)
      .map(([type, readers], n) => {
        const table = state.tables.get(type)!;
        const passes = (slot: number): boolean => mayFollow && has(placed![n]!.batch.columns[0]!, table.id[slot]!);
        const slots = placed ? sight.things(table).filter(passes) : sight.things(table);
        return { type, batch: censored(batchOf(readers, slots), sight) };
      });
  }

  #heard(events: readonly ServedEvent[], sight: Sight): ServedEvent[] {
    const references = this.#references;
    return (
      events
        .filter(({ type, creature }) =>
          typeof creature === 'number' ? sight.seesCreature(creature) : this.#rights.events.includes(type),
        )
        // Nothing says which of its values are references, once its plugin has left the world.
        .filter(({ type }) => references.knows('event', type))
        .map((event) => references.censor('event', event.type)(event, sight))
    );
  }
}

/** Clears the references to whatever is not in view. */
function censored(batch: ColumnBatch, sight: Sight): ColumnBatch {
  batch.fields.forEach(({ type }, n) => {
    if (type !== 'creature' && type !== 'thing') return;
    const ids = batch.columns[n]!;
    ids.forEach((id, row) => {
      if (id !== 0 && !(type === 'thing' ? sight.seesThing(id) : sight.seesCreature(id))) ids[row] = 0;
    });
  });
  return batch;
}
