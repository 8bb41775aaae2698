import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { join } from 'node:path';
import { expect, it, onTestFinished, type TestContext } from 'vitest';
import { WebSocket } from 'ws';
import { folderWith } from './support/cli.ts';
import { runNginx } from './support/nginx.ts';
import { freePort } from './support/ports.ts';
import { needProgram } from './support/programs.ts';
import { startServer } from './support/server.ts';

const NAME = 'sim.example.com';
const TOKEN = 'open-sesame';

const example = (name: string): string => readFileSync(new URL(`../examples/deploy/${name}`, import.meta.url), 'utf8');

/** What a system's own nginx.conf has round a site. */
const MAIN = `daemon off; pid nginx.pid; events {}
http {
  access_log off;
  ${['client_body', 'proxy', 'fastcgi', 'scgi', 'uwsgi'].map((kind) => `${kind}_temp_path temp;`).join(' ')}
  include site.conf;
}`;

function newCertificate(context: TestContext): { cert: string; key: string } {
  const cwd = folderWith();
  const flags = `-x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=${NAME} -keyout key -out cert`;
  execFileSync(needProgram(context, 'openssl'), ['req', ...flags.split(' ')], { cwd, stdio: 'pipe' });
  return { cert: readFileSync(join(cwd, 'cert'), 'utf8'), key: readFileSync(join(cwd, 'key'), 'utf8') };
}

it('nginx-site.conf serves requests, uploads and sockets over TLS, and logs no token', async (context) => {
  const { cert, key } = newCertificate(context);
  const server = await startServer({ token: TOKEN, allowHosts: [NAME] });
  const port = await freePort();
  const site = example('nginx-site.conf')
    .replace('127.0.0.1:8080', new URL(server.url).host)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace(/\/etc\/ssl\/wildtick\/|\/var\/log\/nginx\//g, '');
  const files = { 'nginx.conf': MAIN, 'site.conf': site, 'fullchain.pem': cert, 'privkey.pem': key };
  const stop = await runNginx(context, files);

  // As a page of that name would call it.
  const headers = { host: `${NAME}:${port}`, origin: `https://${NAME}:${port}` };
  const tls = { ca: cert, servername: NAME, headers };
  const world = `127.0.0.1:${port}/v1/worlds/a`;
  const put = async (authorization: string, body: string): Promise<number | undefined> => {
    const sent = request(`https://${world}`, { ...tls, method: 'PUT', headers: { ...headers, authorization } });
    const [reply] = (await once(sent.end(body), 'response')) as [IncomingMessage];
    return reply.resume().statusCode;
  };
  expect(await put('', '{}')).toBe(401);
  // Twice what nginx takes by default.
  expect(await put(`Bearer ${TOKEN}`, '{"seed": 7}'.padEnd(2 * 1024 * 1024))).toBe(201);

  const stream = `wss://${world}/stream?token=${TOKEN}`;
  const socket = new WebSocket(stream, tls);
  onTestFinished(() => socket.terminate());
  expect(JSON.parse(String((await once(socket, 'message'))[0]))).toMatchObject({ type: 'hello', world: { seed: 7 } });

  await server.close();
  await expect(once(new WebSocket(stream, tls), 'open')).rejects.toThrow('502');
  const logs = await stop();
  expect(logs).toContain('"GET /v1/worlds/a/stream" 502');
  expect(logs).not.toContain(TOKEN);
});

it('alerts.yml names only metrics that a server has', async () => {
  const { call } = await startServer();
  await call('GET', '/health');
  const { body } = await call('GET', '/metrics');
  const names = example('alerts.yml').match(/wildtick_\w+(\{status="\w+"\})?/g)!;
  expect(names.filter((name) => !body.includes(`\n${name}`))).toEqual([]);
});

it('X-Id-Prefix starts a generated id, and is refused if no id could start so', async () => {
  const { call } = await startServer();
  const create = (prefix: string) => call('POST', '/v1/worlds', {}, { 'x-id-prefix': prefix });
  for (const prefix of ['A', '-a', 'a/b', 'a'.repeat(53)]) {
    expect(await create(prefix), prefix).toMatchObject({ status: 400, body: { code: 'invalid_argument' } });
  }
  expect((await call('GET', '/v1/worlds')).body.worlds).toEqual([]);
  expect((await create('a'.repeat(52))).body.id).toMatch(/^a{52}[0-9a-f]{12}$/);
});
