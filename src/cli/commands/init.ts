import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { CliError, reasonOf } from '../failure.ts';
import { oneLine, print } from '../terminal/text.ts';

const PACKAGE = fileURLToPath(new URL('../../..', import.meta.url));
const TEMPLATE = join(PACKAGE, 'template');
const TOOLS = ['@types/node', 'typescript', 'vitest'];
const WORLD = 'scenario.yaml --plugin plugin.ts';

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2023',
    module: 'NodeNext',
    strict: true,
    noUncheckedIndexedAccess: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
};

interface Manifest {
  readonly version: string;
  readonly files: readonly string[];
  readonly devDependencies: Readonly<Record<string, string>>;
}

/** Adds `wildtick init`. */
export function addInit(program: Command): void {
  program
    .command('init')
    .description('make a project with a plugin, a scenario and a test')
    .argument('<folder>', 'it is made if need be, and no file in it is replaced')
    .action(init);
}

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** The running package as an archive. A path to it would not do: it may be in npx's cache, or on this machine only. */
function packedCopy(manifest: Manifest): Buffer {
  const stage = mkdtempSync(join(tmpdir(), 'wildtick-'));
  try {
    for (const name of [...manifest.files, 'LICENSE', 'README.md'].filter((name) => !name.startsWith('!'))) {
      cpSync(join(PACKAGE, name), join(stage, name), { recursive: true });
    }
    // Without its scripts, since packing would run the build, whose source an installed copy lacks.
    writeFileSync(join(stage, 'package.json'), json({ ...manifest, scripts: undefined }));
    const { stderr } = spawnSync('npm pack --loglevel=error', { cwd: stage, shell: true, encoding: 'utf8' });
    const archive = readdirSync(stage).find((name) => name.endsWith('.tgz'));
    if (!archive) throw new CliError(`init needs npm, to pack this copy of Wildtick, and that failed: ${stderr}`);
    return readFileSync(join(stage, archive));
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

/** What npm takes as a name. */
function nameOf(folder: string): string {
  const words = basename(resolve(folder))
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const name = words?.join('-') ?? 'wildtick';
  return name === 'wildtick' ? 'wildtick-project' : name;
}

function init(folder: string): void {
  const manifest = JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8')) as Manifest;
  const archive = `vendor/wildtick-${manifest.version}.tgz`;
  const files: Record<string, string | Buffer> = {
    ...Object.fromEntries(readdirSync(TEMPLATE).map((name) => [name, readFileSync(join(TEMPLATE, name))])),
    '.gitignore': 'node_modules\n',
    'tsconfig.json': json(TSCONFIG),
    'package.json': json({
      name: nameOf(folder),
      private: true,
      type: 'module',
      scripts: {
        start: `wildtick serve ${WORLD} --watch`,
        test: 'tsc && vitest run',
        simulate: `wildtick run ${WORLD}`,
      },
      dependencies: { wildtick: `file:${archive}` },
      devDependencies: Object.fromEntries(TOOLS.map((name) => [name, manifest.devDependencies[name]])),
    }),
  };
  const taken = [...Object.keys(files), archive].filter((name) => existsSync(join(folder, name)));
  if (taken.length > 0) throw new CliError(`${folder} already has ${taken.join(', ')}. Give a new folder.`);
  files[archive] = packedCopy(manifest);
  try {
    mkdirSync(join(folder, 'vendor'), { recursive: true });
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  } catch (error) {
    throw new CliError(`Cannot write ${folder}: ${reasonOf(error)}.`);
  }
  const steps = ['npm install', 'npm test', 'npm start'];
  print(
    oneLine(`Made a project in ${folder}. Its plugin is plugin.ts. In that folder:`),
    ...steps.map((step) => `  ${step}`),
  );
}
