import type { Label } from '../plugin/context.ts';
import { dependenciesOf, sinceOf, type AnyPlugin } from '../plugin/declaration.ts';
import type { Field, Labels } from '../plugin/field.ts';
import { own } from '../schema/json.ts';

const MAX_VERSION = 1000;

export function labelNames(labels: Labels): readonly string[] {
  return Array.isArray(labels) ? (labels as readonly string[]) : Object.keys(labels);
}

function declaredBy(owner: string, labels: Labels = []): Label[] {
  const data = (Array.isArray(labels) ? {} : labels) as Record<string, object>;
  return labelNames(labels).map((name) => ({ ...own(data, name), name, owner }));
}

/** A label's data is its owner's to design, so a `since` such as a year is not taken for a version. */
function rankOf(label: Label): number {
  const since = sinceOf(label);
  return Number.isInteger(since) && since > 1 && since < MAX_VERSION ? since : 1;
}

/** The labels that a choice has among these plugins, in the order of their codes. Its owner's come first, and additions last. */
export function labelsOf(plugins: readonly AnyPlugin[], owner: string, key: string, field: Field): Label[] {
  const added = plugins.flatMap(({ name, declaration }) => {
    if (field.namesPlugins) return declaredBy(name, [name]);
    const use = dependenciesOf(declaration).find(({ plugin, isAnywhere }) => plugin.name === owner && !isAnywhere);
    return use && field.open ? declaredBy(name, own(own(declaration.labels, use.key), key)) : [];
  });
  return [...declaredBy(owner, field.labels), ...added].sort((a, b) => rankOf(a) - rankOf(b));
}
