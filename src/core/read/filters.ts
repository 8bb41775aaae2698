import type { TProperties, TSchema } from 'typebox';
import { errorAt, type Path } from '../errors.ts';
import { NONE } from '../plugin/field.ts';
import { eventsOf } from '../runtime/event-bus.ts';
import { MOST } from '../scenario/types.ts';
import type { Blueprint } from '../scenario/world-config.ts';
import { Coordinate, Creature, FARTHEST, oneOf, partial } from '../schema/builders.ts';
import { Type } from '../schema/typebox.ts';
import { validator, type Validator } from '../schema/validate.ts';
import type { Table } from '../storage/table.ts';
import type { Store } from '../storage/world-state.ts';
import type { FieldInfo, Sheet, ThingInfo } from './column-batch.ts';
import { creatureReaders, thingInfoOf, thingReaders, type Reader } from './field-readers.ts';

/** Which part of a world to look at. Each filter narrows the others. */
export interface Filters {
  /** Dotted names, or a plugin's name for all of its fields. `id` always comes. */
  readonly fields?: readonly string[];
  readonly ids?: readonly number[];
  readonly species?: readonly string[];
  readonly personality?: readonly string[];
  /** minX, minZ, maxX, maxZ. */
  readonly area?: readonly number[];
  /** With `radius`: whatever is that near to this creature. */
  readonly follow?: number;
  readonly radius?: number;
  /** Types of things. */
  readonly things?: readonly string[];
  /** Types of events. */
  readonly events?: readonly string[];
  readonly layout?: 'rows' | 'columns';
}

type Names = Readonly<Partial<Record<'fields' | 'species' | 'personality' | 'things' | 'events', readonly string[]>>>;

/** The schemas of the filters: for one world's names, or without them for any world. */
export function filterProperties(names: Names = {}): TProperties {
  const list = (known: readonly string[] | undefined, description: string): TSchema =>
    Type.Array(known ? oneOf(known) : Type.String(), { maxItems: 1000, description });
  return {
    fields: list(names.fields, "Dotted names, or a plugin's name for all of its fields. The id always comes."),
    ids: Type.Array(Creature, { maxItems: MOST.creatures, description: 'Only these creatures.' }),
    species: list(names.species, 'Only creatures of these species.'),
    personality: list(names.personality, 'Only creatures with one of these personalities.'),
    area: Type.Array(Coordinate, {
      minItems: 4,
      maxItems: 4,
      description: 'Only what is within minX, minZ, maxX, maxZ.',
    }),
    follow: { ...Creature, description: 'With radius: only what is that near to this creature.' },
    radius: Type.Number({ minimum: 0, maximum: FARTHEST, description: 'Goes with follow.' }),
    things: list(names.things, 'Only things of these types.'),
    events: list(names.events, 'Only events of these types.'),
    layout: oneOf(['rows', 'columns'], { description: 'An object for each creature, or a list for each dotted name.' }),
  };
}

/** All that one world shows. Reading never changes the world. */
export class Display {
  readonly fields: readonly FieldInfo[];
  readonly things: readonly ThingInfo[];
  readonly eventTypes: readonly string[];
  readonly blueprint: Blueprint;
  readonly store: Store;
  readonly readers: readonly Reader[];
  readonly thingReaders: ReadonlyMap<string, readonly Reader[]>;
  readonly #check: Validator<Filters>;
  /** The last choice of fields, because a client in lockstep makes the same one on every step. */
  #chosen: { readonly key: string; readonly readers: readonly Reader[] } | undefined;

  constructor(blueprint: Blueprint, store: Store) {
    this.blueprint = blueprint;
    this.store = store;
    this.readers = creatureReaders(blueprint, store);
    this.fields = this.readers.map(({ info }) => info);
    this.things = blueprint.layout.things.map(thingInfoOf);
    this.thingReaders = new Map(this.things.map((info) => [info.type, thingReaders(info, store)]));
    this.eventTypes = [...eventsOf(blueprint.plugins).keys()];
    const names = {
      fields: [...this.fields, ...blueprint.plugins].map(({ name }) => name),
      species: blueprint.vocabulary.species,
      personality: blueprint.vocabulary.personalities,
      things: [...this.thingReaders.keys()],
      events: this.eventTypes,
    };
    this.#check = validator(partial(filterProperties(names)), { code: 'invalid_filter' });
  }

  /** The readers of the id, and of some dotted names and plugins. */
  readersOf(names: readonly string[]): readonly Reader[] {
    const key = names.join();
    if (this.#chosen?.key !== key) {
      const wanted = new Set(['id', ...names]);
      const readers = this.readers.filter(({ info: { name } }) => wanted.has(name) || wanted.has(name.split('.')[0]!));
      this.#chosen = { key, readers };
    }
    return this.#chosen.readers;
  }

  /** Throws `invalid_filter` if the filters are malformed, or name what this world does not have. */
  query(given: unknown, at: Path = []): Query {
    const filters = this.#check(given, at);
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
    return new Query(this, filters);
  }
}

/** Checked filters for one world. It can be kept, and asked again as the world moves on. */
export class Query {
  readonly filters: Filters;
  readonly fields: readonly FieldInfo[];
  readonly #display: Display;
  readonly #readers: readonly Reader[];

  constructor(display: Display, filters: Filters) {
    this.filters = filters;
    this.#display = display;
    this.#readers = filters.fields ? display.readersOf(filters.fields) : display.readers;
    this.fields = this.#readers.map(({ info }) => info);
  }

  /** The slots of the creatures that pass, in id order. */
  slots(): Int32Array {
    const {
      store: { creatures },
      blueprint: { kinds },
    } = this.#display;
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
  creatures(slots = this.slots()): Sheet {
    return sheetOf(this.#readers, slots);
  }

  /** A sheet for each chosen type of thing. Of the other filters, only those of place apply. */
  things(): { readonly type: string; readonly sheet: Sheet }[] {
    const { thingReaders, store } = this.#display;
    return [...thingReaders]
      .filter(([type]) => this.filters.things?.includes(type) !== false)
      .map(([type, readers]) => {
        const table = store.tables.get(type)!;
        return { type, sheet: sheetOf(readers, this.#within(table, allSlots(table))) };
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
    const { creatures } = this.#display.store;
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

export function sheetOf(readers: readonly Reader[], slots: Int32Array): Sheet {
  const columns = readers.map(({ read }) => {
    const values = new Float64Array(slots.length);
    read(slots, values);
    return values;
  });
  return { fields: readers.map(({ info }) => info), columns };
}
