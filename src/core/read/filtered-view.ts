import { NONE } from '../plugin/field.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { Reports } from '../runtime/reports.ts';
import type { Column, Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import type { ColumnBatch, FieldInfo, JsonFieldInfo, LayerInfo } from './column-batch.ts';
import { batchOf, fieldsOf, jsonFieldsOf, type AnyReader } from './field-readers.ts';
import { isNamed, type Filters } from './filters.ts';
import type { Workspace } from './workspace.ts';

/** The parts of a world that a view reads. */
export interface Readable {
  readonly config: WorldConfig;
  readonly state: WorldState;
  readonly thingReaders: ReadonlyMap<string, readonly AnyReader[]>;
  readonly layers: readonly LayerInfo[];
  report(names?: readonly string[]): Reports;
}

/** Checked filters for one world. It can be kept, and asked again as the world moves on. */
export class FilteredView {
  readonly filters: Filters;
  readonly fields: readonly FieldInfo[];
  readonly jsonFields: readonly JsonFieldInfo[];
  readonly #world: Readable;
  readonly #readers: readonly AnyReader[];
  readonly #things: readonly (readonly [type: string, readers: readonly AnyReader[]])[];

  constructor(world: Readable, filters: Filters, readers: readonly AnyReader[]) {
    this.filters = filters;
    this.#world = world;
    this.#readers = readers;
    this.#things = [...world.thingReaders].filter(([type]) => filters.things?.includes(type) !== false);
    this.fields = fieldsOf(readers);
    this.jsonFields = jsonFieldsOf(readers);
  }

  /** The slots of the creatures that pass, in id order: of all, or of some rising slots. */
  slots(among?: Int32Array): Int32Array {
    const {
      state: { creatures },
      config: { kinds },
    } = this.#world;
    const { ids, species, personality } = this.filters;
    const slots = this.#within(creatures, ids ? slotsOf(creatures, ids, among) : among);
    if (!species && !personality) return slots;
    const passes = kinds.map(
      (kind) => species?.includes(kind.species) !== false && personality?.includes(kind.personality) !== false,
    );
    const kind = creatures.column<Uint16Array>('kind');
    return keep(slots, (slot) => passes[kind[slot]!]!);
  }

  /** The chosen fields of the creatures at some slots, which must be in rising order. */
  creatures(slots = this.slots(), workspace?: Workspace): ColumnBatch {
    return batchOf(this.#readers, slots, workspace);
  }

  /** Like `slots`, for each chosen type of thing. Of the other filters, only those of place apply. */
  thingSlots(among?: (table: Table) => Int32Array): Int32Array[] {
    return this.#things.map(([type]) => {
      const table = this.#world.state.tables.get(type)!;
      return this.#within(table, among?.(table));
    });
  }

  /** A batch for each chosen type of thing. */
  things(slots = this.thingSlots(), workspace?: Workspace): { readonly type: string; readonly batch: ColumnBatch }[] {
    return this.#things.map(([type, readers], n) => ({ type, batch: batchOf(readers, slots[n]!, workspace) }));
  }

  /** The chosen reports under their plugins' names. None come unless they are asked for. */
  reports(): Reports | undefined {
    return this.filters.reports && this.#world.report(this.filters.reports);
  }

  /** The chosen layers, whole. None come unless they are asked for. `values` is the world's own, so copy it to keep it. */
  layers(): { readonly info: LayerInfo; readonly values: Column }[] {
    const { layers, state } = this.#world;
    const names = this.filters.layers ?? [];
    return layers
      .filter(({ name }) => isNamed(name, names))
      .map((info) => ({ info, values: state.layers.get(info.name)! }));
  }

  #within(table: Table, among: Int32Array | undefined): Int32Array {
    const { x, z } = table;
    const { area, follow, radius = 0 } = this.filters;
    let slots = among ?? allSlots(table);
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

function slotsOf(table: Table, ids: readonly number[], among: Int32Array | undefined): Int32Array {
  const named = new Set(ids);
  if (among) return keep(among, (slot) => named.has(table.id[slot]!));
  return keep(
    Int32Array.from(named, (id) => table.slotOf(id)),
    (slot) => slot !== NONE,
  ).sort();
}

/** Several times as fast as `filter`. */
function keep(slots: Int32Array, passes: (slot: number) => boolean): Int32Array {
  const kept = new Int32Array(slots.length);
  let count = 0;
  for (let n = 0; n < slots.length; n++) if (passes(slots[n]!)) kept[count++] = slots[n]!;
  return kept.subarray(0, count);
}
