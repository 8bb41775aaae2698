// Switching plugins in a live world. The server drops the values of one that goes, so the tab keeps them for its return.
import { changeDoors, fetchDoors, type Door } from '../edit/doors.ts';
import type { Session } from '../world/session.ts';
import { tabStorage } from '../world/storage.ts';
import type { PluginValues, Scenario } from '../world/world-config.ts';
import { nameOf, switched } from './plugin-list.ts';

/** By plugin id: the scenario's tables as they were when it went off, and the doors that went with it. */
type Kept = Record<string, Pick<Scenario, 'settings' | 'species' | 'personalities'> & { doors?: Door[] }>;

/** The values of some plugins, as changes to a scenario. */
function valuesOf(ids: readonly string[], kept: Kept, now: Scenario): object {
  const gather = (pick: (tables: Kept[string]) => PluginValues | undefined): object =>
    Object.fromEntries(ids.map((id) => [nameOf(id), kept[id] && pick(kept[id])?.[nameOf(id)]]));
  const table = (key: 'species' | 'personalities'): object =>
    Object.fromEntries(Object.keys(now[key]).map((name) => [name, gather((tables) => tables[key][name])]));
  return {
    settings: gather(({ settings }) => settings),
    species: table('species'),
    personalities: table('personalities'),
  };
}

/** Returns the ids of the other plugins that had to come or go with these. Ids that the server lacks are passed over. */
export async function switchPlugins(session: Session, ids: readonly string[], isOn: boolean): Promise<string[]> {
  const key = `rules.${session.world.value}`;
  const kept = tabStorage.get<Kept>(key) ?? {};
  const scenario = await session.fetchScenario();
  const catalog = session.server.plugins.value;
  const before = scenario.plugins;
  const plugins = catalog
    .filter(({ id }) => ids.includes(id))
    .reduce((list, plugin) => switched(list, catalog, plugin, isOn), [...before]);
  const [gone, come] = [before.filter((id) => !plugins.includes(id)), plugins.filter((id) => !before.includes(id))];

  const { settings, species, personalities } = scenario;
  for (const id of gone) kept[id] = { settings, species, personalities };
  if (gone.includes('collision')) kept.collision!.doors = (await fetchDoors(session)).map(({ door }) => door);
  await session.changeScenario({ plugins, ...(come.length > 0 && valuesOf(come, kept, scenario)) });
  const doors = come.flatMap((id) => kept[id]?.doors ?? []);
  for (const id of come) delete kept[id];
  tabStorage.set(key, kept);
  await changeDoors(session, doors, []);
  return (isOn ? come : gone).filter((id) => !ids.includes(id));
}
