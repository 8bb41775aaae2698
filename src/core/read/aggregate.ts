import type { ColumnBatch, FieldInfo } from './column-batch.ts';
import type { FilteredView } from './filtered-view.ts';

/** One field over many creatures: a number's range and mean, how many have a flag, or how many have each label. */
export type Aggregate =
  | { readonly min: number; readonly max: number; readonly mean: number }
  | { readonly count: number; readonly mean: number }
  | { readonly counts: Record<string, number> };

/** The mean of an id, or of a direction that wraps around, says nothing. */
export function isSummable({ name, type, wraps }: FieldInfo): boolean {
  return name !== 'id' && type !== 'creature' && type !== 'thing' && !wraps;
}

function aggregateOf({ type, labels }: FieldInfo, values: Float64Array): Aggregate {
  if (labels) {
    const counts = new Int32Array(labels.length);
    for (const code of values) counts[code]!++;
    return { counts: Object.fromEntries(labels.map((label, code) => [label, counts[code]!])) };
  }
  let [min, max, sum] = [Infinity, -Infinity, 0];
  for (const value of values) {
    min = Math.min(min, value);
    max = Math.max(max, value);
    sum += type === 'flag' ? +(value !== 0) : value;
  }
  const mean = sum / values.length;
  return type === 'flag' ? { count: sum, mean } : { min, max, mean };
}

/** By dotted name. Empty if the batch has no rows. */
export function aggregate({ fields, columns }: ColumnBatch): Record<string, Aggregate> {
  if (columns[0]!.length === 0) return {};
  return Object.fromEntries(
    fields.flatMap((field, n) => (isSummable(field) ? [[field.name, aggregateOf(field, columns[n]!)]] : [])),
  );
}

/** The figures of the creatures and things that pass some filters. */
export interface Summary {
  readonly creatureCount: number;
  /** By dotted name. Empty if there are no creatures. */
  readonly fields: Record<string, Aggregate>;
  /** How many there are of each type. */
  readonly things: Record<string, number>;
}

export function summaryOf(view: FilteredView): Summary {
  const creatures = view.creatures();
  return {
    creatureCount: creatures.columns[0]!.length,
    fields: aggregate(creatures),
    things: Object.fromEntries(view.things().map(({ type, batch }) => [type, batch.columns[0]!.length])),
  };
}
