// A world cut down to what one player sees and hears.
import { rowsOf, type ColumnBatch } from '../../core/read/column-batch.ts';
import type { FilteredView } from '../../core/read/filtered-view.ts';
import { isNamed, type Filters } from '../../core/read/filters.ts';
import type { Simulation } from '../../core/simulation.ts';
import { SlotList } from '../../core/storage/slot-list.ts';
import type { Rights } from '../../protocol/players.ts';
import type { WorldInfo } from '../../protocol/world-info.ts';
import type { ServedEvent } from '../contract.ts';
import { selectionOf, type Selection } from '../stream/selection.ts';
import { FAILED } from './errors.ts';
import type { References } from './references.ts';
import { includesSorted, Sight } from './sight.ts';

/** The fields of which each filter tells something. */
const FILTERED_BY = { species: ['species'], personality: ['personality'], area: ['x', 'z'], follow: ['x', 'z'] };

const NOBODY = new Int32Array();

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
  /** One of its filters would tell of a field that the player may not see, so only its own creatures pass. */
  readonly #isTelling: boolean;
  readonly #inView = new SlotList();

  constructor(simulation: Simulation, rights: Rights, filters: Filters, references: References) {
    const { schema } = simulation;
    const allowed = (all: readonly { readonly name: string }[], asked: readonly string[] | undefined): string[] =>
      all.map(({ name }) => name).filter((name) => isNamed(name, rights.fields) && (!asked || isNamed(name, asked)));
    this.#simulation = simulation;
    this.#rights = rights;
    this.#references = references;
    this.#isTelling = Object.entries(FILTERED_BY).some(
      ([key, fields]) =>
        filters[key as keyof Filters] !== undefined && fields.some((name) => !rights.fields.includes(name)),
    );
    this.own = simulation.select(filters);
    this.shared = simulation.select({
      ...filters,
      fields: allowed([...schema.fields, ...schema.jsonFields], filters.fields),
      reports: filters.reports && allowed(schema.reports, filters.reports),
      layers: filters.layers && allowed(schema.layers, filters.layers),
    });
  }

  /** What it sees now. That is good until the world changes, or this is called again. */
  select(): Selection {
    const sight = new Sight(this.#simulation, this.#rights, this.#inView);
    const mayFollow = this.#mayFollow(sight);
    const slots = this.shared.slots(
      !mayFollow ? NOBODY : this.#isTelling ? Int32Array.from(sight.own) : sight.creatures,
    );
    const all = selectionOf(
      this.shared,
      slots,
      this.shared.thingSlots((table) => (mayFollow ? sight.things(table) : NOBODY)),
    );
    return {
      rowCount: all.rowCount,
      copy: (workspace, withJson) => {
        const { creatures, things } = all.copy(workspace, withJson);
        const own = this.own.creatures(
          new Int32Array(sight.own.filter((slot) => includesSorted(slots, slot))),
          workspace,
        );
        for (const batch of [creatures, own, ...things.map((table) => table.batch)]) censor(batch, sight);
        return { creatures, things, own: rowsOf(withJson ? own : { fields: own.fields, columns: own.columns }) };
      },
      heard: (events) => this.#heard(events, sight),
    };
  }

  /** Following somebody whose place it does not know is like following somebody who is gone. */
  #mayFollow(sight: Sight): boolean {
    const { follow } = this.shared.filters;
    if (follow === undefined || sight.owns(follow)) return true;
    return sight.seesCreature(follow) && FILTERED_BY.follow.every((name) => this.#rights.fields.includes(name));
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
function censor(batch: ColumnBatch, sight: Sight): void {
  batch.fields.forEach(({ type }, n) => {
    if (type !== 'creature' && type !== 'thing') return;
    const ids = batch.columns[n]!;
    ids.forEach((id, row) => {
      if (id !== 0 && !(type === 'thing' ? sight.seesThing(id) : sight.seesCreature(id))) ids[row] = 0;
    });
  });
}
