import { realpathSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { catalogWith } from '../built-ins.ts';
import { messageOf, WildtickError } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import { ignoredOptions } from '../core/plugin/check-fields.ts';
import type { AnyPlugin } from '../core/plugin/declaration.ts';
import { isPlugin } from '../core/plugin/define-plugin.ts';
import * as wildtick from '../index.ts';
import type { ModuleLoader } from './module-loader.ts';
import { originOf } from './origin.ts';

/** What one `--plugin` brought. */
export interface PluginFile {
  /** Absolute. For a package, its entry file. */
  readonly path: string;
  readonly plugins: readonly AnyPlugin[];
  /** `path` and all that it loaded. Of a package, only the file by which it was entered. */
  readonly files: readonly string[];
}

/** A `--plugin` that cannot be used. An edit of one of `files` may cure it. */
export class PluginLoadError extends WildtickError {
  readonly files: readonly string[];

  constructor(message: string, files: readonly string[]) {
    super('invalid_plugin', message);
    this.files = files;
  }
}

/** In what it loads, `wildtick` is the running package. */
export async function createLoader(): Promise<ModuleLoader> {
  const { ModuleLoader } = await import('./module-loader.ts');
  return new ModuleLoader({ wildtick: { ...wildtick } });
}

function pathOf(name: string, loader: ModuleLoader): string {
  if (statSync(name, { throwIfNoEntry: false })?.isFile()) return realpathSync(name);
  const found = loader.resolve(name, resolve('plugins.js'));
  if (found !== undefined) return found;
  const problem = 'There is no such file, and no such package is installed here.';
  throw new PluginLoadError(`--plugin ${name}: ${problem}`, [resolve(name)]);
}

/** What tsc compiled to CommonJS has its default export inside another. */
function defaultOf(module: unknown): unknown {
  const inner = (module as { default?: unknown } | null | undefined)?.default;
  return inner === undefined || inner === module ? module : defaultOf(inner);
}

async function pluginsIn(path: string, loader: ModuleLoader): Promise<AnyPlugin[]> {
  const plugins = [defaultOf(await loader.import(path))].flat();
  if (plugins.length === 0 || !plugins.every(isPlugin)) {
    throw new Error('It must default-export a plugin or a list of plugins: export default definePlugin(…).');
  }
  catalogWith(plugins);
  return plugins;
}

function warnOfIgnoredOptions({ path, plugins }: PluginFile): void {
  for (const { id, declaration } of plugins) {
    for (const problem of ignoredOptions(declaration))
      console.warn(`warning: ${relative('.', path)}: Plugin "${id}": ${problem}`);
  }
}

/**
 * Loads the values of `--plugin`, as the files are now: each call reads the user's own files afresh. Two plugins of one
 * id are refused, because one would hide the other.
 */
export async function loadPluginFiles(names: readonly string[] = []): Promise<PluginFile[]> {
  if (names.length === 0) return [];
  const loader = await createLoader();
  const paths = [...new Set(names.map((name) => pathOf(name, loader)))];
  const refuse = (message: string): never => {
    throw new PluginLoadError(message, [...new Set(paths.flatMap((path) => loader.filesOf(path)))]);
  };
  const loaded: PluginFile[] = [];
  const seen = new Map<string, { plugin: AnyPlugin; path: string }>();
  for (const path of paths) {
    const plugins = await pluginsIn(path, loader).catch((error: unknown) => {
      const problem = messageOf(error).replace(/\nRequire stack:[^]*/, '');
      return refuse(`${relative('.', path)}: ${problem}${originOf(error)}`);
    });
    for (const plugin of plugins) {
      const twin = seen.get(plugin.id);
      if (twin && twin.plugin !== plugin) {
        const places = `${relative('.', twin.path)} and in ${relative('.', path)}`;
        refuse(`The plugin "${plugin.id}" is in ${places}. Rename one, or give it its own variant.`);
      }
      seen.set(plugin.id, { plugin, path });
    }
    loaded.push({ path, plugins, files: loader.filesOf(path) });
  }
  // Threads load the same files again.
  if (isMainThread) loaded.forEach(warnOfIgnoredOptions);
  return loaded;
}

/** The built-in catalog with the plugins of some files. */
export function catalogOf(files: readonly PluginFile[]): Catalog {
  return catalogWith(files.flatMap(({ plugins }) => plugins));
}

/** The built-in catalog with all that `--plugin` names. */
export async function loadCatalog(names?: readonly string[]): Promise<Catalog> {
  return catalogOf(await loadPluginFiles(names));
}
