import { NONE } from '../plugin/field.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import type { ColumnBatch, FieldInfo } from './column-batch.ts';
import type { Reader } from './field-readers.ts';
import type { Filters } from './filters.ts';

/** The parts of a world that a view reads. */
export interface Readable {
  readonly config: WorldConfig;
  readonly state: WorldState;
  readonly thingReaders: ReadonlyMap<string, readonly Reader[]>;
}

/** Checked filters for one world. It can be kept, and asked again as the world moves on. */
export class FilteredView {
  readonly filters: Filters;
  readonly fields: readonly FieldInfo[];
  readonly #world: Readable;
  readonly #readers: readonly Reader[];

  constructor(world: Readable, filters: Filters, readers: readonly Reader[]) {
    this.filters = filters;
    this.#world = world;
    this.#readers = readers;
    this.fields = this.#readers.map(({ info }) => info);
  }

  /** The slots of the creatures that pass, in id order. */
  slots(): Int32Array {
    const {
      state: { creatures },
      config: { kinds },
    } = this.#world;
    const { ids, species, personality } = this.filters;
    const named = ids && Int32Array.from(new Set(ids), (id) => creatures.slotOf(id));
    const slots = this.#within(creatures, named?.filter((slot) => slot !== NONE).sort() ?? allSlots(creatures));
    if (!species && !personality) return slots;
    const passes = kinds.map(
      (kind) => species?.includes(kind.species) !== false && personality?.includes(kind.personality) !== false,
    );
    const kind = creatures.column<Uint16Array>('kind');
    return keep(slots, (slot) => passes[kind[slot]!]!);
  }

  /** The chosen fields of the creatures at some slots, which must be in rising order. */
  creatures(slots = this.slots()): ColumnBatch {
    return batchOf(this.#readers, slots);
  }

  /** A batch for each chosen type of thing. Of the other filters, only those of place apply. */
  things(): { readonly type: string; readonly batch: ColumnBatch }[] {
    const { thingReaders, state } = this.#world;
    return [...thingReaders]
      .filter(([type]) => this.filters.things?.includes(type) !== false)
      .map(([type, readers]) => {
        const table = state.tables.get(type)!;
        return { type, batch: batchOf(readers, this.#within(table, allSlots(table))) };
      });
  }

  #within({ x, z }: Table, all: Int32Array): Int32Array {
    const { area, follow, radius = 0 } = this.filters;
    let slots = all;
    if (area) {
      const [minX, minZ, maxX, maxZ] = area as [number, number, number, number];
      slots = keep(slots, (slot) => x[slot]! >= minX && x[slot]! <= maxX && z[slot]! >= minZ && z[slot]! <= maxZ);
    }
    if (follow === undefined) return slots;
    const { creatures } = this.#world.state;
    const leader = creatures.slotOf(follow);
    if (leader === NONE) return slots.subarray(0, 0);
    const centreX = creatures.x[leader]!;
    const centreZ = creatures.z[leader]!;
    return keep(slots, (slot) => {
      const dx = x[slot]! - centreX;
      const dz = z[slot]! - centreZ;
      return dx * dx + dz * dz <= radius * radius;
    });
  }
}

function allSlots({ count }: Table): Int32Array {
  const slots = new Int32Array(count);
  for (let slot = 0; slot < count; slot++) slots[slot] = slot;
  return slots;
}

/** Like `filter`, but in place. */
function keep(slots: Int32Array, passes: (slot: number) => boolean): Int32Array {
  let kept = 0;
  for (let n = 0; n < slots.length; n++) if (passes(slots[n]!)) slots[kept++] = slots[n]!;
  return slots.subarray(0, kept);
}

export function batchOf(readers: readonly Reader[], slots: Int32Array): ColumnBatch {
  const columns = readers.map(({ read }) => {
    const values = new Float64Array(slots.length);
    read(slots, values);
    return values;
  });
  return { fields: readers.map(({ info }) => info), columns };
}
