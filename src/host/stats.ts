import type { FieldInfo } from '../core/sheet.ts';
import type { Simulation } from '../core/simulation.ts';
import type { Aggregate, Stats } from './types.ts';

/** The mean of an id, or of a direction that wraps around, says nothing. */
function isSummable({ name, type, wraps }: FieldInfo): boolean {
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

/** The figures of the creatures and things that pass some filters. */
export function aggregatesOf(
  simulation: Simulation,
  filters: unknown,
): Pick<Stats, 'tick' | 'creatureCount' | 'fields' | 'things'> {
  const query = simulation.query(filters);
  const { fields, columns } = query.creatures();
  const creatureCount = columns[0]!.length;
  const aggregates = fields.flatMap((field, n) =>
    creatureCount > 0 && isSummable(field) ? [[field.name, aggregateOf(field, columns[n]!)] as const] : [],
  );
  return {
    tick: simulation.tick,
    creatureCount,
    fields: Object.fromEntries(aggregates),
    things: Object.fromEntries(query.things().map(({ type, sheet }) => [type, sheet.columns[0]!.length])),
  };
}
