// From a sweep as it was asked for to its runs. Every mistake that can be known beforehand is refused here.
import { runInNewContext } from 'node:vm';
import { WildtickError } from '../core/errors.ts';
import { WorldSchema } from '../core/read/world-schema.ts';
import type { ParsedScenario } from '../core/scenario/parse.ts';
import { DEFAULTS as SCENARIO_DEFAULTS } from '../core/scenario/types.ts';
import { resolve } from '../core/scenario/world-config.ts';
import { Simulation } from '../core/simulation.ts';
import { newestVersions } from '../core/snapshot/snapshot-data.ts';
import { WorldState } from '../core/storage/world-state.ts';
import type { CodeVersions } from './code-versions.ts';
import { digestOf, type Job, type Run } from './job.ts';
import { conditionOf, isAboutCreatures, measureOf, stopConditionOf, type Measure, type Quantity } from './measures.ts';
import { sampleCount } from './series.ts';
import { DEFAULTS, LIMITS, sweepError, type Parameter, type SweepSpec } from './spec.ts';
import { labelOf } from './parameters.ts';
import { applyOverrides, stepsOf, type Override } from './overrides.ts';

/** One value for each parameter, and its run for each seed. */
export interface Combination {
  readonly settings: readonly Override[];
  readonly tickRate: number;
  readonly runs: readonly Run[];
}

export interface MeasureInfo extends Pick<Measure, 'over'>, Pick<Quantity, 'kind' | 'unit'> {
  /** Whether it has a value for each group. */
  readonly isGrouped: boolean;
}

export interface Plan {
  readonly spec: SweepSpec;
  readonly seeds: readonly number[];
  readonly measures: readonly string[];
  /** What each of the measures is. */
  readonly measureInfos: ReadonlyMap<string, MeasureInfo>;
  /** What `groupBy` sorts creatures into. */
  readonly groups: readonly string[];
  /** The last parameter changes fastest. */
  readonly combinations: readonly Combination[];
}

const LONGEST_LIMIT_MS = 2 ** 32 - 1;

/** `a=1, b=2` */
export function describeOverrides(settings: readonly Override[]): string {
  return settings.map(([name, value]) => `${name}=${labelOf(value)}`).join(', ');
}

/** Whether two dotted places are the same, or one lies inside the other. */
function overlap(a: readonly (string | number)[], b: readonly (string | number)[]): boolean {
  return a.every((step, n) => n >= b.length || String(step).toLowerCase() === String(b[n]).toLowerCase());
}

function combine(parameters: readonly Parameter[], seeds: number): Override[][] {
  for (const [n, { name }] of parameters.entries()) {
    const rival = parameters.slice(0, n).find((other) => overlap(stepsOf(name), stepsOf(other.name)));
    if (rival) throw sweepError(['vary', name], `${rival.name} and ${name} set the same value. Keep one.`);
  }
  const count = parameters.reduce((product, { values }) => product * values.length, 1);
  if (count > LIMITS.combinations || count * seeds > LIMITS.runs) {
    const most = `at most ${LIMITS.combinations} combinations and ${LIMITS.runs} runs`;
    throw sweepError(['vary'], `These are ${count} combinations and ${count * seeds} runs. A sweep may have ${most}.`);
  }
  return parameters.reduce<Override[][]>(
    (heads, { name, values }) => heads.flatMap((head) => values.map((value): Override[] => [...head, [name, value]])),
    [[]],
  );
}

/** Builds the world, since only that checks everything. A hook that throws or hangs is left for the runs to report. */
function worldSchemaOf(source: ParsedScenario, timeout: number): WorldSchema {
  const build = (): WorldSchema => Simulation.create(source.given, source.catalog).schema;
  try {
    // Nothing else can break off a loop on this thread.
    const limit = timeout > 0 ? { timeout: Math.min(Math.ceil(timeout * 1000), LONGEST_LIMIT_MS) } : {};
    return runInNewContext('build()', { build }, limit) as WorldSchema;
  } catch (error) {
    const { code } = error as { code?: unknown };
    if (code !== 'plugin_failed' && code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    const config = resolve(source);
    return new WorldSchema(config, new WorldState(config, newestVersions(config.plugins)));
  }
}

function checkCombination(base: ParsedScenario, settings: readonly Override[], timeout: number): WorldSchema {
  try {
    return worldSchemaOf(applyOverrides(base, settings), timeout);
  } catch (error) {
    if (!(error instanceof WildtickError) || settings.length === 0) throw error;
    const { path = [] } = error.details;
    const culprit = path.length > 0 ? settings.find(([name]) => overlap(stepsOf(name), path)) : undefined;
    const message = `With ${describeOverrides(culprit ? [culprit] : settings)}: ${error.message}`;
    throw sweepError(culprit ? ['vary', culprit[0]] : ['vary'], message);
  }
}

function durationOf(spec: SweepSpec, tickRate: number): Pick<Job, 'ticks' | 'warmupTicks'> {
  if (spec.ticks !== undefined && spec.seconds !== undefined) throw sweepError(['ticks'], 'Give ticks or seconds.');
  const ticks = spec.ticks ?? Math.round((spec.seconds ?? DEFAULTS.seconds) * tickRate);
  if (spec.warmup !== undefined && spec.warmupTicks !== undefined)
    throw sweepError(['warmupTicks'], 'Give warmup or warmupTicks.');
  const warmupTicks = spec.warmupTicks ?? Math.round((spec.warmup ?? DEFAULTS.warmup) * tickRate);
  if (warmupTicks < ticks) return { ticks, warmupTicks };
  if (ticks === 0) throw sweepError([spec.ticks === 0 ? 'ticks' : 'seconds'], 'A run must last at least one tick.');
  const [key, length] =
    spec.warmupTicks === undefined ? ['warmup', `${ticks / tickRate} s`] : ['warmupTicks', `${ticks} ticks`];
  throw sweepError([key], `The warmup is part of the run's ${length}, and leaves nothing to measure.`);
}

/** The ticks between two samples of a series with so many columns: by default a simulated second. */
function samplingOf(spec: SweepSpec, tickRate: number, columns: number): number | undefined {
  if (spec.every === undefined && spec.series === undefined) return undefined;
  const { every = tickRate } = spec;
  const { ticks, warmupTicks } = durationOf(spec, tickRate);
  const values = sampleCount(ticks - warmupTicks, every) * (1 + columns);
  if (values <= LIMITS.seriesValues) return every;
  const problem = `The series of one run would have ${values} values, and may have ${LIMITS.seriesValues}.`;
  throw sweepError(['every'], `${problem} Sample less often, with --every.`);
}

function seedsOf(spec: SweepSpec, base: ParsedScenario): number[] {
  const { seed = base.given.seed ?? SCENARIO_DEFAULTS.seed, seeds = DEFAULTS.seeds } = spec;
  if (seeds - 1 <= Number.MAX_SAFE_INTEGER - seed) return Array.from({ length: seeds }, (_, n) => seed + n);
  throw sweepError(['seeds'], `Seeds end at ${Number.MAX_SAFE_INTEGER}. Start from a lower one.`);
}

/** Checks a sweep over a scenario, and lists its runs. */
export function planSweep(spec: SweepSpec, base: ParsedScenario, code: CodeVersions): Plan {
  const { measure: measures = [], where = [], groupBy, until, timeout = DEFAULTS.timeout } = spec;
  const twin = measures.findIndex((name, n) => measures.indexOf(name) < n);
  if (twin >= 0) throw sweepError(['measure', twin], `The measure ${measures[twin]} is given twice. Keep one.`);
  const seeds = seedsOf(spec, base);
  const scenarioDigest = digestOf(base.given);
  const groups = new Set<string>();
  // A measure may belong to a plugin that only some combinations have. It is a mistake if none has it.
  const mistakes = new Map<string, unknown>();
  const measureInfos = new Map<string, MeasureInfo>();

  const combinations = combine(spec.vary, seeds.length).map((settings): Combination => {
    const schema = checkCombination(base, settings, timeout);
    const { tickRate, plugins } = schema.config.resolved;
    where.forEach((text, n) => conditionOf(text, schema, ['where', n]));
    until?.forEach((text, n) => stopConditionOf(text, schema, ['until', n]));
    const measure = measures.filter((text, n) => {
      try {
        const { over, quantity } = measureOf(text, schema, ['measure', n]);
        measureInfos.set(text, {
          over,
          kind: quantity.kind,
          unit: quantity.unit,
          isGrouped: isAboutCreatures(quantity),
        });
        return true;
      } catch (error) {
        mistakes.set(text, error);
        return false;
      }
    });
    for (const group of schema.fields.find(({ name }) => name === groupBy)?.labels ?? []) groups.add(group);
    const ids = ['world', ...base.given.plugins, ...plugins];
    const needed = Object.fromEntries(ids.map((id) => [id, code[id]!]));
    const every = samplingOf(spec, tickRate, measure.length * (1 + groups.size));
    const common = { code: needed, settings, ...durationOf(spec, tickRate), measure, where, groupBy, until, every };
    const digest = digestOf([scenarioDigest, common]);
    const runs = seeds.map((seed) => ({
      key: `${digest}-${seed}`,
      job: { ...common, scenario: base.given, seed, timeout },
    }));
    return { settings, tickRate, runs };
  });

  for (const [text, mistake] of mistakes) if (!measureInfos.has(text)) throw mistake;
  return { spec, seeds, measures, measureInfos, groups: [...groups], combinations };
}
