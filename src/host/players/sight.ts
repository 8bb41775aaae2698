import { NONE } from '../../core/plugin/field.ts';
import type { Simulation } from '../../core/simulation.ts';
import { SlotList } from '../../core/storage/slot-list.ts';
import type { Table } from '../../core/storage/table.ts';
import type { Rights } from '../../protocol/players.ts';

/** Up to this many centres, trying each is faster than sorting them into cells. */
const FEW = 8;

/** Who and what is in a player's view at one moment. All that a player learns or may name is decided here. */
export class Sight {
  /** The slots of those of its creatures that are alive, rising. */
  readonly own: readonly number[];
  readonly #simulation: Simulation;
  readonly #rights: Rights;
  readonly #list: SlotList | undefined;
  #things: Map<Table, Int32Array> | undefined;
  #creatures: Int32Array | undefined;
  #visible: Set<number> | undefined;

  /** It writes its `creatures` to `list`, which is then its own for as long as it is used. */
  constructor(simulation: Simulation, rights: Rights, list?: SlotList) {
    const { creatures } = simulation.state;
    this.#simulation = simulation;
    this.#rights = rights;
    this.#list = list;
    this.own = rights.creatures.map((id) => creatures.slotOf(id)).filter((slot) => slot !== NONE);
  }

  /** The slots of the creatures in view, rising. */
  get creatures(): Int32Array {
    if (this.#creatures) return this.#creatures;
    const { creatures } = this.#simulation.state;
    const near = this.#near(creatures, this.#list);
    return (this.#creatures =
      this.#rights.visibleBy === null ? near : near.filter((slot) => this.#isVisible(creatures.id[slot]!)));
  }

  /** The slots of the things of one table that are in view, rising. */
  things(table: Table): Int32Array {
    this.#things ??= new Map();
    if (!this.#things.has(table)) this.#things.set(table, this.#near(table));
    return this.#things.get(table)!;
  }

  /** A creature stays its own after its death. */
  owns(id: number): boolean {
    return includesSorted(this.#rights.creatures, id);
  }

  seesCreature(id: number): boolean {
    return this.owns(id) || (this.#reaches(this.#simulation.state.creatures, id) && this.#isVisible(id));
  }

  seesThing(id: number): boolean {
    const { schema, state } = this.#simulation;
    return schema.things.some(({ type }) => this.#reaches(state.tables.get(type)!, id));
  }

  /** Whether one row is within the radius. A command that names it need not find all the others. */
  #reaches(table: Table, id: number): boolean {
    const { creatures } = this.#simulation.state;
    const slot = table.slotOf(id);
    if (slot === NONE) return false;
    if (this.own.length > FEW) return includesSorted(table === creatures ? this.creatures : this.things(table), slot);
    return this.own.some((centre) => isWithin(creatures, centre, this.#rights.radius, table, slot));
  }

  #near(table: Table, list = new SlotList()): Int32Array {
    const { creatures } = this.#simulation.state;
    const { own } = this;
    const { radius } = this.#rights;
    if (own.length > FEW) return nearMany(creatures, own, radius, table);
    const around = (centre: number, into: SlotList): Int32Array =>
      this.#simulation.near(table, creatures.x[centre]!, creatures.z[centre]!, radius, into);
    if (own.length === 1) return around(own[0]!, list);
    const part = new SlotList();
    let found = 0;
    for (const centre of own) {
      const slots = around(centre, part);
      list.reserve(found + slots.length).set(slots, found);
      found += slots.length;
    }
    return list.distinct(found, table.count);
  }

  #isVisible(id: number): boolean {
    const { visibleBy } = this.#rights;
    if (visibleBy === null) return true;
    const ids = this.#simulation.state.creatures.id;
    this.#visible ??= new Set(this.own.flatMap((slot) => [ids[slot]!, ...this.#ask(visibleBy, ids[slot]!)]));
    return this.#visible.has(id);
  }

  /** If the query is refused, throws or has left the world with its plugin, the creature sees nobody. */
  #ask(type: string, creature: number): number[] {
    try {
      const answer = this.#simulation.query({ type, creature });
      return answer.ok && Array.isArray(answer.creatures) ? (answer.creatures as number[]) : [];
    } catch {
      return [];
    }
  }
}

/** A binary search in a rising list. */
export function includesSorted(sorted: ArrayLike<number>, value: number): boolean {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}

function isWithin(creatures: Table, centre: number, radius: number, { x, z }: Table, slot: number): boolean {
  const dx = x[slot]! - creatures.x[centre]!;
  const dz = z[slot]! - creatures.z[centre]!;
  return dx * dx + dz * dz <= radius * radius;
}

/** Lists each centre in the nine cells that it can reach, so that a row need only try those of its own cell. */
function nearMany(creatures: Table, centres: readonly number[], radius: number, table: Table): Int32Array {
  const size = radius + 1;
  const keyOf = ({ x, z }: Table, slot: number): number =>
    Math.floor(x[slot]! / size) * 2 ** 22 + Math.floor(z[slot]! / size);
  const cells = new Map<number, number[]>();
  for (const centre of centres) {
    for (let n = 0; n < 9; n++) {
      const key = keyOf(creatures, centre) + ((n % 3) - 1) * 2 ** 22 + (Math.floor(n / 3) - 1);
      if (!cells.get(key)?.push(centre)) cells.set(key, [centre]);
    }
  }
  const slots: number[] = [];
  for (let slot = 0; slot < table.count; slot++) {
    const isReached = (centre: number): boolean => isWithin(creatures, centre, radius, table, slot);
    if (cells.get(keyOf(table, slot))?.some(isReached)) slots.push(slot);
  }
  return Int32Array.from(slots);
}
