import { resolve, type Blueprint } from './blueprint.ts';
import type { Catalog } from './catalog.ts';
import { versionOf } from './declaration.ts';
import { WildtickError } from './errors.ts';
import { amend } from './given.ts';
import type { Image } from './image.ts';
import type { GivenScenario } from './scenario.ts';
import { tooNew } from './snapshot.ts';
import { quote } from './suggest.ts';

/**
 * The blueprint of a saved world. It runs on the scenario as it was resolved, so a default that has changed since
 * leaves it alone, and it keeps the scenario as given for resets and forks.
 */
export function reopen(image: Image, catalog: Catalog, admit: (scenario: GivenScenario) => void): Blueprint {
  const plugins = image.plugins.map(({ id, custom, version }) => {
    const plugin = catalog.plugins.get(id);
    if (!plugin || (custom && catalog.builtIn.has(plugin))) {
      const message = `The snapshot needs your plugin ${quote(id)}. Load it with the catalog option or --plugin.`;
      throw new WildtickError('plugin_missing', message, { plugin: id });
    }
    if (version > versionOf(plugin)) throw tooNew(`version ${version} of the plugin "${id}"`, versionOf(plugin));
    return plugin;
  });
  const { given } = amend(image.given, { plugins }, catalog);
  const source = amend(image.resolved, { plugins }, catalog);
  admit(source.given);
  return { ...resolve(source), given };
}
