import { dependenciesOf, type AnyPlugin, type Dependency } from '../core/plugin/declaration.ts';

/** What stands in for a dependency that was not listed, or undefined to leave it out. */
export type Supply = (dependency: Dependency, user: AnyPlugin) => AnyPlugin | undefined;

/** One that may stand anywhere is there only if it is listed. */
function earlierOf({ declaration }: AnyPlugin): Dependency[] {
  return dependenciesOf(declaration).filter(({ isAnywhere }) => !isAnywhere);
}

/** A run order for some plugins, in which each comes after all that it uses. */
export function runOrderOf(listed: readonly AnyPlugin[], supply: Supply): AnyPlugin[] {
  const chosen = new Map(listed.map((plugin) => [plugin.name, plugin]));
  // A map's iterator also reaches what is added meanwhile: the dependencies of dependencies.
  for (const user of chosen.values()) {
    for (const dependency of earlierOf(user)) {
      const supplied = chosen.get(dependency.plugin.name) ?? supply(dependency, user);
      if (supplied) chosen.set(supplied.name, supplied);
    }
  }
  const order: AnyPlugin[] = [];
  const seen = new Set<AnyPlugin>();
  const place = (plugin: AnyPlugin | undefined): void => {
    if (!plugin || seen.has(plugin)) return;
    seen.add(plugin);
    for (const used of earlierOf(plugin)) place(chosen.get(used.plugin.name));
    order.push(plugin);
  };
  listed.forEach(place);
  return order;
}
