// Where two frames of the same tick disagree.
import type { FieldInfo, Frame, Table } from 'wildtick/client';
import { textOf } from '../panel/inspector.ts';
import type { Scene } from '../world/session.ts';

export interface Difference {
  readonly tick: number;
  /** The id, if it is a creature's. */
  readonly creature: number | undefined;
  /** Such as `embrix 3` or `hunger.food 7`. */
  readonly subject: string;
  /** Undefined if one world lacks the subject. */
  readonly field: string | undefined;
  /** As text, on the left and on the right. */
  readonly values: readonly [string, string];
}

/** For each field that both tables have, a test of whether two rows differ in it. */
function testsOf(a: Table, b: Table): { fields: [FieldInfo, FieldInfo]; differs(i: number, j: number): boolean }[] {
  return a.fields.flatMap((field) => {
    const other = b.fields.find(({ name }) => name === field.name);
    const [left, right] = [a.columns[field.name], b.columns[field.name]];
    if (!other || !left || !right) return [];
    // The code of a label depends on the world's plugins.
    const differs = field.labels
      ? (i: number, j: number) => field.labels![left[i]!] !== other.labels?.[right[j]!]
      : (i: number, j: number) => left[i] !== right[j] && !Object.is(left[i], right[j]);
    return { fields: [field, other], differs };
  });
}

/** The ids, in rising order, that differ in a field or that only one table has. */
export function differingIds(a: Table, b: Table): number[] {
  const tests = testsOf(a, b);
  const ids: number[] = [];
  for (let i = 0, j = 0; i < a.count || j < b.count;) {
    const [left, right] = [a.ids[i] ?? Infinity, b.ids[j] ?? Infinity];
    if (left !== right || tests.some((test) => test.differs(i, j))) ids.push(Math.min(left, right));
    if (left <= right) i++;
    if (right <= left) j++;
  }
  return ids;
}

/** Creatures, and then each type of thing that both worlds have. */
function tablesOf(a: Frame, b: Frame): [Table, Table][] {
  const things = Object.keys(a.things).filter((type) => b.things[type]);
  return [[a.creatures, b.creatures], ...things.map((type): [Table, Table] => [a.things[type]!, b.things[type]!])];
}

/** With as many digits as it takes to tell two numbers apart. */
function textsOf([left, right]: [FieldInfo, FieldInfo], a: number, b: number): [string, string] {
  let texts: [string, string] = [textOf(left, a), textOf(right, b)];
  for (let digits = 3; texts[0] === texts[1] && digits <= 17; digits++) {
    texts = [a.toPrecision(digits), b.toPrecision(digits)];
  }
  return texts;
}

/** That of the lowest id. A label or a flag is named before a number, as it is more often the cause. */
export function firstDifference(left: Scene, right: Scene): Difference | undefined {
  for (const [a, b] of tablesOf(left.frame, right.frame)) {
    const [id] = differingIds(a, b);
    if (id === undefined) continue;
    const [i, j] = [a.indexOf(id), b.indexOf(id)];
    const [{ config }, table, row] = i < 0 ? [right, b, j] : [left, a, i];
    const kind = a.type ?? config.species[table.columns.species![row]!]!.name;
    const about = { tick: left.frame.tick, creature: a.type ? undefined : id, subject: `${kind} ${id}` };
    if (i < 0 || j < 0)
      return { ...about, field: undefined, values: i < 0 ? ['absent', 'present'] : ['present', 'absent'] };
    const failed = testsOf(a, b).filter((test) => test.differs(i, j));
    const { fields } = failed.find(({ fields: [{ type }] }) => type !== 'number') ?? failed[0]!;
    const { name } = fields[0];
    return { ...about, field: name, values: textsOf(fields, a.columns[name]![i]!, b.columns[name]![j]!) };
  }
  return undefined;
}
