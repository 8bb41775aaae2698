import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { startServer } from '../support/server.ts';
import { carefulVisitor, eventually } from './visit.ts';

const open = carefulVisitor();

it('saves a scenario, a snapshot and a recording, opens each again, and refuses a bad file', async (context) => {
  const { url, call } = await startServer();
  const scenario = {
    seed: 5,
    terrain: { halfSize: 30, scatter: { tree: 3 } },
    creatures: [{ species: 'embrix', count: 4 }],
  };
  await call('PUT', '/v1/worlds/default', scenario);
  await call('POST', '/v1/worlds/default/step', { ticks: 300 });
  const hashOf = async (id: string) => (await call('GET', `/v1/worlds/${id}/hash`)).body;
  const user = await open(context, url, { expected: /status of 400/ });
  const { page } = user;
  await user.shows('#tick', 'tick 300');

  const save = async (kind: string, extension = kind): Promise<Buffer> => {
    const [download] = await Promise.all([page.waitForEvent('download'), user.menu(`Save ${kind}`)]);
    expect(download.suggestedFilename()).toBe(`default.${extension}`);
    return readFileSync(await download.path());
  };
  const choose = async (name: string, buffer: Buffer): Promise<void> => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), user.menu('Open…')]);
    await chooser.setFiles({ name, buffer, mimeType: 'application/octet-stream' });
  };
  const drop = (name: string, buffer: Buffer) =>
    page.evaluate(`{
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array([${[...buffer]}])], ${JSON.stringify(name)}));
      map.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }`);
  const opened = async (stem: string): Promise<string> => {
    await eventually(() => expect(user.world).toMatch(new RegExp(`^${stem}-\\w{5}$`)));
    return user.world;
  };
  const [yaml, snapshot, recording] = [await save('scenario', 'yaml'), await save('snapshot'), await save('recording')];
  const { body: resolved } = await call('GET', '/v1/worlds/default/scenario');
  expect(parse(yaml.toString())).toEqual(resolved);

  // The bytes say what a file is, not its name.
  await drop('Moment (1).bin', snapshot);
  expect(await hashOf(await opened('moment-1'))).toEqual(await hashOf('default'));

  await choose('run.recording', recording);
  await call('POST', `/v1/worlds/${await opened('run')}/step`, { ticks: 300 });
  expect(await hashOf(user.world)).toEqual(await hashOf('default'));

  // As Windows PowerShell would write it.
  await choose('Café.yaml', Buffer.from(`\uFEFF${yaml.toString().replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect((await call('GET', `/v1/worlds/${await opened('cafe')}/scenario`)).body).toEqual(resolved);

  const shown = user.world;
  await drop('typo.yaml', Buffer.from('seed: 1\nterrian: {}\n'));
  await user.shows('#toast', /typo.yaml was not opened.*Did you mean "terrain"/);
  await drop('cut.snapshot', snapshot.subarray(0, 200));
  await user.shows('#toast', /cut.snapshot was not opened. \w/);
  expect(user.world).toBe(shown);
  expect((await call('GET', '/v1/worlds')).body.worlds).toHaveLength(4);
});
