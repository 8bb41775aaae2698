import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, type TestContext } from 'vitest';
import { openStream } from 'wildtick/client';
import type { ServerOptions } from 'wildtick/server';
import { WebSocket } from 'ws';
import { errorsOf, launchBrowser } from './support/browser.ts';
import { folderWith, serveCli, startProgram } from './support/cli.ts';
import { blocksOf } from './support/markdown.ts';
import { startNginx, type Nginx } from './support/nginx.ts';
import { needProgram } from './support/programs.ts';
import { callerOf, startServer, type Call, type TestServer } from './support/server.ts';

const MIB = 1024 * 1024;
const BROWSER_TIMEOUT = 240_000;
const TOKEN = 'open-sesame';
const BEARER = { authorization: `Bearer ${TOKEN}` };
const HERD = { creatures: [{ species: 'voltik', count: 3 }] };
/** The ports are part of the hash, so ids fall differently in each run. All these fall on one server once in 10^9. */
const IDS = Array.from({ length: 32 }, (_, n) => `w${n}`);

async function startCluster(
  context: TestContext,
  options?: ServerOptions,
  edit?: (configuration: string) => string,
): Promise<Nginx & { servers: TestServer[] }> {
  const servers = [await startServer(options), await startServer(options)];
  return { ...(await startNginx(context, servers, edit)), servers };
}

async function idsOn(call: Call, headers?: Record<string, string>): Promise<string[]> {
  const { body } = await call('GET', '/v1/worlds', undefined, headers);
  return body.worlds.map(({ id }: { id: string }) => id).sort();
}

/** Creates worlds through nginx, and returns the ids that each server then has. */
async function spread({ call, servers }: Nginx & { servers: TestServer[] }): Promise<string[][]> {
  for (const id of IDS) expect((await call('PUT', `/v1/worlds/${id}`, HERD)).status).toBe(201);
  return Promise.all(servers.map((server) => idsOn(server.call)));
}

/** A socket's first message, or the status that refused it. */
function greeting(url: string, headers: Record<string, string> = {}, protocols: string[] = []): Promise<unknown> {
  const socket = new WebSocket(url.replace('http', 'ws'), protocols, { headers });
  return new Promise((resolve, reject) => {
    socket.on('message', (data: Buffer) => resolve(JSON.parse(data.toString())));
    socket.on('unexpected-response', (_request, { statusCode }) => resolve(statusCode));
    socket.on('error', reject);
  }).finally(() => socket.terminate());
}

describe('two servers behind examples/nginx.conf', () => {
  it('share the worlds, and each request and socket finds its own', async (context) => {
    const cluster = await startCluster(context);
    const shares = await spread(cluster);
    expect(shares.flat().sort()).toEqual(IDS.toSorted());

    for (const [n, [world = 'none on this server']] of shares.entries()) {
      const stream = openStream({ url: cluster.url, world });
      onTestFinished(() => stream.close());
      await stream.until();
      await cluster.call('POST', `/v1/worlds/${world}/step`, { ticks: 7 });
      await stream.until(({ tick }) => tick === 7);
      await stream.send({ type: 'world.remove', creature: 1 });
      expect(await cluster.servers[n]!.host.info(world)).toMatchObject({ tick: 7, creatureCount: 2 });

      const foxglove = `${cluster.url}/v1/worlds/${world}/foxglove`;
      expect(await greeting(foxglove, {}, ['foxglove.sdk.v1'])).toMatchObject({ op: 'serverInfo' });
    }
  });

  it('find a world however its URL is written', async (context) => {
    const cluster = await startCluster(context);
    await spread(cluster);
    for (const id of IDS) {
      const encoded = id.replace('w', '%77');
      for (const path of [`/v1/worlds/${encoded}`, `/sim/v1/worlds/${encoded}`, `/v1/%77orlds/${id}?`]) {
        expect((await cluster.call('GET', path)).body, path).toMatchObject({ id });
      }
      const hello = await greeting(`${cluster.url}/v1/worlds/${encoded}/stream`);
      expect(hello).toMatchObject({ world: { id } });
    }
  });

  it('list and step the worlds of one server: that of X-World, or else of "default"', async (context) => {
    const cluster = await startCluster(context);
    await cluster.call('PUT', '/v1/worlds/default');
    const shares = await spread(cluster);
    for (const [n, share] of shares.entries()) {
      const [own, foreign] = [share.at(-1)!, shares[1 - n]!.at(-1)!];
      expect(await idsOn(cluster.call)).toContain('default');
      expect(await idsOn(cluster.call, { 'x-world': own })).toEqual(share);
      const batch = await cluster.call(
        'POST',
        '/v1/step',
        { worlds: [{ id: own }, { id: foreign }] },
        { 'x-world': own },
      );
      expect(batch.body.worlds).toMatchObject([{ tick: 1 }, { error: { code: 'world_not_found' } }]);
    }
  });

  it("keep a fork on its source's server, where its id finds it if they share a stem", async (context) => {
    const cluster = await startCluster(context);
    const shares = await spread(cluster);
    for (const id of IDS) {
      const { headers } = await cluster.call('POST', `/v1/worlds/${id}/fork`, { id: `${id}--a--b` });
      expect((await cluster.call('GET', headers.location!)).body).toMatchObject({ id: `${id}--a--b` });
    }

    const [source, foreign] = [shares[0]![0]!, shares[1]![0]!];
    await cluster.call('DELETE', `/v1/worlds/${foreign}`);
    expect((await cluster.call('POST', `/v1/worlds/${source}/fork`, { id: foreign })).status).toBe(201);
    expect((await cluster.call('GET', `/v1/worlds/${foreign}`)).status).toBe(404);
    expect((await cluster.call('GET', `/v1/worlds/${foreign}`, undefined, { 'x-world': source })).status).toBe(200);
  });

  it('make up ids that are found at their Location, on both servers', async (context) => {
    const { call, servers } = await startCluster(context);
    for (const [n] of IDS.entries()) {
      const { headers, body } = await call('POST', `${n % 2 ? '/sim' : ''}/v1/worlds`, HERD);
      expect((await call('GET', headers.location!)).body).toMatchObject({ id: body.id });
    }
    for (const server of servers) expect(await idsOn(server.call)).not.toEqual([]);
    const beside = await call('POST', '/v1/worlds', HERD, { 'x-world': 'demo--1' });
    expect(beside.body.id).toMatch(/^demo--[0-9a-f]{12}$/);
  });

  it('find a fork without an id at its Location, whatever the id of its source', async (context) => {
    const { call } = await startCluster(context);
    const shapes = (id: string) => [id, `${id}-`, `${id}---a`, id.padEnd(64, 'x'), `${id.padEnd(47, 'x')}-abc`];
    for (const id of IDS.slice(0, 12).flatMap(shapes)) {
      await call('PUT', `/v1/worlds/${id}`, HERD);
      const { headers, body } = await call('POST', `/v1/worlds/${id}/fork`);
      expect((await call('GET', headers.location!)).body, id).toMatchObject({ id: body.id });
    }
  });

  it("send a player to its world's server, also on routes that name no world", async (context) => {
    const { url, call } = await startCluster(context, { token: TOKEN });
    for (const world of IDS) {
      await call('PUT', `/v1/worlds/${world}`, HERD, BEARER);
      const { token } = (await call('POST', `/v1/worlds/${world}/players`, { creatures: [1], radius: 5 }, BEARER)).body;
      const headers = { authorization: `Bearer ${token}` };
      expect((await call('GET', '/v1/server', undefined, headers)).body).toMatchObject({ player: { world } });
      expect(await greeting(`${url}/v1/worlds/${world}/stream?token=${token}`)).toMatchObject({ type: 'hello' });
    }
  });

  it('step a task in lockstep, and find its worlds if X-World has its name', async (context) => {
    const { url, call } = await startCluster(context);
    const task = {
      scenario: HERD,
      action: { command: { type: 'movement.goTo' }, arguments: ['x', 'z'] },
      observe: { fields: ['x'] },
    };
    for (const name of IDS.slice(0, 12)) {
      const socket = new WebSocket(`${url.replace('http', 'ws')}/v1/lockstep`, { headers: { 'x-world': name } });
      onTestFinished(() => socket.terminate());
      await once(socket, 'open');
      socket.send(JSON.stringify({ type: 'open', task, worlds: 1, name }));
      const { worlds } = JSON.parse(String((await once(socket, 'message'))[0]));
      socket.send(Float64Array.of(7));
      expect((await once(socket, 'message'))[1]).toBe(true);
      expect((await call('GET', `/v1/worlds/${worlds[0]}`)).body).toMatchObject({ seed: 7 });
    }
  });

  it('never pass the ids of a server that is down to the other', async (context) => {
    const cluster = await startCluster(context);
    const [lost, kept] = await spread(cluster);
    await cluster.servers[0]!.close();
    for (const id of IDS) {
      expect((await cluster.call('PUT', `/v1/worlds/${id}`)).status).toBe(lost!.includes(id) ? 502 : 201);
    }
    expect(await idsOn(cluster.servers[1]!.call)).toEqual(kept);
  });

  it('hold more sockets than the shell allows open files', async (context) => {
    const { url, call } = await startCluster(context, {}, (text) => text.replace('processes auto', 'processes 1'));
    await call('PUT', '/v1/worlds/a', HERD);
    // Each takes two of 256.
    for (let n = 0; n < 150; n++) {
      const socket = new WebSocket(`${url.replace('http', 'ws')}/v1/worlds/a/stream`);
      onTestFinished(() => socket.terminate());
      expect(JSON.parse(String(await once(socket, 'message').then(([data]) => data)))).toMatchObject({ type: 'hello' });
    }
  });

  it('still check Host and Origin, on requests and on sockets', async (context) => {
    const { url, call } = await startCluster(context, { allowHosts: ['sim.example.com'] });
    const host = 'sim.example.com:8443';
    for (const [headers, code] of [
      [{ host, origin: `https://${host}` }, undefined],
      [{ host, origin: 'https://other.example.com' }, 'origin_not_allowed'],
      [{ host: 'other.example.com' }, 'host_not_allowed'],
    ] as const) {
      const reply = await call('PUT', '/v1/worlds/a', {}, headers);
      expect([reply.status, reply.body.code]).toEqual([code ? 403 : 201, code]);
      const hello = await greeting(`${url}/v1/worlds/a/stream`, headers);
      expect(hello).toEqual(code ? 403 : expect.objectContaining({ type: 'hello' }));
    }
  });

  it("take bodies above nginx's usual 1 MiB, up to their own limit", async (context) => {
    const { call } = await startCluster(context, { limits: { maxBodyBytes: 2 * MIB } });
    await call('PUT', '/v1/worlds/a', { creatures: [{ species: 'voltik', count: 20_000 }] });
    const { body: snapshot } = await call('GET', '/v1/worlds/a/snapshot');
    expect(snapshot.length).toBeGreaterThan(2 * MIB);
    expect((await call('PUT', '/v1/worlds/b/snapshot', snapshot)).body).toMatchObject({ creatureCount: 20_000 });
    expect((await call('PUT', '/v1/worlds/c', '{}'.padEnd(3 * MIB))).body).toMatchObject({ code: 'body_too_large' });
  });

  it("leave no token in nginx's logs, even when a server is down", async (context) => {
    const { url, call, servers, stop } = await startCluster(context, { token: TOKEN });
    await call('PUT', '/v1/worlds/a', {}, BEARER);
    expect(await greeting(`${url}/v1/worlds/a/stream`)).toBe(401);
    const sockets = ['', '/sim'].map((prefix) => `${url}${prefix}/v1/worlds/a/stream?token=${TOKEN}`);
    for (const socket of sockets) expect(await greeting(socket)).toMatchObject({ type: 'hello' });
    for (const server of servers) await server.close();
    for (const socket of sockets) expect(await greeting(socket, { referer: socket })).toBe(502);

    const logs = await stop();
    expect(logs).toContain('"GET /v1/worlds/a/stream" 502');
    expect(logs).not.toContain(TOKEN);
  });

  it('do what docs/scaling.md shows, and a world that is moved keeps its hash', async (context) => {
    needProgram(context, 'curl');
    const cwd = folderWith();
    const [start, ...blocks] = blocksOf(readFileSync(new URL('../docs/scaling.md', import.meta.url), 'utf8'));
    const commands = [...start!.code.matchAll(/^wildtick serve --port \d+ (.*)$/gm)];
    const servers = await Promise.all(commands.map(([, flags]) => serveCli(flags!.split(' '), { cwd })));
    const nginx = await startNginx(context, servers);

    // The page's stray world is on the first server, so it needs an id that belongs to the second.
    for (const id of IDS) await nginx.call('PUT', `/v1/worlds/${id}`);
    const [first, second] = servers.map(({ url }) => callerOf(url)) as [Call, Call];
    const stray = `${(await idsOn(second)).at(-1)}--stray`;
    await first('PUT', `/v1/worlds/${stray}`, HERD);
    await first('POST', `/v1/worlds/${stray}/step`, { ticks: 50 });
    const { body: hash } = await first('GET', `/v1/worlds/${stray}/hash`);

    const script = nginx.withPorts(blocks.map(({ code }) => code).join('')).replaceAll('stray', stray);
    const curl = 'curl() { command curl --silent --show-error --fail --noproxy "*" "$@"; }';
    const ended = await startProgram('bash', ['-ec', `${curl}\n${script}`], { cwd }).ended;
    expect(ended).toMatchObject({ status: 0, stderr: '' });
    expect((await nginx.call('GET', '/v1/worlds/demo--2')).body).toMatchObject({ tick: 61 });
    expect((await nginx.call('GET', `/v1/worlds/${stray}/hash`)).body).toEqual(hash);
    expect(await idsOn(first)).not.toContain(stray);
  });
});

describe('behind a path prefix', () => {
  /** So that a link which forgets the prefix finds nothing. */
  const withoutRoot = (configuration: string): string =>
    configuration.replace(/location \/ \{[^}]*\}/, 'location / { return 404; }');

  it('REST and the stream work, and Location has the prefix', async (context) => {
    const { url, call } = await startCluster(context, {}, withoutRoot);
    expect((await call('GET', '/health')).status).toBe(404);
    const { headers } = await call('PUT', '/sim/v1/worlds/a', HERD);
    expect(headers.location).toBe('/sim/v1/worlds/a');
    expect((await call('GET', `${headers.location}/creatures?ids=1,3`)).body).toMatchObject({ total: 2 });

    const stream = openStream({ url: `${url}/sim`, world: 'a', ids: [2] });
    onTestFinished(() => stream.close());
    await stream.until();
    await stream.step({ ticks: 5 });
    expect((await stream.until(({ tick }) => tick === 5)).creatures.rows()).toMatchObject([{ id: 2 }]);
  });

  it('the web page runs a world, and /docs tries a route', { timeout: BROWSER_TIMEOUT }, async (context) => {
    const { url, call } = await startCluster(context, {}, withoutRoot);
    await call('PUT', '/sim/v1/worlds/default', HERD);
    const browser = await launchBrowser(context);
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(BROWSER_TIMEOUT / 2);
    const errors = errorsOf(page);

    await page.goto(`${url}/sim`);
    await page.locator('#status', { hasText: 'paused' }).waitFor();
    await page.click('#play');
    await page.locator('#status', { hasText: 'running' }).waitFor();
    expect((await call('GET', '/sim/v1/worlds/default')).body).toMatchObject({ status: 'running' });

    for (const docs of ['docs', 'docs/']) {
      await page.goto(`${url}/sim/${docs}`);
      await page.locator('.opblock-get [data-path="/v1/worlds"]').click();
      await page.getByRole('button', { name: 'Try it out' }).click();
      const [reply] = await Promise.all([
        page.waitForResponse(/\/v1\/worlds$/),
        page.getByRole('button', { name: 'Execute' }).click(),
      ]);
      expect([reply.url(), reply.status()]).toEqual([`${url}/sim/v1/worlds`, 200]);
    }
    expect(errors).toEqual([]);
  });
});
