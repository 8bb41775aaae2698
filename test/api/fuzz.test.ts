// Requests drawn from the served OpenAPI document, valid and nearly valid, with each kind of token.
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damaged, drawn, JUNK, nearly, RIGHTS, SEEDS, valuesOf, YARD } from '../support/fuzz.ts';
import { startServer, type Call, type TestServer } from '../support/server.ts';
import { expectDocumented, operationsOf, type Operation } from './contract.ts';
import { garden, lawn } from './plugins.ts';

const REQUESTS_EACH = 50;
/** So many of them are also sent with a token that may not use the route. */
const FORBIDDEN_EACH = 3;
const LIMITS = { maxCreatures: 500, maxObstacles: 500, maxTicksPerStep: 200, maxPlayerMessagesPerSecond: 20_000 };
const PLAYER = `main.${'p'.repeat(43)}`;

const isOpen = ({ path }: Operation): boolean => !/^\/(v1|metrics)/.test(path);
/** Each token, and whether it may use a route. */
const TOKENS: Record<string, (operation: Operation) => boolean> = {
  wrong: isOpen,
  [`main.${'q'.repeat(43)}`]: isOpen,
  view: ({ method, operationId: id }) => id === 'queryWorld' || (method === 'GET' && id !== 'listPlayers'),
  [PLAYER]: (operation) =>
    isOpen(operation) || ['getServer', 'listPlugins', 'queryWorld', 'sendCommands'].includes(operation.operationId),
  full: () => true,
};

const inUrl = (value: unknown): string =>
  encodeURIComponent(
    [value]
      .flat()
      .map((item) => (typeof item === 'object' ? JSON.stringify(item) : item))
      .join()
      .toWellFormed(),
  );

async function requestsOf({ path, parameters = [], requestBody }: Operation, { call }: TestServer) {
  const queried = parameters.filter((parameter) => parameter.in === 'query');
  const query = valuesOf({
    type: 'object',
    properties: Object.fromEntries(queried.map(({ name, schema }) => [name, schema])),
  });
  const json = requestBody?.content['application/json'];
  const bytes = requestBody && !json && (await call('GET', path.replace('{id}', 'main'))).body;
  const mostly = (value: fc.Arbitrary<unknown>) => fc.oneof({ arbitrary: value, weight: 12 }, JUNK);
  const url = fc
    .tuple(mostly(fc.constant('main')), mostly(fc.integer({ min: 1, max: 8 })), nearly(query))
    .map(([id, creature, search]) => {
      const pairs = Object.entries(json ? {} : (search ?? {})).map(([key, value]) => `${inUrl(key)}=${inUrl(value)}`);
      return `${path
        .replace('{id}', inUrl(id))
        .replace(/\{(creature|thing)\}/, inUrl(creature))
        .replace('{name}', 'lawn.grass')}?${pairs.join('&')}`;
    });
  const text = json && nearly(valuesOf(json.schema)).map((value) => JSON.stringify(value));
  return fc.record({ url, body: text ?? (bytes ? damaged(bytes) : fc.constant(undefined)) });
}

async function stateOf({ host }: TestServer): Promise<unknown> {
  return Promise.all(
    (await host.list()).map(async (info) => [info, await host.hash(info.id), await host.players(info.id)]),
  );
}

/** Leaves one paused world with a player and a little history. */
async function tidy({ host }: TestServer): Promise<void> {
  for (const { id } of await host.list()) await host.delete(id);
  await host.create(YARD, 'main');
  await host.addPlayer('main', RIGHTS, createHash('sha256').update(PLAYER).digest('hex'));
  await host.step('main', { ticks: 5, commands: [{ type: 'sleep.start', creature: 2 }] });
}

test.for(SEEDS)(
  'every reply is documented, none is a 5xx, and a refusal changes nothing (seed %i)',
  { timeout: 240_000 },
  async (seed) => {
    const guarded = await startServer({ catalog: [garden, lawn], limits: LIMITS, token: 'full', viewToken: 'view' });
    const callWith =
      (token: string): Call =>
      async (method, path, body) => {
        const [player] = path.includes('{player}') ? await guarded.host.players('main') : [];
        return guarded.call(method, path.replace('{player}', player?.id ?? ''), body, {
          authorization: `Bearer ${token}`,
        });
      };
    const server = { ...guarded, call: callWith('full') };

    /** Returns whether the request was accepted. */
    async function send(operation: Operation, token: string, url: string, body: unknown): Promise<boolean> {
      const reply = await callWith(token)(operation.method, url, body);
      const note = `${operation.method} ${url} ${typeof body === 'string' ? body : ''} with ${token}`;
      expect(reply.status, note).toBeLessThan(500);
      if (!TOKENS[token]!(operation)) expect(reply.status, note).toBeGreaterThanOrEqual(400);
      expectDocumented(operation, reply, note);
      if (reply.status >= 400 || TOKENS.view!(operation)) expect(await stateOf(server), note).toEqual(before);
      else {
        // Whatever was accepted must also be able to run.
        for (const { id, status } of await server.host.list()) if (status === 'paused') await server.host.step(id);
        if (operation.method === 'DELETE' || reply.body.id) await tidy(server);
        before = await stateOf(server);
      }
      return reply.status < 400;
    }

    let before: unknown;
    for (const operation of operationsOf((await server.call('GET', '/openapi.yaml')).body)) {
      await tidy(server);
      before = await stateOf(server);
      const requests = drawn(await requestsOf(operation, server), seed, REQUESTS_EACH);
      let accepted = 0;
      for (const [token, mayUse] of Object.entries(TOKENS)) {
        const isWorthAll = token === 'full' || (token === PLAYER && mayUse(operation) && !isOpen(operation));
        for (const { url, body } of requests.slice(0, isWorthAll ? REQUESTS_EACH : FORBIDDEN_EACH)) {
          accepted += Number(await send(operation, token, url, body));
        }
      }
      expect(accepted, `Accepted requests to ${operation.operationId}`).toBeGreaterThan(0);
    }
  },
);
