import { describe, expect, test } from 'vitest';
import { createWorld, Creature, definePlugin, event, field, optional, query, swap, Type } from 'wildtick';
import { spy, stub, testWorld } from 'wildtick/testing';
import { thrownBy, typesOf } from '../../support/worlds.ts';

const radar = definePlugin(
  {
    name: 'radar',
    state: { sweeps: Type.Integer({ default: 0 }), log: Type.Array(Type.Integer(), { default: [] }) },
    reports: { sweeps: Type.Integer(), meanX: Type.Number(), mood: Type.Enum(['calm', 'busy']) },
    queries: {
      around: query(
        { creature: Creature, radius: Type.Number({ default: 5 }) },
        { returns: { others: Type.Array(Creature) } },
      ),
    },
    events: { swept: event({}, { hidden: true }) },
  },
  {
    api: (context) => ({ xOf: (i: number) => context.x[i]! }),
    step({ state, emit }) {
      state.sweeps++;
      emit('swept', {});
    },
    report: ({ state, count, x }) => ({
      sweeps: state.sweeps,
      meanX: x.subarray(0, count).reduce((sum, value) => sum + value, 0) / count,
      mood: count > 2 ? 'busy' : 'calm',
    }),
    queries: {
      around({ x, z, near, refuse }, { creature, radius }) {
        if (radius > 50) refuse('too_far', 'Look nearer.');
        return { others: [...near(x[creature]!, z[creature]!, radius)].filter((i) => i !== creature) };
      },
    },
  },
);

/** Creatures 2, 3 and 4 at x = 1, 2 and 30, in the slots 0, 1 and 2. */
function worldOf(...plugins) {
  const world = createWorld({ plugins, creatures: [0, 1, 2, 30].map((x) => ({ species: 'voltik', x, z: 0 })) });
  world.send({ type: 'world.remove', creature: 1 });
  return world;
}

/** What `look` gives in the first step of a plugin with these `uses`. */
function seenBy(uses, look, order = (user) => [radar, user]) {
  let seen;
  worldOf(...order(definePlugin({ name: 'user', uses }, { step: (context) => void (seen = look(context)) }))).step();
  return seen;
}

describe('a query', () => {
  test('takes and gives ids outside, and slots in hooks', () => {
    expect(worldOf(radar).query({ type: 'radar.around', creature: 2 })).toEqual({ ok: true, others: [3] });
    expect(seenBy({ radar }, ({ uses }) => uses.radar.query('around', { creature: 0, radius: 40 }))).toEqual({
      ok: true,
      others: [1, 2],
    });
  });

  test('sees the present places, and changes nothing', () => {
    const world = worldOf(radar);
    world.query({ type: 'radar.around', creature: 2 });
    world.send({ type: 'world.update', creature: 4, x: 0 });
    const hash = world.hash();
    expect(world.query({ type: 'radar.around', creature: 2 }).others).toEqual([3, 4]);
    expect(world.hash()).toBe(hash);
  });

  test('is refused by the rules, and throws if it is malformed', () => {
    const world = worldOf(radar);
    expect(world.query({ type: 'radar.around', creature: 2, radius: 51 })).toEqual({
      ok: false,
      code: 'too_far',
      message: 'Look nearer.',
    });
    expect(world.query({ type: 'radar.around', creature: 1 })).toMatchObject({ code: 'creature_not_found' });
    expect(thrownBy(() => world.query({ type: 'radar.aroud' }))).toMatchObject({
      code: 'invalid_query',
      message: expect.stringContaining('Did you mean "radar.around"'),
    });
    expect(() => world.query({ type: 'radar.around', creature: 2, radius: '5' })).toThrow('radius: Expected a number');
  });

  test.for([
    ['random', ({ random }) => random()],
    ['random', ({ shuffled }) => shuffled()],
    ['emit', ({ emit }) => emit('swept', {})],
    ['spawn', ({ spawn }) => spawn({ species: 'voltik' })],
    ['spawnFrom', ({ spawnFrom }) => spawnFrom(0)],
    ['remove', ({ remove }) => remove(0)],
    ['moveTo', ({ moveTo }) => moveTo(0, 5, 5)],
    ['stop', ({ stop }) => stop('why')],
  ])('cannot call %s, and the world goes on', ([name, deed]) => {
    const world = worldOf(radar.override({ queries: { around: deed } }));
    const hash = world.hash();
    expect(thrownBy(() => world.query({ type: 'radar.around', creature: 2 }))).toMatchObject({
      code: 'plugin_failed',
      message: expect.stringContaining(`cannot call ${name}()`),
      details: { plugin: 'radar', hook: 'radar.around' },
    });
    expect(world.hash()).toBe(hash);
    expect(world.step().tick).toBe(1);
  });

  test('must return what it declares', () => {
    const world = worldOf(radar.override({ queries: { around: () => ({ others: [7] }) } }));
    expect(() => world.query({ type: 'radar.around', creature: 2 })).toThrow('7 is no slot');
  });

  test('shows in a spy by id, and a stub refuses it unless it is given an answer', () => {
    const { plugins, calls } = spy([radar]);
    const ask = (plugin) => worldOf(plugin).query({ type: 'radar.around', creature: 2 });
    ask(plugins[0]);
    expect(calls.at(-1)).toEqual({ plugin: 'radar', hook: 'radar.around', tick: 0, args: { creature: 2, radius: 5 } });
    expect(ask(stub(radar))).toMatchObject({ ok: false, code: 'not_implemented' });
    expect(ask(stub(radar, { queries: { around: () => ({ others: [2] }) } })).others).toEqual([4]);
  });
});

describe('reports', () => {
  test('are worked out when asked for, and the mean of nothing is null', () => {
    const world = worldOf(radar);
    world.step(2);
    expect(world.report()).toEqual({ radar: { sweeps: 2, meanX: 11, mood: 'busy' } });
    expect(createWorld({ plugins: [radar] }).report()).toEqual({ radar: { sweeps: 0, meanX: null, mood: 'calm' } });
    expect(createWorld().report()).toEqual({});
  });

  test('must be what they are declared as', () => {
    const world = worldOf(radar.override({ report: () => ({ sweeps: 0.5, meanX: 0, mood: 'calm' }) }));
    expect(() => world.report()).toThrow(/"radar" failed in report.*result.sweeps: Expected a whole number/);
  });

  test.for([
    [
      { fields: { wolves: field.flag() }, reports: { wolves: Type.Integer() } },
      '"wolves" is reserved or already taken',
    ],
    [{ reports: { list: Type.Array(Type.Number()) } }, 'must be a number, a flag or a label'],
    [{ queries: { ask: { creature: Creature } } }, 'with query(args, { returns })'],
  ])('and queries are declared wrongly in %j', ([parts, problem]) => {
    expect(() => worldOf(definePlugin({ name: 'eco', ...parts }))).toThrow(problem);
  });
});

describe('a used plugin', () => {
  test('gives its api, which follows the columns as the world grows', () => {
    let last;
    const user = definePlugin(
      { name: 'user', uses: { radar } },
      { step: ({ count, uses }) => void (last = uses.radar.api.xOf(count - 1)) },
    );
    const world = worldOf(radar, user);
    world.spawn({ species: 'voltik', count: 500, x: 7 });
    world.step();
    expect(last).toBe(7);
  });

  test('can have its api replaced by a stub, which names a function that was not given', () => {
    const look = ({ uses }) => uses.radar.api.xOf(0);
    expect(seenBy({ radar }, look, (user) => [stub(radar, { api: () => ({ xOf: () => 99 }) }), user])).toBe(99);
    expect(() => seenBy({ radar }, look, (user) => [stub(radar), user])).toThrow('has no api.xOf');
  });

  test('shows its state, and refuses any write to it', () => {
    expect(seenBy({ radar }, ({ uses }) => uses.radar.state.sweeps)).toBe(1);
    expect(() => seenBy({ radar }, ({ uses }) => uses.radar.state.sweeps++)).toThrow('Only radar can change its state');
    expect(() => seenBy({ radar }, ({ uses }) => uses.radar.state.log.push(1))).toThrow('Send it a command');
  });

  test('tells plugins of a hidden event, and not the outside', () => {
    let heard = 0;
    const world = worldOf(
      radar,
      definePlugin({ name: 'user', uses: { radar } }, { on: { 'radar.swept': () => void heard++ } }),
    );
    expect([typesOf(world.step(2)), heard]).toEqual([['world.removed'], 2]);
    expect(() => world.on('radar.swept', () => {})).toThrow('Unknown event');
  });

  test('from anywhere may stand later, gives only its api, and is absent if its namesake does not fit', () => {
    const uses = { radar: optional(radar, { anywhere: true }) };
    const look = ({ uses }) => uses.radar && [Object.keys(uses.radar), uses.radar.api.xOf(2)];
    expect(seenBy(uses, look, (user) => [user, radar])).toEqual([['api'], 30]);
    expect(seenBy(uses, look, (user) => [user])).toBeUndefined();
    expect(
      seenBy(uses, look, (user) => swap([user, radar], definePlugin({ name: 'radar' }, { api: () => ({}) }))),
    ).toBeUndefined();
    expect(testWorld(definePlugin({ name: 'user', uses })).plugins).toEqual(['user']);
  });
});

describe('stop', () => {
  const brake = definePlugin(
    { name: 'brake' },
    {
      step({ tick, stop }) {
        if (tick === 3) ['first', 'second'].forEach((reason) => stop(reason));
      },
      on: { 'world.removed': ({ count, stop }) => void (count === 1 && stop('extinct')) },
    },
  );

  test('ends the step after a whole tick with the first reason, and the world can be stepped on', () => {
    const world = createWorld({ plugins: [brake, radar] });
    expect(world.step(10)).toEqual({
      tick: 3,
      missed: 0,
      stopped: 'first',
      events: [{ type: 'world.stopped', tick: 3, reason: 'first' }],
    });
    expect(world.report().radar.sweeps).toBe(3);
    expect(world.step(10)).toEqual({ tick: 13, missed: 0, events: [] });
  });

  test('between ticks ends the next step after one tick', () => {
    const world = createWorld({ plugins: [brake], creatures: [{ species: 'voltik' }] });
    world.send({ type: 'world.remove', creature: 1 });
    expect(world.step(10)).toMatchObject({ tick: 1, stopped: 'extinct' });
  });
});
