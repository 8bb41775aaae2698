import { once } from 'node:events';
import cors from '@fastify/cors';
import rateLimit from '@fastify/rate-limit';
import swagger from '@fastify/swagger';
import websocket from '@fastify/websocket';
import Fastify, { type FastifyInstance } from 'fastify';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createServer, wildtickPlugin } from 'wildtick/server';
import { parse } from 'yaml';
import { callerOf } from '../support/server.ts';
import { upgrade } from './sockets.ts';

const TOKEN = { authorization: 'Bearer s3cret' };

function addOwnRoutes(app: FastifyInstance): void {
  const body = { type: 'object', required: ['count'], properties: { count: { type: 'integer' } } };
  app.post('/orders', { schema: { summary: 'Place an order', body } }, (request) => request.body);
  app.get('/orders/:id', () => {
    throw Object.assign(new Error('No such order.'), { statusCode: 404 });
  });
}

async function listen(app: FastifyInstance) {
  onTestFinished(() => app.close());
  const url = await app.listen({ port: 0, host: '127.0.0.1' });
  return { url, call: callerOf(url) };
}

async function expectOwnRoutesToWork(call: ReturnType<typeof callerOf>): Promise<void> {
  expect((await call('POST', '/orders', { count: '2' })).body).toEqual({ count: 2 });
  expect(await call('POST', '/orders', {})).toMatchObject({
    status: 400,
    body: { message: "body must have required property 'count'" },
  });
  expect(await call('GET', '/orders/1')).toMatchObject({ status: 404, body: { message: 'No such order.' } });
}

describe('routes added to createServer', () => {
  test("keep Fastify's parsers, validation and errors, and appear in the document", async () => {
    const app = await createServer();
    addOwnRoutes(app);
    expect(app.server.listening).toBe(false);
    const { call } = await listen(app);
    await expectOwnRoutesToWork(call);
    expect((await call('POST', '/v1/worlds', { seed: 3 })).body.seed).toBe(3);
    expect((await call('GET', '/docs/json')).body.paths['/orders'].post).toMatchObject({
      summary: 'Place an order',
      requestBody: { content: { 'application/json': { schema: { required: ['count'] } } } },
    });
  });

  test('are behind the guards, and give away nothing of an error that has no status', async () => {
    const app = await createServer({ token: 's3cret' });
    app.get('/v1/mine', () => Promise.reject(new Error('Private.')));
    const { call } = await listen(app);
    expect((await call('GET', '/v1/mine')).body.code).toBe('unauthorized');
    expect((await call('GET', '/v1/mine', undefined, { ...TOKEN, host: 'other.example' })).status).toBe(403);
    const { body } = await call('GET', '/v1/mine', undefined, TOKEN);
    expect(body.code).toBe('internal_error');
    expect(JSON.stringify(body)).not.toContain('Private');
  });
});

describe('wildtickPlugin under /sim', () => {
  test("serves worlds, sockets, the document and the page there, and leaves the app's routes alone", async () => {
    const lines: string[] = [];
    const app = Fastify({ logger: { stream: { write: (line: string) => void lines.push(line) } } });
    addOwnRoutes(app);
    app.get('/v1/status', () => ({ mine: true }));
    await app.register(wildtickPlugin, { prefix: '/sim', token: 's3cret' });
    const { call, url } = await listen(app);

    await expectOwnRoutesToWork(call);
    expect((await call('GET', '/v1/status', undefined, { host: 'other.example' })).body).toEqual({ mine: true });
    expect((await call('GET', '/nothing')).body.message).toBe('Route GET:/nothing not found');

    for (const path of ['/sim/v1/worlds', '/sim/metrics', '/sim/v1/nothing']) {
      expect((await call('GET', path)).status, path).toBe(401);
    }
    expect(await call('PUT', '/sim/v1/worlds/a', 'extends: meadow\n', TOKEN)).toMatchObject({
      status: 201,
      headers: { location: '/sim/v1/worlds/a' },
    });
    expect((await call('POST', '/sim/v1/worlds/a/step', { ticks: 3 }, TOKEN)).body.tick).toBe(3);
    expect((await call('POST', '/sim/v1/worlds/a/step', { ticks: '3' }, TOKEN)).body.code).toBe('invalid_argument');
    expect((await call('GET', '/sim/worlds')).body.detail).toContain('Put /v1 after /sim.');

    const { paths } = parse((await call('GET', '/sim/openapi.yaml')).body);
    expect(Object.keys(paths)).toContain('/v1/worlds/{id}/step');
    expect((await call('GET', '/sim/docs')).body).toContain('"./docs/static/swagger-ui.css"');
    expect((await call('GET', '/sim?world=a')).headers.location).toBe('./sim/?world=a');
    expect((await call('GET', '/sim/')).headers['content-type']).toContain('text/html');

    const { status, socket } = await upgrade(`${url}/sim/v1/worlds/a/stream?token=s3cret`);
    expect(status).toBe(101);
    const closed = once(socket, 'close');
    await app.close();
    expect((await closed)[0]).toBe(1001);
    expect(lines.join('')).toContain('/sim/v1/worlds/a/stream');
    expect(lines.join('')).not.toContain('s3cret');
  });

  test('fits in an app that has the same Fastify plugins, and a hook that refuses requests', async () => {
    const app = Fastify();
    await app.register(websocket);
    await app.register(cors);
    await app.register(rateLimit, { max: 1000 });
    await app.register(swagger, { openapi: { openapi: '3.1.0' } });
    app.addHook('onRequest', async ({ method }) => {
      if (method === 'DELETE') throw Object.assign(new Error('Pay first.'), { statusCode: 402 });
    });
    app.get('/echo', { websocket: true }, () => {});
    await app.register(wildtickPlugin, { prefix: '/sim' });
    const { call, url } = await listen(app);

    expect((await call('PUT', '/sim/v1/worlds/a')).status).toBe(201);
    expect(await call('DELETE', '/sim/v1/worlds/a')).toMatchObject({ status: 402, body: { message: 'Pay first.' } });
    expect((await upgrade(`${url}/sim/v1/worlds/a/stream`)).status).toBe(101);
    expect((await upgrade(`${url}/echo`)).status).toBe(101);
    expect(Object.keys(app.swagger().paths!)).toContain('/sim/v1/worlds');
  });

  test('refuses a misspelt option', async () => {
    const registered = Fastify().register(wildtickPlugin, { prefix: '/sim', tokne: 'x' } as never);
    await expect(registered.ready()).rejects.toThrow('Did you mean "token"?');
  });
});

test('inject takes large bodies and replies, and they give their room back', async () => {
  const app = await createServer({ limits: { maxPendingBytes: 1 } });
  onTestFinished(() => app.close());
  const body = JSON.stringify({ extends: 'meadow' }).padEnd(100_000);
  for (let n = 0; n < 2; n++) {
    expect((await app.inject({ method: 'PUT', url: '/v1/worlds/a', body })).statusCode).toBe(201);
    expect((await app.inject('/v1/worlds/a/creatures')).json().total).toBe(60);
  }
});
