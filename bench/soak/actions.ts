// What the users do. An action throws if a reply is not the one that it should get.
import { setTimeout } from 'node:timers/promises';
import type { Schemas } from 'wildtick/client';
import type { Users } from './users.ts';
import type { SeededRandom } from './random.ts';
import type { Format } from './viewer.ts';

type Action = (users: Users) => Promise<unknown>;

const DEFAULTS = ['movement', 'avoidance', 'flee', 'energy', 'sleep', 'stance'];
const PLUGIN_LISTS = [
  DEFAULTS,
  DEFAULTS.filter((name) => name !== 'avoidance'),
  [...DEFAULTS, 'hunger'],
  [...DEFAULTS, 'hunger', 'gathering', 'crafting', 'combat'],
];
const READINGS = ['', '/creatures', '/things', '/events', '/stats', '/hash', '/scenario'];

/** The server looks at its files ten times a second, and reads one that has stayed the same. */
const NOTICE_MS = 300;
const RELOAD_PATIENCE_MS = 60_000;

const at = (id: string, rest = ''): string => `/v1/worlds/${id}${rest}`;

function placeOf(random: SeededRandom): { x: number; z: number } {
  return { x: random.between(-35, 35), z: random.between(-35, 35) };
}

/** Its creature may be gone, or in no state to obey. */
function commandOf(random: SeededRandom): object {
  const creature = random.between(1, 60);
  const place = placeOf(random);
  return random.pick([
    { type: 'flee.alarm', ...place, radius: 30 },
    { type: 'movement.goTo', creature, ...place },
    { type: 'movement.drive', creature, x: 1, z: 0 },
    { type: 'movement.release', creature },
    { type: 'steering.patrol', creature, points: [place, placeOf(random)] },
    { type: 'world.update', creature, perception: { watching: random.oneIn(2) } },
    { type: 'sleep.start', creature, seconds: 2 },
    { type: 'stance.key', creature, key: 'crouch', action: random.pick(['down', 'up', 'tap']) },
  ]);
}

/** Seldom the same twice, so that whatever is kept for each view would pile up. */
function areaOf(random: SeededRandom): number[] {
  return [random.between(-95, -20), random.between(-95, -20), random.between(20, 95), random.between(20, 95)];
}

async function pausedWorld(users: Users): Promise<string> {
  const id = await users.passingWorld();
  await users.call('PATCH', at(id), { status: 'paused' });
  return id;
}

/** A tick that the world still keeps. It is paused, so that its history cannot move on meanwhile. */
async function pastOf(users: Users): Promise<{ id: string; tick: number }> {
  const id = await pausedWorld(users);
  const world = await users.json<Schemas['World']>('GET', at(id));
  if (world.oldestTick <= world.tick) return { id, tick: users.random.between(world.oldestTick, world.tick) };
  await users.call('POST', at(id, '/step'));
  return { id, tick: world.oldestTick };
}

function watch(format: Format): Action {
  return async (users) => {
    const query = `rate=${users.random.between(1, 5)}&area=${areaOf(users.random).join()}`;
    await users.addViewer(await users.anyWorld(), format, query);
  };
}

function copyBy(route: '/snapshot' | '/recording'): Action {
  return async (users) => {
    const bytes = await users.call('GET', at(await users.anyWorld(), route));
    const copy = await users.addWorld((id) => users.call('PUT', at(id, route), bytes));
    await users.call('POST', at(copy, '/step'), { ticks: 30 });
  };
}

/** Joins with a new creature, plays over a socket, gets other rights, and is removed unless its world will go anyway. */
async function play(users: Users): Promise<void> {
  const { random } = users;
  const world = await users.anyWorld();
  const { ids } = await users.json<{ ids: number[] }>('POST', at(world, '/creatures'), { species: 'voltik' });
  const creature = ids[0]!;
  const { id, token } = await users.addPlayer(world, ids);
  const viewer = await users.addViewer(world, random.pick(['json', 'binary']), 'rate=10', token);
  viewer.send({ type: 'command', command: { type: 'movement.goTo', creature, ...placeOf(random) } });
  viewer.send({ type: 'command', command: { type: 'stance.key', creature, key: 'crouch', action: 'down' } });
  viewer.send({ type: 'query', query: { type: 'perception.rays', creature, count: 9 } });
  await users.call('PATCH', at(world, `/players/${id}`), { radius: random.between(5, 50) });
  if (users.isPassing(world) && random.oneIn(2)) return;
  await users.call('DELETE', at(world, `/players/${id}`));
  await users.call('POST', at(world, '/commands'), { commands: [{ type: 'world.remove', creature }] });
}

/** Never twice in one place, and with a path asked for round it, so that whatever is kept for each would pile up. */
async function useBarrier(users: Users): Promise<void> {
  const { random } = users;
  const world = await users.anyWorld();
  const { x, z } = placeOf(random);
  const things = [{ type: 'collision.barrier', x, z, toX: x + 4, toZ: z + 3 }];
  const { ids } = await users.json<{ ids: number[] }>('POST', at(world, '/things'), { things });
  const path = { type: 'navigation.path', from: placeOf(random), to: { x, z }, radius: random.between(20, 99) / 100 };
  await users.call('POST', at(world, '/query'), { queries: [path] });
  await users.call('PATCH', at(world, `/things/${ids[0]}`), { open: true });
  await users.call('DELETE', at(world, `/things/${ids[0]}`));
}

async function reload(users: Users): Promise<void> {
  if (users.random.oneIn(3)) {
    users.edited.spoil();
    await setTimeout(NOTICE_MS);
  }
  const edition = users.edited.edit();
  const signal = AbortSignal.timeout(RELOAD_PATIENCE_MS);
  do await setTimeout(NOTICE_MS, 0, { signal });
  while (!(await users.plugins()).some(({ description }) => description === edition));
}

/** Two worlds of one agent each, through two episodes. */
function learn(users: Users): Promise<void> {
  const task = {
    scenario: { addPlugins: users.pluginsAddedTo(), creatures: [{ species: 'voltik' }] },
    action: { command: { type: 'movement.drive' }, arguments: ['x', 'z'] },
    observe: { fields: ['x', 'z'], nearby: { of: ['creatures'], radius: users.random.between(5, 50), limit: 2 } },
    maxSteps: 3,
  };
  const steps = Array.from({ length: 6 }, () => Float64Array.of(-1, -1, 1, 0, 0, 1));
  return users.learn([JSON.stringify({ type: 'open', task, worlds: 2 }), Float64Array.of(1, 2), ...steps]);
}

/** Each action by name, with how many of it a deck holds. */
export const ACTIONS: Readonly<Record<string, readonly [copies: number, action: Action]>> = {
  create: [2, (users) => users.createWorld()],
  delete: [1, async (users) => users.deleteWorld(await users.passingWorld())],
  run: [4, async (users) => users.call('PATCH', at(await users.passingWorld()), { status: 'running' })],
  reset: [1, async (users) => users.call('POST', at(await users.passingWorld(), '/reset'), { seed: 2 })],
  read: [6, async (users) => users.call('GET', at(await users.anyWorld(), users.random.pick(READINGS)))],
  scrape: [1, (users) => users.call('GET', users.random.pick(['/metrics', '/v1/worlds', '/health']))],
  command: [
    8,
    async (users) =>
      users.call('POST', at(await users.anyWorld(), '/commands'), { commands: [commandOf(users.random)] }),
  ],
  'spawn and remove': [
    2,
    async (users) => {
      const path = at(await users.anyWorld(), '/creatures');
      const { ids } = await users.json<{ ids: number[] }>('POST', path, { species: 'voltik', count: 3 });
      const commands = ids.map((creature) => ({ type: 'world.remove', creature }));
      await users.call('POST', path.replace('/creatures', '/commands'), { commands });
    },
  ],
  step: [
    3,
    async (users) => {
      const request = {
        ticks: 30,
        requestId: `r${users.random.between(1, 1e9)}`,
        observe: { area: areaOf(users.random) },
      };
      await users.call('POST', at(await pausedWorld(users), '/step'), request);
    },
  ],
  'batch step': [1, async (users) => users.call('POST', '/v1/step', { worlds: [{ id: await pausedWorld(users) }] })],
  'abandoned step': [
    1,
    async (users) => {
      const id = await pausedWorld(users);
      await users.abandon(at(id, '/step'), { ticks: 100_000 }, 10);
      await users.deleteWorld(id);
    },
  ],
  'bad request': [
    2,
    async (users) => {
      const name = `nothing${users.random.between(1, 1e9)}`;
      await users.call('GET', users.random.pick([at(name), `/${name}`]), undefined, 404);
      await users.call('POST', at(await users.anyWorld(), '/commands'), { commands: [{ type: name }] }, 400);
    },
  ],
  fork: [
    1,
    async (users) => {
      const { id: source, tick } = await pastOf(users);
      await users.addWorld((id) => users.call('POST', at(source, '/fork'), { id, tick }));
    },
  ],
  rewind: [
    1,
    async (users) => {
      const { id, tick } = await pastOf(users);
      await users.call('POST', at(id, '/rewind'), { tick });
    },
  ],
  'plugin swap': [
    1,
    async (users) => {
      const id = await users.anyWorld();
      const plugins = [...users.random.pick(PLUGIN_LISTS), ...users.pluginsAddedTo(id)];
      await users.call('PATCH', at(id, '/scenario'), { plugins });
    },
  ],
  player: [2, play],
  barrier: [2, useBarrier],
  reload: [1, reload],
  lockstep: [1, learn],
  snapshot: [1, copyBy('/snapshot')],
  recording: [1, copyBy('/recording')],
  'JSON viewer': [1, watch('json')],
  'binary viewer': [2, watch('binary')],
  'Foxglove viewer': [1, watch('foxglove')],
  'stalled viewer': [
    1,
    async (users) => {
      const [format, query] = users.random.pick([
        ['json', 'every=4'],
        ['json', 'rate=30'],
        ['binary', 'every=4'],
        ['foxglove', 'rate=10'],
      ] as const);
      const viewer = await users.addViewer(await users.anyWorld(), format, query);
      viewer.stall();
    },
  ],
  'socket message': [
    4,
    async (users) => {
      const { random, viewers } = users;
      const talkers = viewers.filter(({ format, isOpen }) => format !== 'foxglove' && isOpen);
      const viewer = talkers.at(-1) ?? (await users.addViewer(await users.anyWorld(), 'binary', 'rate=5'));
      viewer.send({ type: 'command', id: 1, command: commandOf(random) });
      viewer.send(random.pick([{ type: 'subscribe', area: areaOf(random) }, { type: 'step' }, { type: 'nonsense' }]));
    },
  ],
};

/** The names of the actions without end, deck after shuffled deck, so that every round has much the same mix. */
export function* dealActions(random: SeededRandom): Generator<string, never> {
  for (;;) {
    const deck = Object.entries(ACTIONS).flatMap(([name, [copies]]) => Array<string>(copies).fill(name));
    while (deck.length > 0) yield deck.splice(random.between(0, deck.length - 1), 1)[0]!;
  }
}
