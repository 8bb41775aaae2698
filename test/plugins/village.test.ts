import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createWorld } from 'wildtick';
import predator from '../../examples/predator.ts';
import { importMap } from '../../src/maps/index.ts';
import { apart, line, placesIn } from './ground/support.ts';

/** An hour takes some seconds. `VILLAGE_SEEDS=10` runs the seeds 1 to 10. */
const SEEDS = Array.from({ length: Number(process.env.VILLAGE_SEEDS ?? 1) }, (_, n) => n + 1);

test('importing its Tiled map gives its terrain and its gate', () => {
  const { scenario, leftOut } = importMap('examples/village.tmx', { cell: 1, species: [], readFile: readFileSync });
  const [imported, village] = [createWorld(scenario), createWorld({ extends: 'village' })];
  expect([...leftOut]).toEqual([]);
  expect(imported.scenario.terrain).toEqual(village.scenario.terrain);
  expect(imported.things()).toEqual(village.things());
});

test.each([1, 2])('in its first minute on seed %d, the gate, the bridge and the cave are all used', (seed) => {
  const world = createWorld({ extends: 'village', seed });
  const [atGate, onBridge, hermit] = [new Set(), new Set(), []];
  for (let n = 0; n < 300; n++) {
    world.step(12);
    for (const { id, species, x, z, stance, movement } of world.creatures({
      fields: ['species', 'x', 'z', 'stance.current', 'movement.activity'],
    })) {
      if (Math.abs(x + 8) < 0.5 && z > -6 && z < -1) atGate.add(species);
      if (Math.abs(x - 9.5) < 0.5 && z > -6 && z < -1 && ['ram', 'sheep'].includes(species)) onBridge.add(id);
      const doing = `${stance.current} ${movement.activity}`;
      if (species === 'hermit' && doing !== hermit.at(-1)) hermit.push(doing);
    }
  }
  expect(atGate).toContain('guard');
  expect(onBridge.size).toBe(8);
  expect(hermit.slice(0, 5)).toEqual([
    'standing none',
    'crouching none',
    'crouching sleeping',
    'crouching none',
    'crouching fleeing',
  ]);
});

test.each(SEEDS)('an hour on seed %d leaves nobody stuck', { timeout: 300_000 }, (seed) => {
  const world = createWorld({ extends: 'village', seed });
  const troubles = [];
  world.on('movement.gaveUp', (event) => troubles.push(event));
  world.on('movement.stuck', (event) => troubles.push(event));
  for (let round = 0; round < 30; round++) {
    const start = placesIn(world);
    const furthest = start.map(() => 0);
    for (let look = 0; look < 24; look++) {
      world.step(5 * 60);
      placesIn(world).forEach((now, n) => (furthest[n] = Math.max(furthest[n], apart(now, start[n]))));
    }
    expect(Math.min(...furthest), 'Everybody gets somewhere in two minutes.').toBeGreaterThan(1);
  }
  expect(troubles).toEqual([]);
});

describe('the example predator', () => {
  function hunt(meanwhile = () => {}, wall = line([20, -30], [20, 30])) {
    const world = createWorld({
      addPlugins: ['collision', 'navigation', 'perception', 'steering', predator],
      terrain: { walls: [wall] },
      species: { voltik: { predator: { pounce: 8 } } },
      creatures: [
        { species: 'voltik', x: 0, z: 0, heading: 0, perception: { watching: true } },
        { species: 'glacira', x: 0, z: 18 },
      ],
      commands: [{ type: 'movement.drive', creature: 2, x: 0, z: 0 }],
    });
    const story = [];
    while (story.at(-1) !== 'prowling standing' && world.tick < 3600) {
      world.step();
      const { predator, stance } = world.creature(1);
      if (story.at(-1) !== `${predator.mood} ${stance.current}`) story.push(`${predator.mood} ${stance.current}`);
      meanwhile(world);
    }
    return { world, story };
  }

  test('stalks in a crouch, runs its prey down and eats it', () => {
    const { world, story } = hunt();
    expect(story).toEqual(['stalking crouching', 'chasing standing', 'prowling standing']);
    expect(world.creatureCount).toBe(1);
  });

  test('stays upright once a crouch behind a low wall has lost it its prey', () => {
    const { world, story } = hunt(undefined, { ...line([-4, 3], [4, 3]), height: 1.2 });
    expect(story).toEqual(['stalking crouching', 'searching standing', 'chasing standing', 'prowling standing']);
    expect(world.creatureCount).toBe(1);
  });

  test('searches where it last saw prey that it has lost', () => {
    const { world, story } = hunt(
      (world) => world.tick === 60 && world.send({ type: 'world.update', creature: 2, x: 22 }),
    );
    expect(story).toEqual(['stalking crouching', 'searching standing', 'prowling standing']);
    expect(apart(world.creature(1), { x: 0, z: 18 })).toBeLessThan(1.5);
  });
});
