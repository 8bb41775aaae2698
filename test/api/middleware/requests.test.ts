import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createWorld } from 'wildtick';
import { startServer, type TestServer } from '../../support/server.ts';

const YAML = { 'content-type': 'application/yaml' };
const CLEAN = 'extends: meadow\nseed: 0\ncreatures:\n  - { species: voltik, count: 3 }\n';
const SAME = { extends: 'meadow', seed: 0, creatures: [{ species: 'voltik', count: 3 }] };

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
  await server.host.create({}, 'a');
});
afterAll(() => server.close());

describe('a scenario as people save it', () => {
  test.each([
    ['YAML', CLEAN, YAML],
    ['a byte-order mark, CRLF and comments', `\uFEFF# Mine\r\n${CLEAN.replaceAll('\n', ' # x\r\n')}`, YAML],
    ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), { 'content-type': 'Text/YAML; charset=utf-16' }],
    ['capitals', CLEAN.toUpperCase(), YAML],
    ['JSON with a comment', `// Mine\n${JSON.stringify(SAME)}`, { 'content-type': 'application/json' }],
    ["curl's default type", JSON.stringify(SAME), { 'content-type': 'application/x-www-form-urlencoded' }],
  ])('%s gives the same world, with seed 0 kept', async (_, body, headers) => {
    expect((await server.call('PUT', '/v1/worlds/b', body, headers)).body.seed).toBe(0);
    expect((await server.host.hash('b')).hash).toBe(createWorld(SAME).hash());
  });

  test.each([
    [CLEAN.replace('voltik', 'voltic'), 'invalid_scenario', 4, 'Did you mean "voltik"?'],
    [CLEAN.replace('seed', 'sede'), 'invalid_scenario', 2, 'Did you mean "seed"?'],
    [CLEAN.replace('  -', '\t-'), 'invalid_body', 4, 'Indent with spaces.'],
    [CLEAN.replace('count: 3', 'x: 1,5'), 'invalid_body', 4, 'decimals with a point'],
    ['plugins: [./mine.ts]', 'plugin_missing', 1, 'must be loaded first'],
  ])('%j is refused with its line and the fix', async (body, code, line, detail) => {
    expect(await server.call('POST', '/v1/worlds', body, YAML)).toMatchObject({
      status: 400,
      headers: { 'content-type': expect.stringContaining('application/problem+json') },
      body: { title: 'Bad Request', status: 400, code, line, detail: expect.stringContaining(detail) },
    });
  });
});

test.each([CLEAN, `# Mine\n${CLEAN}`, CLEAN.replace('meadow', 'meadow # The usual')])(
  'a file whose line ends curl -d has removed is refused, and never read as less than it says (%#)',
  async (file) => {
    const { status, body } = await server.call('POST', '/v1/worlds', file.replaceAll('\n', ''));
    expect(status).toBe(400);
    expect(body.detail).toContain('--data-binary');
  },
);

test('one line of YAML with a colour in it is read', async () => {
  expect((await server.call('POST', '/v1/worlds', 'species: { newt: { color: "#88aa44" } }')).status).toBe(201);
});

test('values that contradict each other are refused by name', async () => {
  const { status, body } = await server.call(
    'POST',
    '/v1/worlds',
    'settings: { sleep: { minSeconds: 9, maxSeconds: 2 } }',
  );
  expect(status).toBe(400);
  expect(body.detail).toContain('minSeconds (9) is above maxSeconds (2)');
});

test.each([
  ['{"ticks": 1', 'application/json', 400, 'invalid_body'],
  ['{ticks: 1}', 'application/json', 400, 'invalid_body'],
  ['{"ticks": 1, "ticks": 2}', 'application/json', 400, 'invalid_body'],
  ['null', 'application/json', 400, 'invalid_argument'],
  ['{"ticks": "5"}', 'application/json', 400, 'invalid_argument'],
  ['{"ticks": null}', 'application/json', 400, 'invalid_argument'],
  ['{"__proto__": {"ticks": 5}}', 'application/json', 400, 'invalid_argument'],
  ['ticks: 1', 'application/yaml', 415, 'unsupported_media_type'],
  ['{}', 'json', 415, 'unsupported_media_type'],
])('the step %s as %s is refused', async (body, type, status, code) => {
  const reply = await server.call('POST', '/v1/worlds/a/step', body, { 'content-type': type });
  expect(reply).toMatchObject({ status, body: { code } });
  expect((await server.host.info('a')).tick).toBe(0);
});

test.each([
  ['GET', '/worlds', 404, 'Put /v1 before it.'],
  ['GET', '/v1/world', 404, 'They are listed at /docs.'],
  ['GET', '/docs/static/nothing', 404, 'No route has the path'],
  ['PUT', '/v1/worlds', 405, 'Use one of: GET, HEAD, POST.'],
  ['GET', '/v1/worlds/a/step', 405, 'Use one of: POST.'],
  [
    'POST',
    '/v1/worlds/a/step?ticks=5',
    400,
    'ticks: This route takes no parameters in its URL. Send them in the body.',
  ],
  ['PUT', '/v1/worlds/Big', 400, 'lower-case letters'],
  ['PUT', `/v1/worlds/${'a'.repeat(200)}`, 400, 'up to 64'],
  ['GET', '/v1/worlds/a/creatures/first', 400, 'Expected the id of a creature, got "first".'],
  ['GET', '/v1/worlds/%zz', 400, 'the encoding of its URL'],
  ['GET', `/v1/worlds/a/creatures?ids=${'1,'.repeat(9000)}`, 431, 'Split a long list'],
])('a wrong URL says what to do (%#)', async (method, path, status, fix) => {
  expect(await server.call(method, path)).toMatchObject({ status, body: { detail: expect.stringContaining(fix) } });
});

test('a compressed body is refused as such', async () => {
  const { body } = await server.call('POST', '/v1/worlds', gzipSync('{}'), { 'content-encoding': 'gzip' });
  expect(body).toMatchObject({ status: 415, detail: expect.stringContaining('uncompressed') });
});

test('bytes that are not HTTP get a problem too', async () => {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  socket.write('GET /v1/worlds/my world HTTP/1.1\r\n\r\n');
  expect(await text(socket)).toMatch(/^HTTP\/1.1 400 .*"code":"invalid_request"/s);
});

test('a client that offers HTTP/2, as Java does by default, is served over HTTP/1.1', async () => {
  const offer = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': '' };
  expect((await server.call('POST', '/v1/worlds', { seed: 5 }, offer)).body.seed).toBe(5);
});

test('a 405 lists HEAD with GET, and a 426 names the upgrade in both of its headers', async () => {
  expect((await server.call('DELETE', '/v1/server')).headers.allow).toBe('GET, HEAD');
  for (const route of ['stream', 'foxglove']) {
    expect(await server.call('GET', `/v1/worlds/a/${route}`)).toMatchObject({
      status: 426,
      headers: { upgrade: 'websocket', connection: 'upgrade' },
    });
  }
});
