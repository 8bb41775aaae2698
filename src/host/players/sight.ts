import { NONE } from '../../core/plugin/field.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { Table } from '../../core/storage/table.ts';
import type { Rights } from '../../protocol/players.ts';

/** Up to this many centres, trying each is faster than sorting them into cells. */
const FEW = 8;

/** Who and what is in a player's view at one moment. All that a player learns or may name is decided here. */
export class Sight {
  /** The slots of those of its creatures that are alive, rising. */
  readonly own: Int32Array;
  readonly #simulation: Simulation;
  readonly #rights: Rights;
  readonly #things = new Map<Table, Int32Array>();
  #creatures: Int32Array | undefined;

  constructor(simulation: Simulation, rights: Rights) {
    const { creatures } = simulation.state;
    this.#simulation = simulation;
    this.#rights = rights;
    this.own = Int32Array.from(rights.creatures, (id) => creatures.slotOf(id)).filter((slot) => slot !== NONE);
  }

  /** The slots of the creatures in view, rising. */
  get creatures(): Int32Array {
    return (this.#creatures ??= this.#narrowed(this.#near(this.#simulation.state.creatures)));
  }

  /** The slots of the things of one table that are in view, rising. */
  things(table: Table): Int32Array {
    if (!this.#things.has(table)) this.#things.set(table, this.#near(table));
    return this.#things.get(table)!;
  }

  /** A creature stays its own after its death. */
  owns(id: number): boolean {
    return has(this.#rights.creatures, id);
  }

  seesCreature(id: number): boolean {
    if (this.owns(id)) return true;
    // Ids rise with their slots.
    const [slots, ids] = [this.creatures, this.#simulation.state.creatures.id];
    let low = 0;
    for (let high = slots.length; low < high;) {
      const middle = (low + high) >> 1;
      if (ids[slots[middle]!]! < id) low = middle + 1;
      else high = middle;
    }
    return low < slots.length && ids[slots[low]!] === id;
  }

  seesThing(id: number): boolean {
    const { schema, state } = this.#simulation;
    return schema.things.some(({ type }) => {
      const table = state.tables.get(type)!;
      return table.slotOf(id) !== NONE && has(this.things(table), table.slotOf(id));
    });
  }

  #near(table: Table): Int32Array {
    const { x, z } = this.#simulation.state.creatures;
    const centres = Array.from(this.own, (slot): Point => [x[slot]!, z[slot]!]);
    const { radius } = this.#rights;
    if (centres.length > FEW) return nearMany(table, centres, radius);
    // Unlike a new typed array, it is not cleared first.
    const scratch = new Int32Array(Buffer.allocUnsafeSlow(4 * table.count).buffer);
    const lists = centres.map((centre) => scratch.slice(0, nearOne(table.x, table.z, ...centre, radius, scratch)));
    return lists.length === 1 ? lists[0]! : Int32Array.from(new Set(lists.flatMap((slots) => [...slots]))).sort();
  }

  #narrowed(slots: Int32Array): Int32Array {
    const { visibleBy } = this.#rights;
    if (visibleBy === null) return slots;
    const { id } = this.#simulation.state.creatures;
    const seen = new Set(Array.from(this.own, (slot) => [id[slot]!, ...this.#ask(visibleBy, id[slot]!)]).flat());
    return slots.filter((slot) => seen.has(id[slot]!));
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

type Point = readonly [x: number, z: number];

/** A search by halves, in a rising list. */
export function has(sorted: ArrayLike<number>, value: number): boolean {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}

/** Returns how many it has put in `slots`. Each is written and only some are kept, which spares a branch. */
function nearOne(
  x: Float64Array,
  z: Float64Array,
  centreX: number,
  centreZ: number,
  radius: number,
  slots: Int32Array,
): number {
  const reach = radius * radius;
  let found = 0;
  for (let slot = 0; slot < slots.length; slot++) {
    const dx = x[slot]! - centreX;
    const dz = z[slot]! - centreZ;
    slots[found] = slot;
    found = (found + Number(dx * dx + dz * dz <= reach)) | 0;
  }
  return found;
}

/** Lists each centre in the nine cells that it can reach, so that a row need only try those of its own cell. */
function nearMany({ x, z, count }: Table, centres: readonly Point[], radius: number): Int32Array {
  const size = radius + 1;
  const keyOf = (atX: number, atZ: number): number => Math.floor(atX / size) * 2 ** 22 + Math.floor(atZ / size);
  const cells = new Map<number, Point[]>();
  for (const centre of centres) {
    for (let n = 0; n < 9; n++) {
      const key = keyOf(...centre) + ((n % 3) - 1) * 2 ** 22 + (Math.floor(n / 3) - 1);
      if (!cells.get(key)?.push(centre)) cells.set(key, [centre]);
    }
  }
  const slots: number[] = [];
  for (let slot = 0; slot < count; slot++) {
    const reaches = ([centreX, centreZ]: Point): boolean => {
      const [dx, dz] = [x[slot]! - centreX, z[slot]! - centreZ];
      return dx * dx + dz * dz <= radius * radius;
    };
    if (cells.get(keyOf(x[slot]!, z[slot]!))?.some(reaches)) slots.push(slot);
  }
  return Int32Array.from(slots);
}
