// The argument of `sweep` and its flags, as one plan.
import { basename, dirname, isAbsolute, join } from 'node:path';
import { WildtickError } from '../../core/errors.ts';
import type { Catalog } from '../../core/plugin/catalog.ts';
import { parseScenario } from '../../core/scenario/parse.ts';
import type { CodeVersions } from '../../sweep/code-versions.ts';
import { planSweep, type Plan } from '../../sweep/plan.ts';
import { checkSweepFile, DEFAULTS, isSweepFile, sweepError, type SweepFile, type SweepSpec } from '../../sweep/spec.ts';
import { parameterInFlag, parametersInFile } from '../../sweep/parameters.ts';
import { CliError } from '../failure.ts';
import { checkOutputs, within, type InputDocument } from './files.ts';
import { builtInScenario, loadScenario } from './scenario-file.ts';

/** The flags that a sweep file has keys for. They win over it. */
export interface SweepFlags extends Omit<SweepSpec, 'vary'> {
  readonly plugin?: readonly string[];
  readonly vary?: readonly string[];
  readonly out?: string;
  readonly report?: string;
}

export interface Sweep {
  readonly plan: Plan;
  /** What to call the scenario. */
  readonly name: string;
  readonly out: string;
  readonly report: string | undefined;
  readonly series: string | undefined;
}

/** A path in a file counts from that file's folder. */
function beside({ name }: InputDocument, path: string): string {
  return isAbsolute(path) ? path : join(dirname(name), path.replaceAll('\\', '/'));
}

function scenarioIn(source: InputDocument, { scenario }: SweepFile, catalog: Catalog): InputDocument {
  if (typeof scenario === 'string') {
    const isPath = !builtInScenario(scenario, catalog) && /[./\\]/.test(scenario);
    return loadScenario(isPath ? beside(source, scenario) : scenario, catalog);
  }
  if (scenario === undefined) throw new CliError(`${source.name}: Say what to sweep, as in "scenario: meadow".`);
  const locate = (error: unknown): unknown => {
    if (!(error instanceof WildtickError)) return error;
    return source.locate(sweepError(['scenario', ...(error.details.path ?? [])], error.message));
  };
  return { name: source.name, value: scenario, locate };
}

function measuresIn(texts: string | readonly string[]): string[] {
  return [texts].flat().flatMap((text) => text.split(',').map((name) => name.trim()));
}

function specOf(file: SweepFile, flags: SweepFlags): SweepSpec {
  const flagged = (flags.vary ?? []).map(parameterInFlag);
  const filed = parametersInFile(file.vary ?? {});
  const replaced = filed.map((old) => flagged.find(({ name }) => name.toLowerCase() === old.name.toLowerCase()) ?? old);
  // A flag also replaces the key that gives the same length in other units.
  const { ticks, seconds, warmup, warmupTicks, until: filedUntil, ...rest } = file;
  const until = [flags.until ?? filedUntil ?? []].flat();
  const hasOwnLength = flags.ticks !== undefined || flags.seconds !== undefined;
  const hasOwnWarmup = flags.warmupTicks !== undefined || flags.warmup !== undefined;
  return {
    ...rest,
    ...(!hasOwnLength && ticks !== undefined && { ticks }),
    ...(!hasOwnLength && seconds !== undefined && { seconds }),
    ...(!hasOwnWarmup && warmup !== undefined && { warmup }),
    ...(!hasOwnWarmup && warmupTicks !== undefined && { warmupTicks }),
    ...flags,
    ...(until.length > 0 && { until }),
    vary: [...replaced, ...flagged.filter((parameter) => !replaced.includes(parameter))],
    measure: measuresIn(flags.measure ?? file.measure ?? []),
    where: [flags.where ?? file.where ?? []].flat(),
  };
}

/** Reads a scenario or a sweep file, lays the flags over it, and checks all of it. */
export function loadSweep(argument: string, flags: SweepFlags, catalog: Catalog, code: CodeVersions): Sweep {
  const source = loadScenario(argument, catalog, 'scenario');
  const isSweep = isSweepFile(source.value);
  const file = isSweep ? within(source, checkSweepFile) : {};
  const scenario = isSweep ? scenarioIn(source, file, catalog) : source;
  const base = within(scenario, (value) => parseScenario(value, catalog));
  const pathOf = (key: 'out' | 'report' | 'series'): string | undefined =>
    flags[key] ?? (file[key] === undefined ? undefined : beside(source, file[key]));
  const [out, report, series] = [pathOf('out') ?? DEFAULTS.out, pathOf('report'), pathOf('series')];
  checkOutputs([out, report, series], [source.name, scenario.name], flags);
  try {
    const spec = specOf(file, flags);
    if (spec.every !== undefined && (series ?? report) === undefined) {
      throw sweepError(['every'], 'The samples of --every go to --series FILE or --report FILE. Give one of them.');
    }
    return { plan: planSweep(spec, base, code), name: basename(scenario.name), out, report, series };
  } catch (error) {
    if (!(error instanceof WildtickError) || error.code !== 'invalid_argument') throw scenario.locate(error);
    const [key = '', name] = error.details.path ?? [];
    const isFlag =
      key === 'vary' ? !file.vary || flags.vary?.some((text) => text.startsWith(`${name}=`)) : key in flags;
    throw isSweep && !isFlag ? source.locate(error) : error;
  }
}
