import { expect, test } from 'vitest';
import { restoreWorld } from 'wildtick';
import { apart, clearanceIn, goTo, judgeIn, level, nearestPair, placesIn, randomLevel, untilDone } from './support.ts';

/** `GROUND_SEEDS=300` tries that many levels. */
const SEEDS = Array.from({ length: Number(process.env.GROUND_SEEDS ?? 9) }, (_, n) => n + 1);
const RADIUS = 0.4;
const ROUNDING = 1e-6;

function setUp(seed, count, settings = {}) {
  const { terrain, things, spot, random } = randomLevel(seed);
  const all = { collision: { radius: RADIUS }, energy: { drain: 0 }, ...settings };
  const world = level(terrain, Array.from({ length: count }, spot), { seed, things, settings: all });
  const freeSpot = (clearance = clearanceIn(world)) => {
    const at = spot();
    return clearance(at) >= RADIUS ? at : freeSpot(clearance);
  };
  return { world, spot, freeSpot, random };
}

/** The least clearance on the line between two points. */
function leastAlong(clearance, from, to) {
  const steps = Math.ceil(apart(from, to) / 0.05) || 1;
  const at = (n) => ({ x: from.x + ((to.x - from.x) * n) / steps, z: from.z + ((to.z - from.z) * n) / steps });
  return Math.min(...Array.from({ length: steps + 1 }, (_, n) => clearance(at(n))));
}

test.each(SEEDS)('a path exists just where there is room, and keeps clear of all solids: level %i', (seed) => {
  const { world, freeSpot } = setUp(seed, 0);
  const [clearance, judge] = [clearanceIn(world), judgeIn(world, RADIUS)];
  for (let n = 0; n < 30; n++) {
    const [from, to] = [freeSpot(clearance), freeSpot(clearance)];
    const [there, back] = [
      world.query({ type: 'navigation.path', from, to }),
      world.query({ type: 'navigation.path', from: to, to: from }),
    ];
    expect(there.ok, JSON.stringify({ from, to })).toBe(judge(from, to) ?? there.ok);
    if (!there.ok) continue;
    expect([there.points[0], there.points.at(-1)]).toEqual([from, to].map(({ x, z }) => ({ x: x + 0, z: z + 0 })));
    const legs = there.points.slice(1).map((point, leg) => leastAlong(clearance, there.points[leg], point));
    expect(Math.min(...legs)).toBeGreaterThan(RADIUS - 2 * ROUNDING);
    // Each is within 1% of the shortest, but for a step away from a solid at its ends.
    if (back.ok) expect(there.length).toBeLessThan(1.01 * back.length + 0.2);
  }
});

test.each(SEEDS)('a goal with room is reached, and one without is given up within a second: level %i', (seed) => {
  const { world, freeSpot } = setUp(seed, 1);
  const judge = judgeIn(world, RADIUS);
  for (let n = 0; n < 6; n++) {
    const [from, to, tick] = [world.creature(1), freeSpot(), world.tick];
    const isReachable = judge(from, to);
    goTo(world, 1, to);
    const { arrived, gaveUp, stuck } = untilDone(world, 1, 120);
    const about = JSON.stringify({ from: [from.x, from.z], to, end: placesIn(world) });
    expect(arrived.length + gaveUp.length, about).toBe(1);
    if (isReachable === true) {
      expect({ gaveUp, stuck }, about).toEqual({ gaveUp: [], stuck: [] });
      expect(apart(world.creature(1), to)).toBeLessThan(1.5);
    } else if (isReachable === false) {
      expect(gaveUp, about).toMatchObject([{ reason: 'unreachable' }]);
      expect(gaveUp[0].tick - tick).toBeLessThanOrEqual(world.tickRate);
    }
  }
});

test.each(SEEDS)(
  'no body is ever in a solid or in another, or passes through a solid, at any speed: level %i',
  (seed) => {
    const speedStat = [8, 60, 5000][Math.floor(seed / 3) % 3];
    const { world, spot, random } = setUp(seed, 16, {
      movement: { speedStat, acceleration: 10 * speedStat, turnRate: 20 },
    });
    const [clearance, judge] = [clearanceIn(world), judgeIn(world, RADIUS)];
    world.step();
    const starts = placesIn(world);
    for (let tick = 0; tick < 300; tick++) {
      const creature = 1 + (tick % 16);
      if (tick % 3 === 0) world.send({ type: 'movement.drive', creature, x: random(-1, 1), z: random(-1, 1) });
      if (tick % 7 === 0) goTo(world, creature, spot());
      if (tick % 50 === 0) world.send({ type: 'flee.alarm', ...spot(), radius: 5 });
      const before = placesIn(world);
      world.step();
      const places = placesIn(world);
      expect(Math.min(...places.map(clearance))).toBeGreaterThan(RADIUS - ROUNDING);
      expect(places.filter((place, n) => judge(starts[n], place) === false)).toEqual([]);
      // A short step that slides round an end cuts it a little.
      if (speedStat < 100)
        expect(Math.min(...places.map((to, n) => leastAlong(clearance, before[n], to)))).toBeGreaterThan(0);
      // Two that start in a pocket for one have to overlap.
      const roomy = places.filter((place) => clearance(place) > 2 * RADIUS);
      expect(nearestPair(roomy)).toBeGreaterThanOrEqual(0.8 * 2 * RADIUS);
    }
  },
);

test.each(SEEDS.slice(0, SEEDS.length / 3))('restoring on each tick equals a straight run: level %i', (seed) => {
  const { world, spot, random } = setUp(seed, 12, {
    navigation: { searchBudget: 60 },
    movement: { speedStat: 20, acceleration: 20 },
  });
  let restored = restoreWorld(world.snapshot());
  for (let tick = 0; tick < 120; tick++) {
    const commands = [];
    if (tick % 40 === 0)
      for (let creature = 1; creature < 10; creature++) commands.push({ type: 'movement.goTo', creature, ...spot() });
    if (tick % 25 === 5) commands.push({ type: 'flee.alarm', ...spot(), radius: 4 });
    if (tick % 30 === 3)
      commands.push({
        type: 'world.addThings',
        things: [{ type: 'collision.barrier', ...spot(), toX: 0, toZ: spot().z }],
      });
    if (tick % 10 === 8)
      commands.push({ type: 'world.updateThing', thing: Math.floor(random(1, 4)), open: random(0, 1) < 0.5 });
    for (const each of [world, restored]) for (const command of commands) each.send(command);
    // Questions fill the caches of one world alone.
    world.query({ type: 'navigation.path', from: spot(), to: spot() });
    expect(restored.step().events).toEqual(world.step().events);
    expect(restored.hash()).toBe(world.hash());
    restored = restoreWorld(restored.snapshot());
  }
});
