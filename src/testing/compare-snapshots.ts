// Where the snapshot data of two worlds differ. They are matched by name, and what only one of them declares is left out.
import { isObject, type Json } from '../core/schema/json.ts';
import type { Simulation } from '../core/simulation.ts';
import { detached, type SnapshotData, type TableData } from '../core/snapshot/snapshot-data.ts';
import { CREATURES } from '../core/storage/layout.ts';

/** One value that differs. */
export interface Mismatch {
  /** The id of the creature that has it. */
  readonly creature?: number;
  /** The id of the thing that has it. */
  readonly thing?: number;
  /** `x`, `energy.level`, `hunger.berry.ripe`, `weather.state.rain`, `eco.grass[12]`; `id` if only one world has that creature. */
  readonly field: string;
  readonly a: unknown;
  readonly b: unknown;
}

type ColumnData = TableData['columns'][number];

/** Snapshot data that outlasts the next change to its world. */
export function captureOf(simulation: Simulation): SnapshotData {
  return detached(simulation.snapshotData());
}

/** The item of a name, which is nearly always at the same place as in the other list. */
function named<T extends { name: string }>(list: readonly T[], name: string, place = 0): T | undefined {
  return list[place]?.name === name ? list[place] : list.find((item) => item.name === name);
}

function idsOf(table: TableData | undefined): ArrayLike<number> {
  return (table && named(table.columns, 'id')?.values) ?? [];
}

/** Reads a column as it is seen from outside: labels for codes, and ids for slots. */
function readerOf(
  { tables }: SnapshotData,
  { values, labels, refersTo, storage }: ColumnData,
): (slot: number) => unknown {
  if (labels) return (slot) => labels[values[slot]!] ?? values[slot];
  if (storage === 'u8') return (slot) => (values[slot]! > 1 ? values[slot] : values[slot] === 1);
  if (refersTo === undefined) return (slot) => values[slot];
  const ids = idsOf(named(tables, refersTo));
  return (slot) => ids[values[slot]!] ?? null;
}

function holdsTheSame(a: ColumnData, b: ColumnData): boolean {
  if (a.labels !== b.labels && a.labels?.some((label, code) => label !== b.labels?.[code])) return false;
  for (let slot = 0; slot < a.values.length; slot++) if (!Object.is(a.values[slot], b.values[slot])) return false;
  return true;
}

function inTable(a: SnapshotData, b: SnapshotData, tableA: TableData, tableB: TableData): Mismatch | undefined {
  const [idsA, idsB] = [idsOf(tableA), idsOf(tableB)];
  const place = (id: number, column: string): Omit<Mismatch, 'a' | 'b'> =>
    tableA.name === CREATURES ? { creature: id, field: column } : { thing: id, field: `${tableA.name}.${column}` };
  for (let slot = 0; slot < Math.max(tableA.count, tableB.count); slot++) {
    if (idsA[slot] === idsB[slot]) continue;
    const id = Math.min(idsA[slot] ?? Infinity, idsB[slot] ?? Infinity);
    return { ...place(id, 'id'), a: idsA[slot] === id ? id : null, b: idsB[slot] === id ? id : null };
  }
  for (const [n, columnA] of tableA.columns.entries()) {
    const columnB = named(tableB.columns, columnA.name, n);
    if (!columnB || holdsTheSame(columnA, columnB)) continue;
    const [readA, readB] = [readerOf(a, columnA), readerOf(b, columnB)];
    for (let slot = 0; slot < tableA.count; slot++) {
      if (!Object.is(readA(slot), readB(slot)))
        return { ...place(idsA[slot]!, columnA.name), a: readA(slot), b: readB(slot) };
    }
  }
  for (const { name, values } of tableA.json ?? []) {
    const others = named(tableB.json ?? [], name)?.values;
    for (let slot = 0; others && slot < tableA.count; slot++) {
      const found = inJson(name, values[slot], others[slot]);
      if (found) return { ...found, ...place(idsA[slot]!, found.field) };
    }
  }
  return undefined;
}

/** Layers of different sizes are not compared. */
function inLayers(a: SnapshotData, b: SnapshotData): Mismatch | undefined {
  for (const layerA of a.layers) {
    const layerB = named(b.layers, layerA.name);
    if (layerB?.columns !== layerA.columns) continue;
    if (holdsTheSame(layerA, layerB)) continue;
    const [readA, readB] = [readerOf(a, layerA), readerOf(b, layerB)];
    const cell = layerA.values.findIndex((_, n) => !Object.is(readA(n), readB(n)));
    if (cell >= 0) return { field: `${layerA.name}[${cell}]`, a: readA(cell), b: readB(cell) };
  }
  return undefined;
}

/** The first place at which two JSON values differ. */
export function inJson(field: string, a: unknown, b: unknown): Mismatch | undefined {
  const areNested = (isObject(a) && isObject(b)) || (Array.isArray(a) && Array.isArray(b));
  // JSON has no −0.
  if (!areNested) return a === b || Object.is(a, b) ? undefined : { field, a, b };
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    const found = inJson(Array.isArray(a) ? `${field}[${key}]` : `${field}.${key}`, (a as Json)[key], (b as Json)[key]);
    if (found) return found;
  }
  return undefined;
}

/** The first value in which two snapshots differ. */
export function mismatchOf(a: SnapshotData, b: SnapshotData): Mismatch | undefined {
  for (const tableA of a.tables) {
    const tableB = named(b.tables, tableA.name);
    const found = tableB && inTable(a, b, tableA, tableB);
    if (found) return found;
  }
  for (const { name, state, throws } of a.plugins) {
    const other = named(b.plugins, name);
    if (!other) continue;
    for (const key of Object.keys(state).filter((key) => key in other.state)) {
      const found = inJson(`${name}.state.${key}`, state[key], other.state[key]);
      if (found) return found;
    }
    if (throws !== other.throws) return { field: `${name}#dice`, a: throws, b: other.throws };
  }
  return inLayers(a, b) ?? inJson('tick', a.tick, b.tick) ?? inJson('nextId', a.nextId, b.nextId);
}

/** `energy.level of creature 3` */
export function placeOf({ field, creature, thing }: Omit<Mismatch, 'a' | 'b'>): string {
  if (creature !== undefined) return `${field} of creature ${creature}`;
  return thing === undefined ? field : `${field} of thing ${thing}`;
}

/** A value in full, since two that differ may do so in the last digit. */
export function formatValue(value: unknown): string {
  if (Object.is(value, -0)) return '-0';
  return typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? 'absent');
}

/** The plugin that declares a field, or `world`. */
export function ownerOf(field: string): string {
  return /^([^.#]+)[.#]/.exec(field)?.[1] ?? 'world';
}
