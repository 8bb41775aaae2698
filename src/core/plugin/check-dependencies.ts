// Mistakes in how the plugins of a world fit together.
import { mapValues, own } from '../schema/json.ts';
import { labelNames } from '../storage/labels.ts';
import { pluginError } from './check-declaration.ts';
import { complete } from './additions.ts';
import { dependenciesOf, type AnyPlugin, type Declaration, type Dependency } from './declaration.ts';
import type { Field, Fields } from './field.ts';

/** Throws `invalid_plugin` unless each plugin is listed once, after all that it uses. */
export function checkDependencies(plugins: readonly AnyPlugin[]): void {
  const names = plugins.map(({ name }) => name.toLowerCase());
  plugins.forEach((plugin, place) => {
    if (names.indexOf(plugin.name.toLowerCase()) < place) {
      throw pluginError(plugin.name, 'It is listed twice. Keep one; swap() puts a replacement in its place.');
    }
    for (const { plugin: wanted, isOptional, isAnywhere } of dependenciesOf(plugin.declaration)) {
      const found = plugins.findIndex(({ name }) => name === wanted.name);
      if (isAnywhere || (found < 0 && isOptional)) continue;
      if (found < 0) {
        throw pluginError(
          plugin.name,
          `It uses "${wanted.name}", which is missing. List that before it, or drop both.`,
        );
      }
      if (found >= place) throw pluginError(plugin.name, `It uses "${wanted.name}", so it must be listed after it.`);
      const lack = firstMissingPart(wanted.declaration, plugins[found]!.declaration);
      if (lack) throw pluginError(plugin.name, `It uses "${wanted.name}", whose replacement must declare ${lack} too.`);
    }
    checkAddedLabels(plugin);
  });
}

function checkAddedLabels({ name, declaration }: AnyPlugin): void {
  const used = dependenciesOf(declaration);
  for (const [key, additions] of Object.entries(declaration.labels ?? {})) {
    const fields = used.find((dependency) => dependency.key === key && !dependency.isAnywhere)?.plugin.declaration
      .fields;
    const shut = Object.keys(additions).find((field) => !(own(fields, field) as Field | undefined)?.open);
    if (shut)
      throw pluginError(name, `It adds labels to ${key}.${shut}, which is no open choice of a plugin in its uses.`);
  }
}

function publicFieldsOf(fields: Fields = {}, prefix = ''): string[] {
  return Object.entries(fields as Readonly<Record<string, Field>>)
    .filter(([, field]) => !field.internal)
    .flatMap(([key, { type, open, labels = [] }]) => [
      `the ${open ? 'open ' : ''}${type} field "${prefix}${key}"`,
      ...labelNames(labels).map((label) => `the label "${label}" of "${prefix}${key}"`),
    ]);
}

/** All that other plugins may rely on, in words. */
function publicPartsOf(declaration: Declaration): string[] {
  const named = (['trait', 'setting', 'thing', 'command', 'event'] as const).flatMap((part) =>
    Object.keys(declaration[`${part}s`] ?? {}).map((name) => `the ${part} "${name}"`),
  );
  const ofThings = Object.entries(declaration.things ?? {}).flatMap(([name, { fields }]) =>
    publicFieldsOf(fields, `${name}.`),
  );
  const queries = Object.keys(declaration.queries ?? {}).map((name) => `the query "${name}"`);
  const layers = publicFieldsOf(
    mapValues(declaration.layers, ({ field }) => field),
    'layers.',
  );
  return [...publicFieldsOf(declaration.fields), ...named, ...ofThings, ...queries, ...layers];
}

function firstMissingPart(original: Declaration, replacement: Declaration): string | undefined {
  if (original === replacement) return undefined;
  const offered = new Set(publicPartsOf(replacement));
  return publicPartsOf(original).find((offer) => !offered.has(offer));
}

/** Whether a world has the plugin that an entry of `uses` stands for. One from anywhere must fit, and have an api. */
export function isPresent({ plugin: wanted, isAnywhere }: Dependency, plugins: readonly AnyPlugin[]): boolean {
  const found = plugins.find(({ name }) => name === wanted.name);
  if (!found || !isAnywhere) return found !== undefined;
  return 'api' in found.hooks && !firstMissingPart(wanted.declaration, complete(found.declaration, wanted.declaration));
}
