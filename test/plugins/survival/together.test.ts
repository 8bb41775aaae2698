import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  combat,
  crafting,
  createWorld,
  defaultPlugins,
  gathering,
  hunger,
  restoreWorld,
  swap,
  type AnyPlugin,
} from 'wildtick';
import { checkPlugin, stub } from 'wildtick/testing';
import { FOUR, only, SECOND, stillWorld, type StillWorld, type SurvivalCommand } from './support.ts';

const SURVIVAL = [hunger, gathering, crafting, combat];
const TEN = [...defaultPlugins, ...SURVIVAL];
const TASKS = 'seekingFood eating seekingResource gathering crafting drinkingPotion chasing fighting'.split(' ');

/** A small, crowded and hurried `wilds`, in which all tasks occur within seconds. */
const CROWDED = {
  extends: 'wilds',
  terrain: { halfSize: 45, edgeZone: 5, ceilings: [], scatter: { tree: 6, rock: 6, bush: 6 } },
  settings: {
    hunger: { rate: 2, foodCount: 15, regrowSeconds: 5 },
    gathering: { restSeconds: 3 },
    crafting: { drinkBelow: 0.9 },
    combat: { calmSeconds: 5, respawnSeconds: 2, noticeRadius: 6 },
    flee: { sprintSeconds: 2, scaredSeconds: 2 },
  },
  creatures: ['embrix', 'verdox', 'voltik'].flatMap((species) => [
    { species, count: 8, gathering: { wood: 2, herbs: 2 }, energy: { level: 30 } },
    { species, count: 8, hp: 30, crafting: { potions: 3 } },
  ]),
} as const;

const crowded = (seed = 1): StillWorld => createWorld({ ...CROWDED, seed });

/** A copy of the crowded world for each task, taken while somebody was in the middle of it. */
function moments(): StillWorld[] {
  const world = crowded();
  const found = new Map<string, StillWorld>();
  while (found.size < TASKS.length && world.time < 60) {
    world.step(7);
    for (const { movement } of world.creatures())
      if (TASKS.includes(movement.activity) && !found.has(movement.activity))
        found.set(movement.activity, world.fork());
  }
  expect([...found.keys()].sort()).toEqual([...TASKS].sort());
  return [...found.values()];
}

/** What must hold between any two ticks. `outside` are the creatures whose activity a test may have started. */
function faultsOf(world: StillWorld, outside = new Set<number>()): string[] {
  const creatures = world.creatures();
  const claims = world.things().flatMap((thing) => ('claimedBy' in thing && thing.claimedBy ? [thing] : []));
  const faults = creatures.flatMap((creature) => {
    const { id, movement, combat, hunger } = creature;
    const tasks = FOUR.map((name) => creature[name]?.task ?? 'none').filter((task) => task !== 'none');
    const opponent = creatures.find((other) => other.id === combat?.opponent);
    const rules = {
      'has a task that is not its activity': tasks.length > 1 || tasks.some((task) => task !== movement.activity),
      'is held by nobody': TASKS.includes(movement.activity) && tasks.length === 0 && !outside.has(id),
      'fights alone': combat?.task === 'fighting' && opponent?.combat.opponent !== id,
      'has an opponent for nothing': combat?.task === 'none' && combat.opponent !== null,
      'holds food for nothing': hunger?.task === 'none' && hunger.food !== null,
      'has not claimed its food': !!hunger?.food && claims.find((food) => food.id === hunger.food)?.claimedBy !== id,
    };
    return Object.entries(rules).flatMap(([rule, isBroken]) => (isBroken ? [`${id} ${rule}`] : []));
  });
  const eaters = creatures.filter(({ hunger }) => hunger?.food);
  return claims.length === eaters.length ? faults : [...faults, 'a claim has outlasted its meal'];
}

describe('each survival plugin', () => {
  let taken: StillWorld[] | undefined;

  it.each(SURVIVAL)('passes checkPlugin: $name', (plugin) => {
    expect(() =>
      checkPlugin(plugin, { scenario: { ...CROWDED, plugins: TEN }, ticks: 120, soakTicks: 600 }),
    ).not.toThrow();
  });

  const without = (...names: string[]) => TEN.filter(({ name }) => !names.includes(name));
  it.each([
    ['removing hunger', without('hunger')],
    ['removing gathering', without('gathering')],
    ['removing crafting', without('crafting')],
    ['removing combat', without('combat')],
    ['removing all that is optional', without('avoidance', 'flee', 'energy', 'sleep', 'stance')],
    ['replacing all four with stubs, and back', swap(TEN, stub(hunger), stub(gathering), stub(crafting), stub(combat))],
    ['replacing all ten', TEN.map((plugin) => plugin.override({}))],
  ])('leaves nobody stranded by %s in a live world', (name, plugins) => {
    for (const moment of (taken ??= moments())) {
      const world = moment.fork<AnyPlugin>({ plugins }) as unknown as StillWorld;
      if (name.includes('stubs')) {
        expect(world.creatures().filter(({ movement }) => TASKS.includes(movement.activity))).toEqual([]);
        expect(faultsOf(world.fork({ plugins: TEN }))).toEqual([]);
        continue;
      }
      expect(faultsOf(world)).toEqual([]);
      world.step(2 * SECOND);
      expect(faultsOf(world)).toEqual([]);
    }
  });

  it('takes up its work when it is added to a live world', () => {
    const meadow = createWorld({ extends: 'meadow' });
    meadow.step(SECOND);
    const { events } = meadow.fork({ addPlugins: SURVIVAL }).step(60 * SECOND);
    expect(events.map(({ type }) => type)).toEqual(
      expect.arrayContaining(['hunger.ate', 'gathering.gathered', 'combat.hit']),
    );
  });

  it('goes on alike after a restore in the middle of any task', () => {
    for (const moment of (taken ??= moments())) {
      const [world, restored] = [moment.fork(), restoreWorld(moment.snapshot())];
      expect(restored.step(500).events).toEqual(world.step(500).events);
      expect(restored.hash()).toBe(world.hash());
    }
  });

  it('keeps tasks, activities, claims and opponents in step under any commands', () => {
    const activity = fc.constantFrom(...TASKS.filter((task) => task !== 'chasing'));
    const plain = fc.constantFrom(
      ...['hunger.eat', 'hunger.stop', 'gathering.start', 'gathering.stop', 'crafting.drink', 'crafting.stop'],
      ...['combat.stop', 'sleep.start', 'sleep.interrupt', 'movement.release', 'world.remove'],
    );
    const creature = fc.integer({ min: 1, max: 12 });
    const place = fc.integer({ min: -8, max: 8 });
    const command = fc.oneof(
      { weight: 3, arbitrary: fc.record({ type: plain, creature }) },
      fc.record({ type: fc.constantFrom('movement.startActivity', 'movement.endActivity'), creature, activity }),
      fc.record({ type: fc.constantFrom('flee.scare', 'movement.goTo', 'world.update'), creature, x: place, z: place }),
      fc.record({ type: fc.constant('combat.attack'), creature, opponent: creature }),
      fc.record({ type: fc.constant('crafting.start'), creature, item: fc.constantFrom('shield', 'potion') }),
    );
    const script = fc.array(fc.tuple(command, fc.nat(20)), { minLength: 40, maxLength: 40 });
    const property = fc.property(fc.nat(), script, (seed, steps) => {
      const world = crowded(seed);
      const outside = new Set<number>();
      for (const [command, ticks] of steps) {
        const { ok } = world.send(command as SurvivalCommand);
        if (ok && command.type === 'movement.startActivity') outside.add(command.creature);
        world.step(ticks);
        expect(faultsOf(world, outside)).toEqual([]);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 20 });
  });
});

describe('a controlled creature', () => {
  const tempted = (): StillWorld => {
    const world = stillWorld({
      terrain: { obstacles: [{ kind: 'tree', x: 0, z: 20, radius: 1 }] },
      things: [{ type: 'hunger.food', x: 20, z: 0 }],
      settings: {
        gathering: { woodWanted: 1 },
        crafting: { potionsWanted: 1, drinkBelow: 0.5 },
        combat: { aggression: 1 },
      },
    });
    world.spawn({ species: 'embrix', personality: 'bold', x: 0, z: 0, gathering: { wood: 1 } });
    return world;
  };
  const update = (values: object) => ({ type: 'world.update', creature: 1, ...values }) as SurvivalCommand;
  const CASES: [task: string, temptation: SurvivalCommand, order: SurvivalCommand][] = [
    ['seekingFood', update({ hunger: { level: 90 } }), { type: 'hunger.eat', creature: 1 }],
    ['seekingResource', update({ gathering: { wood: 0 } }), { type: 'gathering.start', creature: 1 }],
    ['crafting', update({ gathering: { herbs: 2 } }), { type: 'crafting.start', creature: 1, item: 'potion' }],
    ['drinkingPotion', update({ hp: 10, crafting: { potions: 1 } }), { type: 'crafting.drink', creature: 1 }],
    [
      'chasing',
      { type: 'world.spawn', species: 'verdox', x: -9, z: 0, hp: 1, personality: 'bold' },
      { type: 'combat.attack', creature: 1, opponent: 2 },
    ],
  ];
  const HOLD = { type: 'movement.drive', creature: 1, x: 0, z: 0 } as const;

  it.each(CASES)('drops %s that it chose itself, stays put, and does it on command', (task, temptation, order) => {
    const world = tempted();
    world.send(temptation);
    world.step(SECOND);
    expect(world.creature(1).movement.activity).toBe(task);
    world.send(HOLD);
    const changes = only(world.step(5 * SECOND).events, 'movement.activityChanged');
    expect(changes).toMatchObject([{ tick: SECOND + 1, from: task, to: 'none' }]);
    expect(world.send(order)).toEqual({ ok: true });
    world.step(SECOND / 2);
    expect(world.creature(1).movement.activity).toBe(task);
  });
});
