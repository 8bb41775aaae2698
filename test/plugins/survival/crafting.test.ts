import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  crafting,
  definePlugin,
  movement,
  restoreWorld,
  swap,
  combat,
  defaultPlugins,
  gathering,
  hunger,
} from 'wildtick';
import { stub } from 'wildtick/testing';
import { FOUR, only, SECOND, SIX, stillWorld, until, type StillWorld, type SurvivalEvent } from './support.ts';

const STOCKED = { wood: 3, stone: 3, herbs: 2 };
const smith = { species: 'glacira', personality: 'bold', x: 0, z: 0, gathering: STOCKED };
const RECIPES = {
  blade: { wood: 1, stone: 2, herbs: 0, energy: 15, seconds: [15, 20], stock: 'blades' },
  shield: { wood: 2, stone: 0, herbs: 0, energy: 20, seconds: [20, 25], stock: 'shields' },
  potion: { wood: 0, stone: 0, herbs: 2, energy: 8, seconds: [10, 12], stock: 'potions' },
} as const;
const ITEMS = ['blade', 'shield', 'potion'] as const;
const TEN = [...defaultPlugins, hunger, gathering, crafting, combat];

describe('crafting', () => {
  it.each(ITEMS)('takes the price of a %s at the start, and makes one in its time', (item) => {
    const { wood, stone, herbs, energy, seconds, stock } = RECIPES[item];
    const world = stillWorld();
    const ids = world.spawn({ ...smith, count: 100 });
    for (const creature of ids) world.send({ type: 'crafting.start', creature, item });
    const paid = {
      gathering: { wood: 3 - wood, stone: 3 - stone, herbs: 2 - herbs },
      energy: { level: 100 - energy },
    };
    expect(world.creature(1)).toMatchObject({ ...paid, crafting: { task: 'crafting', item, [stock]: 0 } });
    const times = only(world.step(26 * SECOND).events, 'crafting.finished').map(({ tick }) => tick / SECOND);
    expect(times).toHaveLength(100);
    expect([Math.floor(Math.min(...times)), Math.ceil(Math.max(...times))]).toEqual(seconds);
    expect(world.creature(1)).toMatchObject({ ...paid, crafting: { task: 'none', item: 'none', [stock]: 1 } });
  });

  it('needs 25 energy and the materials, and changes nothing without them', () => {
    const world = stillWorld();
    const [tired] = world.spawn({ ...smith, energy: { level: 24.9 } });
    const [poor] = world.spawn({ ...smith, gathering: { wood: 1, stone: 1 } });
    const [able] = world.spawn({ ...smith, energy: { level: 25 } });
    const hash = world.hash();
    expect(world.send({ type: 'crafting.start', creature: tired, item: 'potion' })).toMatchObject({
      code: 'too_tired',
    });
    expect(world.send({ type: 'crafting.start', creature: poor, item: 'blade' })).toMatchObject({
      code: 'missing_material',
      message: 'A blade takes 2 stone, and it has 1.',
    });
    expect(world.hash()).toBe(hash);
    expect(world.send({ type: 'crafting.start', creature: able, item: 'potion' })).toEqual({ ok: true });
  });

  it('returns all materials and half the energy, once, when the creature falls asleep', () => {
    const world = stillWorld({ settings: { sleep: { energyRegen: 0 } } });
    const [creature] = world.spawn({ ...smith, energy: { level: 27 } });
    world.send({ type: 'crafting.start', creature, item: 'shield' });
    expect(world.creature(creature)).toMatchObject({ energy: { level: 7 }, gathering: { wood: 1 } });
    const { events } = world.step(60 * SECOND);
    expect(only(events, 'sleep.started')).toMatchObject([{ tick: 1 }]);
    expect(only(events, 'crafting.cancelled')).toEqual([
      { type: 'crafting.cancelled', tick: 1, creature, item: 'shield', energy: 10 },
    ]);
    expect(world.creature(creature)).toMatchObject({
      energy: { level: 17 },
      gathering: STOCKED,
      crafting: { shields: 0 },
    });
  });

  /** Each interrupts creature 1, and returns the world in which things go on. */
  const INTERRUPTIONS: Record<string, (world: StillWorld) => StillWorld> = {
    sleep: (world) => (world.send({ type: 'sleep.start', creature: 1 }), world),
    'a fright': (world) => (world.send({ type: 'flee.scare', creature: 1, x: 1, z: 0 }), world),
    'an attack': (world) => (world.send({ type: 'combat.attack', creature: 2, opponent: 1 }), world),
    'crafting.stop': (world) => (world.send({ type: 'crafting.stop', creature: 1 }), world),
    'an activity ended from outside': (world) => (
      world.send({ type: 'movement.endActivity', creature: 1, activity: 'crafting' }),
      world
    ),
    'an activity started from outside': (world) => (
      world.send({ type: 'movement.startActivity', creature: 1, activity: 'fighting' }),
      world
    ),
    'a replacement of the plugin': (world) => world.fork({ plugins: swap(TEN, crafting.override({})) }),
  };
  const pair = (): StillWorld => {
    const world = stillWorld({ settings: { sleep: { energyRegen: 0 }, combat: { attack: 0 } } });
    world.spawn({ ...smith, count: 2 });
    return world;
  };

  it.each(Object.entries(INTERRUPTIONS))('refunds exactly once after %s', (_, interrupt) => {
    const before = pair();
    before.send({ type: 'crafting.start', creature: 1, item: 'blade' });
    before.step(5 * SECOND);
    const world = interrupt(before);
    const refunded = { energy: { level: 92.5 }, gathering: STOCKED, crafting: { task: 'none', blades: 0 } };
    expect(world.creature(1)).toMatchObject(refunded);
    expect(only(world.step(40 * SECOND).events, 'crafting.cancelled')).toHaveLength(1);
    expect(world.creature(1)).toMatchObject(refunded);
  });

  it('neither makes nor loses materials, whatever interrupts it and whenever', () => {
    const moves: ((world: StillWorld) => StillWorld)[] = [
      ...Object.values(INTERRUPTIONS),
      (world) => (world.send({ type: 'movement.endActivity', creature: 1, activity: 'fighting' }), world),
      (world) => (world.send({ type: 'sleep.interrupt', creature: 1 }), world),
      (world) => (world.send({ type: 'world.update', creature: 1, energy: { level: 100 } }), world),
      (world) => world.fork({ plugins: TEN.filter(({ name }) => name !== 'crafting') }).fork({ plugins: TEN }),
      (world) => world.fork({ plugins: swap(TEN, gathering.override({})) }),
      (world) => world.fork({ plugins: swap(TEN, stub(crafting)) }).fork({ plugins: TEN }),
      (world) => restoreWorld(world.fork({ plugins: TEN }).snapshot()) as StillWorld,
    ];
    const round = fc.record({
      item: fc.constantFrom(...ITEMS),
      ticks: fc.oneof(fc.nat(2), fc.nat(26 * SECOND)),
      move: fc.nat(moves.length - 1),
    });
    const seen = new Set<string>();
    const property = fc.property(fc.array(round, { minLength: 2, maxLength: 6 }), (rounds) => {
      let world = pair();
      const left = { ...STOCKED };
      const count = (events: SurvivalEvent[]): void => {
        for (const { type } of events) seen.add(type);
        for (const { item } of only(events, 'crafting.finished').filter(({ creature }) => creature === 1))
          for (const material of ['wood', 'stone', 'herbs'] as const) left[material] -= RECIPES[item][material];
      };
      for (const { item, ticks, move } of rounds) {
        world.send({ type: 'crafting.start', creature: 1, item });
        count(world.step(ticks).events);
        world = moves[move]!(world);
        const { gathering, crafting } = world.creature(1);
        const inHand = crafting.item === 'none' ? { wood: 0, stone: 0, herbs: 0 } : RECIPES[crafting.item];
        expect({
          wood: gathering.wood + inHand.wood,
          stone: gathering.stone + inHand.stone,
          herbs: gathering.herbs + inHand.herbs,
        }).toEqual(left);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 40 });
    expect([...seen]).toEqual(expect.arrayContaining(['crafting.finished', 'crafting.cancelled']));
  });

  it('returns the materials when a fork removes the plugin', () => {
    const world = pair();
    world.send({ type: 'crafting.start', creature: 1, item: 'blade' });
    const fork = world.fork({ plugins: [...SIX, ...FOUR.filter((name) => name !== 'crafting')] });
    expect(fork.creature(1)).toMatchObject({ gathering: STOCKED, movement: { activity: 'none' } });
  });

  it('refunds what was paid, though a fork has changed the recipe since', () => {
    const before = pair();
    before.send({ type: 'crafting.start', creature: 1, item: 'blade' });
    const world = before.fork({ settings: { crafting: { recipes: { blade: { wood: 3, energy: 60 } } } } });
    world.send({ type: 'crafting.stop', creature: 1 });
    expect(world.creature(1)).toMatchObject({ gathering: STOCKED, energy: { level: 92.5 } });
    world.send({ type: 'crafting.start', creature: 1, item: 'blade' });
    expect(world.creature(1)).toMatchObject({ gathering: { wood: 0, stone: 1 }, energy: { level: 32.5 } });
  });

  it('refunds when another plugin takes the same activity over within one turn, and leaves that alone', () => {
    const usurper = definePlugin(
      { name: 'usurper', uses: { movement } },
      {
        step({ tick, uses: { movement } }) {
          if (tick !== 5) return;
          movement.send('endActivity', { creature: 0, activity: 'crafting' });
          movement.send('startActivity', { creature: 0, activity: 'crafting' });
        },
      },
    );
    const world = pair().fork({ addPlugins: [usurper] });
    world.send({ type: 'crafting.start', creature: 1, item: 'blade' });
    world.step(30 * SECOND);
    expect(world.creature(1)).toMatchObject({
      gathering: STOCKED,
      energy: { level: 92.5 },
      crafting: { task: 'none', blades: 0 },
      movement: { activity: 'crafting' },
    });
  });

  it('keeps energy within 100 on a refund', () => {
    const world = pair();
    world.send({ type: 'crafting.start', creature: 1, item: 'blade' });
    world.send({ type: 'world.update', creature: 1, energy: { level: 98 } });
    world.send({ type: 'crafting.stop', creature: 1 });
    expect(only(world.step(0).events, 'crafting.cancelled')).toMatchObject([{ energy: 2 }]);
    expect(world.creature(1).energy.level).toBe(100);
  });

  it('crafts by itself what it wants and can pay for', () => {
    const world = stillWorld({ settings: { crafting: { bladesWanted: 5, potionsWanted: 1 } } });
    const [id] = world.spawn(smith);
    world.step(90 * SECOND);
    expect(world.creature(id).crafting).toMatchObject({ blades: 1, shields: 0, potions: 1, task: 'none' });
  });

  it('costs no energy in a world without it', () => {
    const world = stillWorld({}, ['energy', 'sleep']);
    const [creature] = world.spawn(smith);
    world.send({ type: 'crafting.start', creature, item: 'potion' });
    expect(until(world, 'crafting.finished').item).toBe('potion');
  });

  it('can only follow recipes without materials in a world without gathering', () => {
    const world = stillWorld({ settings: { crafting: { recipes: { potion: { herbs: 0 } } } } }, ['gathering']);
    const [creature] = world.spawn({ species: 'verdox' });
    expect(world.send({ type: 'crafting.start', creature, item: 'blade' })).toMatchObject({ code: 'missing_material' });
    world.send({ type: 'crafting.start', creature, item: 'potion' });
    expect(until(world, 'crafting.finished').item).toBe('potion');
  });

  it('refuses a recipe whose shortest time is above its longest', () => {
    const settings = { crafting: { recipes: { potion: { minSeconds: 13 } } } };
    expect(() => stillWorld({ settings })).toThrow('recipes.potion.minSeconds (13) is above maxSeconds (12)');
  });
});

describe('a potion', () => {
  it('is drunk by a creature below half its HP, and restores 40 after 2 s', () => {
    const world = stillWorld({ settings: { crafting: { drinkBelow: 0.5 } } });
    const [hurt] = world.spawn({ ...smith, hp: 64, crafting: { potions: 2 } });
    const [well] = world.spawn({ ...smith, hp: 65, crafting: { potions: 2 } });
    const sip = until(world, 'movement.activityChanged');
    expect(sip).toMatchObject({ creature: hurt, to: 'drinkingPotion' });
    expect(only(world.step(10 * SECOND).events, 'crafting.drank')).toMatchObject([
      { tick: sip.tick + 2 * SECOND, hp: 40 },
    ]);
    expect(world.creature(hurt)).toMatchObject({ hp: 104, crafting: { potions: 1 } });
    expect(world.creature(well)).toMatchObject({ hp: 65, crafting: { potions: 2 } });
  });

  it('heals no further than maxHp, and is kept if the drinking is interrupted', () => {
    const world = stillWorld();
    const [creature] = world.spawn({ ...smith, hp: 120, crafting: { potions: 1 } });
    world.send({ type: 'crafting.drink', creature });
    world.step(2 * SECOND - 1);
    world.send({ type: 'crafting.stop', creature });
    expect(world.creature(creature)).toMatchObject({ hp: 120, crafting: { potions: 1 } });
    world.send({ type: 'crafting.drink', creature });
    expect(until(world, 'crafting.drank').hp).toBe(10);
    expect(world.send({ type: 'crafting.drink', creature })).toMatchObject({ code: 'no_potion' });
  });
});
