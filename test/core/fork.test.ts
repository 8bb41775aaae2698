import { expect, test } from 'vitest';
import { createWorld, defaultPlugins, definePlugin, energy, field, stance, swap } from 'wildtick';
import { lone } from '../support/worlds.ts';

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

test('a fork cannot change the seed or the creatures', () => {
  expect(() => meadowAt(0).fork({ seed: 2 })).toThrow('Unknown key "seed"');
});

test("swapping a plugin, or adding a creature, leaves everybody else's dice alone", () => {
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
