// Checked values, as they are written outside, on their way into columns.
import { cos, sin } from '../math/math.ts';
import type { NewCreature } from '../plugin/context.ts';
import { NONE } from '../plugin/field.ts';
import type { Json } from '../schema/json.ts';
import { encode, type FieldSpec, type JsonFieldSpec, type Layout, type ThingSpec } from '../storage/layout.ts';
import type { Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';

/** A value for one column. */
export interface Write {
  readonly name: string;
  readonly value: unknown;
  /** The table whose slot or id it is. */
  readonly refersTo?: string | undefined;
}

function writeOf(spec: FieldSpec | JsonFieldSpec, value: unknown): Write {
  const { name } = spec;
  return 'storage' in spec ? { name, value: encode(spec, value), refersTo: spec.refersTo } : { name, value };
}

/** What is asked for a creature, added to `writes`. */
export function creatureWrites(layout: Layout, values: Json, writes: Write[] = []): Write[] {
  const { x, z, hp, heading } = values as Partial<NewCreature>;
  if (x !== undefined) writes.push({ name: 'x', value: x });
  if (z !== undefined) writes.push({ name: 'z', value: z });
  if (hp !== undefined) writes.push({ name: 'hp', value: hp });
  if (heading !== undefined)
    writes.push({ name: 'facingX', value: sin(heading) }, { name: 'facingZ', value: cos(heading) });
  for (const { plugin, specs } of layout.byPlugin) {
    const given = values[plugin] as Json | undefined;
    if (given === undefined) continue;
    for (const spec of specs) {
      const value = given[spec.key];
      if (value !== undefined) writes.push(writeOf(spec, value));
    }
  }
  return writes;
}

export function thingWrites({ fields, jsonFields }: ThingSpec, values: Json): Write[] {
  const place = ['x', 'z'].filter((name) => values[name] !== undefined).map((name) => ({ name, value: values[name] }));
  const given = [...fields, ...jsonFields].filter(({ key }) => values[key] !== undefined);
  return [...place, ...given.map((spec) => writeOf(spec, values[spec.key]))];
}

const isReference = ({ refersTo }: Write): boolean => refersTo !== undefined;

function mapRefs(writes: readonly Write[], convert: (ref: number, table: string) => number): Write[] {
  return writes.map((write) =>
    write.refersTo === undefined || write.value === NONE
      ? write
      : { ...write, value: convert(write.value as number, write.refersTo) },
  );
}

/** Slots move when gaps close, so a write that has to wait keeps ids. */
export function byId({ tables }: WorldState, writes: readonly Write[]): readonly Write[] {
  if (!writes.some(isReference)) return writes;
  return mapRefs(writes, (slot, name) => tables.get(name)!.id[tables.get(name)!.checked(slot)]!);
}

/** Whatever has gone meanwhile becomes `NONE`. */
export function bySlot({ tables }: WorldState, writes: readonly Write[]): readonly Write[] {
  if (!writes.some(isReference)) return writes;
  return mapRefs(writes, (id, name) => tables.get(name)!.slotOf(id));
}

export function applyWrites(table: Table, writes: readonly Write[], from: number, to = from + 1): void {
  for (let n = 0; n < writes.length; n++) table.fill(writes[n]!.name, writes[n]!.value, from, to);
}
