import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld, defaultPlugins, restoreWorld } from 'wildtick';

const HALF = 30;
const place = fc.oneof(
  fc.double({ min: -HALF, max: HALF, noNaN: true }),
  fc.integer({ min: -HALF, max: HALF }),
  fc.constant(0),
);
const far = fc.oneof(place, fc.constantFrom(-1e6, 1e6));
const creature = fc.integer({ min: 1, max: 7 });
const seconds = fc.constantFrom(0, 0.05, 0.5, 30);
const of = (types, args) => fc.record({ type: fc.constantFrom(...types), ...args });

const command = fc.oneof(
  of(['movement.goTo', 'movement.drive', 'movement.lead'], { creature, x: far, z: far }),
  of(['movement.release', 'sleep.interrupt', 'sleep.start', 'world.remove'], { creature }),
  of(['movement.startActivity', 'movement.endActivity'], {
    creature,
    activity: fc.constantFrom('eating', 'fighting', 'seekingFood', 'sleeping'),
  }),
  of(['flee.scare'], { creature, x: far, z: far, sprintSeconds: seconds, scaredSeconds: seconds }),
  of(['flee.alarm'], { x: place, z: place, radius: fc.nat(60) }),
  of(['sleep.start'], { creature, seconds }),
  of(['stance.key'], {
    creature,
    key: fc.constantFrom('crouch', 'prone', 'jump'),
    action: fc.constantFrom('down', 'up', 'tap', 'cancel'),
  }),
  of(['world.update'], { creature, x: place, z: place, energy: fc.record({ level: fc.nat(100) }) }),
  of(['world.spawn'], { species: fc.constant('voltik'), x: place, z: place }),
);
const circle = (most) => ({ x: place, z: place, radius: fc.integer({ min: 1, max: most }) });
const scenario = fc.record({
  seed: fc.nat(),
  tickRate: fc.constantFrom(10, 60),
  terrain: fc.record({
    halfSize: fc.constant(HALF),
    ponds: fc.array(fc.record(circle(12)), { maxLength: 4 }),
    obstacles: fc.array(fc.record({ kind: fc.constant('tree'), ...circle(4) }), { maxLength: 4 }),
    ceilings: fc.array(fc.record({ clearance: fc.constantFrom(0.5, 1.2), ...circle(15) }), { maxLength: 2 }),
  }),
  species: fc.constant({ glacira: { movement: { speedStat: 0 } } }),
  creatures: fc.constant([
    { species: 'embrix', count: 4 },
    { species: 'glacira', x: 0, z: 0 },
  ]),
});
const turns = (ticks) =>
  fc.array(fc.tuple(command, fc.integer({ min: 1, max: ticks })), { minLength: 10, maxLength: 30 });

function numbersIn(value) {
  return typeof value === 'object' ? Object.values(value).flatMap(numbersIn) : typeof value === 'number' ? [value] : [];
}

function faultsOf(view, ponds) {
  const { x, z, heading, energy, movement, sleep, flee } = view;
  const rules = {
    finite: numbersIn(view).every(Number.isFinite),
    inside: Math.abs(x) <= HALF && Math.abs(z) <= HALF,
    dry: ponds.every((pond) => Math.hypot(x - pond.x, z - pond.z) > pond.radius + 1.5 - 1e-6),
    heading: heading > -Math.PI && heading <= Math.PI,
    energy: energy.level >= 0 && energy.level <= 100,
    asleep: sleep.asleep === (movement.activity === 'sleeping'),
    sprinting: flee.sprinting === (movement.activity === 'fleeing'),
  };
  return Object.keys(rules).filter((name) => !rules[name]);
}

test('under random commands every value is finite and in range, and everybody is inside the world and out of ponds', () => {
  const property = fc.property(scenario, turns(40), (given, script) => {
    const world = createWorld(given);
    for (const [next, ticks] of script) {
      world.send(next);
      world.step(ticks);
      expect(world.creatures().flatMap((view) => faultsOf(view, given.terrain.ponds))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('restoring on every tick equals a straight run', () => {
  const property = fc.property(scenario, turns(4), (given, script) => {
    const straight = createWorld(given);
    let restored = createWorld(given);
    for (const [next, ticks] of script) {
      expect(restored.send(next)).toEqual(straight.send(next));
      expect(restored.step(0)).toEqual(straight.step(0));
      for (let tick = 0; tick < ticks; tick++) {
        restored = restoreWorld(restored.snapshot());
        expect(restored.step()).toEqual(straight.step());
        expect(restored.hash()).toBe(straight.hash());
      }
    }
  });
  fc.assert(property, { seed: 2, numRuns: 8 });
});

test('a refused command changes nothing', () => {
  let refusals = 0;
  const property = fc.property(scenario, turns(5), (given, script) => {
    const world = createWorld(given);
    for (const [next, ticks] of script) {
      const before = world.hash();
      if (!world.send(next).ok) {
        refusals++;
        expect([world.hash(), world.step(0).events]).toEqual([before, []]);
      }
      world.step(ticks);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
  expect(refusals).toBeGreaterThan(100);
});

test('each of the 64 subsets of the default plugins runs, or is refused naming what is missing', () => {
  for (let bits = 0; bits < 64; bits++) {
    const plugins = defaultPlugins.filter((_, n) => bits & (1 << n)).map(({ name }) => name);
    const run = () => createWorld({ extends: 'meadow', plugins }).step(30).tick;
    if (plugins.length > 0 && !plugins.includes('movement')) expect(run).toThrow('"movement", which is missing');
    else if (plugins.includes('sleep') && !plugins.includes('energy'))
      expect(run).toThrow('"energy", which is missing');
    else expect(run()).toBe(30);
  }
});
