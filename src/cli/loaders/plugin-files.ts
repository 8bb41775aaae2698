import { statSync } from 'node:fs';
import { extname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Jiti } from 'jiti';
import { catalogWith } from '../../built-ins.ts';
import { messageOf } from '../../core/errors.ts';
import type { Catalog } from '../../core/plugin/catalog.ts';
import type { AnyPlugin } from '../../core/plugin/declaration.ts';
import { isPlugin } from '../../core/plugin/define-plugin.ts';
import { decode } from '../../text/decode.ts';
import { CliError, originOf } from '../failure.ts';
import { readBytes } from './files.ts';
import * as wildtick from '../../index.ts';

/** What one `--plugin` brought. */
export interface PluginFile {
  /** Absolute. For a package, its entry file. */
  readonly path: string;
  readonly plugins: readonly AnyPlugin[];
}

/** Loads modules as if from the working folder, in which `wildtick` is the running package. */
export async function createLoader(): Promise<Jiti> {
  const { createJiti } = await import('jiti');
  return createJiti(resolve('plugins.js'), {
    virtualModules: { wildtick: { ...wildtick } },
    // It would put a proxy around each module, which every call in a hook's loop then goes through.
    interopDefault: false,
    // The cache would lie in the temporary folder, where other users can put code.
    fsCache: false,
  });
}

function pathOf(name: string, loader: Jiti): string {
  if (statSync(name, { throwIfNoEntry: false })?.isFile()) return resolve(name);
  const found = loader.esmResolve(name, { try: true });
  if (found?.startsWith('file:')) return fileURLToPath(found);
  throw new CliError(`--plugin ${name}: There is no such file, and no such package is installed here.`);
}

/** The loader goes by lower-case extensions and reads UTF-8, so any other file is handed to it as text. */
async function importFile(path: string, loader: Jiti): Promise<unknown> {
  const bytes = readBytes(path);
  const extension = extname(path);
  const ext = extension.toLowerCase();
  if (extension === ext && !bytes.includes(0)) return loader.import(path);
  const filename = path.slice(0, path.length - ext.length) + ext;
  return loader.evalModule(decode(bytes), { filename, ext, async: true, forceTranspile: true });
}

async function loadFile(path: string, loader: Jiti): Promise<PluginFile> {
  try {
    const module = (await importFile(path, loader)) as { default?: unknown } | null;
    const plugins = [module?.default ?? module].flat();
    if (plugins.length === 0 || !plugins.every(isPlugin)) {
      throw new CliError('It must default-export a plugin or a list of plugins: export default definePlugin(…).');
    }
    catalogWith(plugins);
    return { path, plugins };
  } catch (error) {
    const problem = messageOf(error).replace(/\nRequire stack:[^]*/, '');
    throw new CliError(`${relative('.', path)}: ${problem}${originOf(error)}`);
  }
}

/** Loads the values of `--plugin`. Two plugins of one id are refused, because one would hide the other. */
export async function loadPluginFiles(names: readonly string[] = []): Promise<PluginFile[]> {
  if (names.length === 0) return [];
  const loader = await createLoader();
  const files: PluginFile[] = [];
  const seen = new Map<string, { plugin: AnyPlugin; path: string }>();
  for (const path of new Set(names.map((name) => pathOf(name, loader)))) {
    const file = await loadFile(path, loader);
    for (const plugin of file.plugins) {
      const twin = seen.get(plugin.id);
      if (twin && twin.plugin !== plugin) {
        const places = `${relative('.', twin.path)} and in ${relative('.', path)}`;
        throw new CliError(`The plugin "${plugin.id}" is in ${places}. Rename one, or give it its own variant.`);
      }
      seen.set(plugin.id, { plugin, path });
    }
    files.push(file);
  }
  return files;
}

/** The built-in catalog with the plugins of some files. */
export function catalogOf(files: readonly PluginFile[]): Catalog {
  return catalogWith(files.flatMap(({ plugins }) => plugins));
}

/** The built-in catalog with all that `--plugin` names. */
export async function loadCatalog(names?: readonly string[]): Promise<Catalog> {
  return catalogOf(await loadPluginFiles(names));
}
