/** What this needs to know of a plugin. Its `id` is its name, or for a variant `name:variant`. */
export interface Offered {
  readonly id: string;
  readonly name: string;
  readonly uses: readonly { readonly name: string; readonly optional: boolean }[];
}

export const nameOf = (id: string): string => id.split(':')[0]!;

/** A world's plugin ids after one is switched. What it needs comes on with it, and what needs it goes off with it. */
export function switched(
  ids: readonly string[],
  catalog: readonly Offered[],
  plugin: Offered,
  isOn: boolean,
): string[] {
  return isOn ? withPlugin(ids, catalog, plugin) : without(ids, catalog, plugin.name);
}

function without(ids: readonly string[], catalog: readonly Offered[], name: string): string[] {
  const gone = new Set([name]);
  // A plugin stands after all that it uses, so one pass finds the whole chain.
  return ids.filter((id) => {
    const uses = catalog.find((plugin) => plugin.id === id)?.uses ?? [];
    if (uses.some((used) => !used.optional && gone.has(used.name))) gone.add(nameOf(id));
    return !gone.has(nameOf(id));
  });
}

function withPlugin(ids: readonly string[], catalog: readonly Offered[], plugin: Offered): string[] {
  let list = [...ids];
  const placeOf = (name: string): number => list.findIndex((id) => nameOf(id) === name);
  for (const { name, optional } of plugin.uses) {
    const needed = catalog.find(({ id }) => id === name);
    if (needed && !optional && placeOf(name) < 0) list = withPlugin(list, catalog, needed);
  }
  if (placeOf(plugin.name) >= 0) return list.with(placeOf(plugin.name), plugin.id);

  // The order changes the run, so a plugin goes back to its place in the catalog, as far as the wiring allows.
  const rankOf = (name: string): number => catalog.findIndex((offered) => offered.name === name);
  const usesIt = (id: string): boolean =>
    catalog.some((offered) => offered.id === id && offered.uses.some(({ name }) => name === plugin.name));
  const earliest = Math.max(-1, ...plugin.uses.map(({ name }) => placeOf(name))) + 1;
  const place = list.findIndex((id, n) => n >= earliest && (usesIt(id) || rankOf(nameOf(id)) > rankOf(plugin.name)));
  return list.toSpliced(place < 0 ? list.length : place, 0, plugin.id);
}
