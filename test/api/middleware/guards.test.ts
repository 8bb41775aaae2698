import { readFileSync } from 'node:fs';
import { pino } from 'pino';
import { describe, expect, test } from 'vitest';
import { createServer, type ServerOptions } from 'wildtick/server';
import { startServer } from '../../support/server.ts';
import { exampleOf, operationsOf, pathFor } from '../contract.ts';
import { LAWN, lawn } from '../plugins.ts';
import { upgrade } from '../sockets.ts';

const TOKENS = { token: 'full-s3cret', viewToken: 'view-s3cret' };
const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

describe('Host and Origin', () => {
  test.each([
    [{ host: 'other.example' }, 'host_not_allowed', '--allow-host'],
    [{ origin: 'https://other.example' }, 'origin_not_allowed', '--allow-origin'],
  ])('%j is refused on writes and upgrades, naming the flag', async (headers, code, flag) => {
    const { call, host, url } = await startServer();
    await host.create({}, 'a');
    const refusal = { status: 403, body: { code, detail: expect.stringContaining(flag) } };
    expect(await call('POST', '/v1/worlds/a/step', undefined, headers)).toMatchObject(refusal);
    expect(await upgrade(`${url}/v1/worlds/a/stream`, headers)).toMatchObject(refusal);
    expect((await host.info('a')).tick).toBe(0);
  });

  test('loopback and what was allowed pass, and look-alikes do not', async () => {
    const { call } = await startServer({
      allowHosts: ['Sim.Example', 'fd00::1'],
      allowOrigins: ['https://App.example/'],
    });
    const cases: [Record<string, string>, number][] = [
      [{}, 200],
      [{ host: 'LOCALHOST:1' }, 200],
      [{ host: '[::1]:8080', origin: 'http://127.0.0.1:5173' }, 200],
      [{ host: '[fd00::1]:8080' }, 200],
      [{ host: 'sim.example:8080', origin: 'http://sim.example:8080' }, 200],
      [{ origin: 'https://app.example' }, 200],
      [{ host: 'localhost.other.example' }, 403],
      [{ host: '127.0.0.1.other.example' }, 403],
      [{ host: 'other.example@localhost' }, 403],
      [{ host: 'sim.example:8080', origin: 'http://sim.example:9090' }, 403],
      [{ origin: 'http://app.example' }, 403],
      [{ origin: 'http://localhost.other.example' }, 403],
      [{ origin: 'null' }, 403],
    ];
    for (const [headers, status] of cases) {
      expect((await call('GET', '/v1/worlds', undefined, headers)).status, JSON.stringify(headers)).toBe(status);
    }
  });

  test.each(['file://', 'app://.', 'vscode-webview://1a2b', 'package://', 'https://app.example:8443', 'null'])(
    'the origin %s is refused with the very flag that lets it in',
    async (origin) => {
      const { body } = await (await startServer()).call('GET', '/v1/worlds', undefined, { origin });
      expect(body.detail).toContain(`--allow-origin ${origin} (`);
      const { host, url } = await startServer({ allowOrigins: [origin] });
      await host.create({}, 'a');
      expect((await upgrade(`${url}/v1/worlds/a/foxglove`, { origin })).status).toBe(101);
      expect((await upgrade(`${url}/v1/worlds/a/foxglove`, { origin: 'other://' })).status).toBe(403);
    },
  );

  test('a page of an allowed origin gets its preflight without a token, and can read a 401', async () => {
    const { call } = await startServer(TOKENS);
    const origin = 'http://localhost:5173';
    const asks = { 'access-control-request-method': 'PATCH', 'access-control-request-headers': 'authorization' };
    const { status, headers } = await call('OPTIONS', '/v1/worlds/a', undefined, { origin, ...asks });
    expect(status).toBe(204);
    expect(headers['access-control-allow-methods']).toContain('PATCH');
    expect(headers['access-control-allow-headers']).toBe('authorization');
    const refused = await call('GET', '/v1/worlds', undefined, { origin });
    expect(refused).toMatchObject({ status: 401, headers: { 'access-control-allow-origin': origin } });
  });
});

describe('tokens', () => {
  test('every route refuses no token and a wrong one, and the view token can only read', async () => {
    const { call, host } = await startServer({ ...TOKENS, catalog: [lawn] });
    const before = await host.create(LAWN, 'default');
    const routes = operationsOf(readFileSync('openapi.yaml', 'utf8'))
      .filter(({ path }) => path !== '/health')
      .map((operation) => [operation.method, pathFor(operation, 'default'), exampleOf(operation)] as const);
    expect(routes.length).toBeGreaterThan(25);
    for (const [method, path, body] of [...routes, ['GET', '/metrics', undefined] as const]) {
      const replies = [];
      for (const headers of [{}, bearer('wrong'), bearer(TOKENS.viewToken)]) {
        replies.push(await call(method, path, body, headers));
      }
      const unauthorized = { status: 401, headers: { 'www-authenticate': 'Bearer' }, body: { code: 'unauthorized' } };
      const viewed =
        (method === 'GET' && !path.endsWith('/players')) || path.endsWith('/query')
          ? { status: 200 }
          : { status: 403, body: { code: 'view_only' } };
      expect(replies, `${method} ${path}`).toMatchObject([unauthorized, unauthorized, viewed]);
    }
    expect(await host.list()).toEqual([before]);
    expect((await call('POST', '/v1/worlds/default/step', {}, bearer(TOKENS.token))).status).toBe(200);
  });

  test.each(['stream', 'foxglove'])('the %s socket takes either token, in the URL or a header', async (route) => {
    const { host, url } = await startServer(TOKENS);
    await host.create({}, 'a');
    const statusOf = async (query: string, headers = {}): Promise<number> =>
      (await upgrade(`${url}/v1/worlds/a/${route}${query}`, headers)).status;
    expect(await statusOf('')).toBe(401);
    for (const [token, status] of [
      ['wrong', 401],
      [TOKENS.viewToken, 101],
      [TOKENS.token, 101],
    ] as const) {
      expect([await statusOf(`?token=${token}`), await statusOf('', bearer(token))]).toEqual([status, status]);
    }
  });

  test('a client can learn what its token may do, and pages need none', async () => {
    const { call } = await startServer(TOKENS);
    expect((await call('GET', '/v1/server', undefined, bearer(TOKENS.viewToken))).body.access).toBe('view');
    expect((await call('GET', '/v1/server', undefined, bearer(TOKENS.token))).body.access).toBe('full');
    for (const path of ['/health', '/docs']) expect((await call('GET', path)).status).toBe(200);
  });

  test('another spelling of a path does not get around the token', async () => {
    const { call, url } = await startServer(TOKENS);
    for (const path of ['/%761/worlds', '/%6detrics', `${url}/v1/worlds`, '/v1/nothing']) {
      expect((await call('GET', path)).status, path).toBe(401);
    }
  });

  test('?token= counts on WebSocket routes only, and no token is in any log or error', async () => {
    const lines: string[] = [];
    const logger = pino({ level: 'trace' }, { write: (line) => void lines.push(line) });
    const { call, host, url, close } = await startServer({ ...TOKENS, logger });
    await host.create({}, 'a');
    const query = `?token=${TOKENS.token}`;
    const replies = [
      await upgrade(`${url}/v1/worlds/a/stream${query}`),
      await upgrade(`${url}/v1/worlds/a/stream?token=wrong-s3cret`),
      await upgrade(`${url}/v1/worlds/b/stream${query}`),
      await upgrade(`${url}/v1/worlds/a/stream${query}&rate=fast`),
      await upgrade(`${url}/v1/worlds${query}`),
      await upgrade(`${url}/health${query}`),
      await call('GET', `/v1/worlds${query}`),
      await call('GET', `/v1/worlds${query}`, undefined, bearer(TOKENS.token)),
      await call('GET', `/nothing${query}`),
      await call('GET', `/v1/%zz${query}`),
      await upgrade(`${url}/v1/worlds/a/stream&token=${TOKENS.token}`),
    ];
    await close();
    expect(replies.map(({ status }) => status)).toEqual([101, 401, 404, 400, 401, 404, 401, 400, 404, 400, 401]);
    expect(lines.length).toBeGreaterThanOrEqual(10);
    expect(lines.join('') + JSON.stringify(replies.map(({ body }) => body))).not.toContain('s3cret');
  });
});

test.each([
  [{ tokne: 'x' }, 'Did you mean "token"?'],
  [{ token: '' }, 'not empty'],
  [{ viewToken: 'x' }, 'needs a token too'],
  [{ token: 'x', viewToken: 'x' }, 'must differ'],
  [{ allowOrigins: ['example.com'] }, 'Write it as https://example.com.'],
  [{ allowOrigins: ['https://'] }, 'is not an origin'],
  [{ allowHosts: ['https://example.com'] }, 'is not a host'],
  [{ allowHosts: 'example.com' }, 'allowHosts: Expected a list'],
  [{ limits: { maxWorld: 1 } }, 'Did you mean "maxWorlds"?'],
  [{ limits: { maxSockets: 0 } }, 'limits.maxSockets: Expected a whole number from 1'],
])('the options %j are refused', async (options, message) => {
  await expect(createServer(options as ServerOptions)).rejects.toMatchObject({
    code: 'invalid_argument',
    message: expect.stringContaining(message),
  });
});
