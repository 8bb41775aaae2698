import { describe, expect, it } from 'vitest';
import { combat, createWorld, definePlugin, restoreWorld } from 'wildtick';
import { only, SECOND, stillWorld, until, type StillWorld } from './support.ts';

type Newcomer = Partial<Parameters<StillWorld['spawn']>[0]>;
const ATTACK = { type: 'combat.attack', creature: 1, opponent: 2 } as const;

/** Creature 1 is a bold embrix at the origin, and creature 2 a bold glacira within its reach. */
function duel(first: Newcomer = {}, second: Newcomer = {}, world = stillWorld()): StillWorld {
  world.spawn({ species: 'embrix', personality: 'bold', x: 0, z: 0, heading: 0, ...first });
  world.spawn({ species: 'glacira', personality: 'bold', x: 0, z: 2, ...second });
  return world;
}

function firstBlow(world: StillWorld): number {
  world.send(ATTACK);
  return until(world, 'combat.hit').damage;
}

describe('a blow', () => {
  it.each(Object.entries({ embrix: 15, aqualis: 8, verdox: 6, voltik: 12, shadeyn: 14, glacira: 16 }))(
    'of %s takes %i HP',
    (species, attack) => {
      const world = duel({ species });
      expect(firstBlow(world)).toBe(attack);
      expect(world.creature(2).hp).toBe(130 - attack);
    },
  );

  it('is stronger with a blade, and weaker against a shield or at low energy', () => {
    expect(firstBlow(duel({ crafting: { blades: 1 } }))).toBeCloseTo(15 * 1.5);
    expect(firstBlow(duel({}, { crafting: { shields: 1 } }))).toBeCloseTo(15 * 0.6);
    expect(firstBlow(duel({ energy: { level: 20 } }))).toBeCloseTo(15 * 0.6);
  });

  it('may break blade and shield, which still count for it', () => {
    const world = stillWorld({ settings: { combat: { breakChance: 1 } } });
    duel({ crafting: { blades: 1 } }, { crafting: { shields: 2 } }, world).send(ATTACK);
    const { events } = world.step();
    expect(only(events, 'combat.hit')[0]!.damage).toBeCloseTo(15 * 1.5 * 0.6);
    expect(only(events, 'combat.broke')).toMatchObject([
      { creature: 1, item: 'blade' },
      { creature: 2, item: 'shield' },
    ]);
    expect([world.creature(1).crafting.blades, world.creature(2).crafting.shields]).toEqual([0, 1]);
  });
});

describe('a fight', () => {
  it('wakes a sleeper, which fights at once, weaker for its low energy', () => {
    const world = duel({}, { energy: { level: 6 } }, stillWorld({ settings: { sleep: { energyRegen: 0 } } }));
    until(world, 'sleep.started');
    world.send(ATTACK);
    expect(world.creature(2)).toMatchObject({
      sleep: { asleep: false, vulnerable: false, combatInterrupted: true },
      movement: { activity: 'fighting' },
      combat: { task: 'fighting', opponent: 1 },
    });
    const { events } = world.step(SECOND);
    expect(only(events, 'combat.started')).toMatchObject([{ creature: 1, opponent: 2, asleep: true }]);
    expect(only(events, 'combat.hit').find(({ creature }) => creature === 2)!.damage).toBeCloseTo(16 * 0.53);
  });

  it('ends when one falls below its share of HP, and that one flees from the winner', () => {
    const world = duel({}, { personality: 'timid' });
    world.send(ATTACK);
    // Three blows of 15 take 130 HP below 70 %.
    expect(until(world, 'combat.ended')).toMatchObject({ creature: 1, opponent: 2, outcome: 'fled' });
    expect(world.creatures()).toMatchObject([
      { movement: { activity: 'none' }, combat: { wins: 1, opponent: null } },
      { hp: 85, movement: { activity: 'fleeing' }, combat: { wins: 0, opponent: null } },
    ]);
    world.step(10 * SECOND);
    expect(world.creature(2).z).toBeGreaterThan(8);
  });

  it('removes the dead with a reason, and they strike no more', () => {
    const world = stillWorld({ settings: { combat: { strikeSeconds: 0 } } });
    duel({}, { hp: 10 }, world).send(ATTACK);
    const { events } = world.step();
    expect(only(events, 'combat.hit')).toMatchObject([{ creature: 1, damage: 10 }]);
    expect(only(events, 'combat.ended')).toMatchObject([{ creature: 1, opponent: 2, outcome: 'killed' }]);
    expect(only(events, 'world.removed')).toMatchObject([{ creature: 2, reason: 'killed' }]);
  });

  it('is a draw after 30 s', () => {
    const world = duel({}, {}, stillWorld({ settings: { combat: { attack: 0 } } }));
    world.send(ATTACK);
    expect(until(world, 'combat.ended')).toMatchObject({ tick: 30 * SECOND, outcome: 'draw' });
  });

  it.each([
    { type: 'flee.scare', creature: 2, x: 0, z: 0 },
    { type: 'movement.endActivity', creature: 2, activity: 'fighting' },
    { type: 'world.remove', creature: 2 },
    { type: 'world.update', creature: 2, x: 50 },
  ] as const)('ends for both, once and without a winner, after $type', (command) => {
    const world = duel();
    world.send(ATTACK);
    world.send(command);
    expect(only(world.step(5 * SECOND).events, 'combat.ended')).toMatchObject([{ outcome: 'interrupted' }]);
    for (const { combat, movement } of world.creatures()) {
      expect(combat).toMatchObject({ task: 'none', opponent: null, wins: 0 });
      expect(movement.activity).not.toBe('fighting');
    }
  });

  it('with a creature that was already leaving holds nobody', () => {
    const avenger = definePlugin(
      { name: 'avenger', uses: { combat } },
      {
        on: {
          'world.removed': ({ uses }, { creature }) =>
            void uses.combat.send('attack', { creature: 0, opponent: creature }),
        },
      },
    );
    const world = duel().fork({ addPlugins: [avenger] });
    world.send({ type: 'world.remove', creature: 2 });
    expect(world.creature(1).movement.activity).toBe('fighting');
    world.step();
    expect(world.creature(1).movement.activity).toBe('none');
  });

  it('can be given up', () => {
    const world = duel();
    world.send(ATTACK);
    world.send({ type: 'combat.stop', creature: 1 });
    expect(world.creatures()).toMatchObject([{ flee: { scared: true } }, { combat: { wins: 1 } }]);
  });

  it('is between two', () => {
    const world = duel();
    const [creature] = world.spawn({ species: 'voltik', x: 1, z: 1 });
    world.send(ATTACK);
    expect(world.send({ type: 'combat.attack', creature, opponent: 2 })).toMatchObject({ code: 'opponent_busy' });
    expect(world.send({ type: 'combat.attack', creature: 2, opponent: creature })).toMatchObject({ code: 'busy' });
    expect(world.send({ type: 'combat.attack', creature, opponent: creature })).toMatchObject({
      code: 'same_creature',
    });
  });

  it('needs only movement', () => {
    const world = stillWorld({}, ['avoidance', 'flee', 'energy', 'sleep', 'stance', 'hunger', 'gathering', 'crafting']);
    expect(firstBlow(duel({}, { personality: 'timid' }, world))).toBe(15);
    expect(until(world, 'combat.ended').outcome).toBe('fled');
  });
});

describe('a chase', () => {
  it('follows its opponent, and becomes a fight within 3 units', () => {
    const world = duel({}, { z: 15 });
    world.send({ type: 'movement.drive', creature: 2, x: 1, z: 0 });
    world.send(ATTACK);
    expect(world.creature(1)).toMatchObject({ movement: { activity: 'chasing' }, combat: { opponent: 2 } });
    until(world, 'combat.started');
    const [one, two] = [world.creature(1), world.creature(2)];
    expect(Math.hypot(one.x - two.x, one.z - two.z)).toBeCloseTo(2.98, 1);
  });

  it('is given up when it gains no ground', () => {
    const world = duel({ species: 'glacira' }, { species: 'voltik', z: 10, heading: 0 });
    world.send({ type: 'movement.drive', creature: 2, x: 0, z: 1 });
    world.send(ATTACK);
    expect(until(world, 'combat.gaveUp', 10)).toMatchObject({ creature: 1, opponent: 2 });
  });

  it('ends when its opponent is removed', () => {
    const world = duel({}, { z: 15 });
    world.send(ATTACK);
    world.send({ type: 'world.remove', creature: 2 });
    world.step();
    expect(world.creature(1)).toMatchObject({ movement: { activity: 'none' }, combat: { task: 'none' } });
  });

  it('of two after each other makes one fight', () => {
    const world = duel({}, { z: 12 });
    world.sendAll([ATTACK, { type: 'combat.attack', creature: 2, opponent: 1 }]);
    const { events } = world.step(30 * SECOND);
    expect(
      ['combat.started', 'combat.ended', 'combat.gaveUp'].map(
        (name) => events.filter(({ type }) => type === name).length,
      ),
    ).toEqual([1, 1, 0]);
  });
});

describe('a meeting', () => {
  const isAttacked = (other: Newcomer): boolean => {
    const world = duel({}, other, stillWorld({ settings: { combat: { aggression: 1 } } }));
    world.send({ type: 'movement.drive', creature: 2, x: 0, z: 0 });
    world.step(SECOND);
    return world.creature(1).combat.opponent === 2;
  };

  it.each([
    ['standing', 10],
    ['crouching', 5],
    ['prone', 2.5],
  ] as const)('with a %s creature happens within %d units', (base, z) => {
    expect([z, z + 0.1].map((z) => isAttacked({ z, stance: { base } }))).toEqual([true, false]);
  });

  it('within a species is peaceful', () => {
    expect(isAttacked({ species: 'embrix' })).toBe(false);
  });

  it.each([
    ['fierce', false, 0.6, 0],
    ['bold', false, 0.3, 0],
    ['timid', false, 0, 0.4],
    ['sneaky', true, 1, 0],
    ['timid', true, 0, 0],
  ])('is decided by personality: %s, other asleep %s, attacks %d, runs %d', (personality, asleep, attacks, runs) => {
    const PAIRS = 400;
    const world = createWorld({
      plugins: ['movement', 'flee', 'energy', 'sleep', 'combat'],
      terrain: { halfSize: 700 },
    });
    for (let n = 0; n < PAIRS; n++) {
      const [x, z] = [30 * (n % 20), 30 * Math.floor(n / 20)];
      world.spawn({ species: 'embrix', personality, x, z });
      const [creature] = world.spawn({ species: 'glacira', x, z: z + 2 });
      world.send(asleep ? { type: 'sleep.start', creature } : { type: 'movement.drive', creature, x: 0, z: 0 });
    }
    const { events } = world.step(SECOND);
    // Four standard deviations of a share of 400.
    for (const [type, chance] of [['combat.started', attacks] as const, ['combat.avoided', runs] as const]) {
      const share = only(events, type).length / PAIRS;
      expect(Math.abs(share - chance)).toBeLessThanOrEqual(4 * Math.sqrt((chance * (1 - chance)) / PAIRS));
    }
  });
});

describe('respawning', () => {
  const kill = (world: StillWorld): StillWorld => {
    duel({}, { hp: 1, personality: 'lazy' }, world).send(ATTACK);
    world.step();
    return world;
  };
  const settings = { combat: { respawn: true } };

  it('is off unless set', () => {
    const world = kill(stillWorld());
    world.step(60 * SECOND);
    expect(world.creatureCount).toBe(1);
  });

  it('replaces the dead after 30 s with one of its kind, also across a snapshot', () => {
    const world = restoreWorld(kill(stillWorld({ settings })).snapshot()) as unknown as StillWorld;
    expect(until(world, 'world.spawned')).toMatchObject({ creature: 3, tick: 1 + 30 * SECOND });
    expect(world.creature(3)).toMatchObject({ species: 'glacira', personality: 'lazy', hp: 130 });
  });

  it('replaces the starved, but not those that were taken away', () => {
    const world = duel({ hp: 1, hunger: { level: 100 } }, {}, stillWorld({ settings }));
    world.send({ type: 'world.remove', creature: 2 });
    world.step(40 * SECOND);
    expect(world.creatures()).toMatchObject([{ id: 3, species: 'embrix' }]);
  });

  it('waits for room under maxCreatures', () => {
    const world = kill(stillWorld({ settings, maxCreatures: 2 }));
    const [creature] = world.spawn({ species: 'verdox' });
    world.step(40 * SECOND);
    world.send({ type: 'world.remove', creature });
    world.step();
    expect(world.creatures().map(({ species }) => species)).toEqual(['embrix', 'glacira']);
  });
});
