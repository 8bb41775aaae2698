// Tasks and steps, valid and nearly valid, on the wire that docs/lockstep.md lays out.
import { once } from 'node:events';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { drawn, nearly, RIGHTS, SEEDS, spoilt, YARD } from '../support/fuzz.ts';
import { startServer } from '../support/server.ts';
import { garden, lawn } from './plugins.ts';
import { upgrade } from './sockets.ts';

const [TASKS, STEPS_EACH] = [80, 25];
const LIMITS = { maxCreatures: 50, maxObstacles: 50, maxTicksPerStep: 20, maxWorldsPerStep: 3 };
const OPTIONS = { catalog: [garden, lawn], limits: LIMITS, token: 'full', viewToken: 'view' };

const actions = fc.constantFrom(
  { command: { type: 'movement.drive' }, arguments: ['x', 'z'] },
  { command: { type: 'stance.key', key: 'crouch' }, arguments: ['action'] },
  { command: { type: 'steering.pursue' }, arguments: ['target', 'distance'] },
  { command: { type: 'world.remove' }, arguments: [] },
);
const openings = actions.map((action) => ({
  type: 'open',
  worlds: 2,
  task: {
    scenario: YARD,
    agents: { ids: [1, 2, 7] },
    action,
    observe: {
      fields: ['x', 'garden.mood', 'steering.target'],
      queries: [{ query: { type: 'perception.rays', count: 3 }, take: 'distances', size: 4 }],
      nearby: { of: ['creatures', 'things', 'obstacles', 'walls'], radius: 9, limit: 1 },
    },
    ticks: 2,
    onReset: [{ type: 'garden.pick', creature: 1 }],
    reward: 'energy.level',
    terminated: 'sleep.asleep',
    maxSteps: 4,
  },
}));

const mostly = (usual: number[], odd: number[]): fc.Arbitrary<number> =>
  fc.oneof(
    { weight: 30, arbitrary: fc.constantFrom(...usual) },
    fc.constantFrom(...odd, NaN, Infinity, 1e308, 2 ** 53),
  );
const extras = fc.constantFrom(
  [{ world: 0, commands: [{ type: 'world.spawn', species: 'voltik' }] }],
  [{ world: 1, scenario: { creatures: [{ species: 'embrix', count: 2 }] } }],
  [{ world: 0, scenario: { addPlugins: [], things: [], creatures: [{ species: 'embrix' }] } }],
);
const steps = fc.record({
  seeds: fc.array(mostly([-1, -1, -1, -1, -1, -2, 5], [-3, 0.5, 2 ** 53 - 1]), { minLength: 3, maxLength: 3 }),
  numbers: fc.array(mostly([1, 1, 1, 0.6], [0, -1, 2, 1e-320]), { minLength: 12, maxLength: 12 }),
  tail: fc.oneof(
    { weight: 3, arbitrary: fc.constant('') },
    nearly(extras).map((value) => JSON.stringify(value)),
  ),
  cut: fc.constantFrom(...Array(15).fill(0), 1, 8, 999),
});

test.for(SEEDS)(
  'each message gets one answer of the right length, and a refusal changes nothing (seed %i)',
  async (seed) => {
    const { host, url } = await startServer(OPTIONS);
    const hashes = async () => Promise.all((await host.list()).map(({ id }) => host.hash(id)));
    const outcomes = new Set<string>();
    for (const [n, opening] of drawn(
      fc.oneof(openings, { weight: 9, arbitrary: spoilt(openings) }),
      seed,
      TASKS,
    ).entries()) {
      const { socket } = await upgrade(`${url}/v1/lockstep?token=full`);
      const ask = async (message: string | Buffer, note: string) => {
        const before = await hashes();
        socket.send(message);
        const [data, isBinary] = await once(socket, 'message');
        const answer = isBinary ? new Float64Array(new Uint8Array(data).buffer) : JSON.parse(String(data));
        outcomes.add(isBinary ? 'stepped' : (answer.code ?? answer.type));
        expect(['internal_error', 'plugin_failed'], `${note} ${answer.message}`).not.toContain(answer.code);
        // An error that names a world ends all episodes, after the others may have stepped.
        if (answer.code && !answer.world) expect(await hashes(), note).toEqual(before);
        return answer;
      };
      const task = JSON.stringify(opening);
      const ready = await ask(task, task);
      let rows = 0;
      for (const step of ready.code ? [] : drawn(steps, seed * TASKS + n, STEPS_EACH)) {
        const worlds = ready.worlds.length;
        const numbers = Array.from({ length: rows * ready.actions.length }, (_, at) => step.numbers[at % 12]!);
        const head = Buffer.from(Float64Array.of(...step.seeds.slice(0, worlds), ...numbers).buffer);
        const whole = Buffer.concat([head, Buffer.from(step.tail)]);
        const note = `${task} ${JSON.stringify(step)}`;
        const reply = await ask(whole.subarray(0, Math.max(0, whole.length - step.cut)), note);
        if (reply.world) rows = 0;
        if (reply.code) continue;
        rows = ready.worlds.reduce((sum, _, world) => sum + reply[3 * world + 2], 0);
        const width = ready.observation.reduce((sum, { size }) => sum + size, 4);
        expect(reply.length, note).toBe(3 * worlds + rows * width);
      }
      socket.close();
      await vi.waitUntil(async () => (await host.list()).length === 0, { timeout: 30_000, interval: 2 });
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(['ready', 'stepped', 'invalid_argument']));
  },
);

test('only the full token opens the socket', async () => {
  const { host, url, call } = await startServer(OPTIONS);
  await host.create(YARD, 'w');
  const { body: player } = await call('POST', '/v1/worlds/w/players', RIGHTS, { authorization: 'Bearer full' });
  const codeFor = async (token: string) => (await upgrade(`${url}/v1/lockstep?token=${token}`)).body.code;
  const codes = await Promise.all(['', 'wrong', 'view', player.token].map(codeFor));
  expect(codes).toEqual(['unauthorized', 'unauthorized', 'view_only', 'forbidden']);
});
