import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import {
  createWorld,
  defaultPlugins,
  definePlugin,
  energy,
  field,
  movement,
  restoreWorld,
  sleep,
  stance,
  swap,
} from 'wildtick';
import { stub } from 'wildtick/testing';
import { lone } from '../../support/worlds.ts';

function meadowAt(tick, rest = {}) {
  const world = createWorld({ extends: 'meadow', ...rest });
  world.step(tick);
  return world;
}

test('a fork has the same future, and goes its own way', () => {
  const world = meadowAt(300);
  const [same, other] = [world.fork(), world.fork()];
  other.send({ type: 'flee.alarm', x: 0, z: 0, radius: 200 });
  expect(same.step(300)).toEqual(world.step(300));
  other.step(300);
  expect([same.hash() === world.hash(), other.hash() === world.hash()]).toEqual([true, false]);
});

test('changes merge into the scenario as it was given', () => {
  const { world, send } = lone({ energy: { level: 50 } }, { settings: { sleep: { hpRegen: 2 } } });
  send('sleep.start');
  const fork = world.fork({ settings: { sleep: { energyRegen: 8 } } });
  fork.step(60);
  expect(fork.creature(1).energy.level).toBeCloseTo(58, 9);
  expect(fork.scenario.settings.sleep).toMatchObject({ energyRegen: 8, hpRegen: 2 });
  expect(world.scenario.settings.sleep.energyRegen).toBe(4);
});

test('a new personality leaves everybody what they were', () => {
  const world = meadowAt(10);
  expect(world.fork({ personalities: { grumpy: {} }, species: { newt: {} } }).creatures()).toEqual(world.creatures());
});

test('a smaller world and a lower maxHp take effect at once', () => {
  const { world } = lone({ x: 90, z: 0 });
  const terrain = { halfSize: 40, ceilings: [{ x: 40, z: 0, radius: 2, clearance: 1.2 }] };
  expect(world.fork({ terrain, species: { embrix: { maxHp: 5 } } }).creature(1)).toMatchObject({
    x: 40,
    hp: 5,
    stance: { current: 'crouching' },
  });
});

test('removing a plugin drops its keys, and adding it again starts it afresh', () => {
  const { world } = lone({ stance: { base: 'prone' } }, { settings: { stance: { holdMs: 9 } } });
  const without = world.fork({ plugins: ['movement'] });
  expect(without.creature(1)).not.toHaveProperty('stance');
  const again = without.fork({ addPlugins: [stance] });
  expect([again.creature(1).stance.base, again.scenario.settings.stance.holdMs]).toEqual(['standing', 150]);
});

test("an added plugin's spawn runs for every creature, and the change is announced before the fork returns", () => {
  let heard;
  const tags = definePlugin(
    { name: 'tags', fields: { number: field.integer() } },
    {
      spawn: ({ id, fields }, i) => void (fields.number[i] = 10 * id[i]),
      on: { 'world.pluginsChanged': (_, event) => void (heard = event) },
    },
  );
  const fork = meadowAt(5).fork({ plugins: ['movement', energy.override({}), tags] });
  expect(heard).toEqual({ removed: ['avoidance', 'flee', 'sleep', 'stance'], replaced: ['energy'] });
  expect(fork.creatures().every(({ id, tags }) => tags.number === 10 * id)).toBe(true);
});

test('a fork cannot change the tick rate', () => {
  expect(() => meadowAt(0).fork({ tickRate: 30 })).toThrow('Unknown key "tickRate"');
});

test("swapping a plugin, or adding a creature, leaves everybody else's random draws alone", () => {
  const gambler = energy.override((original) => ({
    step(context) {
      for (let i = 0; i < context.count; i++) context.random(i);
      original.step(context);
    },
  }));
  const crowded = createWorld({ extends: 'meadow', plugins: swap(defaultPlugins, gambler) });
  crowded.spawn({ species: 'voltik' });
  crowded.send({ type: 'world.remove', creature: 1 });
  crowded.step(1200);
  expect(crowded.creatures().slice(0, -1)).toEqual(meadowAt(1200).creatures().slice(1));
});

test('a fork does not keep its parent alive', () => {
  const program = `
    import { createWorld } from 'wildtick';
    const [parent, fork] = ((world) => [new WeakRef(world), world.fork()])(createWorld());
    await new Promise(setImmediate);
    gc();
    console.log(parent.deref() === undefined, fork.tick);`;
  expect(
    execFileSync(process.execPath, ['--expose-gc', '--input-type=module', '-e', program], { encoding: 'utf8' }),
  ).toMatch(/true.*0/);
});

test('swapping movement out and back leaves no sleeper frozen', () => {
  const { world, send } = lone();
  send('sleep.start', { seconds: 1 });
  const stubbed = world.fork({ plugins: swap(defaultPlugins, stub(movement)) });
  stubbed.step(120);
  expect(stubbed.fork({ plugins: defaultPlugins }).creature(1)).toMatchObject({
    movement: { activity: 'none' },
    sleep: { asleep: false },
  });
});

test('a plugin that shadows a built-in counts as its replacement in a restore', () => {
  const world = meadowAt(0);
  world.send({ type: 'sleep.start', creature: 1 });
  const restored = restoreWorld(world.snapshot(), { catalog: [definePlugin(sleep.declaration, {})] });
  expect(restored.creature(1).movement.activity).toBe('none');
});

test('a new order alone is announced', () => {
  const fork = createWorld({ plugins: ['movement', 'energy', 'flee'] }).fork({
    plugins: ['movement', 'flee', 'energy'],
  });
  expect(fork.step(0).events).toEqual([{ type: 'world.pluginsChanged', tick: 0, removed: [], replaced: [] }]);
});

test("a lower maxHp also lowers the HP of the scenario's creatures, so that it still makes a world", () => {
  const fork = createWorld({ creatures: [{ species: 'embrix', hp: 50 }] }).fork({ species: { embrix: { maxHp: 5 } } });
  expect(createWorld(fork.scenario).creature(1).hp).toBe(5);
});

test('a name that composes only in lower case survives a restore', () => {
  const world = createWorld({ species: { 'J\u030Cay': {} }, creatures: [{ species: 'J\u030Cay' }] });
  expect(restoreWorld(world.snapshot()).creature(1).species).toBe('\u01F0ay');
});
