import { describe, expect, test } from 'vitest';
import { avoidance, createWorld, definePlugin, field, flee, movement } from 'wildtick';
import { withRandom } from 'wildtick/testing';
import { DT, lone, typesOf } from '../support/worlds.ts';

const alone = { plugins: [movement] };
const withDraws = (value, rest = {}) => ({ plugins: [withRandom(movement, [value])], ...rest });
const lame = { species: { embrix: { movement: { speedStat: 0 } } } };
const writing = (write) =>
  definePlugin({ name: 'writer', uses: { movement } }, { step: ({ uses }) => write(uses.movement.fields) });

function ticksUntilMoving({ world, me }) {
  const start = world.tick;
  while (!me().movement.moving && world.tick < start + 2000) world.step();
  return world.tick - start;
}

describe.each([
  ['embrix', 8, 80, 25, 2, 6, '#ff4422'],
  ['aqualis', 4, 120, 15, 4, 10, '#2288ff'],
  ['verdox', 4, 100, 12, 5, 12, '#22cc44'],
  ['voltik', 10, 70, 30, 1, 4, '#ffcc00'],
  ['shadeyn', 7, 85, 20, 3, 8, '#9944cc'],
  ['glacira', 3, 130, 10, 6, 18, '#66ccff'],
])('%s', (species, speedStat, maxHp, range, pauseMin, pauseMax, color) => {
  test('starts at rest, with full HP and its colour', () => {
    const { world, me } = lone({ species });
    expect(me()).toMatchObject({
      hp: maxHp,
      energy: { level: 100 },
      movement: { speed: 0, moving: false, activity: 'none' },
    });
    expect(world.scenario.species[species]).toMatchObject({ color, maxHp });
  });

  test('walks at 0.4 times its speed stat', () => {
    const { world, me, send } = lone({ species }, alone);
    send('movement.goTo', { x: 0, z: 90 });
    world.step(240);
    expect(me().movement.speed).toBeCloseTo(0.4 * speedStat, 12);
  });

  test.each([0, 0.75])('picks its target and its pause by a draw of %d', (draw) => {
    const creature = lone({ species }, withDraws(draw));
    expect(ticksUntilMoving(creature)).toBe((2 + 3 * draw) * 60);
    expect(creature.me().movement).toMatchObject({ targetX: (draw - 0.5) * range, targetZ: (draw - 0.5) * range });
    creature.until('movement.arrived');
    expect(ticksUntilMoving(creature)).toBe((pauseMin + (pauseMax - pauseMin) * draw) * 60);
  });
});

describe('walking', () => {
  test('speed rises by 1.5 a second', () => {
    const { world, me, send } = lone({}, alone);
    send('movement.goTo', { x: 0, z: 90 });
    world.step(60);
    expect(me().movement.speed).toBeCloseTo(1.5, 12);
    expect(me().z).toBeCloseTo((1.5 * DT * DT * 60 * 61) / 2, 12);
  });

  test.each([1, -1])('a creature turns by at most 2.5 rad/s, and moves along its heading (side %d)', (side) => {
    const { world, me, send } = lone({}, alone);
    send('movement.goTo', { x: side * 90, z: 0 });
    world.step(11);
    const before = me();
    world.step();
    expect(me().heading).toBeCloseTo(side * 0.5, 12);
    expect(Math.atan2(me().x - before.x, me().z - before.z)).toBeCloseTo(side * 0.5, 9);
  });

  test('an idle creature coasts while it slows by 2 a second', () => {
    const { world, me, send } = lone({}, alone);
    send('movement.drive', { x: 0, z: 1 });
    world.step(200);
    send('movement.drive', { x: 0, z: 0 });
    const { z } = me();
    world.step(30);
    expect(me().movement).toMatchObject({ speed: expect.closeTo(2.2, 12), moving: false, controlled: true });
    expect(me().z - z).toBeCloseTo(0.5 * ((3.2 - 2 * DT + 2.2) / 2), 12);
  });

  test.each([
    ['within 3 units it aims for speed × distance / 3', 'glacira', (distance) => 1.2 * Math.min(1, distance / 3)],
    [
      'it aims for no more speed than it can shed',
      'voltik',
      (distance) => Math.min(4 * Math.min(1, distance / 3), Math.sqrt(4 * distance)),
    ],
  ])('%s', (_, species, aimFor) => {
    const { world, me, send } = lone({ species }, alone);
    send('movement.goTo', { x: 0, z: 20 });
    while (me().movement.moving) {
      const {
        z,
        movement: { speed },
      } = me();
      world.step();
      expect(me().movement.speed).toBeCloseTo(
        Math.max(speed - 2 * DT, Math.min(speed + 1.5 * DT, aimFor(Math.abs(20 - z)))),
        9,
      );
    }
  });

  test('it arrives once it was nearer than 1.5 before the move, and is slower than 0.3 after it', () => {
    const { world, me, send } = lone({}, alone);
    send('movement.goTo', { x: 0, z: 10 });
    for (let hasArrived = false; !hasArrived;) {
      const distance = Math.abs(10 - me().z);
      hasArrived = typesOf(world.step()).includes('movement.arrived');
      expect(hasArrived).toBe(distance < 1.5 && me().movement.speed < 0.3);
    }
    expect(me().movement.moving).toBe(false);
  });

  test.each([
    [1.49, true],
    [1.51, false],
  ])('a standing creature sent %d away arrives at once: %s', (z, arrives) => {
    const { world, send } = lone({}, alone);
    send('movement.goTo', { x: 0, z });
    expect(typesOf(world.step()).includes('movement.arrived')).toBe(arrives);
  });

  test('even a speed stat of 20 arrives', () => {
    const { me, send, until } = lone({}, { ...alone, species: { embrix: { movement: { speedStat: 20 } } } });
    send('movement.goTo', { x: 0, z: 60 });
    until('movement.arrived', 1800);
    expect(Math.abs(me().z - 60)).toBeLessThan(1.5);
  });

  test('it stays inside the world without any other plugin', () => {
    const { world, me, send } = lone({ x: 90, z: -90 }, alone);
    send('movement.drive', { x: 1, z: -1 });
    world.step(600);
    expect(me()).toMatchObject({ x: 95, z: -95 });
  });
});

describe('inputs', () => {
  test('a push counts half against the unit vector toward the target, from the next tick on', () => {
    const pusher = writing(({ pushX }) => (pushX[0] += 0.04));
    const { world, me, send } = lone({}, { plugins: [movement, pusher] });
    send('movement.goTo', { x: 0, z: 90 });
    world.step();
    expect(me().heading).toBe(0);
    world.step();
    expect(me().heading).toBeCloseTo(Math.atan2(0.02, 1), 12);
  });

  test('speedFactor scales the speed aimed for, and turnFactor the turn rate', () => {
    const slower = writing(({ speedFactor, turnFactor }) => ((speedFactor[0] *= 0.25), (turnFactor[0] *= 0.1)));
    const { world, me, send } = lone({}, { plugins: [movement, slower] });
    world.step();
    send('movement.goTo', { x: 90, z: 0 });
    world.step(60);
    expect(me()).toMatchObject({ heading: expect.closeTo(0.25, 12), movement: { speed: expect.closeTo(0.8, 12) } });
  });
});

describe('inputs that are not finite', () => {
  const names = ['speedFactor', 'turnFactor', 'pushX', 'pushZ', 'wayX', 'wayZ', 'wayLength', 'slip'];
  const cases = names.flatMap((name) => [NaN, Infinity, -Infinity, 1e300].map((value) => [name, value]));

  test.each(cases)('%s = %d leaves the creature finite', (name, value) => {
    for (const order of ['movement.goTo', 'movement.drive', 'flee.scare']) {
      const writer = writing(
        (fields) => ((fields.wayLength[0] = name.startsWith('way') ? 5 : 0), (fields[name][0] = value)),
      );
      const { world, me, send } = lone({}, { plugins: [movement, flee, writer] });
      world.step();
      send(order, { x: 30, z: 10 });
      world.step(40);
      const {
        x,
        z,
        heading,
        movement: { speed, targetX },
      } = me();
      expect([x, z, heading, speed, targetX].filter((each) => !Number.isFinite(each))).toEqual([]);
    }
  });

  test('NaN counts as if nothing had been written', () => {
    const [plain, spoilt] = [() => {}, (fields) => names.forEach((name) => (fields[name][0] = NaN))].map((write) => {
      const { world, me, send } = lone({}, { plugins: [movement, writing(write)] });
      send('movement.goTo', { x: 30, z: 10 });
      world.step(100);
      return { ...me(), inputs: null };
    });
    expect(spoilt).toEqual(plain);
  });
});

describe('a way', () => {
  /** Leads to (0, 5) by a corner that lies the other way. */
  const guide = definePlugin(
    { name: 'guide', uses: { movement }, fields: { passed: field.flag() } },
    {
      step({ x, z, fields: { passed }, uses }) {
        const { wayX, wayZ, wayLength } = uses.movement.fields;
        const leg = Math.hypot(x[0], z[0] + 30);
        if (leg < 1) passed[0] = 1;
        if (!passed[0]) [wayX[0], wayZ[0], wayLength[0]] = [0, -30, leg + 35];
      },
    },
  );

  test('is steered by, at full speed through its corner, and is progress though it leads away', () => {
    const { world, me, send, until } = lone({ heading: Math.PI }, { plugins: [movement, guide] });
    send('movement.goTo', { x: 0, z: 5 });
    while (!me().guide.passed) expect(typesOf(world.step())).toEqual([]);
    expect(me().movement.speed).toBeCloseTo(3.2, 12);
    until('movement.arrived');
  });

  test('is not followed by a driven creature', () => {
    const { world, me, send } = lone({}, { plugins: [movement, guide] });
    send('movement.drive', { x: 0, z: 1 });
    world.step(120);
    expect(me().heading).toBe(0);
  });

  test('a creature that is waiting is not stuck', () => {
    const { world, send } = lone({}, { ...lame, plugins: [movement, writing(({ waiting }) => (waiting[0] = 1))] });
    send('movement.goTo', { x: 0, z: 90 });
    expect(world.step(1000).events).toEqual([]);
  });

  test('giveUp ends a goTo with its reason, and is refused without a target', () => {
    const { world, me, send } = lone({}, alone);
    send('movement.goTo', { x: 0, z: 90 });
    send('movement.giveUp');
    expect(world.step().events).toEqual([{ type: 'movement.gaveUp', tick: 0, creature: 1, reason: 'unreachable' }]);
    expect(me().movement).toMatchObject({ moving: false, controlled: true });
    expect(send('movement.giveUp')).toMatchObject({ ok: false, code: 'no_target' });
  });

  test('only plugins hear of orders', () => {
    const heard = [];
    const on = { 'movement.ordered': (_, { order }) => void heard.push(order) };
    const { world, send } = lone(
      {},
      { plugins: [movement, definePlugin({ name: 'ear', uses: { movement } }, { on })] },
    );
    for (const order of ['goTo', 'drive']) send(`movement.${order}`, { x: 0, z: 90 });
    send('movement.release');
    expect(heard).toEqual(['goTo', 'drive', 'release']);
    expect(world.step().events).toEqual([]);
  });
});

describe('targets', () => {
  const pond = { terrain: { ponds: [{ x: 30, z: 0, radius: 5 }] } };

  test.each([
    [37.9, 39],
    [38.1, 38.1],
    [200, 95],
  ])('goTo x = %d aims for %d, inside the world and clear of a pond', (x, targetX) => {
    const { me, send } = lone({}, { ...alone, ...pond });
    send('movement.goTo', { x, z: 0 });
    expect(me().movement).toMatchObject({ targetX: expect.closeTo(targetX, 9), targetZ: 0 });
  });

  test('a wander target is clamped to the world', () => {
    const creature = lone({ x: -90, z: 0 }, withDraws(0));
    ticksUntilMoving(creature);
    expect(creature.me().movement).toMatchObject({ targetX: -95, targetZ: -12.5 });
  });

  test('a wander target near a pond moves out to radius + 4', () => {
    const creature = lone({ x: 42.5 + 6, z: 12.5 }, withDraws(0, pond));
    ticksUntilMoving(creature);
    expect(creature.me().movement).toMatchObject({ targetX: expect.closeTo(39, 9), targetZ: 0 });
  });
});

describe('being stuck', () => {
  test('a wanderer is stuck after 2.5 s, and picks a new target', () => {
    const creature = lone({}, { ...alone, ...lame });
    ticksUntilMoving(creature);
    const { targetX } = creature.me().movement;
    expect(creature.until('movement.stuck')).toBe(150);
    expect(creature.me().movement.targetX).not.toBe(targetX);
  });

  test.each([
    [0.19, true],
    [0.21, false],
  ])('coming %d nearer in 2.5 s is being stuck: %s', (progress, isStuck) => {
    const { world, send } = lone({}, { ...alone, species: { embrix: { movement: { speedStat: progress } } } });
    send('movement.goTo', { x: 0, z: 90 });
    expect(typesOf(world.step(300)).includes('movement.stuck')).toBe(isStuck);
  });

  test('a goTo gives up after four in a row, and the creature then stands', () => {
    const { world, me, send } = lone({}, { ...alone, ...lame });
    send('movement.goTo', { x: 0, z: 90 });
    const { events } = world.step(2000);
    expect(events.map(({ type, tick }) => [type, tick])).toEqual([
      ...[150, 300, 450, 600].map((tick) => ['movement.stuck', tick]),
      ['movement.gaveUp', 600],
    ]);
    expect(me().movement).toMatchObject({ moving: false, controlled: true });
  });

  test('a led creature reports it, but keeps its target', () => {
    const { world, me, send } = lone({}, { ...alone, ...lame });
    send('movement.startActivity', { activity: 'seekingFood' });
    send('movement.lead', { x: 9, z: 9 });
    expect(typesOf(world.step(900)).filter((type) => type === 'movement.stuck')).toHaveLength(6);
    expect(me().movement).toMatchObject({ moving: true, targetX: 9, targetZ: 9 });
  });
});

describe('orders', () => {
  test.each([
    [0.5, 1.6],
    [1, 3.2],
    [7, 3.2],
  ])('a drive of length %d settles at speed %d', (length, speed) => {
    const { world, me, send } = lone({}, alone);
    send('movement.drive', { x: 0.6 * length, z: 0.8 * length });
    expect(typesOf(world.step(600))).toEqual([]);
    expect(me()).toMatchObject({
      heading: expect.closeTo(Math.atan2(3, 4), 9),
      movement: { speed: expect.closeTo(speed, 9) },
    });
  });

  test('a controlled creature wanders again only after release', () => {
    const creature = lone({}, alone);
    creature.send('movement.goTo', { x: 0, z: 5 });
    creature.until('movement.arrived');
    expect(typesOf(creature.world.step(1200))).toEqual([]);
    creature.send('movement.release');
    expect(creature.me().movement.controlled).toBe(false);
    expect(ticksUntilMoving(creature)).toBeLessThanOrEqual(6 * 60);
  });

  test('an order to a busy creature is kept, and obeyed once it is free', () => {
    const { world, me, send, until } = lone({}, alone);
    send('movement.startActivity', { activity: 'seekingFood' });
    send('movement.lead', { x: 0, z: 3 });
    expect(send('movement.goTo', { x: 10, z: 0 })).toEqual({ ok: true, deferred: true });
    expect(typesOf(world.step(600))).not.toContain('movement.arrived');
    send('movement.endActivity', { activity: 'seekingFood' });
    until('movement.arrived');
    expect(Math.hypot(me().x - 10, me().z)).toBeLessThan(1.5);
  });

  test('a drive resumes after an interruption', () => {
    const { world, me, send } = lone({}, { plugins: [movement, avoidance] });
    send('movement.drive', { x: 0, z: 1 });
    send('movement.startActivity', { activity: 'eating' });
    world.step(10);
    expect(me().z).toBe(0);
    send('movement.endActivity', { activity: 'eating' });
    world.step(60);
    expect(me().movement.speed).toBeCloseTo(1.5, 12);
  });
});

describe('activities', () => {
  const walking = () => {
    const creature = lone({}, alone);
    creature.send('movement.drive', { x: 0, z: 1 });
    creature.world.step(200);
    return creature;
  };

  test.each(['eating', 'gathering', 'crafting', 'drinkingPotion', 'fighting'])(
    '%s halts at once, and the speed falls by 3 a second',
    (activity) => {
      const { world, me, send } = walking();
      const { z } = me();
      send('movement.startActivity', { activity });
      expect(world.step(30).events).toEqual([
        { type: 'movement.activityChanged', tick: 200, creature: 1, from: 'none', to: activity },
      ]);
      expect(me()).toMatchObject({ z, movement: { activity, moving: false, speed: expect.closeTo(1.7, 12) } });
    },
  );

  test.each(['seekingFood', 'seekingResource'])('%s slows by 2 a second until it is led', (activity) => {
    const { world, me, send, until } = walking();
    send('movement.release');
    send('movement.startActivity', { activity });
    world.step(30);
    expect(me().movement.speed).toBeCloseTo(2.2, 12);
    world.step(1200);
    expect(me().movement.moving).toBe(false);
    send('movement.lead', { x: 5, z: 5 });
    until('movement.arrived');
    expect(Math.hypot(me().x - 5, me().z - 5)).toBeLessThan(1.5);
  });

  test('the pause timer stands still while a creature is halted', () => {
    const creature = lone({}, withDraws(0));
    creature.world.step(100);
    creature.send('movement.startActivity', { activity: 'eating' });
    creature.world.step(500);
    creature.send('movement.endActivity', { activity: 'eating' });
    expect(ticksUntilMoving(creature)).toBe(20);
  });

  test('one starts over a lower priority, or an equal one of the same sender', () => {
    const { world, send } = lone({}, alone);
    const start = (activity) => send('movement.startActivity', { activity });
    expect(['eating', 'eating', 'crafting', 'fighting'].map(start)).toEqual(Array(4).fill({ ok: true }));
    expect(start('eating')).toMatchObject({ ok: false, code: 'busy' });
    expect(send('movement.endActivity', { activity: 'crafting' })).toMatchObject({ ok: false, code: 'not_active' });
    expect(world.step(0).events.map(({ to }) => to)).toEqual(['eating', 'crafting', 'fighting']);
  });

  const forager = definePlugin(
    { name: 'forager', uses: { movement } },
    { spawn: ({ uses }, creature) => void uses.movement.send('startActivity', { creature, activity: 'seekingFood' }) },
  );

  test("an equal priority does not replace another sender's activity, and only that sender leads", () => {
    const { send } = lone({}, { plugins: [movement, forager] });
    expect(send('movement.startActivity', { activity: 'eating' })).toMatchObject({ ok: false, code: 'busy' });
    expect(send('movement.lead', { x: 1, z: 1 })).toMatchObject({ ok: false, code: 'busy' });
  });

  test('a creature that is not led refuses a lead', () => {
    expect(lone().send('movement.lead', { x: 1, z: 1 })).toMatchObject({ ok: false, code: 'not_led' });
  });

  test.each(['sleeping', 'fleeing', 'none', 'dancing'])('%s cannot be started from outside', (activity) => {
    expect(lone().send('movement.startActivity', { activity })).toMatchObject({ ok: false, code: 'unknown_activity' });
  });

  test.each([
    ['removed', [movement]],
    ['replaced', [movement, forager.override({})]],
  ])('an activity ends when the plugin that started it is %s', (_, plugins) => {
    const { world } = lone({}, { plugins: [movement, forager] });
    expect(world.fork({ plugins }).creature(1).movement.activity).toBe('none');
  });

  test('an order that waited for a label resumes when that label goes', () => {
    const { world, send } = lone();
    send('sleep.start');
    send('movement.goTo', { x: 5, z: 5 });
    expect(world.fork(alone).creature(1).movement).toMatchObject({ activity: 'none', moving: true, targetX: 5 });
  });
});

test('new creatures stand on dry land inside the edge zone, with every personality about equally often', () => {
  const creatures = createWorld({ extends: 'meadow', creatures: [{ species: 'embrix', count: 4000 }] }).creatures();
  expect(Math.max(...creatures.map(({ x, z }) => Math.max(Math.abs(x), Math.abs(z))))).toBeLessThanOrEqual(80);
  expect(Math.min(...creatures.map(({ x, z }) => Math.hypot(x - 15, z + 5)))).toBeGreaterThan(11.5);
  expect(creatures.filter(({ heading }) => heading > 0).length / 4000).toBeCloseTo(0.5, 1);
  for (const name of ['bold', 'timid', 'curious', 'lazy', 'fierce', 'gentle', 'sneaky', 'loyal']) {
    // Four standard deviations of a fair draw.
    expect(Math.abs(creatures.filter(({ personality }) => personality === name).length - 500)).toBeLessThan(84);
  }
});
