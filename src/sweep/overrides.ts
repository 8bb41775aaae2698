// Putting values at dotted places in a scenario.
import { errorAt, type Path } from '../core/errors.ts';
import { findPlugin } from '../core/plugin/catalog.ts';
import { amend, entriesOf, type ParsedScenario } from '../core/scenario/parse.ts';
import { SCENARIO_KEYS } from '../core/scenario/types.ts';
import { isObject, own, type Json } from '../core/schema/json.ts';
import { quote, unknownName } from '../core/schema/messages.ts';
import { matchName } from './spec.ts';

/** A parameter's name, and one of its values. */
export type Override = readonly [name: string, value: unknown];

const VARIABLE_KEYS = SCENARIO_KEYS.filter((key) => key !== 'extends' && key !== 'seed');
/** As the value of `plugins.NAME`, it leaves that plugin out. */
const NO_PLUGIN = 'none';

/** The steps of `creatures[0].count`, which may also be written `creatures.0.count`. */
export function stepsOf(name: string): string[] {
  return name.replace(/\[(\d+)\]/g, '.$1').split('.');
}

function refuse(path: Path, problem: string): never {
  throw errorAt('invalid_scenario', path, problem);
}

/** A copy of `holder` with a value somewhere inside. `at` is where the holder itself lies. */
function withValue(holder: unknown, [step, ...rest]: readonly string[], value: unknown, at: Path): unknown {
  if (step === undefined) return value;
  if (Array.isArray(holder)) {
    const index = /^\d+$/.test(step) ? Number(step) : Infinity;
    if (index >= holder.length) refuse(at, `This is a list of ${holder.length}, counted from 0. It has no ${step}.`);
    return holder.with(index, withValue(holder[index], rest, value, [...at, index]));
  }
  const entries = isObject(holder) ? holder : {};
  const key = matchName(step, Object.keys(entries)) ?? step;
  return { ...entries, [key]: withValue(own(entries, key), rest, value, [...at, key]) };
}

/** The list with the plugin of a name replaced, left out, or added at the end. */
function withPlugin(list: readonly unknown[], written: string, value: unknown, { catalog }: ParsedScenario): unknown[] {
  const names = [...new Set([...catalog.plugins.values()].map(({ name }) => name))];
  const name = matchName(written, names) ?? refuse(['plugins'], unknownName('plugin', written, names));
  const at = ['plugins', name];
  if (typeof value !== 'string') refuse(at, `Expected a plugin or ${NO_PLUGIN}, got ${quote(value)}.`);
  const chosen = value.toLowerCase() === NO_PLUGIN ? [] : [findPlugin(catalog, value, at)];
  if (chosen.some((plugin) => plugin.name !== name)) refuse(at, `${quote(value)} is not a variant of ${name}.`);
  const place = list.findIndex((id) => String(id).split(':')[0]!.toLowerCase() === name.toLowerCase());
  return list.toSpliced(place < 0 ? list.length : place, 1, ...chosen.map(({ id }) => id));
}

/** A scenario may bring in a new species by naming it. Here that would hide a typo, and vary nothing. */
function checkName(key: string, name: string | undefined, { vocabulary }: ParsedScenario): void {
  if (name === undefined || (key !== 'species' && key !== 'personalities') || matchName(name, vocabulary[key])) return;
  refuse([key], unknownName('name', name, vocabulary[key]));
}

/** What a list is before a value is put inside it. Maps start empty, because they merge. */
function listsOn(given: unknown, [step, ...rest]: readonly string[], changes: unknown): unknown {
  if (Array.isArray(given)) return changes ?? given;
  const key = isObject(given) && step !== undefined ? matchName(step, Object.keys(given)) : undefined;
  if (key === undefined) return changes;
  const entries = isObject(changes) ? changes : {};
  return { ...entries, [key]: listsOn((given as Json)[key], rest, own(entries, key)) };
}

/** A scenario with some values set, checked like any other. */
export function applyOverrides(base: ParsedScenario, settings: readonly Override[]): ParsedScenario {
  let changes: Json = {};
  for (const [name, value] of settings) {
    const [first = '', ...rest] = stepsOf(name);
    if (first.toLowerCase() === 'seed') refuse(['seed'], 'Choose seeds with --seed, and in a sweep with --seeds.');
    const key = Object.keys(entriesOf({ [first]: true }, VARIABLE_KEYS))[0]!;
    checkName(key, rest[0], base);
    changes = listsOn(base.given, [key, ...rest], changes) as Json;
    changes[key] =
      key === 'plugins' && rest.length === 1
        ? withPlugin([changes.plugins].flat(), rest[0]!, value, base)
        : withValue(changes[key], rest, value, [key]);
  }
  return amend({ ...base.given }, changes, base.catalog);
}
