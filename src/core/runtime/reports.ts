import type { AnyPlugin } from '../plugin/declaration.ts';
import { closed } from '../schema/builders.ts';
import { isObject, mapValues, type Json } from '../schema/json.ts';
import { validator } from '../schema/validate.ts';
import type { PluginDriver, PluginInstance } from './plugin-driver.ts';

/** The reports of each plugin, under its name. */
export type Reports = Record<string, Json>;

/** A function that gives a plugin's reports, or undefined if it has none. */
export function reporterOf(
  { declaration: { reports } }: AnyPlugin,
  instance: PluginInstance,
  driver: PluginDriver,
): (() => Json) | undefined {
  const hook = instance.hooks.report;
  if (!reports || !hook) return undefined;
  const isUnknown = (value: unknown): boolean => typeof value === 'number' && !Number.isFinite(value);
  const orNull = mapValues(reports, (schema) => ({
    anyOf: [schema, { type: 'null' }],
    ...('~optional' in schema && { '~optional': true }),
  }));
  const check = validator(closed(orNull), { code: 'invalid_plugin' });
  // The mean of nothing is NaN, which JSON cannot hold.
  const checkValues = (values: unknown): Json =>
    check(isObject(values) ? mapValues(values, (value) => (isUnknown(value) ? null : value)) : values, ['result']);
  return () => driver.read(instance, 'report', hook, undefined, checkValues) as Json;
}
