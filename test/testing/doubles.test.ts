import { describe, expect, it } from 'vitest';
import {
  createWorld,
  Creature,
  defaultPlugins,
  definePlugin,
  energy,
  field,
  flee,
  movement,
  optional,
  restoreWorld,
  sleep,
  swap,
} from 'wildtick';
import { spy, stub, testWorld, withRandom } from 'wildtick/testing';

const gambler = definePlugin(
  { name: 'gambler', fields: { roll: field.number() }, commands: { roll: { creature: Creature } } },
  {
    step({ count, fields: { roll }, random }) {
      for (let i = 0; i < count; i++) roll[i] = random(i);
    },
    commands: { roll: ({ random }) => ({ value: random() }) },
  },
);
const pair = { creatures: [{ species: 'voltik', count: 2 }] };

describe('stub', () => {
  it('keeps its place among the plugins, and moves nobody', () => {
    const world = createWorld({ plugins: swap(defaultPlugins, stub(movement)) });
    const [id] = world.spawn({ species: 'voltik', x: 1, z: 2 });
    expect(world.send({ type: 'movement.goTo', creature: id, x: 30, z: 0 })).toEqual({ ok: true });
    world.step(600);
    expect(world.plugins).toEqual(['movement:stub', 'avoidance', 'flee', 'energy', 'sleep', 'stance']);
    expect(world.creature(id)).toMatchObject({ x: 1, z: 2 });
  });

  it('still refuses a malformed command', () => {
    const world = createWorld({ plugins: [stub(movement)], ...pair });
    expect(() => world.send({ type: 'movement.goTo', creature: 1 } as never)).toThrow(/x: Missing/);
  });

  it('runs the hooks that it is given, and accepts the other commands', () => {
    const wall = stub(movement, { commands: { goTo: ({ refuse }) => refuse('blocked', 'A wall.') } });
    const world = createWorld({ plugins: [wall], ...pair });
    expect(world.send({ type: 'movement.goTo', creature: 1, x: 0, z: 0 })).toMatchObject({ code: 'blocked' });
    expect(world.send({ type: 'movement.release', creature: 1 })).toEqual({ ok: true });
  });

  it('lets a test set what a plugin reads, and read what it writes', () => {
    const world = testWorld(energy);
    const [runner] = world.spawn({ species: 'voltik', movement: { moving: true, speed: 10 } });
    const [spent] = world.spawn({ species: 'voltik', energy: { level: 0 } });
    world.step(60);
    // A voltik drains 0.15 a second at rest, half as much again for moving, and half again at its speed stat of 10.
    expect(world.creature(runner).energy.level).toBeCloseTo(99.7, 9);
    expect(world.creature(spent).movement.speedFactor).toBe(0.5);
  });

  it('leaves the original as it was', () => {
    stub(movement);
    expect(createWorld(pair).creature(1).movement).not.toHaveProperty('speedFactor');
  });
});

describe('testWorld', () => {
  it('has the plugin, and stubs of all that it uses', () => {
    expect(testWorld(sleep).plugins).toEqual(['movement:stub', 'energy:stub', 'sleep']);
    expect(testWorld(movement).plugins).toEqual(['movement']);
  });

  it('stubs an optional plugin, and what that one needs', () => {
    const dreams = definePlugin({ name: 'dreams', uses: { sleep: optional(sleep) } });
    expect(testWorld(dreams).plugins).toEqual(['movement:stub', 'energy:stub', 'sleep:stub', 'dreams']);
  });

  it('keeps each plugin of a list real, and puts it after those that it uses', () => {
    expect(testWorld([sleep, energy]).plugins).toEqual(['movement:stub', 'energy', 'sleep']);
  });

  it('takes the rest from a scenario', () => {
    const world = testWorld(flee, { extends: 'meadow', seed: 5 });
    expect([world.plugins, world.seed, world.creatureCount]).toEqual([['movement:stub', 'flee'], 5, 60]);
  });

  it.for([
    [() => testWorld('energy' as never), 'plugin: Expected a plugin made by definePlugin, got "energy".'],
    [() => testWorld([energy, undefined] as never), 'plugins[1]: Expected a plugin'],
    [() => testWorld([energy, stub(energy)]), 'It is listed twice.'],
    [() => testWorld(energy, { plugins: [] } as never), 'plugins: testWorld takes its plugins as its first argument.'],
    [() => testWorld(energy, { sede: 1 } as never), 'Did you mean "seed"?'],
  ] as const)('says what is wrong with bad input (%#)', ([make, message]) => {
    expect(make).toThrow(message);
  });
});

describe('spy', () => {
  it('records plugin, hook and tick of each call, in order', () => {
    const { plugins, calls } = spy([movement, energy]);
    const world = createWorld({ plugins, creatures: [{ species: 'voltik' }] });
    world.step(2);
    expect(calls).toEqual([
      { plugin: 'movement', hook: 'prepare', tick: 0 },
      { plugin: 'energy', hook: 'prepare', tick: 0 },
      { plugin: 'movement', hook: 'spawn', tick: 0, creature: 1 },
      { plugin: 'movement', hook: 'step', tick: 1 },
      { plugin: 'energy', hook: 'step', tick: 1 },
      { plugin: 'movement', hook: 'step', tick: 2 },
      { plugin: 'energy', hook: 'step', tick: 2 },
    ]);
  });

  it('records commands with their sender, and events, with ids for slots', () => {
    const { plugins, calls } = spy([movement, flee]);
    const world = createWorld({ plugins, ...pair });
    world.send({ type: 'world.remove', creature: 1 });
    calls.length = 0;
    world.send({ type: 'flee.scare', creature: 2, x: 0, z: 0 });
    expect(calls.map(({ plugin, hook, sender, args }) => [plugin, hook, sender, args])).toEqual([
      ['flee', 'flee.scare', 'outside', { creature: 2, x: 0, z: 0 }],
      ['movement', 'movement.startActivity', 'flee', { creature: 2, activity: 'fleeing' }],
      ['movement', 'movement.lead', 'flee', expect.objectContaining({ creature: 2 })],
      ['flee', 'movement.activityChanged', undefined, { creature: 2, from: 'none', to: 'fleeing' }],
    ]);
  });

  it('changes neither ids nor bits', () => {
    const plugins = swap(defaultPlugins, energy.override({}, { variant: 'same' }));
    const [plain, watched] = [plugins, spy(plugins).plugins].map((list) => {
      const world = createWorld({ extends: 'meadow', plugins: list });
      world.step(400);
      return [world.plugins, world.hash()];
    });
    expect(watched).toEqual(plain);
  });

  it('asks for a list', () => {
    expect(() => spy(movement as never)).toThrow('plugins: Expected a list such as [movement], got an object.');
  });
});

describe('withRandom', () => {
  const rolls = (world: { creatures(): { gambler: { roll: number } }[] }): number[] =>
    world.creatures().map((creature) => creature.gambler.roll);

  it('gives the values in turn to every hook, and starts over after the last', () => {
    const world = testWorld(withRandom(gambler, [0, 0.25, 0.5]), pair);
    world.step();
    expect(rolls(world)).toEqual([0, 0.25]);
    expect(world.send({ type: 'gambler.roll', creature: 1 })).toEqual({ ok: true, value: 0.5 });
    world.step();
    expect(rolls(world)).toEqual([0, 0.25]);
  });

  it('starts afresh in each world, and goes on in a fork or a restored world', () => {
    const loaded = withRandom(gambler, [0, 0.25, 0.5]);
    const first = testWorld(loaded, pair);
    first.step();
    const worlds = [testWorld(loaded, pair), first.fork(), restoreWorld(first.snapshot(), { catalog: [loaded] })];
    for (const world of worlds) world.step();
    expect(worlds.map(rolls)).toEqual([
      [0, 0.25],
      [0.5, 0],
      [0.5, 0],
    ]);
  });

  it('fixes how long a creature sleeps', () => {
    const world = testWorld(withRandom(sleep, 0.5));
    const [id] = world.spawn({ species: 'voltik', personality: 'bold' });
    world.send({ type: 'sleep.start', creature: id });
    expect(world.creature(id).sleep.remaining).toBe((15 + 30) / 2);
  });

  it.for([[[]], [[1]], [[-0.1]], [[NaN]], [['0.5']]])('refuses the values %j', ([values]) => {
    expect(() => withRandom(gambler, values as number[])).toThrow(/^values/);
  });
});
