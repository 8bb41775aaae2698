import { errorAt, WildtickError, type Path } from '../errors.ts';
import type { HookTrace } from '../runtime/hook-trace.ts';
import { memoize } from '../memoize.ts';
import type { Species } from '../scenario/species.ts';
import type { Scenario } from '../scenario/types.ts';
import { quote, suggest } from '../schema/messages.ts';
import { checkDeclaration } from './check-declaration.ts';
import type { AnyPlugin } from './declaration.ts';
import { isPlugin } from './define-plugin.ts';

/** All that scenarios and snapshots can refer to by name. */
export interface Catalog {
  /** By id: `energy`, `energy:tireless`. */
  readonly plugins: ReadonlyMap<string, AnyPlugin>;
  /** Those that come with the package. A snapshot notes which do not, so that no namesake is taken for one. */
  readonly builtIn: ReadonlySet<AnyPlugin>;
  readonly defaultPlugins: readonly string[];
  readonly species: Readonly<Record<string, Species>>;
  readonly personalities: readonly string[];
  readonly scenarios: Readonly<Record<string, { readonly description: string; readonly scenario: Scenario }>>;
  /** All worlds that are made from this catalog note their hooks here. */
  readonly trace?: HookTrace;
  /** Whether they run kernels. By default the large ones do. */
  readonly kernels?: boolean;
}

const checkOnce = memoize(checkDeclaration);

/** A catalog with more plugins, each of which shadows any of the same id. */
export function extendCatalog(catalog: Catalog, additions: readonly AnyPlugin[] = []): Catalog {
  if (!Array.isArray(additions) || !additions.every(isPlugin)) {
    throw new WildtickError('invalid_plugin', 'A catalog is a list of plugins, each made by definePlugin or override.');
  }
  const fresh = additions.filter((plugin) => catalog.plugins.get(plugin.id) !== plugin);
  if (fresh.length === 0) return catalog;
  fresh.forEach(checkOnce);
  return { ...catalog, plugins: new Map([...catalog.plugins, ...fresh.map((plugin) => [plugin.id, plugin] as const)]) };
}

/** The plugin of an id, written in any letter case. */
export function findPlugin({ plugins }: Catalog, id: string, path: Path): AnyPlugin {
  const found = plugins.get(id) ?? [...plugins.values()].find((plugin) => plugin.id.toLowerCase() === id.toLowerCase());
  if (found) return found;
  const fix = 'One of your own must be loaded first, with the catalog option or --plugin.';
  throw errorAt('plugin_missing', path, `Unknown plugin ${quote(id)}. ${suggest(id, plugins.keys())} ${fix}`);
}
