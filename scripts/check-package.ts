// Installs the package outside the checkout, as a user would, and tries it.
// Usage: tsx scripts/check-package.ts [pack] [git] [global]. The last two install the last commit.
import assert from 'node:assert/strict';
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const root = join(import.meta.dirname, '..');
const SHIPPED =
  /^(dist\/(?!\.)|(docs|examples|template)\/|python\/(pyproject\.toml|README\.md|src\/.*(\.py|py\.typed))$|(package\.json|README\.md|LICENSE|openapi\.yaml|asyncapi\.yaml)$)/;
const FLAGS = ['--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error'];
const PLUGIN = `
import { definePlugin, field } from 'wildtick';
const STEP: number = 2;
export default definePlugin({ name: 'age', fields: { ticks: field.integer() } }, {
  step({ count, fields }) { for (let i = 0; i < count; i++) fields.ticks[i]! += STEP; },
});`;

function run(command: string, args: string[], cwd: string): string {
  return execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function pack(folder: string): string {
  const [{ filename, files }] = JSON.parse(run('npm', ['pack', '--json', '--pack-destination', folder], root));
  const strays = files.map(({ path }: { path: string }) => path).filter((path: string) => !SHIPPED.test(path));
  assert.deepEqual(strays, [], 'The package holds stray files.');
  run('npx', ['publint', '--strict', join(folder, filename)], root);
  return join(folder, filename);
}

/** Returns the path of the installed command. */
function install(way: string, folder: string): string {
  const source = way === 'pack' ? pack(folder) : `git+${pathToFileURL(root)}`;
  writeFileSync(join(folder, 'package.json'), '{}');
  run(
    'npm',
    ['install', source, ...FLAGS, ...(way === 'global' ? ['--global', '--install-links', '--prefix', folder] : [])],
    folder,
  );
  return join(folder, way === 'global' ? 'bin' : 'node_modules/.bin', 'wildtick');
}

function addressOf(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    server.stdout!.on('data', (chunk) => /http:\/\/[\d.]+:\d+/.exec(String(chunk))?.forEach(resolve));
    server.on('exit', () => reject(new Error('The server ended before it listened.')));
  });
}

async function tryServer(wildtick: string, cwd: string): Promise<void> {
  const server = spawn(wildtick, ['serve', 'aged.yaml', '--plugin', 'age.ts', '--port', '0'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const url = await addressOf(server);
    const text = async (path: string): Promise<string> => {
      const response = await fetch(new URL(path, url));
      assert.equal(response.status, 200, path);
      return response.text();
    };
    await text(/<script[^>]* src="([^"]+)"/.exec(await text('/'))![1]!);
    await text('/docs');
    assert.match(await text('/v1/worlds/default/creatures/1'), /"age":\{"ticks":\d+\}/);
  } finally {
    server.kill();
  }
}

function trySweep(wildtick: string, cwd: string): void {
  const sweep = 'sweep aged.yaml --plugin age.ts --vary settings.sleep.threshold=10,50 --seeds 2 --seconds 1';
  run(wildtick, `${sweep} --measure age.ticks --out r.csv --report r.html`.split(' '), cwd);
  const [head, ...rows] = readFileSync(join(cwd, 'r.csv'), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  // The mean of 2, 4, … 120.
  assert.deepEqual(
    rows.map((row) => row[head!.indexOf('age.ticks')]),
    ['61', '61', '61', '61'],
  );
}

/** A project from `init` installs, passes its tests and serves its plugin. */
async function tryInit(wildtick: string, folder: string): Promise<void> {
  run(wildtick, ['init', 'new project'], folder);
  const cwd = join(folder, 'new project');
  run('npm', ['install', ...FLAGS], cwd);
  run('npm', ['test'], cwd);
  // In a group of its own, because npm passes no signal on to the server.
  const npm = spawn('npm', ['start', '--', '--port', '0'], {
    cwd,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    assert.match(await (await fetch(`${await addressOf(npm)}/v1/worlds/default/creatures/1`)).text(), /"odometer"/);
  } finally {
    process.kill(-npm.pid!);
  }
}

for (const way of process.argv.length > 2 ? process.argv.slice(2) : ['pack']) {
  const folder = mkdtempSync(join(tmpdir(), 'wildtick-package-'));
  try {
    const [project, elsewhere] = [join(folder, 'project'), join(folder, 'loose files')];
    for (const each of [project, elsewhere]) mkdirSync(each);
    writeFileSync(join(elsewhere, 'age.ts'), PLUGIN);
    writeFileSync(join(elsewhere, 'aged.yaml'), 'extends: meadow\naddPlugins: [age]\n');
    const wildtick = install(way, project);
    await tryServer(wildtick, elsewhere);
    trySweep(wildtick, elsewhere);
    await tryInit(wildtick, folder);
    console.log(
      `Installed by ${way}: it serves the page, loads a TypeScript plugin, runs a sweep and makes a project.`,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
