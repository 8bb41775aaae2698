import type { Label } from '../plugin/context.ts';
import { dependenciesOf, type AnyPlugin } from '../plugin/declaration.ts';
import type { Field, Labels } from '../plugin/field.ts';
import { own } from '../schema/json.ts';

export function labelNames(labels: Labels): readonly string[] {
  return Array.isArray(labels) ? (labels as readonly string[]) : Object.keys(labels);
}

function declaredBy(owner: string, labels: Labels = []): Label[] {
  const data = (Array.isArray(labels) ? {} : labels) as Record<string, object>;
  return labelNames(labels).map((name) => ({ ...own(data, name), name, owner }));
}

/** The labels that a choice has among these plugins, in the order of their codes. Its owner's come first. */
export function labelsOf(plugins: readonly AnyPlugin[], owner: string, key: string, field: Field): Label[] {
  const added = plugins.flatMap(({ name, declaration }) => {
    if (field.namesPlugins) return declaredBy(name, [name]);
    const use = dependenciesOf(declaration).find(({ plugin }) => plugin.name === owner);
    return use && field.open ? declaredBy(name, own(own(declaration.labels, use.key), key)) : [];
  });
  return [...declaredBy(owner, field.labels), ...added];
}
