// A digest of all the code that a plugin file loads. It is the same in every checkout, and on every system.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { decode } from '../text/decode.ts';
import { isInstalled, type ModuleLoader } from './module-loader.ts';

/** A hook may load these later, and `createRequire` goes round the loader. */
const CALLED_IMPORT = /\b(?:import|require)\s*\(\s*['"]([^'"\n]+)['"]/g;
const PACKAGE_FOLDER = /^.*[/\\]node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/;
/** Native code is left out, since it differs between systems, and so are declarations of types. */
const CODE = /(?<!\.d)\.([cm]?[jt]s|json|wasm)$/;

type Manifest = Partial<Record<'dependencies' | 'peerDependencies' | 'optionalDependencies', object>>;

/** In one order on every system, and without the packages that are installed inside. */
function codeFilesIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry) => {
    if (entry.isDirectory()) return entry.name === 'node_modules' ? [] : codeFilesIn(join(folder, entry.name));
    return entry.isFile() && CODE.test(entry.name) ? join(folder, entry.name) : [];
  });
}

/** The folders of what a package depends on. Node does not tell which of them it loaded, so all count. */
function dependenciesOf(folder: string): string[] {
  const path = join(folder, 'package.json');
  const manifest = existsSync(path) ? (JSON.parse(decode(readFileSync(path))) as Manifest) : {};
  const names = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
  return names
    .filter((name) => name !== 'wildtick' && !(name in (manifest.optionalDependencies ?? {})))
    .flatMap((name) => {
      const places = (createRequire(path).resolve.paths(name) ?? []).map((parent) => join(parent, name));
      const found = places.find((place) => existsSync(place));
      return found === undefined ? [] : realpathSync(found);
    });
}

/** `files` are those that a plugin file loaded. */
export function codeDigestOf(files: readonly string[], loader: ModuleLoader): string {
  const hash = createHash('sha256');
  const paths = new Set(files);
  const packages = new Set<string>();
  for (const path of paths) {
    if (isInstalled(path)) {
      packages.add(PACKAGE_FOLDER.exec(path)![0]);
      continue;
    }
    const text = decode(readFileSync(path));
    hash.update(JSON.stringify(text));
    for (const [, name] of text.matchAll(CALLED_IMPORT)) {
      const found = /^wildtick(\/|$)/.test(name!) ? undefined : loader.resolve(name!, path);
      if (found !== undefined) paths.add(found);
    }
  }
  for (const folder of packages) {
    for (const path of codeFilesIn(folder)) hash.update(readFileSync(path)).update('\0');
    for (const dependency of dependenciesOf(folder)) packages.add(dependency);
  }
  return hash.digest('hex').slice(0, 12);
}
