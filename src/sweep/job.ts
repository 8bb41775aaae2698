import { createHash } from 'node:crypto';
import type { GivenScenario } from '../core/scenario/types.ts';
import { isObject } from '../core/schema/json.ts';
import type { CodeVersions } from './code-versions.ts';
import type { Series } from './series.ts';
import type { Grouping } from './spec.ts';
import type { Override } from './overrides.ts';

/** One run, as plain data that names plugins but holds no code. */
export interface Job {
  readonly code: CodeVersions;
  readonly scenario: GivenScenario;
  readonly settings: readonly Override[];
  readonly seed: number;
  readonly ticks: number;
  /** How many of the ticks go unmeasured. */
  readonly warmupTicks: number;
  readonly measure: readonly string[];
  readonly where: readonly string[];
  readonly groupBy?: Grouping | undefined;
  /** The conditions that end the run early. */
  readonly until?: readonly string[] | undefined;
  /** The ticks between two samples, if it has a series. */
  readonly every?: number | undefined;
  /** The seconds after which a tick counts as hung. 0 is never. */
  readonly timeout: number;
}

export interface Finished {
  readonly hash: string;
  /** By column. */
  readonly values: Readonly<Record<string, number>>;
  /** Those in which a creature was measured. */
  readonly groups: readonly string[];
  /** Why it ended early. */
  readonly stopped?: string;
  readonly series?: Series;
}

export type Outcome = Finished | { readonly error: string };

/** A job under a key that stands for all that decides its result. */
export interface Run {
  readonly key: string;
  readonly job: Job;
}

/** Does some runs, and reports each one once. Returns early, without the rest, if it is aborted. */
export type Executor = (
  runs: readonly Run[],
  report: (run: Run, outcome: Outcome) => void,
  signal: AbortSignal,
) => Promise<void>;

export function withoutSeries({ hash, values, groups, stopped }: Finished): Finished {
  return { hash, values, groups, ...(stopped !== undefined && { stopped }) };
}

/** A short name for some JSON. */
export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

/** Whether something that was read back from a file or a queue is a whole result. */
export function isFinished(value: unknown): value is Finished {
  if (!isObject(value) || typeof value.hash !== 'string' || !isObject(value.values)) return false;
  const { series = { columns: [], data: '' }, stopped = '' } = value;
  if (typeof stopped !== 'string' || !isObject(series)) return false;
  if (!Array.isArray(series.columns) || typeof series.data !== 'string') return false;
  return Array.isArray(value.groups) && Object.values(value.values).every((number) => typeof number === 'number');
}
