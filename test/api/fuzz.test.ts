// Requests drawn from the served OpenAPI document, valid and nearly valid. WILDTICK_FUZZ=N runs N seeds.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startServer, type Call, type TestServer } from '../support/server.ts';
import { expectDocumented, operationsOf, type Node, type Operation } from './contract.ts';
import { garden, lawn } from './plugins.ts';

const SEEDS = Array.from({ length: Number(process.env.WILDTICK_FUZZ ?? 1) }, (_, n) => n + 1);
const REQUESTS_EACH = 50;
const LIMITS = { maxCreatures: 500, maxObstacles: 500, maxTicksPerStep: 200 };
const SCENARIO = {
  addPlugins: ['garden', 'lawn'],
  terrain: { scatter: { tree: 5 } },
  creatures: [{ species: 'voltik', count: 6 }],
  things: [{ type: 'garden.flower', x: 1, z: 1 }],
};
/** Names that the world knows, by the key that takes them. */
const NAMES: Record<string, string[]> = {
  id: ['main', 'other'],
  species: ['voltik', 'embrix'],
  personality: ['lazy', 'bold'],
  personalities: ['lazy', 'odd'],
  fields: ['x', 'energy', 'sleep.asleep', 'garden.friend'],
  events: ['sleep.started', 'garden.picked'],
  things: ['garden.flower'],
  activity: ['eating', 'seekingFood', 'sleeping'],
  reports: ['lawn'],
  layers: ['lawn.grass'],
  commands: ['garden.pick'],
  queries: ['lawn.distance'],
  color: ['#88aa44'],
};
const JUNK = fc.constantFrom<unknown>(
  ...[null, true, -1, 0.5, 2 ** 31, 2 ** 53, 1e308, '', '5', 'ä\u0000\n<b>', 'x'.repeat(300), '__proto__'],
  ...[[], [null], [[]], {}, { type: 'constructor' }, JSON.parse('{"__proto__": {"x": 1}}'), { toString: 1 }],
);

function numberIn({ type, minimum, exclusiveMinimum = -1e6, maximum = 1e6 }: Node): fc.Arbitrary<number> {
  const min = minimum ?? exclusiveMinimum;
  const small = fc.integer({ min: 0, max: 8 }).map((n) => Math.min(maximum, Math.max(min, 0) + n));
  const any = type === 'integer' ? fc.integer({ min, max: maximum }) : fc.double({ min, max: maximum, noNaN: true });
  return fc.oneof({ arbitrary: small, weight: 6 }, any, fc.constantFrom(min, maximum));
}

function namesFor(key: string, examples: string[] = ['word']): fc.Arbitrary<string> {
  return fc.constantFrom(...(NAMES[key] ?? examples));
}

function objectOf({ properties = {}, required = [], additionalProperties }: Node, key = ''): fc.Arbitrary<unknown> {
  if (typeof additionalProperties === 'object') {
    return fc.dictionary(namesFor(key), valuesOf(additionalProperties), { maxKeys: 2 });
  }
  const values = Object.fromEntries(Object.keys(properties).map((key) => [key, valuesOf(properties[key], key)]));
  // Few keys at a time, so that most requests get past the checks.
  const optional = fc.subarray(Object.keys(values), { maxLength: Math.min(3, Object.keys(values).length) });
  return optional.chain((keys) => fc.record(Object.fromEntries([...required, ...keys].map((k) => [k, values[k]!]))));
}

function valuesOf(schema: Node, key = ''): fc.Arbitrary<unknown> {
  if (schema.const !== undefined) return fc.constant(schema.const);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.type === 'null') return fc.constant(null);
  if (schema.anyOf) return fc.oneof(...schema.anyOf.map((branch: Node) => valuesOf(branch)));
  if (schema.prefixItems) return fc.tuple(...schema.prefixItems.map((item: Node) => valuesOf(item)));
  if (schema.type === 'object') return objectOf(schema, key);
  if (schema.type === 'number' || schema.type === 'integer') return numberIn(schema);
  if (schema.type === 'boolean') return fc.boolean();
  if (schema.type !== 'array') return namesFor(key, schema.examples);
  const { minItems = 0, maxItems = 3 } = schema;
  return fc.array(valuesOf(schema.items, key), {
    minLength: minItems,
    maxLength: Math.max(minItems, Math.min(maxItems, 3)),
  });
}

/** Follows `turns` into a value, and there puts junk, adds a key or drops one. */
function spoil(value: Node, [turn, ...turns]: number[], junk: unknown): unknown {
  if (turn === undefined || typeof value !== 'object' || value === null) return junk;
  const copy = Array.isArray(value) ? [...value] : { ...value };
  const keys = Object.keys(value);
  const key = keys[turn % (keys.length + 1)] ?? (Array.isArray(value) ? keys.length : 'stray');
  copy[key] = turn % 7 === 6 ? undefined : spoil(value[key], turns, junk);
  return copy;
}

function nearly(values: fc.Arbitrary<unknown>): fc.Arbitrary<unknown> {
  const spoilt = fc.tuple(values, fc.array(fc.nat(99), { maxLength: 5 }), JUNK).map((args) => spoil(...args));
  return fc.oneof({ arbitrary: values, weight: 2 }, spoilt);
}

function damaged(bytes: Buffer): fc.Arbitrary<Buffer> {
  const place = fc.nat(bytes.length - 1);
  const changed = fc.tuple(place, fc.nat(255)).map(([at, byte]) => Buffer.from(bytes).fill(byte, at, at + 1));
  return fc.oneof(
    fc.constant(bytes),
    changed,
    place.map((end) => bytes.subarray(0, end)),
  );
}

const inUrl = (value: unknown): string =>
  encodeURIComponent([value].flat().map((item) => (typeof item === 'object' ? JSON.stringify(item) : item)) + '');

async function requestsOf({ path, parameters = [], requestBody }: Operation, { call }: TestServer) {
  const queried = parameters.filter((parameter) => parameter.in === 'query');
  const query = objectOf({ properties: Object.fromEntries(queried.map(({ name, schema }) => [name, schema])) });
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

/** Leaves one paused world with a little history. */
async function tidy({ host }: TestServer): Promise<void> {
  for (const { id } of await host.list()) await host.delete(id);
  await host.create(SCENARIO, 'main');
  await host.addPlayer('main', {}, 'hash');
  await host.step('main', { ticks: 5, commands: [{ type: 'sleep.start', creature: 2 }] });
}

test.each(SEEDS)('every reply is documented, none is a 5xx, and a refusal changes nothing (seed %i)', async (seed) => {
  const guarded = await startServer({ catalog: [garden, lawn], limits: LIMITS, token: 'full' });
  const call: Call = async (method, path, body) => {
    const [player] = path.includes('{player}') ? await guarded.host.players('main') : [];
    return guarded.call(method, path.replace('{player}', player?.id ?? ''), body, { authorization: 'Bearer full' });
  };
  const server = { ...guarded, call };
  for (const operation of operationsOf((await server.call('GET', '/openapi.yaml')).body)) {
    await tidy(server);
    let accepted = 0;
    for (const { url, body } of fc.sample(await requestsOf(operation, server), { seed, numRuns: REQUESTS_EACH })) {
      const before = await stateOf(server);
      const reply = await server.call(operation.method, url, body);
      const note = `${operation.method} ${url} ${typeof body === 'string' ? body : ''}`;
      expect(reply.status, note).toBeLessThan(500);
      expectDocumented(operation, reply, note);
      if (reply.status >= 400 || operation.method === 'GET') expect(await stateOf(server), note).toEqual(before);
      if (reply.status >= 400) continue;
      accepted++;
      if (operation.method === 'GET') continue;
      // Whatever was accepted must also be able to run.
      for (const { id, status } of await server.host.list()) if (status === 'paused') await server.host.step(id);
      if (operation.method === 'DELETE' || reply.body.id) await tidy(server);
    }
    expect(accepted, `Accepted requests to ${operation.operationId}`).toBeGreaterThan(0);
  }
});
