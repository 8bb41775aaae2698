// What the words of --measure, --where and --until mean in one world.
import type { Path } from '../core/errors.ts';
import type { ReportInfo } from '../core/read/column-batch.ts';
import type { Reader } from '../core/read/field-readers.ts';
import type { WorldSchema } from '../core/read/world-schema.ts';
import type { JsonSchema } from '../core/schema/builders.ts';
import { quote, unknownName } from '../core/schema/messages.ts';
import { comparisonIn, labelsIn, testOf, type Compared, type Comparison, type Test } from './conditions.ts';
import { matchName, sweepError } from './spec.ts';

/** A question about one field of a creature, such as `energy.level<20`. */
export interface Condition {
  readonly reader: Reader;
  readonly holds: Test;
}

/** A number that a world has at each tick. With `holds`, each value counts as 1 or 0. */
export type Quantity = { readonly unit: string; readonly holds?: Test | undefined } & (
  | { readonly kind: 'field'; readonly reader: Reader }
  | { readonly kind: 'thingField'; readonly reader: Reader; readonly type: string }
  | { readonly kind: 'report'; readonly report: Compared }
  | { readonly kind: 'events' | 'thingCount'; readonly type: string }
  | { readonly kind: 'creatureCount' | 'ticks' }
);

export interface Measure {
  /** What is made of the ticks of a run. `all` is their mean, or for events their sum. */
  readonly over: 'all' | 'final' | 'min' | 'max';
  readonly quantity: Quantity;
}

const CREATURE_COUNT = 'creatureCount';
const TICKS = 'ticks';
const OVER = /^(final|min|max):\s*/i;
/** Asks for the event where a field has the same name, as `flee.scared` has. */
const EVENT_PREFIX = /^count:/i;

function find<Item extends { readonly name: string }>(written: string, items: readonly Item[]): Item | undefined {
  const name = matchName(written, namesOf(items));
  return items.find((item) => item.name === name);
}

function namesOf(items: readonly { readonly name: string }[]): string[] {
  return items.map(({ name }) => name);
}

function fieldsOf({ readers }: WorldSchema): { name: string; reader: Reader }[] {
  return readers.map((reader) => ({ name: reader.info.name, reader }));
}

function thingFieldsOf({ thingReaders }: WorldSchema): { name: string; reader: Reader; type: string }[] {
  return [...thingReaders].flatMap(([type, readers]) =>
    readers
      .filter((reader) => 'read' in reader)
      .map((reader) => ({ name: `${type}.${reader.info.name}`, reader, type })),
  );
}

/** A report that may be any text has the labels that it is compared with. */
function comparedOf({ name, schema }: ReportInfo, comparison: Comparison | undefined): Compared {
  const { type, enum: listed, anyOf, unit } = schema as JsonSchema & { unit?: unknown };
  if (type === 'boolean') return { name, type: 'flag' };
  const labels = listed ?? anyOf?.map((option) => option.const);
  if (labels?.every((label) => typeof label === 'string')) return { name, type: 'choice', labels };
  if (type === 'string') return { name, type: 'choice', labels: comparison ? labelsIn(comparison) : ['some text'] };
  return { name, type: 'number', ...(typeof unit === 'string' && { unit }) };
}

/** How the values of something are counted: as they are, or by a comparison. `whole` is what a share is of. */
function countingOf(
  compared: Compared,
  comparison: Comparison | undefined,
  whole: string,
  at: Path,
): { unit: string; holds?: Test } {
  const { name, type, labels, unit = '' } = compared;
  if (comparison) return { unit: `share of ${whole}`, holds: testOf(comparison, compared, at) };
  if (type === 'flag') return { unit: `share of ${whole}` };
  if (type === 'number' || type === 'integer') return { unit };
  const example = labels ? `${name}=${labels.at(-1)}` : `${name}!=0`;
  throw sweepError(at, `${name} has no mean. Measure the share of a value, such as ${example}.`);
}

function quantityOf(text: string, over: Measure['over'], schema: WorldSchema, at: Path): Quantity {
  const comparison = comparisonIn(text);
  const name = comparison?.name ?? text;
  const whole = over === 'all' ? 'ticks' : 'runs';
  if (matchName(name, [CREATURE_COUNT])) {
    return {
      kind: 'creatureCount',
      ...countingOf({ name, type: 'integer', unit: 'creatures' }, comparison, whole, at),
    };
  }
  const field = find(name, fieldsOf(schema));
  if (field) return { kind: 'field', ...field, ...countingOf(field.reader.info, comparison, 'creatures', at) };
  const reportInfo = find(name, schema.reports);
  if (reportInfo) {
    const report = comparedOf(reportInfo, comparison);
    return { kind: 'report', report, ...countingOf(report, comparison, whole, at) };
  }
  const thingField = find(name, thingFieldsOf(schema));
  if (thingField) {
    const compared = { ...thingField.reader.info, name: thingField.name };
    return { kind: 'thingField', ...thingField, ...countingOf(compared, comparison, 'things', at) };
  }
  const comparable = [...namesOf([...schema.fields, ...schema.reports, ...thingFieldsOf(schema)]), CREATURE_COUNT];
  if (comparison) throw sweepError(at, unknownName('field', name, comparable));

  const eventName = text.replace(EVENT_PREFIX, '');
  const event = matchName(eventName, schema.eventTypes);
  if (event !== undefined) return { kind: 'events', type: event, unit: 'events' };
  if (eventName !== text) throw sweepError(at, unknownName('event', eventName, schema.eventTypes));
  const thingTypes = [...schema.thingReaders.keys()];
  const thing = matchName(text, thingTypes);
  if (thing !== undefined) return { kind: 'thingCount', type: thing, unit: 'things' };
  if (matchName(text, [TICKS])) return { kind: 'ticks', unit: TICKS };
  throw sweepError(at, unknownName('measure', text, [...comparable, ...schema.eventTypes, ...thingTypes, TICKS]));
}

/** Reads one word of `--measure`. */
export function measureOf(text: string, schema: WorldSchema, at: Path): Measure {
  const over = (OVER.exec(text)?.[1]?.toLowerCase() ?? 'all') as Measure['over'];
  return { over, quantity: quantityOf(quantityNameOf(text), over, schema, at) };
}

/** A measure without `final:`, `min:` or `max:`. */
export function quantityNameOf(text: string): string {
  return text.replace(OVER, '');
}

/** Whether `--where` and `--group-by` apply to it. */
export function isAboutCreatures({ kind, holds }: Quantity): boolean {
  return kind === 'field' || kind === 'events' || (kind === 'creatureCount' && !holds);
}

/** Reads `species=voltik|embrix`, `sleep.asleep!=true` or `energy.level<20`. */
export function conditionOf(text: string, schema: WorldSchema, at: Path): Condition {
  const comparison = comparisonIn(text);
  if (!comparison)
    throw sweepError(at, `${quote(text)} is no condition. Write one like species=voltik or energy.level<20.`);
  const reader = find(comparison.name, fieldsOf(schema))?.reader;
  if (!reader) throw sweepError(at, unknownName('field', comparison.name, namesOf(schema.fields)));
  return { reader, holds: testOf(comparison, reader.info, at) };
}

/** Reads `eco.wolves=0` or `creatureCount>500`. */
export function stopConditionOf(text: string, schema: WorldSchema, at: Path): Quantity {
  const comparison = comparisonIn(text);
  if (!comparison) throw sweepError(at, `${quote(text)} is no condition. Write one like ${CREATURE_COUNT}=0.`);
  const names = [...namesOf(schema.reports), CREATURE_COUNT];
  if (matchName(comparison.name, names)) return quantityOf(text, 'final', schema, at);
  throw sweepError(
    at,
    `A run stops on a report or on ${CREATURE_COUNT}. ${unknownName('report', comparison.name, names)}`,
  );
}

/** The name of a measure's column: as it was asked for, and for a group `sleep.asleep[voltik]`. */
export function columnOf(measure: string, group?: string): string {
  return group === undefined ? measure : `${measure}[${group}]`;
}
