import { expect, test } from 'vitest';
import { createClient, dataOf } from 'wildtick/client';
import { serveWorld, TRIO } from '../api/stream/test-socket.ts';

const path = { id: 'w' };

test('a call sends its token, its body and its lists', async () => {
  const { url } = await serveWorld(TRIO, { token: 'secret' });
  const api = createClient({ url: `${url}/`, token: 'secret' });
  await dataOf(api.POST('/v1/worlds/{id}/step', { params: { path }, body: { ticks: 2 } }));
  const query = { ids: [2, 3], fields: ['x', 'z'] };
  expect(await dataOf(api.GET('/v1/worlds/{id}/creatures', { params: { path, query } }))).toEqual({
    tick: 2,
    total: 2,
    creatures: [
      { id: 2, x: 10, z: 0 },
      { id: 3, x: 40, z: 40 },
    ],
  });
});

test('an empty list asks for nothing, not for everything', async () => {
  const api = createClient(await serveWorld());
  const page = await dataOf(api.GET('/v1/worlds/{id}/creatures', { params: { path, query: { ids: [] } } }));
  expect(page.creatures).toEqual([]);
});

test('a snapshot goes down and up again as bytes', async () => {
  const { url, host } = await serveWorld();
  const api = createClient({ url });
  const bytes = await dataOf(api.GET('/v1/worlds/{id}/snapshot', { params: { path }, parseAs: 'arrayBuffer' }));
  await dataOf(api.PUT('/v1/worlds/{id}/snapshot', { params: { path: { id: 'copy' } }, body: new Uint8Array(bytes) }));
  expect(await host.hash('copy')).toEqual(await host.hash('w'));
});

test("dataOf throws a refusal with the server's code, words and status", async () => {
  const api = createClient(await serveWorld());
  await expect(dataOf(api.GET('/v1/worlds/{id}', { params: { path: { id: 'gone' } } }))).rejects.toMatchObject({
    name: 'ClientError',
    code: 'world_not_found',
    message: expect.stringContaining('gone'),
    status: 404,
  });
});

test.each(['localhost:8080', '/relative', ''])('the address "%s" is refused with an example', (url) => {
  expect(() => createClient({ url })).toThrow('such as "http://localhost:8080"');
});
