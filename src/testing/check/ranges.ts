// Finds values that are not finite, or not what their declaration allows.
import { formatPath, messageOf, WildtickError } from '../../core/errors.ts';
import { NONE } from '../../core/plugin/field.ts';
import { closed } from '../../core/schema/builders.ts';
import { validator } from '../../core/schema/validate.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { FieldSpec, JsonFieldSpec } from '../../core/storage/layout.ts';
import type { Column, ColumnSpec, Table } from '../../core/storage/table.ts';
import { placeOf } from '../compare-snapshots.ts';

/** How far the squared length of a heading may be from 1. */
const UNIT_TOLERANCE = 1e-6;

export interface BadValue {
  readonly field: string;
  readonly creature?: number;
  readonly problem: string;
}

type Scan = () => BadValue | undefined;

function badValue({ state }: Simulation, table: Table, slot: number, column: string, problem: string): BadValue {
  const id = table.id[slot]!;
  const place =
    table === state.creatures ? { field: column, creature: id } : { field: `${table.name}.${column}`, thing: id };
  return { ...place, problem: `${placeOf(place)} ${problem}` };
}

function boundsOf(spec: ColumnSpec): { min: number; max: number } {
  const { field } = spec as Partial<FieldSpec>;
  if (spec.labels) return { min: 0, max: spec.labels.length - 1 };
  if (spec.refersTo !== undefined) return { min: NONE, max: Infinity };
  if (field?.type === 'flag') return { min: 0, max: 1 };
  return { min: field?.min ?? -Number.MAX_VALUE, max: field?.max ?? Number.MAX_VALUE };
}

/** The first slot whose value is not from `min` to `max`, or `count`. */
function firstOutside(values: Column, count: number, min: number, max: number): number {
  let slot = 0;
  while (slot < count && values[slot]! >= min && values[slot]! <= max) slot++;
  return slot;
}

/** Whether some values are surely all from `min` to `max`. It reads up to three more, which a column always has. */
function areNumbersWithin(values: Float64Array, count: number, min: number, max: number): boolean {
  const isBounded = min > -Number.MAX_VALUE || max < Number.MAX_VALUE;
  for (let n = 0; n < count; n += 4) {
    const a = values[n]!;
    const b = values[n + 1]!;
    const c = values[n + 2]!;
    const d = values[n + 3]!;
    if (!Number.isFinite(a + b + c + d)) return false;
    if (isBounded && (a < min || b < min || c < min || d < min || a > max || b > max || c > max || d > max))
      return false;
  }
  return true;
}

/** The same for codes, four to a word. Adding 127 − `max` sets the top bit of a byte that is too high. */
function areCodesWithin(words: Int32Array, count: number, max: number): boolean {
  const room = Math.imul(Math.max(0, 127 - max), 0x01010101);
  let bits = 0;
  for (let n = 0, end = (count + 3) >> 2; n < end; n++) bits |= words[n]! | (words[n]! + room);
  return (bits & 0x80808080) === 0;
}

function columnScan(simulation: Simulation, table: Table, spec: ColumnSpec): Scan {
  const { min, max: highest } = boundsOf(spec);
  const targets = spec.refersTo === undefined ? undefined : simulation.state.tables.get(spec.refersTo);
  const { storage } = spec;
  let seen: Int32Array | undefined;
  let values: Column;
  let words: Int32Array;
  return () => {
    const { count, id } = table;
    if (seen !== id) {
      [seen, values] = [id, table.column(spec.name)];
      words = new Int32Array(values.buffer, values.byteOffset, values.byteLength >> 2);
    }
    // A check runs this some millions of times, so each common sort of column has a quick way to pass.
    if (storage === 'f64' && areNumbersWithin(values as Float64Array, count, min, highest)) return undefined;
    if (storage === 'u8' && areCodesWithin(words, count, highest)) return undefined;
    const max = targets ? targets.count - 1 : highest;
    const slot = firstOutside(values, count, min, max);
    if (slot === count) return undefined;
    const value = values[slot]!;
    const bound = value < min ? `below its minimum of ${min}` : `above its maximum of ${max}`;
    const why = targets ? `which is neither NONE nor a slot of the ${targets.count} ${targets.name}` : bound;
    return badValue(simulation, table, slot, spec.name, Number.isFinite(value) ? `is ${value}, ${why}` : `is ${value}`);
  };
}

function bodyScan(simulation: Simulation): Scan {
  const { creatures } = simulation.state;
  const maxHps = Float64Array.from(simulation.config.kinds, ({ maxHp }) => maxHp);
  return () => {
    const kind = creatures.column('kind');
    const hp = creatures.column('hp');
    const facingX = creatures.column('facingX');
    const facingZ = creatures.column('facingZ');
    for (let slot = 0, { count } = creatures; slot < count; slot++) {
      const maxHp = maxHps[kind[slot]!]!;
      if (hp[slot]! < 0 || hp[slot]! > maxHp) {
        return badValue(simulation, creatures, slot, 'hp', `is ${hp[slot]}, outside 0 to its maxHp of ${maxHp}`);
      }
      const x = facingX[slot]!;
      const z = facingZ[slot]!;
      if (Math.abs(x * x + z * z - 1) > UNIT_TOLERANCE) {
        return badValue(simulation, creatures, slot, 'facingX', `is ${x} and facingZ is ${z}, which is no unit vector`);
      }
    }
    return undefined;
  };
}

/** Integers without a range can hold no bad value. */
function canBeBad(spec: ColumnSpec): boolean {
  const { min, max } = boundsOf(spec);
  return spec.storage !== 'i32' || min > -Number.MAX_VALUE || max < Number.MAX_VALUE;
}

function stateScans({ config, state }: Simulation): Scan[] {
  return config.plugins.flatMap(({ name, declaration: { state: declared } }) => {
    if (!declared) return [];
    const check = validator(closed(declared), { code: 'check_failed' });
    return (): BadValue | undefined => {
      try {
        check(state.pluginStates.get(name)!.state, [name, 'state']);
        return undefined;
      } catch (error) {
        if (!(error instanceof WildtickError)) throw error;
        const problem = `its state breaks its schema (${messageOf(error)})`;
        return { field: formatPath(error.details.path ?? [name, 'state']), problem };
      }
    };
  });
}

function layerScans({ config, state }: Simulation): Scan[] {
  return config.layers.map((grid) => {
    const { min, max } = boundsOf(grid);
    const values = state.layers.get(grid.name)!;
    return () => {
      for (let cell = 0; cell < values.length; cell++) {
        if (values[cell]! >= min && values[cell]! <= max) continue;
        const range = Number.isFinite(values[cell])
          ? `, outside its range of ${grid.field.min ?? min} to ${grid.field.max ?? max}`
          : '';
        return { field: grid.name, problem: `${grid.name}[${cell}] is ${values[cell]}${range}` };
      }
      return undefined;
    };
  });
}

function jsonScans(simulation: Simulation): Scan[] {
  return [...simulation.state.tables.values()].flatMap((table) =>
    (table.jsonSpecs as readonly JsonFieldSpec[]).map(({ name, field }) => {
      const check = validator(field.schema, { code: 'check_failed' });
      const values = table.json.get(name)!;
      return () => {
        for (let slot = 0; slot < table.count; slot++) {
          try {
            check(values[slot]);
          } catch (error) {
            return badValue(simulation, table, slot, name, `breaks its schema (${messageOf(error)})`);
          }
        }
        return undefined;
      };
    }),
  );
}

/** A function that returns the first bad value that a world has at the time. */
export function rangeScan(simulation: Simulation): Scan {
  const scans = [
    ...[...simulation.state.tables.values()].flatMap((table) =>
      table.specs.filter(canBeBad).map((spec) => columnScan(simulation, table, spec)),
    ),
    bodyScan(simulation),
    ...stateScans(simulation),
    ...layerScans(simulation),
    ...jsonScans(simulation),
  ];
  return () => {
    for (const scan of scans) {
      const found = scan();
      if (found) return found;
    }
    return undefined;
  };
}
