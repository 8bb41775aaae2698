import fc from 'fast-check';
import { expect, test } from 'vitest';
import { faultsOf, payloadOf } from './asyncapi.ts';
import { serveWorld, TestSocket, TRIO, type Message } from './test-socket.ts';

/** Set WILDTICK_FUZZ_RUNS and WILDTICK_FUZZ_SEED for a longer or another run. */
const RUN = {
  numRuns: Number(process.env.WILDTICK_FUZZ_RUNS ?? 1000),
  seed: Number(process.env.WILDTICK_FUZZ_SEED ?? 1),
};

const NAMES = ['embrix', 'voltik', 'bold', 'x', 'energy', 'stance.base', 'world.spawned', 'eating'];
const ODD = [
  null,
  true,
  '',
  '1',
  -1,
  0.5,
  1e308,
  2 ** 53,
  [],
  [[]],
  {},
  '__proto__',
  'constructor',
  '\ud800',
  'a'.repeat(300),
];

/** Values that fit a schema, with a liking for small numbers and known names so that many get through. */
function fitting(schema: Message): fc.Arbitrary<unknown> {
  if (schema.const !== undefined) return fc.constant(schema.const);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.anyOf) return fc.oneof(...schema.anyOf.map(fitting));
  if (schema.type === 'boolean') return fc.boolean();
  if (schema.type === 'string') return fc.constantFrom(...NAMES);
  if (schema.type === 'array') {
    return fc.array(fitting(schema.items), { minLength: schema.minItems ?? 0, maxLength: schema.minItems ?? 2 });
  }
  if (schema.type === 'object') {
    const entries = Object.entries(schema.properties ?? {}).map(([key, property]) => {
      const value = fitting(property);
      const rare = fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value });
      return [key, schema.required?.includes(key) ? value : rare];
    });
    return fc.record(Object.fromEntries(entries));
  }
  const bounds = [schema.minimum, schema.maximum].filter((bound) => bound !== undefined);
  return fc.constantFrom(1, 1, 1, 2, 2, 2, 3, 3, 3, ...bounds);
}

function placesIn(value: Message): [Message, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key): [Message, string][] => [[value, key], ...placesIn(value[key])]);
}

/** The message with one value replaced, one key dropped, or one key added. */
function spoiled(message: Message, place: number, odd: unknown, how: string): Message {
  const places = placesIn(message);
  const [parent, key] = places[place % places.length]!;
  if (how === 'replace') parent[key] = odd;
  else if (how === 'drop') delete parent[key];
  else if (how !== 'keep') Object.defineProperty(parent, how, { value: odd, enumerable: true });
  return message;
}

test('valid and nearly valid messages each get an answer that fits asyncapi.yaml, and a refusal changes nothing', async () => {
  const server = await serveWorld(TRIO, { limits: { maxTicksPerStep: 100, maxCreatures: 50 } });
  const client = await TestSocket.open(server);
  const outcomes = new Set<string>();
  const valid = fc.oneof(...['command', 'command', 'step', 'subscribe', 'ack'].map((type) => fitting(payloadOf(type))));
  const how = fc.constantFrom('keep', 'keep', 'keep', 'replace', 'replace', 'drop', 'extra', '__proto__');
  const property = fc.asyncProperty(valid, fc.nat(), fc.constantFrom(...ODD), how, async (message, ...fault) => {
    const before = await server.host.hash('w');
    client.socket.send(JSON.stringify(spoiled(JSON.parse(JSON.stringify(message)), ...fault)));
    const answer = await client.next(({ type }) => type === 'result' || type === 'error');
    outcomes.add(answer.code ?? 'ok');
    expect(['internal_error', 'plugin_failed']).not.toContain(answer.code);
    if (!answer.ok) expect(await server.host.hash('w')).toEqual(before);
  });
  await fc.assert(property, RUN);
  expect(client.messages.flatMap(faultsOf)).toEqual([]);
  expect([...outcomes]).toEqual(
    expect.arrayContaining(['ok', 'invalid_message', 'invalid_command', 'invalid_filter', 'creature_not_found']),
  );
});
