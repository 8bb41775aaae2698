// The library of models. The figures to agree with are Mesa 3.3.1's, over 100 seeds.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createWorld } from 'wildtick';
import { checkPlugin } from 'wildtick/testing';
import { parse } from 'yaml';
import life from '../examples/models/evolution/plugin.ts';
import fire from '../examples/models/fire/plugin.ts';
import town from '../examples/models/schelling/plugin.ts';
import eco from '../examples/models/wolf-sheep/plugin.ts';
import { loadCode } from '../src/cli/loaders/plugin-code.ts';
import { loadSweep } from '../src/cli/loaders/sweep-file.ts';

const PLUGINS = { 'wolf-sheep': eco, schelling: town, fire, evolution: life };
const scenarioOf = (name) => ({
  ...parse(readFileSync(`examples/models/${name}/scenario.yaml`, 'utf8')),
  plugins: [PLUGINS[name]],
});
const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;

function after(name, ticks, seeds, changes = {}) {
  const scenario = { ...scenarioOf(name), ...changes };
  return Array.from({ length: seeds }, (_, n) => {
    const world = createWorld({ ...scenario, seed: n + 1 });
    world.step(ticks);
    return world;
  });
}

/** Within three standard errors of the difference of the two means, and with about the same spread. */
function expectToAgree(values, theirMean, theirDeviation) {
  const deviation = Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)));
  const error = Math.sqrt(deviation ** 2 / values.length + theirDeviation ** 2 / 100);
  expect(Math.abs(mean(values) - theirMean)).toBeLessThan(3 * error);
  expect(Math.abs(Math.log(deviation / theirDeviation))).toBeLessThan(Math.log(1.5));
}

test('after 100 ticks there are as many sheep and wolves as in Mesa', () => {
  const reports = after('wolf-sheep', 100, 100).map((world) => world.report().eco);
  expectToAgree(
    reports.map(({ sheep }) => sheep),
    86.8,
    16.9,
  );
  expectToAgree(
    reports.map(({ wolves }) => wolves),
    19.0,
    8.8,
  );
});

test("Schelling's town ends as divided as in Mesa, with one resident to a cell", () => {
  const towns = after('schelling', 20, 50).map((world) => world.creatures());
  expectToAgree(
    towns.map((all) => mean(all.map(({ town }) => town.alike))),
    0.873,
    0.011,
  );
  expect(new Set(towns[0].map(({ x, z }) => `${x} ${z}`)).size).toBe(1000);
});

describe('a fire', () => {
  const burn = (density, seeds) => after('fire', 1000, seeds, { settings: { fire: { density } } });

  test('takes a column a tick in a full forest, and stops the world when it is out', () => {
    const [world] = burn(1, 1);
    expect([world.tick, world.report().fire]).toEqual([100, { burning: 0, burnt: 1, crossed: true }]);
  });

  test('crosses only above the threshold of site percolation, 0.593', () => {
    const crossings = (density) => burn(density, 5).filter((world) => world.report().fire.crossed).length;
    expect([crossings(0.52), crossings(0.66)]).toEqual([0, 5]);
  });
});

test('speed evolves only with mutation, and further where it is cheap', () => {
  const speedWith = (settings) => {
    const [world] = after('evolution', 3000, 1, { terrain: { halfSize: 10 }, settings: { life: settings } });
    return mean(world.creatures().map(({ life }) => life.speed));
  };
  expect(speedWith({ mutation: 0 })).toBeCloseTo(0.1);
  const dear = speedWith({ mutation: 0.3, cost: 0.5 });
  // A cell costs least to cross at the speed √(upkeep / cost): here 0.2, and 1 where moving is cheap.
  expect(dear).toBeLessThan(0.2);
  expect(speedWith({ mutation: 0.3, cost: 0.02 })).toBeGreaterThan(0.2);
});

describe.for(Object.keys(PLUGINS))('%s', (name) => {
  test('keeps the rules of the simulation', () => {
    const scenario = scenarioOf(name);
    const creatures = (scenario.creatures ?? []).map(({ species }) => ({ species, count: 15 }));
    checkPlugin(PLUGINS[name], {
      scenario: { ...scenario, creatures, terrain: { halfSize: 4 } },
      ticks: 100,
      soakTicks: 200,
    });
  });

  test('shows no built-in species, and has a sweep that can be planned', async () => {
    expect(JSON.stringify(createWorld(scenarioOf(name)).scenario)).not.toMatch(/voltik|timid/);
    const { catalog, code } = await loadCode([`examples/models/${name}/plugin.ts`]);
    expect(loadSweep(`examples/models/${name}/sweep.yaml`, {}, catalog, code).plan.combinations.length).toBeGreaterThan(
      2,
    );
  });
});
