// Finds values that are not finite, or not what their declaration allows.
import { formatPath, messageOf, WildtickError } from '../../core/errors.ts';
import { NONE } from '../../core/plugin/field.ts';
import { closed } from '../../core/schema/builders.ts';
import { validator } from '../../core/schema/validate.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { FieldSpec, JsonFieldSpec } from '../../core/storage/layout.ts';
import type { ColumnSpec, Table } from '../../core/storage/table.ts';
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

function columnScan(simulation: Simulation, table: Table, spec: ColumnSpec): Scan {
  const { min, max: highest } = boundsOf(spec);
  const targets = spec.refersTo === undefined ? undefined : simulation.state.tables.get(spec.refersTo);
  return () => {
    const values = table.column(spec.name);
    const max = targets ? targets.count - 1 : highest;
    for (let slot = 0; slot < table.count; slot++) {
      const value = values[slot]!;
      if (value >= min && value <= max) continue;
      const bound = value < min ? `below its minimum of ${min}` : `above its maximum of ${max}`;
      const why = targets ? `which is neither NONE nor a slot of the ${targets.count} ${targets.name}` : bound;
      return badValue(
        simulation,
        table,
        slot,
        spec.name,
        Number.isFinite(value) ? `is ${value}, ${why}` : `is ${value}`,
      );
    }
    return undefined;
  };
}

function bodyScan(simulation: Simulation): Scan {
  const { creatures } = simulation.state;
  const { kinds } = simulation.config;
  return () => {
    const [hp, kind, facingX, facingZ] = ['hp', 'kind', 'facingX', 'facingZ'].map((name) => creatures.column(name));
    for (let slot = 0; slot < creatures.count; slot++) {
      const { maxHp } = kinds[kind![slot]!]!;
      if (hp![slot]! < 0 || hp![slot]! > maxHp) {
        return badValue(simulation, creatures, slot, 'hp', `is ${hp![slot]}, outside 0 to its maxHp of ${maxHp}`);
      }
      const [x, z] = [facingX![slot]!, facingZ![slot]!];
      if (Math.abs(x * x + z * z - 1) > UNIT_TOLERANCE) {
        return badValue(simulation, creatures, slot, 'facingX', `is ${x} and facingZ is ${z}, which is no unit vector`);
      }
    }
    return undefined;
  };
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
      table.specs
        .filter((spec) => spec.storage !== 'i32' || 'field' in spec)
        .map((spec) => columnScan(simulation, table, spec)),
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
