import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer as createProxy, request } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { errorsOf, launchBrowser } from '../support/browser.ts';
import { folderWith } from '../support/cli.ts';
import { needProgram } from '../support/programs.ts';
import { callerOf, startServer, type TestServer } from '../support/server.ts';
import { upgrade } from './sockets.ts';

async function loggingServer(): Promise<TestServer & { lines: Record<string, unknown>[] }> {
  const lines: Record<string, unknown>[] = [];
  const server = await startServer({ logger: pino({}, { write: (line) => void lines.push(JSON.parse(line)) }) });
  lines.length = 0;
  return { ...server, lines };
}

async function temporaryFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'wildtick-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

/** Serves `url` under /sim, and nothing else. */
async function behindPrefix(url: string): Promise<string> {
  const proxy = createProxy((incoming, outgoing) => {
    if (!incoming.url!.startsWith('/sim/')) return void outgoing.writeHead(404).end();
    const options = { method: incoming.method, headers: { ...incoming.headers, 'x-forwarded-prefix': '/sim' } };
    const passed = request(url + incoming.url!.slice('/sim'.length), options, (reply) => {
      reply.pipe(outgoing.writeHead(reply.statusCode!, reply.headers));
    });
    incoming.pipe(passed.on('error', () => outgoing.destroy()));
  });
  onTestFinished(() => proxy.close().closeAllConnections());
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}

test('/metrics counts ticks, time per plugin, commits, sockets and requests, for each server apart', async () => {
  const [{ call, url }, other] = [await startServer({ data: await temporaryFolder() }), await startServer()];
  await call('PUT', '/v1/worlds/a', { extends: 'meadow' });
  await call('POST', '/v1/worlds/a/step', { ticks: 50 });
  await upgrade(`${url}/v1/worlds/a/stream`);
  await call('GET', '/metrics');
  const { body } = await call('GET', '/metrics');
  const valueOf = (name: string): number => Number(body.split(`\n${name} `).at(-1).split('\n')[0]);
  expect(valueOf('wildtick_ticks_total')).toBe(50);
  expect(valueOf('wildtick_creatures')).toBe(60);
  expect(valueOf('wildtick_worlds{status="paused"}')).toBe(1);
  expect(valueOf('wildtick_sockets')).toBe(1);
  expect(valueOf('wildtick_skipped_frames_total')).toBe(0);
  expect(valueOf('wildtick_lag_seconds_total')).toBe(0);
  expect(valueOf('wildtick_plugin_seconds_total{plugin="sleep"}')).toBeGreaterThan(0);
  expect(valueOf('wildtick_store_seconds_total')).toBeGreaterThan(0);
  expect(valueOf('wildtick_request_seconds_count{method="POST",route="/v1/worlds/:id/step",status="200"}')).toBe(1);
  // What promtool asks: only a counter ends in _total.
  expect(body.match(/^# TYPE \S+_total (?!counter).*/gm)).toBeNull();
  expect((await other.call('GET', '/metrics')).body).toContain('\nwildtick_ticks_total 0\n');
});

test('the log has new and deleted worlds and refusals, with request and world ids, and no steps', async () => {
  const { call, lines } = await loggingServer();
  const { id } = (await call('POST', '/v1/worlds')).body;
  for (let n = 0; n < 5; n++) await call('POST', `/v1/worlds/${id}/step`);
  await call('POST', `/v1/worlds/${id}/step`, { expectTick: 0 });
  await call('DELETE', `/v1/worlds/${id}`);
  await call('GET', '/health');
  expect(lines).toMatchObject([
    { msg: 'POST /v1/worlds', reqId: 'req-1', world: id, status: 201 },
    { msg: `POST /v1/worlds/${id}/step`, reqId: 'req-7', world: id, status: 409, code: 'tick_mismatch' },
    { msg: `DELETE /v1/worlds/${id}`, reqId: 'req-8', world: id, status: 204 },
  ]);
});

test('removing a creature or a thing is no news for the log', async () => {
  const { call, lines } = await loggingServer();
  const things = [{ type: 'collision.barrier', x: 0, z: 0 }];
  await call('PUT', '/v1/worlds/a', { addPlugins: ['collision'], creatures: [{ species: 'voltik' }], things });
  for (const path of ['creatures/1', 'things/1']) await call('DELETE', `/v1/worlds/a/${path}`);
  await call('GET', '/health');
  expect(lines).toMatchObject([{ msg: 'PUT /v1/worlds/a' }]);
});

test('a fault of the server is a 500 whose cause is in the log alone', async () => {
  const { call, host, lines } = await loggingServer();
  vi.spyOn(host, 'list').mockRejectedValue(new Error('Private.'));
  const reply = await call('GET', '/v1/worlds');
  expect(reply).toMatchObject({ status: 500, body: { code: 'internal_error' } });
  expect(JSON.stringify(reply.body)).not.toContain('Private');
  expect(lines).toMatchObject([{ level: 50, err: { message: 'Private.' } }]);
});

test('closing waits for no stalled client and no long step, and frees the data folder', async () => {
  const data = await temporaryFolder();
  const { app, call, host, url, close } = await startServer({ data });
  await host.create({ creatures: [{ species: 'voltik', count: 2000 }] }, 'a');
  await host.create({}, 'b');
  const stream = `${url}/v1/worlds/b/stream`;
  const [stalled, polite] = [(await upgrade(stream)).socket, (await upgrade(stream)).socket];
  stalled.pause();
  const farewell = once(polite, 'close');
  const halfSent = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  halfSent.write('POST /v1/worlds HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{');
  await once(app.server, 'request');
  const step = call('POST', '/v1/worlds/a/step', { ticks: 1_000_000 });
  await vi.waitUntil(async () => (await host.info('a')).tick > 0, { timeout: 30_000 });

  // With these timers stopped, a close that waited for the 30 s of ws would never end.
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  await close().finally(() => vi.useRealTimers());
  expect(await step).toMatchObject({ status: 503, body: { code: 'shutting_down' } });
  expect((await farewell)[0]).toBe(1001);
  expect(await (await startServer({ data })).host.list()).toHaveLength(2);
});

test('behind a path prefix, Location is right and /docs can call the API', async (context) => {
  const browser = await launchBrowser(context);
  onTestFinished(() => browser.close());
  const proxy = await behindPrefix((await startServer()).url);
  expect((await callerOf(proxy)('PUT', '/sim/v1/worlds/a')).headers.location).toBe('/sim/v1/worlds/a');

  const page = await browser.newPage();
  const errors = errorsOf(page);
  await page.goto(`${proxy}/sim/docs`);
  await page.getByText('List the worlds').click();
  await page.getByRole('button', { name: 'Try it out' }).click();
  const [reply] = await Promise.all([
    page.waitForResponse(/\/v1\/worlds$/),
    page.getByRole('button', { name: 'Execute' }).click(),
  ]);
  expect(reply.url()).toBe(`${proxy}/sim/v1/worlds`);
  expect(await reply.json()).toMatchObject({ worlds: [{ id: 'a' }] });
  expect(errors).toEqual([]);
});

test('/health and /metrics tell of a full disk, until there is room', async (context) => {
  const prlimit = needProgram(context, 'prlimit');
  const limitFiles = (bytes: string) => void execFileSync(prlimit, [`--pid=${process.pid}`, `--fsize=${bytes}:`]);
  const { call } = await startServer({ data: folderWith() });
  onTestFinished(() => limitFiles('unlimited'));
  limitFiles('1');
  expect(await call('PUT', '/v1/worlds/a', {})).toMatchObject({ status: 507 });
  expect(await call('GET', '/health')).toMatchObject({
    status: 200,
    body: { status: 'ok', trouble: 'storage_failed' },
  });
  expect((await call('GET', '/metrics')).body).toContain('\nwildtick_storage_failed 1');
  limitFiles('unlimited');
  await vi.waitUntil(async () => !(await call('GET', '/health')).body.trouble, 30_000);
  expect((await call('GET', '/metrics')).body).toContain('\nwildtick_storage_failed 0');
  expect(await call('PUT', '/v1/worlds/a', {})).toMatchObject({ status: 201 });
});
