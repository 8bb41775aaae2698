// Mistakes in how the plugins of a world fit together.
import { own } from '../schema/json.ts';
import { labelNames } from '../storage/labels.ts';
import { pluginError } from './check-declaration.ts';
import { dependenciesOf, type AnyPlugin, type Declaration } from './declaration.ts';
import type { Field } from './field.ts';

/** Throws `invalid_plugin` unless each plugin is listed once, after all that it uses. */
export function checkDependencies(plugins: readonly AnyPlugin[]): void {
  const names = plugins.map(({ name }) => name.toLowerCase());
  plugins.forEach((plugin, place) => {
    if (names.indexOf(plugin.name.toLowerCase()) < place) {
      throw pluginError(plugin.name, 'It is listed twice. Keep one; swap() puts a replacement in its place.');
    }
    for (const { plugin: wanted, isOptional } of dependenciesOf(plugin.declaration)) {
      const found = plugins.findIndex(({ name }) => name === wanted.name);
      if (found < 0 && isOptional) continue;
      if (found < 0) {
        throw pluginError(
          plugin.name,
          `It uses "${wanted.name}", which is missing. List that before it, or drop both.`,
        );
      }
      if (found >= place) throw pluginError(plugin.name, `It uses "${wanted.name}", so it must be listed after it.`);
      const lack = firstLack(wanted.declaration, plugins[found]!.declaration);
      if (lack) throw pluginError(plugin.name, `It uses "${wanted.name}", whose replacement must declare ${lack} too.`);
    }
    checkAddedLabels(plugin);
  });
}

function checkAddedLabels({ name, declaration }: AnyPlugin): void {
  const used = dependenciesOf(declaration);
  for (const [key, additions] of Object.entries(declaration.labels ?? {})) {
    const fields = used.find((dependency) => dependency.key === key)?.plugin.declaration.fields;
    const shut = Object.keys(additions).find((field) => !own(fields, field)?.open);
    if (shut)
      throw pluginError(name, `It adds labels to ${key}.${shut}, which is no open choice of a plugin in its uses.`);
  }
}

function fieldOffers(fields: Readonly<Record<string, Field>> = {}, prefix = ''): string[] {
  return Object.entries(fields)
    .filter(([, field]) => !field.internal)
    .flatMap(([key, { type, open, labels = [] }]) => [
      `the ${open ? 'open ' : ''}${type} field "${prefix}${key}"`,
      ...labelNames(labels).map((label) => `the label "${label}" of "${prefix}${key}"`),
    ]);
}

/** All that other plugins may rely on, in words. */
function offersOf(declaration: Declaration): string[] {
  const named = (['trait', 'setting', 'thing', 'command', 'event'] as const).flatMap((part) =>
    Object.keys(declaration[`${part}s`] ?? {}).map((name) => `the ${part} "${name}"`),
  );
  const ofThings = Object.entries(declaration.things ?? {}).flatMap(([name, { fields }]) =>
    fieldOffers(fields, `${name}.`),
  );
  return [...fieldOffers(declaration.fields), ...named, ...ofThings];
}

function firstLack(original: Declaration, replacement: Declaration): string | undefined {
  if (original === replacement) return undefined;
  const offered = new Set(offersOf(replacement));
  return offersOf(original).find((offer) => !offered.has(offer));
}
