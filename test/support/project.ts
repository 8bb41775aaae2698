// A user's project: a folder outside the repository in which the built package is installed.
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { folderWith } from './cli.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** As strict as the package itself, but with nothing that a user's project would lack. */
const TSCONFIG = {
  compilerOptions: {
    target: 'ES2023',
    lib: ['ES2023'],
    types: ['node'],
    module: 'NodeNext',
    strict: true,
    noUncheckedIndexedAccess: true,
    exactOptionalPropertyTypes: true,
    verbatimModuleSyntax: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
};

/**
 * Fills a `node_modules` folder. The package is copied, so that nothing can reach `src/`; all other packages are links to
 * the repository's.
 */
export function installInto(modules: string): void {
  const installed = join(modules, 'wildtick');
  mkdirSync(installed, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')) as { files: string[] };
  for (const name of [...manifest.files, 'package.json', 'LICENSE', 'README.md'].filter(
    (name) => !name.startsWith('!'),
  )) {
    cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  }
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((name) => !name.startsWith('.'))) {
    symlinkSync(join(ROOT, 'node_modules', name), join(modules, name));
  }
}

/**
 * A new project with `examples/` and these files, gone when the test ends. Installing copies a thousand files, so tests
 * that leave the packages alone can share the `modules` of one `installInto`.
 */
export function projectWith(files: Readonly<Record<string, string>> = {}, modules?: string): string {
  const folder = folderWith({
    'package.json': JSON.stringify({ name: 'project', private: true, type: 'module' }),
    'tsconfig.json': JSON.stringify(TSCONFIG),
    ...files,
  });
  if (modules === undefined) installInto(join(folder, 'node_modules'));
  else symlinkSync(modules, join(folder, 'node_modules'));
  cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
  return folder;
}
