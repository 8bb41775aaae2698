import { describe, expect, it } from 'vitest';
import { folderWith, runCli } from '../support/cli.ts';
import { GLADE, hashOf, openGlade, scare } from '../host/support.ts';

const drift = (from: number, version = 1) => `import { definePlugin } from 'wildtick';
export default definePlugin({ name: 'drift', version: ${version} }, {
  step({ tick, hp }) { if (tick >= ${from}) hp[2] -= 0.125; },
});`;

const FILES = {
  'glade.json': JSON.stringify(GLADE),
  'drifting.json': JSON.stringify({ ...GLADE, addPlugins: ['drift'] }),
  'drift.mjs': drift(130),
  'edited.mjs': drift(131),
  'newer.mjs': drift(130, 2),
};

/** A recording of the glade with a scare at tick 20, and a way to run `wildtick` beside it. */
async function setUp() {
  const { host } = await openGlade();
  await host.step('a', { ticks: 20 });
  await host.step('a', { commands: [scare(2)], ticks: 130 });
  const bytes = await host.recording('a');
  const cwd = folderWith({ ...FILES, 'scare.rec': bytes, 'cut.rec': bytes.subarray(0, 200) });
  return { hash: await hashOf(host), wildtick: (line: string) => runCli(line.split(' '), { cwd }) };
}

describe('wildtick replay', () => {
  it("verifies a server's recording, and names a file that is damaged or none", async () => {
    const { hash, wildtick } = await setUp();
    expect(JSON.parse((await wildtick('replay scare.rec --json')).stdout)).toEqual({ tick: 150, hash, firstTick: 0 });
    expect(await wildtick('replay cut.rec')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/cut.rec: .*damaged/),
    });
    expect(await wildtick('replay glade.json')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/not a recording/),
    });
  });

  it('stops at the first hash that an edited plugin changes, and refuses another version', async () => {
    const { wildtick } = await setUp();
    await wildtick('run drifting.json --ticks 450 --plugin drift.mjs --record drift.rec');
    const [edited, newer] = [
      await wildtick('replay drift.rec --plugin edited.mjs'),
      await wildtick('replay drift.rec --plugin newer.mjs'),
    ];
    expect(edited).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/at tick 200.*matched at tick 100/),
    });
    expect(newer).toMatchObject({ status: 2, stderr: expect.stringContaining('"drift" went from version 1 to 2') });
  });
});

describe('wildtick diff', () => {
  it('names the first tick, plugin, creature and field at which two scenarios part', async () => {
    const { wildtick } = await setUp();
    const { status, stdout } = await wildtick('diff glade.json drifting.json --plugin drift.mjs --json');
    const difference = { same: false, tick: 130, plugin: 'drift', creature: 3, field: 'hp', a: 80, b: 79.875 };
    expect([status, JSON.parse(stdout)]).toMatchObject([1, difference]);
  });

  it('finds the command of a recording, and nothing before it', async () => {
    const { wildtick } = await setUp();
    expect(await wildtick('diff scare.rec glade.json')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^At tick 20, .* of creature 2 /),
    });
    expect(await wildtick('diff scare.rec glade.json --ticks 19')).toMatchObject({
      status: 0,
      stdout: 'No difference from tick 0 to tick 19.\n',
    });
    expect(JSON.parse((await wildtick('diff scare.rec scare.rec --json')).stdout)).toEqual({ same: true, tick: 150 });
  });
});
