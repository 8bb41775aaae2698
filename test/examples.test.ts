// The examples, as a user runs them: against the built package. test/types compiles them.
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createWorld } from 'wildtick';
import { checkPlugin, firstDifference } from 'wildtick/testing';
import { bedtime, clock } from '../examples/day-night.ts';
import { scent } from '../examples/scent.ts';
import { flocking } from '../examples/flocking.ts';
import { thirst } from '../examples/thirst.ts';
import { runCli, startProgram } from './support/cli.ts';
import { projectWith, ROOT } from './support/project.ts';

describe('in a project with the built package', () => {
  it.for([
    ['thirst', 'thirst'],
    ['flocking', 'flocking'],
    ['day-night', 'bedtime'],
    ['scent', 'scent'],
  ])('%s runs with its scenario', async ([name, plugin]) => {
    const args = ['run', `examples/${name}.yaml`, '--plugin', `examples/${name}.ts`, '--ticks', '60', '--json'];
    const { status, stdout, stderr } = await runCli(args, { cwd: projectWith() });
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ tick: 60, plugins: expect.arrayContaining([plugin]) });
  });

  it('the tests that swap movement for a stub pass', { timeout: 180_000 }, async () => {
    const args = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', 'stub-movement', '--reporter', 'json'];
    const { stdout, stderr } = await startProgram(process.execPath, args, { cwd: projectWith() }).ended;
    expect(JSON.parse(stdout), stdout + stderr).toMatchObject({ success: true, numPassedTests: 4 });
  });
});

describe('thirst', () => {
  it('falls by what is drunk, and not below 0', () => {
    const world = createWorld({ addPlugins: [thirst] });
    const [creature] = world.spawn({ species: 'voltik', thirst: { level: 50 } });
    const levels = [20, 40].map((amount) => {
      world.send({ type: 'thirst.drink', creature, amount });
      return world.creature(creature).thirst.level;
    });
    expect(levels).toEqual([30, 0]);
  });

  it('changes nothing else until a creature is parched', () => {
    const creatures = [{ species: 'aqualis' }];
    // From 79.01, at 2 a second, it takes 0.495 s to reach 80.
    const thirsty = createWorld({ addPlugins: [thirst], creatures: [{ ...creatures[0]!, thirst: { level: 79.01 } }] });
    const difference = firstDifference(createWorld({ creatures }), thirsty, 60);
    expect(difference).toMatchObject({ tick: 30, plugin: 'thirst', field: 'movement.speedFactor', a: 1, b: 0.5 });
  });
});

describe('flocking', () => {
  const flock = { plugins: [flocking], terrain: { halfSize: 40 }, creatures: [{ species: 'voltik', count: 200 }] };

  /** The mean cosine of the angle between boids within sight of each other: 0 by chance, 1 in step. */
  function agreement(boids: { x: number; z: number; heading: number }[]): number {
    const cosines = boids.flatMap((a) =>
      boids.filter((b) => b !== a && Math.hypot(a.x - b.x, a.z - b.z) < 4).map((b) => Math.cos(a.heading - b.heading)),
    );
    return cosines.reduce((sum, cosine) => sum + cosine) / cosines.length;
  }

  it('brings neighbours into step, and keeps them off the edge', () => {
    const world = createWorld(flock);
    expect(agreement(world.creatures())).toBeLessThan(0.2);
    world.step(1200);
    expect(agreement(world.creatures())).toBeGreaterThan(0.6);
    expect(world.creatures().filter(({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) === 40)).toEqual([]);
  });

  it('counts the neighbours within sight', () => {
    const world = createWorld({
      plugins: [flocking],
      creatures: [0, 3, 6, 20].map((x) => ({ species: 'voltik', x, z: 0 })),
    });
    world.step();
    expect(world.creatures().map((boid) => boid.flocking.neighbours)).toEqual([1, 2, 1, 0]);
  });

  it('keeps the rules of the simulation', () => {
    expect(checkPlugin(flocking, { scenario: flock, ticks: 200, soakTicks: 1000 })).toBeUndefined();
  });
});

describe('day and night', () => {
  it('puts most to sleep from dusk to dawn, and the nocturnal by day', () => {
    const world = createWorld({
      addPlugins: [clock, bedtime],
      creatures: [{ species: 'voltik' }, { species: 'shadeyn' }],
    });
    const asleep = () => world.creatures().map(({ sleep }) => sleep.asleep);
    // It starts at 18:00, and an hour takes 5 s.
    world.step(5 * 60);
    expect([world.report().clock, asleep()]).toEqual([{ hour: expect.closeTo(19), night: false }, [false, true]]);
    expect(world.query({ type: 'clock.until', hour: 6 })).toEqual({ ok: true, seconds: expect.closeTo(55) });
    expect(world.step(10 * 60).events.map(({ type }) => type)).toContain('clock.dusk');
    expect([world.report().clock.night, asleep()]).toEqual([true, [true, false]]);
    world.step(50 * 60);
    expect([world.report().clock.night, asleep()]).toEqual([false, [false, true]]);
  });

  it.for([clock, bedtime])('$name passes its check', (plugin) => checkPlugin(plugin, { ticks: 130, soakTicks: 1000 }));
});

describe('scent', () => {
  const scenario = (settings = {}) => ({
    addPlugins: [scent],
    terrain: { halfSize: 40 },
    settings: { scent: settings },
    species: { verdox: { movement: { speedStat: 0 } } },
    creatures: [{ species: 'verdox', x: 2, z: 2 }],
  });
  const totalOf = (world) => world.layer('scent.strength').values.reduce((sum, value) => sum + value);

  it('spreads without loss, and fades at its rate', () => {
    const [lasting, fading] = [0, 0.5].map((fade) => createWorld(scenario({ fade })));
    for (const world of [lasting, fading]) world.step(120);
    expect(totalOf(lasting)).toBeCloseTo(20);
    expect(totalOf(fading)).toBeCloseTo(10 + 10 * Math.exp(-0.5));
    expect(lasting.layer('scent.strength').values.filter((value) => value > 0)).toHaveLength(5);
  });

  it('leads a follower to its source', () => {
    const world = createWorld(scenario());
    const [id] = world.spawn({ species: 'embrix', x: -25, z: -20 });
    world.step(60 * 60);
    expect(Math.hypot(world.creature(id).x - 2, world.creature(id).z - 2)).toBeLessThan(4);
  });

  it('passes its check', () => checkPlugin(scent, { ticks: 130, soakTicks: 300 }));
});
