import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld, defaultPlugins, definePlugin, flee, movement, restoreWorld, sleep, swap } from 'wildtick';
import { spy, stub, withRandom } from 'wildtick/testing';

const HALF = 30;
const place = fc.oneof(
  fc.double({ min: -HALF, max: HALF, noNaN: true }),
  fc.integer({ min: -HALF, max: HALF }),
  fc.constantFrom(0, HALF, -HALF),
);
const far = fc.oneof(place, fc.constantFrom(-1e6, 1e6));
const creature = fc.integer({ min: 1, max: 40 });
const of = (types, args) => fc.record({ type: fc.constantFrom(...types), ...args });
/** Some of these keys, each with one of its values. */
const some = (choices) =>
  fc.record(Object.fromEntries(Object.entries(choices).map(([key, values]) => [key, fc.constantFrom(...values)])), {
    requiredKeys: [],
  });
const circle = (most) => ({ x: place, z: place, radius: fc.integer({ min: 1, max: most }) });

const settings = fc.record({
  movement: some({
    speedScale: [0, 3],
    pushWeight: [0, 9],
    approachDistance: [0, 20],
    arrivalSpeed: [0, 5],
    stuckSeconds: [0, 0.2],
    turnRate: [0, 40, 1000],
    acceleration: [0, 90],
    deceleration: [0.01, 50],
    firstPauseMin: [0],
  }),
  avoidance: some({ obstacleReach: [0, 25], edgeForce: [0, 100], weight: [0, 2.5] }),
  flee: some({ wobbleRate: [0, 1000], sprintSeconds: [0.2], reaimDistance: [0] }),
  energy: some({ drain: [0, 40], fatigueBelow: [0, 100], exhaustedSpeed: [0, 1] }),
  sleep: some({ threshold: [0, 90], energyRegen: [60] }),
});
const scenario = fc.record({
  seed: fc.nat(),
  tickRate: fc.constantFrom(1, 10, 60),
  settings,
  species: fc.constant({ glacira: { movement: { speedStat: 0, turnRate: 1 }, avoidance: { weight: 0.5 } } }),
  terrain: fc.record({
    halfSize: fc.constant(HALF),
    edgeZone: fc.constantFrom(0, 5, HALF),
    ponds: fc.array(fc.record(circle(6)), { maxLength: 6 }),
    obstacles: fc.array(fc.record({ kind: fc.constant('tree'), ...circle(4) }), { maxLength: 4 }),
    ceilings: fc.array(fc.record({ clearance: fc.constantFrom(0.5, 1.2), ...circle(15) }), { maxLength: 2 }),
    scatter: fc.record({ bush: fc.constantFrom(0, 20, 150) }),
  }),
  creatures: fc.integer({ min: 1, max: 70 }).map((count) => [
    { species: 'embrix', count },
    { species: 'glacira', x: 0, z: 0, count: 2 },
  ]),
});
const action = fc.oneof(
  of(['movement.goTo', 'movement.drive', 'flee.scare'], { creature, x: far, z: far }),
  of(['movement.release', 'sleep.start', 'world.remove'], { creature }),
  of(['movement.startActivity'], { creature, activity: fc.constantFrom('eating', 'seekingFood') }),
  of(['flee.alarm'], { x: place, z: place, radius: fc.nat(60) }),
  of(['world.update'], { creature, x: place, z: place, energy: fc.record({ level: fc.nat(100) }) }),
  of(['world.spawn'], { species: fc.constant('voltik'), count: fc.integer({ min: 1, max: 40 }) }),
  of(['fork'], { settings }),
  of(['restore'], {}),
);
const script = fc.array(fc.tuple(action, fc.integer({ min: 2, max: 25 })), { minLength: 8, maxLength: 14 });

/** Writes movement's inputs as no built-in plugin does, and now and then puts somebody outside the world. */
const meddler = definePlugin(
  { name: 'meddler', uses: { movement } },
  {
    step({ count, x, random, uses }) {
      const names = ['speedFactor', 'turnFactor', 'pushX', 'pushZ', 'slip', 'wayLength', 'waiting'];
      const values = [NaN, Infinity, -1e29, 1e31, -0, -1, 0.5, 1, 7];
      const pick = (list) => list[Math.floor(random() * list.length)];
      const anybody = () => Math.floor(random() * count);
      uses.movement.fields[pick(names)][anybody()] = pick(values);
      if (random() < 0.1) x[anybody()] = 2 * HALF;
    },
  },
);

const twins = (given) => [true, false].map((kernels) => createWorld(given, { kernels }));

function expectAlike([fast, plain], ticks) {
  for (let tick = 0; tick < ticks; tick++) {
    expect(fast.step()).toEqual(plain.step());
    expect(fast.hash()).toBe(plain.hash());
  }
}

/** A world that runs kernels has its columns in a WebAssembly memory, where the first comes after other things. */
const isOnKernels = ({ state: { creatures } }) => creatures.id.byteOffset > 0;

test('kernels and TypeScript give the same hash and events on every tick, through growth, removal, forks and restores', () => {
  const property = fc.property(scenario, fc.boolean(), script, (given, isMeddled, turns) => {
    let worlds = twins({ ...given, plugins: isMeddled ? defaultPlugins.toSpliced(1, 0, meddler) : defaultPlugins });
    for (const [{ type, ...args }, ticks] of turns) {
      if (type === 'fork') worlds = worlds.map((world) => world.fork(args));
      else if (type === 'restore')
        worlds = worlds.map((world, n) => restoreWorld(world.snapshot(), { kernels: n === 0, catalog: [meddler] }));
      else expect(worlds[0].send({ type, ...args })).toEqual(worlds[1].send({ type, ...args }));
      expectAlike(worlds, ticks);
      expect(worlds.map(isOnKernels)).toEqual([worlds[0].creatureCount > 0, false]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test.for(['meadow', 'wilds', 'village'])('%s has the same future with kernels', (name) => {
  const worlds = twins({ extends: name });
  for (let round = 0; round < 8; round++) {
    for (const world of worlds) world.step(90);
    expectAlike(worlds, 5);
    if (round === 4) for (const world of worlds) world.send({ type: 'flee.alarm', x: 0, z: 0, radius: 40 });
  }
});

test('a crowd under thousands of overlapping obstacles is pushed alike', () => {
  const terrain = { halfSize: 4, edgeZone: 1, scatter: { bush: 3000 } };
  const settings = { movement: { firstPauseMin: 0, firstPauseMax: 0 }, avoidance: { obstacleReach: 9 } };
  expectAlike(twins({ terrain, settings, creatures: [{ species: 'voltik', count: 70 }] }), 6);
});

test('overrides, stubs, spies and fixed draws work as without kernels', () => {
  const slow = movement.override((original) => ({
    step(context) {
      context.fields.speedFactor.fill(0.5);
      original.step(context);
    },
  }));
  const spies = [0, 1].map(() => spy(swap(defaultPlugins, slow, stub(sleep), withRandom(flee, [0.1, 0.9, 0.4]))));
  const worlds = spies.map(({ plugins }, n) => createWorld({ extends: 'meadow', plugins }, { kernels: n === 0 }));
  for (const world of worlds) world.send({ type: 'flee.alarm', x: 0, z: 0, radius: 60 });
  expectAlike(worlds, 300);
  expect(isOnKernels(worlds[0])).toBe(true);
  expect(spies[0].calls).toEqual(spies[1].calls);
});
