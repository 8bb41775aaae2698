// What the words of --measure and --where mean in one world.
import type { Path } from '../core/errors.ts';
import type { Reader } from '../core/read/field-readers.ts';
import type { WorldSchema } from '../core/read/world-schema.ts';
import { quote, unknownName } from '../core/schema/messages.ts';
import { matchName, sweepError } from './spec.ts';
import { numberIn } from './parameters.ts';

/** A question about one field of a creature, such as `energy.level<20`. */
export interface Condition {
  readonly reader: Reader;
  readonly holds: (value: number) => boolean;
}

export type Measure =
  | { readonly kind: 'mean'; readonly reader: Reader }
  | ({ readonly kind: 'share' } & Condition)
  | { readonly kind: 'events'; readonly type: string }
  | { readonly kind: 'population' };

const POPULATION = 'creatureCount';
/** Asks for the event where a field has the same name, as `flee.scared` has. */
const EVENT_PREFIX = 'count:';
const COMPARISON = /^([^<>=!]*)(<=|>=|!=|==?|<|>)(.*)$/s;

function readerOf(name: string, { readers, fields }: WorldSchema): Reader | undefined {
  const found = matchName(
    name,
    fields.map((field) => field.name),
  );
  return readers.find(({ info }) => info.name === found);
}

/** The number that stands for a written value in a field's column. */
function codeOf(text: string, { info: { name, type, labels } }: Reader, at: Path): number {
  const choices = type === 'flag' ? ['false', 'true'] : labels;
  const code = choices ? choices.indexOf(matchName(text, choices) ?? '') : numberIn(text);
  if (choices && code === -1) throw sweepError(at, unknownName(`value of ${name}`, text, choices));
  if (code !== undefined) return code;
  throw sweepError(at, `${name} is compared with one number, whose decimals have a point, not with ${quote(text)}.`);
}

/** Reads `species=voltik|embrix`, `sleep.asleep!=true` or `energy.level<20`. */
export function conditionOf(text: string, schema: WorldSchema, at: Path): Condition {
  const [, name, sign, value = ''] = COMPARISON.exec(text)?.map((part) => part.trim()) ?? [];
  if (name === undefined) {
    throw sweepError(at, `${quote(text)} is no condition. Write one like species=voltik or energy.level<20.`);
  }
  const reader = readerOf(name, schema);
  const names = schema.fields.map((field) => field.name);
  if (!reader) throw sweepError(at, unknownName('field', name, names));
  const { labels, type } = reader.info;
  const codes = (labels ? value.split(/[|,]/) : [value]).map((item) => codeOf(item.trim(), reader, at));
  if (sign!.startsWith('=')) return { reader, holds: (code) => codes.includes(code) };
  if (sign === '!=') return { reader, holds: (code) => !codes.includes(code) };
  if (labels || type === 'flag') throw sweepError(at, `${name} is no number. Compare it with = or !=.`);
  const bound = codes[0]!;
  if (sign === '<') return { reader, holds: (number) => number < bound };
  if (sign === '>') return { reader, holds: (number) => number > bound };
  return { reader, holds: sign === '<=' ? (number) => number <= bound : (number) => number >= bound };
}

/** Reads a field, a condition, an event or `creatureCount`. */
export function measureOf(text: string, schema: WorldSchema, at: Path): Measure {
  if (COMPARISON.test(text)) return { kind: 'share', ...conditionOf(text, schema, at) };
  if (matchName(text, [POPULATION])) return { kind: 'population' };
  const reader = readerOf(text, schema);
  if (reader) {
    const { name, type, labels } = reader.info;
    if (type === 'number' || type === 'integer' || type === 'flag') return { kind: 'mean', reader };
    const example = labels ? `${name}=${labels.at(-1)}` : `${name}!=0`;
    throw sweepError(at, `${name} has no mean. Measure the share of a value, such as ${example}.`);
  }
  const name = text.toLowerCase().startsWith(EVENT_PREFIX) ? text.slice(EVENT_PREFIX.length) : text;
  const type = matchName(name, schema.eventTypes);
  if (type !== undefined) return { kind: 'events', type };
  if (name !== text) throw sweepError(at, unknownName('event', name, schema.eventTypes));
  const known = [...schema.fields.map((field) => field.name), ...schema.eventTypes, POPULATION];
  throw sweepError(at, unknownName('measure', text, known));
}

/** The name of a measure's column: as it was asked for, and for a group `sleep.asleep[voltik]`. */
export function columnOf(measure: string, group?: string): string {
  return group === undefined ? measure : `${measure}[${group}]`;
}
