// Comparisons such as `energy.level<20`, as --where, --until and --measure take them.
import type { Path } from '../core/errors.ts';
import type { FieldInfo } from '../core/read/column-batch.ts';
import { quote, unknownName } from '../core/schema/messages.ts';
import { numberIn } from './parameters.ts';
import { matchName, sweepError } from './spec.ts';

export interface Comparison {
  readonly name: string;
  readonly sign: string;
  readonly value: string;
}

/** What is compared. Its values are numbers: a flag is 0 or 1, and a label its place in `labels`. */
export type Compared = Pick<FieldInfo, 'name' | 'type' | 'labels' | 'unit'>;

export type Test = (value: number) => boolean;

const COMPARISON = /^([^<>=!]*)(<=|>=|!=|==?|<|>)(.*)$/s;

/** Undefined for a text that compares nothing. */
export function comparisonIn(text: string): Comparison | undefined {
  const [, name, sign = '', value = ''] = COMPARISON.exec(text)?.map((part) => part.trim()) ?? [];
  return name === undefined ? undefined : { name, sign, value };
}

/** The labels that a comparison names. */
export function labelsIn({ value }: Comparison): string[] {
  return value.split(/[|,]/).map((item) => item.trim());
}

/** The number that stands for a written value. */
function codeOf(text: string, { name, type, labels }: Compared, at: Path): number {
  const choices = type === 'flag' ? ['false', 'true'] : labels;
  const code = choices ? choices.indexOf(matchName(text, choices) ?? '') : numberIn(text);
  if (choices && code === -1) throw sweepError(at, unknownName(`value of ${name}`, text, choices));
  if (code !== undefined) return code;
  throw sweepError(at, `${name} is compared with one number, whose decimals have a point, not with ${quote(text)}.`);
}

export function testOf(comparison: Comparison, compared: Compared, at: Path): Test {
  const { name, sign, value } = comparison;
  const { labels, type } = compared;
  const codes = (labels ? labelsIn(comparison) : [value]).map((item) => codeOf(item, compared, at));
  if (sign.startsWith('=')) return (code) => codes.includes(code);
  if (sign === '!=') return (code) => !codes.includes(code);
  if (labels || type === 'flag') throw sweepError(at, `${name} is no number. Compare it with = or !=.`);
  const bound = codes[0]!;
  if (sign === '<') return (number) => number < bound;
  if (sign === '>') return (number) => number > bound;
  return sign === '<=' ? (number) => number <= bound : (number) => number >= bound;
}
