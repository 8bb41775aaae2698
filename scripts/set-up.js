// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work on a fresh clone.
// Plain JavaScript on Node's own modules, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const BUILD_INPUTS = ['src', 'web', 'scripts/bundle-typebox.js', 'tsconfig.json', 'package-lock.json'];
const BUILD_STAMP = 'dist/.inputs';

process.chdir(join(import.meta.dirname, '..'));

/** Output goes to stderr, because `npm pack --json` and `wildtick run --json` own stdout. */
function run(command, args, options) {
  const { status } = spawnSync(command, args, { stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

function isInstalled() {
  const { dependencies, devDependencies } = readJson('package.json');
  const locked = existsSync('package-lock.json') ? readJson('package-lock.json').packages : {};
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const manifest = `node_modules/${name}/package.json`;
    const version = locked[`node_modules/${name}`]?.version;
    return existsSync(manifest) && (version === undefined || readJson(manifest).version === version);
  });
}

function install() {
  console.error('Installing dependencies…');
  // `npm install --global git+…` hands its flags down to this script, which needs the compiler here.
  const flags = ['--global=false', '--include=dev', '--ignore-scripts', '--dry-run=false', '--loglevel=error'];
  run('npm', ['ci', ...flags], { shell: process.platform === 'win32' });
}

function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

function fingerprint() {
  const hash = createHash('sha256');
  for (const file of BUILD_INPUTS.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

function build(inputs) {
  console.error('Building…');
  rmSync('dist', { recursive: true, force: true });
  run(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck']);
  run(process.execPath, ['scripts/bundle-typebox.js']);
  run(process.execPath, ['node_modules/vite/bin/vite.js', 'build', 'web', '--logLevel', 'warn']);
  chmodSync('dist/cli/main.js', 0o755);
  writeFileSync(BUILD_STAMP, inputs);
}

// While it builds a global package from git, npm links its temporary clone in the package's place, and then deletes it.
const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global: global, npm_config_install_links: copies } = process.env;
if (fromGit && global === 'true' && copies !== 'true') {
  console.error('To install Wildtick globally from git, add --install-links.');
  process.exit(1);
}

if (!isInstalled()) install();
run(process.execPath, ['scripts/build-kernels.js']);
const inputs = fingerprint();
const isBuilt = existsSync(BUILD_STAMP) && readFileSync(BUILD_STAMP, 'utf8') === inputs;
if (!isBuilt || process.argv.includes('--force')) build(inputs);
