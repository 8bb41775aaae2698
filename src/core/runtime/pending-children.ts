// Children, from the call of `spawnFrom` until their birth.
import { copyOf } from '../schema/json.ts';
import type { FieldSpec, JsonFieldSpec, Layout } from '../storage/layout.ts';
import type { Table } from '../storage/table.ts';
import type { Write } from './writes.ts';

/** What a child takes over from its parent: its place and facing, and the fields of one plugin. */
export interface Inheritance {
  /** Which of the table's columns hold the parent's id, its kind, and then the plain numbers that are inherited. */
  readonly places: readonly number[];
  /** References and JSON. */
  readonly others: readonly (FieldSpec | JsonFieldSpec)[];
}

const [ID, KIND, INHERITED] = [0, 1, 2];

export function inheritanceOf({ byPlugin }: Layout, creatures: Table, owner: string): Inheritance {
  const { specs } = byPlugin.find(({ plugin }) => plugin === owner)!;
  const others = specs.filter((spec) => !('storage' in spec) || spec.refersTo);
  const numbers = specs.filter((spec) => !others.includes(spec)).map(({ name }) => name);
  const names = ['id', 'kind', 'x', 'z', 'facingX', 'facingZ', ...numbers];
  return { places: names.map((name) => creatures.placeOf(name)), others };
}

/** The `others` of the creature at `slot`. */
export function inheritedWrites({ others }: Inheritance, creatures: Table, slot: number): Write[] {
  return others.map((spec) =>
    'storage' in spec
      ? { name: spec.name, value: creatures.column(spec.name)[slot], refersTo: spec.refersTo }
      : { name: spec.name, value: copyOf(creatures.json.get(spec.name)![slot]) },
  );
}

/** For each of some children, the numbers of its parent. They lie in one list, so a birth makes no object. */
export class PendingChildren {
  readonly inheritance: Inheritance;
  readonly #numbers: number[] = [];

  constructor(inheritance: Inheritance) {
    this.inheritance = inheritance;
  }

  add({ columns }: Table, parent: number): void {
    const { places } = this.inheritance;
    const numbers = this.#numbers;
    for (let n = 0; n < places.length; n++) numbers[numbers.length] = columns[places[n]!]![parent]!;
  }

  parentOf(child: number): number {
    return this.#numbers[child * this.inheritance.places.length + ID]! | 0;
  }

  kindOf(child: number): number {
    return this.#numbers[child * this.inheritance.places.length + KIND]! | 0;
  }

  /** Gives the children, which have the slots from `first` on, what they inherit. */
  writeInherited({ columns }: Table, first: number): void {
    const { places } = this.inheritance;
    const numbers = this.#numbers;
    for (let n = INHERITED; n < places.length; n++) {
      const column = columns[places[n]!]!;
      for (let at = n, slot = first; at < numbers.length; at += places.length) column[slot++] = numbers[at]!;
    }
  }
}
