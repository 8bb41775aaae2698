import { WildtickError } from '../errors.ts';
import type { Catalog } from '../plugin/catalog.ts';
import { versionOf } from '../plugin/declaration.ts';
import { amend } from '../scenario/parse.ts';
import type { GivenScenario } from '../scenario/types.ts';
import { resolve, type WorldConfig } from '../scenario/world-config.ts';
import { quote } from '../schema/messages.ts';
import { tooNew } from './codec.ts';
import type { SnapshotData } from './snapshot-data.ts';

/**
 * The config of a saved world. It runs on the scenario as it was resolved, so a default that has changed since
 * leaves it alone, and it keeps the scenario as given for resets and forks.
 */
export function restoreConfig(
  data: SnapshotData,
  catalog: Catalog,
  admit: (scenario: GivenScenario) => void,
): WorldConfig {
  const plugins = data.plugins.map(({ id, custom, version }) => {
    const plugin = catalog.plugins.get(id);
    if (!plugin || (custom && catalog.builtIn.has(plugin))) {
      const message = `The snapshot needs your plugin ${quote(id)}. Load it with the catalog option or --plugin.`;
      throw new WildtickError('plugin_missing', message, { plugin: id });
    }
    if (version > versionOf(plugin)) throw tooNew(`version ${version} of the plugin "${id}"`, versionOf(plugin));
    return plugin;
  });
  const { given } = amend(data.given, { plugins }, catalog);
  const source = amend(data.resolved, { plugins }, catalog);
  admit(source.given);
  return { ...resolve(source), given };
}
