import { WildtickError, type Path } from '../core/errors.ts';
import { Seed } from '../core/scenario/schema.ts';
import { oneOf, partial, whole } from '../core/schema/builders.ts';
import { Type } from '../core/schema/typebox.ts';
import { foldCase, validator } from '../core/schema/validate.ts';

export const GROUPINGS = ['species', 'personality'] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** A sweep as it was asked for, by flags or in a file. */
export interface SweepSpec {
  /** The values of each parameter, by its dotted place in the scenario. */
  readonly vary: readonly Parameter[];
  /** The first seed. The scenario's own, if not given. */
  readonly seed?: number;
  readonly seeds?: number;
  readonly ticks?: number;
  readonly seconds?: number;
  readonly warmup?: number;
  readonly warmupTicks?: number;
  readonly measure?: readonly string[];
  readonly where?: readonly string[];
  readonly groupBy?: Grouping;
  readonly until?: readonly string[];
  /** The ticks between two samples of a series. */
  readonly every?: number;
  /** Where the series go. */
  readonly series?: string;
  readonly timeout?: number;
}

export interface Parameter {
  readonly name: string;
  readonly values: readonly unknown[];
}

/** What a sweep file holds. */
export interface SweepFile extends Omit<SweepSpec, 'vary' | 'measure' | 'where' | 'until'> {
  readonly scenario?: unknown;
  readonly vary?: Readonly<Record<string, unknown>>;
  readonly measure?: string | readonly string[];
  readonly where?: string | readonly string[];
  readonly until?: string | readonly string[];
  readonly out?: string;
  readonly report?: string;
}

/** What no sweep may exceed. */
export const LIMITS = { combinations: 10_000, runs: 100_000, seconds: 1e9, seriesValues: 1_000_000 } as const;

export const DEFAULTS = { seeds: 1, seconds: 60, warmup: 0, timeout: 60, out: 'sweep.csv' } as const;

const Seconds = Type.Number({ minimum: 0, maximum: LIMITS.seconds });
const Ticks = whole();
const Texts = Type.Union([Type.String(), Type.Array(Type.String())]);
const PROPERTIES = {
  scenario: Type.Unknown(),
  vary: { type: 'object', additionalProperties: {} },
  seed: Seed,
  seeds: Type.Integer({ minimum: 1, maximum: LIMITS.runs }),
  ticks: Ticks,
  seconds: Seconds,
  warmup: Seconds,
  warmupTicks: Ticks,
  measure: Texts,
  where: Texts,
  groupBy: oneOf(GROUPINGS),
  until: Texts,
  every: whole(undefined, 1),
  series: Type.String(),
  timeout: Seconds,
  out: Type.String(),
  report: Type.String(),
};

export const checkSweepFile = validator<SweepFile>(partial(PROPERTIES), {
  code: 'invalid_argument',
  anyCase: true,
  partial: true,
});

/** Whether a file's keys are a sweep's. `seed` is the only one that a scenario has too. */
export function isSweepFile(value: unknown): boolean {
  const keys = Object.keys(value ?? {}).map((key) => key.toLowerCase());
  return ['scenario', 'vary', 'measure', 'seeds'].some((key) => keys.includes(key));
}

/** A mistake in a sweep. The message stands alone, since the value at `path` may have come from a flag. */
export function sweepError(path: Path, problem: string): WildtickError {
  return new WildtickError('invalid_argument', problem, { path });
}

/** The name in a list that is meant, in whatever letter case it was written. */
export function matchName(written: string, names: readonly string[]): string | undefined {
  const folded = foldCase(written);
  return names.find((name) => name === written) ?? names.find((name) => name.toLowerCase() === folded);
}
