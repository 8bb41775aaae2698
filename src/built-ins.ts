// The one place where the core meets the built-in plugins. Only entry files import it.
import { extendCatalog, type Catalog } from './core/plugin/catalog.ts';
import type { AnyPlugin } from './core/plugin/declaration.ts';
import { builtInPlugins, defaultPlugins, scenarios } from './plugins/index.ts';
import { personalities, species } from './plugins/species.ts';

const builtIn: Catalog = {
  plugins: new Map(builtInPlugins.map((plugin) => [plugin.id, plugin])),
  builtIn: new Set(builtInPlugins),
  defaultPlugins: defaultPlugins.map(({ id }) => id),
  species,
  personalities,
  scenarios,
};

/** All that comes with the package, and some plugins of the user's. */
export function catalogWith(plugins?: readonly AnyPlugin[]): Catalog {
  return extendCatalog(builtIn, plugins);
}
