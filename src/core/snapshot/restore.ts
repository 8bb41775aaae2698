import { WildtickError } from '../errors.ts';
import type { Catalog } from '../plugin/catalog.ts';
import { canRun, versionOf, type AnyPlugin } from '../plugin/declaration.ts';
import { amend, type ParsedScenario } from '../scenario/parse.ts';
import { resolve, type WorldConfig } from '../scenario/world-config.ts';
import { quote } from '../schema/messages.ts';
import type { Versions } from '../storage/world-state.ts';
import { tooNew } from './codec.ts';
import type { SnapshotData } from './snapshot-data.ts';

/**
 * The config of a saved world. It runs on the scenario as it was resolved, so a default that has changed since
 * leaves it alone, and it keeps the scenario as given for resets and forks.
 */
export function restoreConfig(
  data: SnapshotData,
  catalog: Catalog,
  admit: (source: ParsedScenario) => void,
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
  admit(source);
  return { ...resolve(source), given };
}

/** The versions that wrote a snapshot. Throws `plugin_missing` if a plugin can no longer give their bits. */
export function savedVersions(data: SnapshotData, plugins: readonly AnyPlugin[]): Versions {
  const versions = data.plugins.map(({ id, name, version }, n): [string, number] => {
    if (canRun(plugins[n]!, version)) return [name, version];
    const problem = `The snapshot needs version ${version} of ${quote(id)}, which is below that plugin's oldestVersion.`;
    throw new WildtickError('plugin_missing', `${problem} Load the old plugin, or go on under the newest versions.`, {
      plugin: id,
    });
  });
  return { world: data.version, ...Object.fromEntries(versions) };
}
