import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createWorld, defaultPlugins, energy, swap } from 'wildtick';
import { folderWith, MAIN, runCli, startProgram } from '../support/cli.ts';
import { needProgram } from '../support/programs.ts';

function hashAfter(ticks: number, scenario: object): string {
  const world = createWorld(scenario);
  world.step(ticks);
  return world.hash();
}

function variant(name: string): string {
  return `import { energy } from 'wildtick';\nexport default energy.override({ step() {} }, { variant: '${name}' });\n`;
}

describe('run', () => {
  test('prints the tick and hash that the library gives, and keeps seed 0', async () => {
    const { status, stdout, stderr } = await runCli(['run', 'Meadow', '--seconds', '1.5', '--seed', '0']);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toMatch(/^tick +90$/m);
    expect(stdout).toMatch(new RegExp(`^hash +${hashAfter(90, { extends: 'meadow', seed: 0 })}$`, 'm'));
  });

  test('takes a file as Windows saves it, and records what replay verifies', async () => {
    const text = '\uFEFF# Mine\r\nSeed: 3\r\nTickRate: 20\r\nCreatures:\r\n  - { Species: Voltik, Count: 2 }\r\n';
    const cwd = folderWith({ 'my world.YML': Buffer.from(text, 'utf16le') });
    const ran = await runCli(['run', 'my world.YML', '--ticks', '7', '--seed', '4', '--json', '--record', 'r'], {
      cwd,
    });
    const hash = hashAfter(7, { seed: 4, tickRate: 20, creatures: [{ species: 'voltik', count: 2 }] });
    expect(JSON.parse(ran.stdout)).toMatchObject({ tick: 7, time: 0.35, seed: 4, creatureCount: 2, hash });
    expect(JSON.parse((await runCli(['replay', 'r', '--json'], { cwd })).stdout)).toMatchObject({ tick: 7, hash });
  });

  test('shows a progress bar on a terminal', async (context) => {
    const terminal = 'import pty, sys; pty.spawn(sys.argv[1:])';
    const args = ['-c', terminal, process.execPath, MAIN, 'run', 'meadow', '--ticks', '5'];
    const { stdout } = await startProgram(needProgram(context, 'python3'), args).ended;
    expect(stdout).toMatch(/0\/5 ticks[^]*tick +5/);
  });
});

describe('--plugin', () => {
  test('loads loose TypeScript, JavaScript, lists and installed packages', async () => {
    const cwd = folderWith({
      'my plugins/list.ts': `import a from './a.ts';\nconst all: unknown[] = [a];\nexport default all;`,
      'my plugins/a.ts': variant('a'),
      'b.mjs': `${variant('b')}setInterval(() => {}, 1000);`,
      'C.TS': Buffer.from(`\uFEFF${variant('c')}`, 'utf16le'),
      'node_modules/pack/package.json': '{ "name": "pack", "type": "module", "exports": "./main.js" }',
      'node_modules/pack/main.js': variant('d'),
    });
    const plugins = ['my plugins/list.ts', './b.mjs', 'C.TS', 'pack'].flatMap((name) => ['--plugin', name]);
    const { stdout, stderr } = await runCli(
      ['run', 'meadow', '--set', 'plugins.energy=energy:d', '--ticks', '9', '--json', ...plugins],
      { cwd },
    );
    const idle = energy.override({ step() {} }, { variant: 'd' });
    expect(stderr).toBe('');
    expect(JSON.parse(stdout)).toMatchObject({
      plugins: expect.arrayContaining(['energy:d']),
      hash: hashAfter(9, { extends: 'meadow', plugins: swap(defaultPlugins, idle) }),
    });
  });

  test.each(['run', 'sweep'])('%s warns once of an option that a field does not take, and goes on', async (command) => {
    const plugin = `import { definePlugin, field } from 'wildtick';
      export default definePlugin({ name: 'odd', fields: { on: field.flag({ max: 3 }) } });`;
    const args = [command, 'meadow', '--ticks', '1', '--plugin', 'odd.js'];
    const { status, stderr } = await runCli(args, { cwd: folderWith({ 'odd.js': plugin }) });
    expect([status, stderr.match(/^warning: .*/gm)]).toEqual([
      0,
      [expect.stringMatching(/odd.js: .*max does nothing/)],
    ]);
  });

  test('a hook that throws is one line with the plugin, the tick and its own line', async () => {
    const cwd = folderWith({
      's.yaml': 'addPlugins: [boom]',
      'boom.ts': `import { definePlugin } from 'wildtick';\nexport default definePlugin({ name: 'boom' }, {\n  step({ tick }) { if (tick === 5) throw new Error('\\x1b[2Jtwo\\nlines'); },\n});`,
    });
    expect(await runCli(['run', 's.yaml', '--plugin', 'boom.ts'], { cwd })).toEqual({
      status: 1,
      stdout: '',
      stderr: 'error: Plugin "boom" failed in step at tick 5: \\u001b[2Jtwo lines (boom.ts:3)\n',
    });
  });
});

describe('a mistake is one line that names the place and the fix', () => {
  const FILES = {
    'typo.yaml': 'seed: 1\ncreatures:\n  - species: voltik\n  - species: voltic\n',
    'comma.yaml': 'seed: 1\nterrain:\n  halfSize: 50,5\n',
    'tab.yaml': 'terrain:\n\thalfSize: 50\n',
    'empty.yaml': '# to do',
    'named.ts': 'export const plugin = 1;',
    'a.ts': variant('a'),
    'twin.ts': variant('a'),
  };

  test.each([
    ['run typo.yaml', /^typo.yaml:4: creatures\[1\].species: .*Did you mean "voltik"/],
    ['run comma.yaml', /^comma.yaml:3: terrain.halfSize: .*decimals with a point/],
    ['run tab.yaml', /^tab.yaml:2: .*Indent with spaces/],
    ['run empty.yaml', /is empty.*"extends: meadow"/],
    ['sweep empty.yaml', /is empty.*"scenario: meadow"/],
    ['run medow', /Did you mean "meadow"/],
    ['run gone.yaml', /^Cannot read gone.yaml: no such file/],
    ['run meadow --tick 5', /unknown option '--tick'.*--ticks/],
    ['run meadow --seconds 1,5', /--seconds.*point for decimals/],
    ['run meadow --record no/r', /^Cannot write no\/r: no such file/],
    ['run meadow --plugin named.ts', /^named.ts: It must default-export/],
    ['run meadow --plugin a.ts --plugin twin.ts', /"energy:a" is in a.ts and in twin.ts/],
  ])('%s', async (line, message) => {
    const cwd = folderWith(FILES);
    const { status, stdout, stderr } = await runCli(line.split(' '), { cwd });
    expect({ status, stdout, stderr }).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^error: .*\n$/),
    });
    expect(stderr.slice('error: '.length)).toMatch(message);
    expect(readdirSync(cwd).sort()).toEqual(Object.keys(FILES).sort());
  });
});
