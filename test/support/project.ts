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
 * A new project with `examples/` and these files, gone when the test ends. The package is copied, so that nothing can
 * reach `src/`; all other packages are links to the repository's.
 */
export function projectWith(files: Readonly<Record<string, string>> = {}): string {
  const folder = folderWith({
    'package.json': JSON.stringify({ name: 'project', private: true, type: 'module' }),
    'tsconfig.json': JSON.stringify(TSCONFIG),
    ...files,
  });
  const installed = join(folder, 'node_modules/wildtick');
  mkdirSync(installed, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')) as { files: string[] };
  for (const name of [...manifest.files, 'package.json', 'LICENSE', 'README.md'].filter(
    (name) => !name.startsWith('!'),
  )) {
    cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  }
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((name) => !name.startsWith('.'))) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  }
  cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
  return folder;
}
