import { existsSync } from 'node:fs';
import type { Catalog } from '../../core/plugin/catalog.ts';
import { entriesOf } from '../../core/scenario/parse.ts';
import { SCENARIO_KEYS } from '../../core/scenario/types.ts';
import type { Json } from '../../core/schema/json.ts';
import { suggest } from '../../core/schema/messages.ts';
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

/** A scenario with its top-level keys spelt as the core does, and with another seed if one is given. */
export function scenarioOf(source: InputDocument, seed?: number): Json {
  const scenario = within(source, (value) => entriesOf(value, SCENARIO_KEYS));
  return seed === undefined ? scenario : { ...scenario, seed };
}
