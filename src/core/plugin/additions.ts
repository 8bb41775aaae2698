// The parts of a declaration that are marked with `since`. A replacement that was written before them takes them over.
import { mapValues, own } from '../schema/json.ts';
import { dependenciesOf, isAddition, sinceOf, type AnyPlugin, type Declaration } from './declaration.ts';
import type { Field, Fields, Labels } from './field.ts';

const PARTS = ['fields', 'traits', 'settings', 'state', 'things', 'layers', 'queries', 'commands', 'events'] as const;

type Parts<T = object> = Readonly<Record<string, T>>;

function labelData(labels: Labels = []): Parts {
  return Array.isArray(labels) ? Object.fromEntries(labels.map((name: string) => [name, {}])) : (labels as Parts);
}

/** The place and the `since` of each part that can have one. The data of labels is their owner's to design. */
export function versionedParts(declaration: Declaration): [place: string, since: number][] {
  const tables: [string, Parts | undefined][] = [
    ...PARTS.map((part): [string, Parts | undefined] => [part, declaration[part]]),
    ...Object.entries(declaration.things ?? {}).map(([name, { fields }]): [string, Parts | undefined] => [
      name,
      fields,
    ]),
  ];
  return tables.flatMap(([table, parts = {}]) =>
    Object.entries(parts).map(([name, part]): [string, number] => [`${table}.${name}`, sinceOf(part)]),
  );
}

function lacking<T extends object>(wanted: Parts<T> = {}, present: Parts = {}): Parts<T> {
  return Object.fromEntries(Object.entries(wanted).filter(([name, part]) => isAddition(part) && !own(present, name)));
}

/** Fields that a replacement takes over are hidden, so that it shows what it always showed. */
function completeFields(present: Fields = {}, wanted: Fields = {}): Fields {
  const withLabels = mapValues(present, (field, name) => {
    const { labels } = field as Field;
    const more = labels && lacking(labelData((own(wanted, name) as Field | undefined)?.labels), labelData(labels));
    return more && Object.keys(more).length > 0 ? { ...field, labels: { ...labelData(labels), ...more } } : field;
  });
  return { ...withLabels, ...mapValues(lacking(wanted, present), (field) => ({ ...field, hidden: true })) };
}

/** A declaration with the additions of another version of it. */
export function complete(present: Declaration, wanted: Declaration): Declaration {
  const parts = PARTS.map((part) => [part, { ...present[part], ...lacking<object>(wanted[part], present[part]) }]);
  const merged = { ...present, ...Object.fromEntries(parts) } as Declaration;
  return {
    ...merged,
    fields: completeFields(present.fields, wanted.fields),
    things: mapValues(merged.things, (thing, name) => ({
      ...thing,
      fields: completeFields(thing.fields, own(wanted.things, name)?.fields),
    })),
  };
}

/** The plugins, with each replacement given the additions that its users expect and that it lacks. */
export function withAdditions(plugins: readonly AnyPlugin[]): AnyPlugin[] {
  const used = plugins.flatMap(({ declaration }) => dependenciesOf(declaration)).filter((use) => !use.isAnywhere);
  return plugins.map((plugin) => {
    const wanted = used
      .map((use) => use.plugin.declaration)
      .filter((other) => other.name === plugin.name && other !== plugin.declaration && (other.version ?? 1) > 1);
    return wanted.length === 0
      ? plugin
      : { ...plugin, declaration: [...new Set(wanted)].reduce(complete, plugin.declaration) };
  });
}
