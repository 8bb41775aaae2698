import { once } from 'node:events';
import { describe, expect, it, vi } from 'vitest';
import { createWorld, Creature, definePlugin, field, query, Type } from 'wildtick';
import { startServer } from '../support/server.ts';
import { upgrade } from './sockets.ts';
import { faultsAs } from './stream/asyncapi.ts';

const [GO_ON, HOLD] = [-1, -2];
const [GOING, STARTED, TERMINATED, TRUNCATED] = [0, 1, 2, 3];

/** A creature's score rises by its `rate` in each tick. Its `deed` is done at once. */
const game = definePlugin(
  {
    name: 'game',
    fields: { score: field.number({ writable: true }), rate: field.number(), out: field.flag(), stops: field.flag() },
    commands: {
      play: {
        creature: Creature,
        rate: Type.Number({ minimum: 0, maximum: 10 }),
        deed: Type.Enum(['none', 'quit', 'die', 'breed', 'stop', 'throw']),
      },
    },
    queries: {
      multiples: query(
        { creature: Creature, count: Type.Integer() },
        { returns: { values: Type.Array(Type.Number()) } },
      ),
    },
  },
  {
    step({ count, fields: { score, rate, stops }, stop }) {
      for (let i = 0; i < count; i++) {
        score[i]! += rate[i]!;
        if (stops[i]) stop('over');
      }
    },
    commands: {
      play({ fields, remove, spawnFrom }, { creature, rate, deed }) {
        fields.rate[creature] = rate;
        if (deed === 'quit') fields.out[creature] = 1;
        if (deed === 'stop') fields.stops[creature] = 1;
        if (deed === 'die') remove(creature);
        if (deed === 'breed') spawnFrom(creature);
        if (deed === 'throw') throw new Error('Bang.');
      },
    },
    queries: {
      multiples: ({ fields }, { creature, count }) => ({
        values: Array.from({ length: count }, (_, n) => (n + 1) * fields.score[creature]!),
      }),
    },
  },
);
const [NONE, QUIT, DIE, BREED, STOP, THROW] = [0, 1, 2, 3, 4, 5];

const TASK = {
  scenario: { plugins: ['game'], seed: 10, creatures: [{ species: 'voltik', x: 1, z: 2 }] },
  action: { command: { type: 'game.play' }, arguments: ['rate', 'deed'] },
  observe: { fields: ['game.score'] },
  ticks: 3,
  reward: 'game.score',
  terminated: 'game.out',
};
const PAIR = { ...TASK, scenario: { plugins: ['game'], creatures: [{ species: 'voltik', count: 2 }] } };

async function connect(options = {}) {
  const server = await startServer({ catalog: [game], ...options });
  const { socket } = await upgrade(`${server.url}/v1/lockstep`);
  const ask = async (message: string | Buffer) => {
    socket.send(message);
    const [data, isBinary] = await once(socket, 'message');
    return isBinary ? [...new Float64Array(new Uint8Array(data).buffer)] : JSON.parse(data.toString());
  };
  const worldIds = async () => (await server.host.list()).map(({ id }) => id);
  return { ...server, socket, ask, worldIds };
}

/** A step gives `{ state, tick, rows }` for each world, where a row is an id, a reward, a state and the observation. */
async function open(task: object, more = {}, options = {}) {
  const session = await connect(options);
  const ready = await session.ask(JSON.stringify({ type: 'open', task, ...more }));
  const step = async (numbers: number[], extras?: unknown) => {
    const json = Buffer.from(extras === undefined ? '' : JSON.stringify(extras));
    const reply = await session.ask(Buffer.concat([Buffer.from(Float64Array.from(numbers).buffer), json]));
    if (!Array.isArray(reply)) return reply;
    const width = 4 + ready.observation.reduce((sum, { size }) => sum + size, 0);
    const heads = ready.worlds.map(() => reply.splice(0, 3));
    const worlds = heads.map(([state, tick, count]) => {
      return { state, tick, rows: Array.from({ length: count }, () => reply.splice(0, width).toSpliced(1, 1)) };
    });
    expect(reply).toEqual([]);
    return worlds;
  };
  return { ...session, ready, step };
}

describe('a task', () => {
  it('is answered with the meaning of its numbers', async () => {
    const { ready, worldIds } = await open(TASK, { worlds: 2 });
    expect(ready).toEqual({
      type: 'ready',
      worlds: await worldIds(),
      actions: [
        { name: 'rate', type: 'number', min: 0, max: 10 },
        { name: 'deed', type: 'choice', min: 0, max: 5, labels: ['none', 'quit', 'die', 'breed', 'stop', 'throw'] },
      ],
      observation: [{ name: 'game.score', size: 1 }],
      species: expect.arrayContaining(['voltik']),
    });
  });

  it('and its answers fit asyncapi.yaml', async () => {
    const { ready, step } = await open(TASK);
    await step([1]);
    expect(faultsAs('lockstepOpen', { type: 'open', task: TASK })).toEqual([]);
    expect(faultsAs('lockstepOpen', { type: 'open', task: { ...TASK, tick: 1 } })).not.toEqual([]);
    expect(faultsAs('lockstepReady', ready)).toEqual([]);
    expect(faultsAs('lockstepError', await step([GO_ON, 1, THROW]))).toEqual([]);
  });

  it('rewards the rise of a field, ends by a flag or by maxSteps, and starts again by itself', async () => {
    const onReset = [{ type: 'world.update', creature: 1, game: { score: 100 } }];
    const { step, ready, host } = await open({ ...TASK, onReset, maxSteps: 2 }, { worlds: 2 });
    const started = { state: STARTED, tick: 0, rows: [[1, 0, 0, 100]] };
    const seeds = () => Promise.all(ready.worlds.map(async (id) => (await host.info(id)).seed));
    expect(await step([GO_ON, 77])).toEqual([started, started]);
    expect(await seeds()).toEqual([10, 77]);
    expect(await step([GO_ON, GO_ON, 2, NONE, 1, QUIT])).toEqual([
      { state: GOING, tick: 3, rows: [[1, 6, 0, 106]] },
      { state: TERMINATED, tick: 3, rows: [[1, 3, 1, 103]] },
    ]);
    // All NaN is no command, so the rate stays 2.
    expect(await step([GO_ON, GO_ON, NaN, NaN, 99, 99])).toEqual([
      { state: TRUNCATED, tick: 6, rows: [[1, 6, 2, 112]] },
      started,
    ]);
    expect(await step([GO_ON, HOLD, 0, 0, 5, NONE])).toEqual([started, started]);
    expect(await seeds()).toEqual([12, 79]);
  });

  it('follows agents that are born, die and quit', async () => {
    const { step } = await open(PAIR);
    await step([1]);
    const rowsAfter = async (...actions: number[]) => (await step([GO_ON, ...actions]))[0].rows;
    expect(await rowsAfter(1, BREED, 2, NONE)).toEqual([
      [1, 3, 0, 3],
      [2, 6, 0, 6],
      [3, 0, 0, 3],
    ]);
    expect(await rowsAfter(0, DIE, 0, QUIT, 1, NONE)).toEqual([
      [1, 0, 1, 3],
      [2, 0, 1, 6],
      [3, 3, 0, 6],
    ]);
    expect(await step([GO_ON, 0, THROW, 0, THROW, 0, DIE])).toEqual([
      { state: TERMINATED, tick: 9, rows: [[3, 0, 1, 6]] },
    ]);
  });

  it('ends for all when a plugin stops the world', async () => {
    const { step } = await open(PAIR);
    await step([1]);
    expect(await step([GO_ON, 1, STOP, 0, NONE])).toEqual([
      {
        state: TERMINATED,
        tick: 1,
        rows: [
          [1, 1, 1, 1],
          [2, 0, 1, 0],
        ],
      },
    ]);
  });

  it('observes queries and what is nearby, for the agents that its filters pick', async () => {
    const creatures = [
      { species: 'embrix', x: 4, z: 6 },
      { species: 'voltik', x: 1, z: 2, game: { score: 5 } },
    ];
    const observe = {
      fields: ['z', 'x'],
      queries: [{ query: { type: 'game.multiples', count: 2 }, take: 'values', size: 3 }],
      nearby: { of: ['creatures'], radius: 9, limit: 2 },
    };
    const { step } = await open({
      ...TASK,
      scenario: { plugins: ['game'], creatures },
      agents: { species: ['voltik'] },
      observe,
    });
    expect((await step([1]))[0].rows).toEqual([[2, 0, 0, ...[2, 1], ...[5, 10, NaN], ...[3, 4, 5, 0, 0, 9]]]);
  });

  it('takes another scenario and commands for one episode', async () => {
    const { step } = await open({ ...TASK, observe: { fields: ['x', 'z'] } });
    const scenario = { creatures: [{ species: 'voltik', x: 7, z: 7 }] };
    const commands = [{ type: 'world.update', creature: 1, z: 8 }];
    expect((await step([1], [{ world: 0, scenario, commands }]))[0].rows).toEqual([[1, 0, 0, 7, 8]]);
    expect((await step([1, 0, 0]))[0].rows).toEqual([[1, 0, 0, 1, 2]]);
  });

  it('runs in ordinary worlds, which go with the socket unless they are kept', async () => {
    const scenario = { extends: 'meadow', seed: 5 };
    const action = { command: { type: 'movement.drive' }, arguments: ['x', 'z'] };
    const task = { scenario, agents: { ids: [1] }, action, observe: {}, ticks: 30 };
    const { step, ready, call, socket, worldIds, url } = await open(task);
    await step([5]);
    await step([GO_ON, 0.6, -0.8]);
    const alone = createWorld(scenario);
    alone.send({ type: 'movement.drive', creature: 1, x: 0.6, z: -0.8 });
    alone.step(10);
    await call('POST', `/v1/worlds/${ready.worlds[0]}/fork`, { id: 'past', tick: 10 });
    expect((await call('GET', '/v1/worlds/past/hash')).body.hash).toBe(alone.hash());

    const { socket: keeper } = await upgrade(`${url}/v1/lockstep`);
    keeper.send(JSON.stringify({ type: 'open', task, keep: true }));
    const kept = JSON.parse(String((await once(keeper, 'message'))[0])).worlds;
    keeper.close();
    await once(keeper, 'close');
    socket.close();
    await vi.waitFor(async () => expect(await worldIds()).toEqual(['past', ...kept]));
  });
});

describe('what is wrong', () => {
  it('in a task is named, and leaves no world', async () => {
    const { worldIds, ask } = await connect();
    const faults = [
      [{ observe: { fields: ['game.scor'] } }, 'task.observe.fields[0]: Unknown field "game.scor". Did you mean'],
      [{ reward: 'game' }, 'task.reward: Unknown field'],
      [{ agents: { species: ['cat'] } }, 'task.agents.species[0]'],
      [{ scenario: { sed: 1 } }, 'task.scenario.sed: Unknown key'],
      [{ action: { command: { type: 'game.pla' }, arguments: [] } }, 'task.action.command.type'],
      [{ action: { command: { type: 'game.play' }, arguments: ['rate'] } }, 'task.action.command.deed: Missing'],
      [{ observe: { queries: [{ query: { type: 'game.multiples', count: 1 }, take: 'x' }] } }, 'queries[0].take'],
      [{ onReset: [{ type: 'world.remove' }] }, 'task.onReset[0].creature'],
      [{ ticks: 1e7 }, 'maxTicksPerStep'],
    ] as const;
    for (const [change, problem] of faults) {
      const answer = await ask(JSON.stringify({ type: 'open', task: { ...TASK, ...change } }));
      expect(answer).toMatchObject({ type: 'error', message: expect.stringContaining(problem) });
      expect(await worldIds()).toEqual([]);
    }
    expect(await ask(JSON.stringify({ type: 'open', task: TASK }))).toMatchObject({ type: 'ready' });
  });

  it('in a step changes nothing', async () => {
    const { step } = await open(TASK, { worlds: 2 });
    await step([1, 2]);
    const problemOf = async (numbers: number[], extras?: unknown) => (await step(numbers, extras)).message;
    expect(await problemOf([GO_ON, GO_ON, 1, 0])).toMatch('needs 48 bytes, not 32');
    expect(await problemOf([GO_ON, GO_ON, 1, 0, 1, 0, 1])).toMatch('not JSON');
    expect(await problemOf([GO_ON, 0.5, 1, 0, 1, 0])).toMatch('seeds[1]');
    expect(await problemOf([GO_ON, GO_ON, 1, 0, 11, 0])).toMatch('actions[1].rate: Expected a number from 0 to 10');
    expect(await problemOf([GO_ON, GO_ON, 1, 0, 1, NaN])).toMatch('actions[1].deed');
    expect(await problemOf([GO_ON, GO_ON, 1, 0, 1, 0], [{ world: 0, scenario: {} }])).toMatch('episode that starts');
    expect(await step([GO_ON, GO_ON, 1, 0, 1, 0])).toMatchObject([{ tick: 3 }, { tick: 3 }]);
  });

  it('in a world ends all episodes, and the next step starts new ones', async () => {
    const { step, ready } = await open(TASK, { worlds: 2 });
    await step([1, 2]);
    expect(await step([GO_ON, GO_ON, 1, NONE, 1, THROW])).toMatchObject({
      code: 'plugin_failed',
      world: ready.worlds[1],
    });
    expect(await step([GO_ON, GO_ON])).toMatchObject([{ state: STARTED }, { state: STARTED }]);
  });

  it('includes more worlds or agents than the limits allow', async () => {
    const full = await open(TASK, { worlds: 3 }, { limits: { maxWorlds: 2 } });
    expect([full.ready.code, await full.worldIds()]).toEqual(['limit_exceeded', []]);
    const crowded = await open(PAIR, { worlds: 2 }, { limits: { maxCreaturesPerReply: 3 } });
    expect((await crowded.step([1, 2])).message).toMatch('maxCreaturesPerReply leaves it 1');
  });

  it('includes sending out of turn, which closes the socket and ends a long step', async () => {
    const { step, socket, worldIds } = await open({ ...TASK, ticks: 1e6 });
    await step([1]);
    for (let n = 0; n < 2; n++) socket.send(Float64Array.of(GO_ON, 1, NONE));
    expect((await once(socket, 'close'))[0]).toBe(1008);
    await vi.waitFor(async () => expect(await worldIds()).toEqual([]));
  });

  it('includes any token but the full one', async () => {
    const { url, call } = await startServer({ token: 'full', viewToken: 'view' });
    const full = { authorization: 'Bearer full' };
    await call('PUT', '/v1/worlds/w', { extends: 'meadow' }, full);
    const player = await call('POST', '/v1/worlds/w/players', { creatures: [1] }, full);
    expect(await upgrade(`${url}/v1/lockstep?token=${player.body.token}`)).toMatchObject({ status: 403 });
    expect(await upgrade(`${url}/v1/lockstep?token=view`)).toMatchObject({ status: 403, body: { code: 'view_only' } });
    expect(await upgrade(`${url}/v1/lockstep`)).toMatchObject({ status: 401 });
  });
});
