import { describe, expect, test } from 'vitest';
import { createWorld, Creature, definePlugin, field, NONE, optional, restoreWorld, Type } from 'wildtick';
import { thrownBy, typesOf } from '../../support/worlds.ts';

const herd = (count) => [{ species: 'embrix', count }];
const worldOf = (plugins, count = 3, rest = {}) => createWorld({ plugins, creatures: herd(count), ...rest });

describe('order', () => {
  test('plugins step in the order listed, and see the tick being reached', () => {
    const calls = [];
    const [a, b] = ['a', 'b'].map((name) =>
      definePlugin({ name }, { step: ({ tick, dt }) => void calls.push([name, tick, dt]) }),
    );
    const world = worldOf([b, a], 1, { tickRate: 20 });
    world.step(2);
    expect(calls).toEqual([
      ['b', 1, 0.05],
      ['a', 1, 0.05],
      ['b', 2, 0.05],
      ['a', 2, 0.05],
    ]);
    expect([world.tick, world.time]).toEqual([2, 0.1]);
  });

  test('a command from a hook runs at once, and its events wait until the outermost hook returns', () => {
    const calls = [];
    const bell = definePlugin(
      { name: 'bell', commands: { ring: {} }, events: { rang: {} } },
      { commands: { ring: ({ emit, sender }) => void (calls.push(`ring by ${sender}`), emit('rang', {})) } },
    );
    const listener = (name, step) =>
      definePlugin({ name, uses: { bell } }, { step, on: { 'bell.rang': () => void calls.push(`${name} hears`) } });
    const early = listener('early');
    const ringer = listener('ringer', ({ uses }) => void (uses.bell.send('ring', {}), calls.push('ringer returns')));
    const late = listener('late', () => void calls.push('late steps'));
    const world = worldOf([bell, early, ringer, late]);
    world.step();
    expect(calls.splice(0)).toEqual([
      'ring by ringer',
      'ringer returns',
      'early hears',
      'ringer hears',
      'late hears',
      'late steps',
    ]);
    world.send({ type: 'bell.ring' });
    expect(calls[0]).toBe('ring by outside');
  });

  test("a field that resets does so after its owner's turn, even if the owner has no step", () => {
    const owner = definePlugin({ name: 'owner', fields: { input: field.number({ initial: 1, resets: true }) } });
    const writer = definePlugin(
      { name: 'writer', uses: { owner } },
      { step: ({ uses }) => void (uses.owner.fields.input[0] *= 3) },
    );
    const world = worldOf([owner, writer]);
    world.step(5);
    expect(world.creature(1).owner.input).toBe(3);
  });

  test('an optional dependency is undefined in a world that lacks it', () => {
    const extra = definePlugin({ name: 'extra' });
    const asker = definePlugin(
      { name: 'asker', uses: { extra: optional(extra) }, fields: { found: field.flag() } },
      { spawn: ({ fields, uses }, i) => void (fields.found[i] = Number(uses.extra !== undefined)) },
    );
    expect([[asker], [extra, asker]].map((plugins) => worldOf(plugins).creature(1).asker.found)).toEqual([false, true]);
  });

  test('an internal field is invisible to other plugins, and a hidden one to the outside', () => {
    const owner = definePlugin({
      name: 'owner',
      fields: { a: field.flag(), b: field.flag({ hidden: true }), c: field.flag({ internal: true }) },
    });
    let seen;
    const user = definePlugin(
      { name: 'user', uses: { owner } },
      { start: ({ uses }) => void (seen = Object.keys(uses.owner.fields)) },
    );
    expect(worldOf([owner, user]).creature(1).owner).toEqual({ a: false });
    expect(seen).toEqual(['a', 'b']);
  });
});

describe('coming and going', () => {
  test('when A removes itself and B twice in one tick, C steps once and is unharmed', () => {
    const reaper = definePlugin(
      { name: 'reaper', fields: { turns: field.integer() } },
      {
        step({ count, id, fields, remove }) {
          for (let i = 0; i < count; i++) {
            fields.turns[i]++;
            if (id[i] === 1) [i, i + 1, i + 1].forEach((slot) => remove(slot, 'reaped'));
          }
        },
      },
    );
    const world = worldOf([reaper]);
    const survivor = world.creature(3);
    expect(world.step().events).toEqual(
      [1, 2].map((creature) => ({ type: 'world.removed', tick: 1, creature, reason: 'reaped' })),
    );
    expect(world.creatures()).toEqual([{ ...survivor, reaper: { turns: 1 } }]);
  });

  test('an id is never used again, even after a restore', () => {
    const world = createWorld({ creatures: herd(3) });
    world.send({ type: 'world.remove', creature: 3 });
    const restored = restoreWorld(world.snapshot());
    expect(restored.spawn({ species: 'verdox', count: 2 })).toEqual([4, 5]);
    expect(thrownBy(() => restored.creature(3))).toMatchObject({ code: 'creature_not_found' });
    expect(restored.send({ type: 'sleep.start', creature: 3 })).toMatchObject({
      ok: false,
      code: 'creature_not_found',
    });
  });

  test("a hook's spawns arrive at the end of the tick, and its columns follow the table as it grows", () => {
    const breeder = definePlugin(
      { name: 'breeder', fields: { born: field.integer(), age: field.integer() } },
      {
        spawn: ({ fields, tick }, i) => void (fields.born[i] = tick),
        step({ count, fields, spawn }) {
          spawn({ species: 'verdox', count });
          for (let i = 0; i < count; i++) fields.age[i]++;
        },
      },
    );
    const world = worldOf([breeder], 1);
    expect(typesOf(world.step(6))).toEqual(Array(63).fill('world.spawned'));
    expect(world.creatures().every(({ breeder }) => breeder.born + breeder.age === 6)).toBe(true);
  });

  test('a spawn hook sees the values that were asked for, and cannot undo them', () => {
    const rich = definePlugin(
      { name: 'rich', fields: { gold: field.integer({ writable: true }), saw: field.integer() } },
      { spawn: ({ fields: { gold, saw } }, i) => void ((saw[i] = gold[i]), (gold[i] = 5)) },
    );
    const world = createWorld({
      plugins: [rich],
      creatures: [{ species: 'embrix', rich: { gold: 9 } }, { species: 'embrix' }],
    });
    expect(world.creatures().map((view) => view.rich)).toEqual([
      { gold: 9, saw: 9 },
      { gold: 5, saw: 0 },
    ]);
  });

  const friends = definePlugin(
    {
      name: 'friends',
      fields: { best: field.creature() },
      commands: { bond: { creature: Creature, with: Type.Array(Creature) } },
    },
    { commands: { bond: ({ fields }, args) => void (fields.best[args.creature] = args.with[0] ?? NONE) } },
  );

  test('a reference follows its creature when slots shift, and clears when it goes', () => {
    const world = worldOf([friends], 4);
    world.send({ type: 'friends.bond', creature: 2, with: [4] });
    world.send({ type: 'world.remove', creature: 1 });
    expect(world.creature(2).friends.best).toBe(4);
    world.send({ type: 'world.remove', creature: 4 });
    expect(world.creature(2).friends.best).toBeNull();
    expect(world.send({ type: 'friends.bond', creature: 2, with: [3, 4] })).toMatchObject({
      code: 'creature_not_found',
    });
  });

  test('removals in one batch give what they give one by one', () => {
    const [together, apart] = [0, 1].map(() => createWorld({ extends: 'meadow' }));
    const commands = [7, 3, 7, 60, 1].map((creature) => ({ type: 'world.remove', creature }));
    expect(together.sendAll(commands)).toEqual(commands.map((command) => apart.send(command)));
    expect([together.step(5), together.hash()]).toEqual([apart.step(5), apart.hash()]);
  });

  test('a spawn beyond maxCreatures is refused whole', () => {
    const world = createWorld({ maxCreatures: 4, creatures: herd(3) });
    expect(world.send({ type: 'world.spawn', species: 'embrix', count: 2 })).toMatchObject({
      ok: false,
      code: 'creature_limit',
    });
    expect(world.spawn({ species: 'embrix' })).toEqual([4]);
    expect(thrownBy(() => world.spawn({ species: 'embrix' }))).toMatchObject({ code: 'creature_limit' });
  });

  test('nobody is removed at 0 HP', () => {
    const world = createWorld({ creatures: [{ species: 'embrix', hp: 0 }] });
    world.step(10);
    expect(world.creatureCount).toBe(1);
  });
});

describe('events', () => {
  const chatty = definePlugin(
    { name: 'chatty', events: { said: { creature: Creature } } },
    { step: ({ count, emit }) => Array.from({ length: count }, (_, creature) => emit('said', { creature })).at(0) },
  );

  test('a step returns the newest 10,000, and a listener misses none', () => {
    const world = worldOf([chatty], 5000);
    let heard = 0;
    const stop = world.on('chatty.said', () => heard++);
    const { events, missed } = world.step(7);
    expect([events.length, missed, heard]).toEqual([10_000, 25_000, 35_000]);
    expect([events[0], events.at(-1)]).toMatchObject([
      { tick: 6, creature: 1 },
      { tick: 7, creature: 5000 },
    ]);
    stop();
    expect([world.step().missed, heard]).toEqual([0, 35_000]);
  });

  test('a listener sees a whole tick, and may send commands', () => {
    const world = worldOf([chatty], 2);
    const heard = [];
    world.on('*', ({ type, creature }) => {
      heard.push([type, creature, world.tick]);
      if (type === 'chatty.said') world.send({ type: 'world.remove', creature });
    });
    world.step();
    expect(heard).toEqual([
      ['chatty.said', 1, 1],
      ['chatty.said', 2, 1],
      ['world.removed', 1, 1],
      ['world.removed', 2, 1],
    ]);
  });

  test('listening for a misspelt type is an error', () => {
    expect(() => createWorld().on('sleep.startd', () => {})).toThrow('Did you mean "sleep.started"?');
  });
});

describe('failure', () => {
  test('a hook that throws names plugin, hook and tick, and fails that world alone', () => {
    const cause = new Error('boom');
    const bomb = definePlugin(
      { name: 'bomb' },
      {
        step({ tick }) {
          if (tick === 5) throw cause;
        },
      },
    );
    const [world, other] = [worldOf([bomb]), worldOf([bomb])];
    expect(thrownBy(() => world.step(10))).toMatchObject({
      code: 'plugin_failed',
      message: 'Plugin "bomb" failed in step at tick 5: boom',
      details: { plugin: 'bomb', hook: 'step', tick: 5 },
      cause,
    });
    expect(world.tick).toBe(4);
    for (const call of ['step', 'hash', 'snapshot', 'fork', 'creatures']) {
      expect(thrownBy(() => world[call]())).toMatchObject({ code: 'world_failed' });
    }
    expect(other.step(4).tick).toBe(4);
  });

  const echo = definePlugin(
    { name: 'echo', commands: { call: {} }, events: { called: {} } },
    { commands: { call: ({ emit }) => emit('called', {}) } },
  );
  const call = ({ uses }) => void uses.echo.send('call', {});

  test.each([
    ['an endless chain of events', { step: call, on: { 'echo.called': call } }, 'endless chain'],
    [
      'a chain that doubles',
      { step: call, on: { 'echo.called': (context) => [0, 1].forEach(() => call(context)) } },
      'endless chain',
    ],
    [
      'endless spawning',
      {
        spawn: ({ tick, spawn }) => void (tick > 0 && spawn({ species: 'embrix' })),
        step: ({ spawn }) => void spawn({ species: 'embrix' }),
      },
      'without end',
    ],
    ['a reason that is too long', { step: ({ remove }) => remove(0, 'x'.repeat(201)) }, 'reason'],
    ['an async hook', { async step() {} }, 'cannot be async'],
    ['an undeclared event', { step: ({ emit }) => emit('sed', {}) }, 'Did you mean "faulty.said"?'],
    [
      'a payload that is not finite',
      { step: ({ emit }) => emit('said', { loudness: NaN }) },
      'faulty.said.loudness: Expected a number, got NaN',
    ],
    ['an id where a slot belongs', { step: ({ id, remove }) => remove(id[2]) }, 'by slot, not by id'],
    ['a malformed command', { step: ({ uses }) => void uses.echo.send('call', { loud: true }) }, 'Unknown key "loud"'],
    ['a refusal outside a command', { step: ({ refuse }) => refuse('no', 'No.') }, 'refuse() is for command handlers'],
  ])('%s fails the world with a clear message', (_, hooks, message) => {
    const faulty = definePlugin(
      { name: 'faulty', uses: { echo }, events: { said: { loudness: Type.Number() } } },
      hooks,
    );
    expect(thrownBy(() => worldOf([echo, faulty]).step())).toMatchObject({
      code: 'plugin_failed',
      details: { plugin: 'faulty' },
      message: expect.stringContaining(message),
    });
  });
});

test("a thing's field resets too", () => {
  const meter = definePlugin(
    { name: 'meter', things: { post: { fields: { load: field.integer({ resets: true }) } } } },
    { step: ({ things }) => void things.post.fields.load[0]++ },
  );
  const world = createWorld({ plugins: [meter], things: [{ type: 'meter.post', x: 0, z: 0 }] });
  world.step(5);
  expect(world.things()[0].load).toBe(0);
});

test('a listener that throws keeps no event from the others', () => {
  const world = createWorld();
  const heard = [];
  world.on('*', () => {
    throw new Error('mine');
  });
  world.on('*', ({ creature }) => heard.push(creature));
  expect(() => world.spawn({ species: 'embrix', count: 2 })).toThrow('mine');
  expect([heard, world.creatureCount]).toEqual([[1, 2], 2]);
});
