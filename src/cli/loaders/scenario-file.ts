import { existsSync } from 'node:fs';
import type { Catalog } from '../../core/plugin/catalog.ts';
import { entriesOf, parseScenario } from '../../core/scenario/parse.ts';
import { SCENARIO_KEYS } from '../../core/scenario/types.ts';
import { suggest } from '../../core/schema/messages.ts';
import { Simulation } from '../../core/simulation.ts';
import { applyOverrides, type Override } from '../../sweep/overrides.ts';
import { parameterInFlag } from '../../sweep/parameters.ts';
import { CliError } from '../failure.ts';
import { readSource, within, type InputDocument } from './files.ts';

/** The built-in scenario of a name in any letter case. A file of that name is reached as `./meadow`. */
export function builtInScenario(name: string, { scenarios }: Catalog): InputDocument | undefined {
  const found = Object.keys(scenarios).find((known) => known === name.toLowerCase());
  return found === undefined ? undefined : { name: found, value: { extends: found }, locate: (error) => error };
}

/** A SCENARIO argument: a built-in name or a file. The world that is made from it does the checking. */
export function loadScenario(name: string, catalog: Catalog, firstKey?: string): InputDocument {
  const builtIn = builtInScenario(name, catalog);
  if (builtIn) return builtIn;
  if (existsSync(name) || /[./\\]/.test(name)) return readSource(name, undefined, firstKey);
  const fix = suggest(name, Object.keys(catalog.scenarios));
  throw new CliError(`"${name}" is neither a file nor a built-in scenario. ${fix}`);
}

/** `--seed` and `--set`. */
export interface ScenarioFlags {
  readonly seed?: number | undefined;
  readonly set?: readonly string[] | undefined;
}

function overrideOf(text: string): Override {
  const { name, values } = parameterInFlag(text);
  if (values.length === 1) return [name, values[0]];
  throw new CliError(`--set ${name} takes one value, whose decimals have a point. For several, use wildtick sweep.`);
}

/** The world of a scenario with the flags laid over it. */
export function worldOf(source: InputDocument, { seed, set }: ScenarioFlags, catalog: Catalog): Simulation {
  const entries = within(source, (value) => entriesOf(value, SCENARIO_KEYS));
  const scenario = seed === undefined ? entries : { ...entries, seed };
  if (!set) return within(source, () => Simulation.create(scenario, catalog));
  const base = within(source, () => parseScenario(scenario, catalog));
  return Simulation.create(applyOverrides(base, set.map(overrideOf)).given, catalog);
}
