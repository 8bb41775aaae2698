// What the crowd does. An action throws if a reply is not the one that it should get.
import type { Schemas } from 'wildtick/client';
import type { Crowd } from './users.ts';
import type { Dice } from './random.ts';
import type { Format } from './viewer.ts';

type Action = (crowd: Crowd) => Promise<unknown>;

const DEFAULTS = ['movement', 'avoidance', 'flee', 'energy', 'sleep', 'stance'];
const PLUGIN_LISTS = [
  DEFAULTS,
  DEFAULTS.filter((name) => name !== 'avoidance'),
  [...DEFAULTS, 'hunger'],
  [...DEFAULTS, 'hunger', 'gathering', 'crafting', 'combat'],
];
const READINGS = ['', '/creatures', '/things', '/events', '/stats', '/hash', '/scenario'];

const at = (id: string, rest = ''): string => `/v1/worlds/${id}${rest}`;

/** Its creature may be gone, or in no state to obey. */
function commandOf(dice: Dice): object {
  const creature = dice.between(1, 60);
  const place = { x: dice.between(-60, 60), z: dice.between(-60, 60) };
  return dice.pick([
    { type: 'flee.alarm', ...place, radius: 30 },
    { type: 'movement.goTo', creature, ...place },
    { type: 'movement.drive', creature, x: 1, z: 0 },
    { type: 'movement.release', creature },
    { type: 'sleep.start', creature, seconds: 2 },
    { type: 'stance.key', creature, key: 'crouch', action: dice.pick(['down', 'up', 'tap']) },
  ]);
}

/** Seldom the same twice, so that whatever is kept for each view would pile up. */
function areaOf(dice: Dice): number[] {
  return [dice.between(-95, -20), dice.between(-95, -20), dice.between(20, 95), dice.between(20, 95)];
}

async function pausedWorld(crowd: Crowd): Promise<string> {
  const id = await crowd.passingWorld();
  await crowd.call('PATCH', at(id), { status: 'paused' });
  return id;
}

/** A tick that the world still keeps. It is paused, so that its history cannot move on meanwhile. */
async function pastOf(crowd: Crowd): Promise<{ id: string; tick: number }> {
  const id = await pausedWorld(crowd);
  const world = await crowd.json<Schemas['World']>('GET', at(id));
  if (world.oldestTick <= world.tick) return { id, tick: crowd.dice.between(world.oldestTick, world.tick) };
  await crowd.call('POST', at(id, '/step'));
  return { id, tick: world.oldestTick };
}

function watch(format: Format): Action {
  return async (crowd) => {
    const query = `rate=${crowd.dice.between(1, 5)}&area=${areaOf(crowd.dice).join()}`;
    await crowd.addViewer(await crowd.anyWorld(), format, query);
  };
}

function copyBy(route: '/snapshot' | '/recording'): Action {
  return async (crowd) => {
    const bytes = await crowd.call('GET', at(await crowd.anyWorld(), route));
    const copy = await crowd.addWorld((id) => crowd.call('PUT', at(id, route), bytes));
    await crowd.call('POST', at(copy, '/step'), { ticks: 30 });
  };
}

/** Each action by name, with how many of it a deck holds. */
export const ACTIONS: Readonly<Record<string, readonly [copies: number, action: Action]>> = {
  create: [2, (crowd) => crowd.createWorld()],
  delete: [1, async (crowd) => crowd.deleteWorld(await crowd.passingWorld())],
  run: [4, async (crowd) => crowd.call('PATCH', at(await crowd.passingWorld()), { status: 'running' })],
  reset: [1, async (crowd) => crowd.call('POST', at(await crowd.passingWorld(), '/reset'), { seed: 2 })],
  read: [6, async (crowd) => crowd.call('GET', at(await crowd.anyWorld(), crowd.dice.pick(READINGS)))],
  scrape: [1, (crowd) => crowd.call('GET', crowd.dice.pick(['/metrics', '/v1/worlds', '/health']))],
  command: [
    8,
    async (crowd) => crowd.call('POST', at(await crowd.anyWorld(), '/commands'), { commands: [commandOf(crowd.dice)] }),
  ],
  'spawn and remove': [
    2,
    async (crowd) => {
      const path = at(await crowd.anyWorld(), '/creatures');
      const { ids } = await crowd.json<{ ids: number[] }>('POST', path, { species: 'voltik', count: 3 });
      const commands = ids.map((creature) => ({ type: 'world.remove', creature }));
      await crowd.call('POST', path.replace('/creatures', '/commands'), { commands });
    },
  ],
  step: [
    3,
    async (crowd) => {
      const request = { ticks: 30, requestId: `r${crowd.dice.between(1, 1e9)}`, observe: { area: areaOf(crowd.dice) } };
      await crowd.call('POST', at(await pausedWorld(crowd), '/step'), request);
    },
  ],
  'batch step': [1, async (crowd) => crowd.call('POST', '/v1/step', { worlds: [{ id: await pausedWorld(crowd) }] })],
  'abandoned step': [
    1,
    async (crowd) => {
      const id = await pausedWorld(crowd);
      await crowd.abandon(at(id, '/step'), { ticks: 100_000 }, 10);
      await crowd.deleteWorld(id);
    },
  ],
  'bad request': [
    2,
    async (crowd) => {
      const name = `nothing${crowd.dice.between(1, 1e9)}`;
      await crowd.call('GET', crowd.dice.pick([at(name), `/${name}`]), undefined, 404);
      await crowd.call('POST', at(await crowd.anyWorld(), '/commands'), { commands: [{ type: name }] }, 400);
    },
  ],
  fork: [
    1,
    async (crowd) => {
      const { id: source, tick } = await pastOf(crowd);
      await crowd.addWorld((id) => crowd.call('POST', at(source, '/fork'), { id, tick }));
    },
  ],
  rewind: [
    1,
    async (crowd) => {
      const { id, tick } = await pastOf(crowd);
      await crowd.call('POST', at(id, '/rewind'), { tick });
    },
  ],
  'plugin swap': [
    1,
    async (crowd) => {
      const plugins = [...crowd.dice.pick(PLUGIN_LISTS), ...crowd.ownPlugins];
      await crowd.call('PATCH', at(await crowd.anyWorld(), '/scenario'), { plugins });
    },
  ],
  snapshot: [1, copyBy('/snapshot')],
  recording: [1, copyBy('/recording')],
  'JSON viewer': [1, watch('json')],
  'binary viewer': [2, watch('binary')],
  'Foxglove viewer': [1, watch('foxglove')],
  'stalled viewer': [
    1,
    async (crowd) => {
      const [format, query] = crowd.dice.pick([
        ['json', 'every=4'],
        ['json', 'rate=30'],
        ['binary', 'every=4'],
        ['foxglove', 'rate=10'],
      ] as const);
      const viewer = await crowd.addViewer(await crowd.anyWorld(), format, query);
      viewer.stall();
    },
  ],
  'socket message': [
    4,
    async (crowd) => {
      const { dice, viewers } = crowd;
      const talkers = viewers.filter(({ format, isOpen }) => format !== 'foxglove' && isOpen);
      const viewer = talkers.at(-1) ?? (await crowd.addViewer(await crowd.anyWorld(), 'binary', 'rate=5'));
      viewer.send({ type: 'command', id: 1, command: commandOf(dice) });
      viewer.send(dice.pick([{ type: 'subscribe', area: areaOf(dice) }, { type: 'step' }, { type: 'nonsense' }]));
    },
  ],
};

/** The names of the actions without end, deck after shuffled deck, so that every round has much the same mix. */
export function* dealActions(dice: Dice): Generator<string, never> {
  for (;;) {
    const deck = Object.entries(ACTIONS).flatMap(([name, [copies]]) => Array<string>(copies).fill(name));
    while (deck.length > 0) yield deck.splice(dice.between(0, deck.length - 1), 1)[0]!;
  }
}
