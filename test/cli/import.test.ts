import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createWorld } from 'wildtick';
import { parse } from 'yaml';
import { layer, objects, tmx } from '../maps/support.ts';
import { folderWith, runCli } from '../support/cli.ts';

/** Two rooms, with a door one tile wide in the far corner of the wall between them. */
const ROOMS = tmx(
  layer('Stones', [
    [0, 0, 1, 0, 0],
    [0, 0, 1, 0, 0],
    [0, 0, 1, 0, 0],
    [0, 0, 0, 0, 0],
  ]) +
    objects(
      'Things',
      '<object id="1" type="door" x="24" y="30" width="2" height="10"/>',
      '<object id="2" type="voltik" x="5" y="5"><point/></object>',
      '<object id="3" type="chest" x="45" y="5"><point/></object>',
    ),
  { width: 5 },
);

it('writes a scenario in which a creature gets to the other room, once the door is open', async () => {
  const cwd = folderWith({ 'rooms.tmx': ROOMS });
  expect(await runCli(['import', 'rooms.tmx', '--solid', 'Stones', '--out', 'rooms.yaml'], { cwd })).toEqual({
    status: 0,
    stdout:
      'Took a map of 5 × 4 tiles, with 3 solid tiles, 1 door, 1 creature.\n' +
      'Left out: objects of the class "chest" in layer "Things".\n',
    stderr: '',
  });
  const world = createWorld(parse(readFileSync(join(cwd, 'rooms.yaml'), 'utf8')));
  const order = () => {
    world.send({ type: 'movement.goTo', creature: 1, x: 2, z: -1.5 });
    return world.step(900).events.filter(({ type }) => /arrived|gaveUp/.test(type));
  };
  expect(order()).toMatchObject([{ type: 'movement.gaveUp', reason: 'unreachable' }]);
  world.send({ type: 'world.updateThing', thing: world.things()[0].id, open: true });
  expect(order()).toMatchObject([{ type: 'movement.arrived' }]);
  expect(world.creature(1).x).toBeGreaterThan(0.5);
});

it('adds the map to a base scenario, whose species are then known as classes', async () => {
  const base = `addPlugins: [perception, thirst]
species: { Chest: { thirst: { rate: 3 } } }
creatures: [{ species: embrix }]`;
  const cwd = folderWith({ 'rooms.tmx': ROOMS, 'base.yaml': base, 'thirst.ts': readFileSync('examples/thirst.ts') });
  const args = 'import rooms.tmx --solid Stones --base base.yaml --plugin thirst.ts'.split(' ');
  const { stdout, stderr } = await runCli(args, { cwd });
  expect(stderr).toBe('Took a map of 5 × 4 tiles, with 3 solid tiles, 1 door, 2 creatures.\n');
  const { plugins, species, settings, creatures, things } = parse(stdout);
  expect(plugins.slice(-5)).toEqual(['stance', 'collision', 'navigation', 'perception', 'thirst']);
  expect({ species, settings }).toEqual({
    species: { chest: { thirst: { rate: 3 } } },
    settings: { collision: { radius: 0.4 } },
  });
  expect(creatures).toMatchObject([{ species: 'voltik' }, { species: 'chest', x: 2, z: -1.5 }, { species: 'embrix' }]);
  expect(things).toHaveLength(1);
});

it.for([
  ['addPlugins: [perception]\nsettings: { collision: { radius: 0.3 } }', ['collision', 'navigation', 'perception']],
  ['addPlugins: [Collision]\nsettings: { collision: { radius: 0.3 } }', ['sleep', 'stance', 'collision']],
] as const)("lets a base scenario build on the map's plugins: %j", async ([base, last]) => {
  const cwd = folderWith({ 'rooms.tmx': ROOMS, 'base.yaml': base });
  const { stdout } = await runCli(['import', 'rooms.tmx', '--base', 'base.yaml'], { cwd });
  const { plugins, settings } = parse(stdout);
  expect([plugins.slice(-3), settings]).toEqual([last, { collision: { radius: 0.3 } }]);
});

it("takes a base scenario's creatures anywhere on the map, and nowhere else", async () => {
  const cwd = folderWith({ 'rooms.tmx': ROOMS, 'base.yaml': 'creatures: [{ species: embrix, x: -110, z: 0 }]' });
  const withCell = (cell: string) => runCli(['import', 'rooms.tmx', '--base', 'base.yaml', '--cell', cell], { cwd });
  expect(parse((await withCell('50')).stdout).creatures.at(-1)).toEqual({ species: 'embrix', x: -110, z: 0 });
  expect(await withCell('10')).toMatchObject({ status: 2, stderr: expect.stringContaining('-25 to 25, got -110') });
});

it.for([
  ['has terrain of its own', 'seed: 2\nterrain: { halfSize: 9 }', [], /base.yaml:2: terrain: The map gives/],
  ['would be overwritten', 'seed: 2', ['--out', 'base.yaml'], /base.yaml/],
] as const)('refuses a base scenario that %s', async ([, base, flags, message]) => {
  const cwd = folderWith({ 'rooms.tmx': ROOMS, 'base.yaml': base });
  const ended = await runCli(['import', 'rooms.tmx', '--base', 'base.yaml', ...flags], { cwd });
  expect(ended).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(readFileSync(join(cwd, 'base.yaml'), 'utf8')).toBe(base);
});

it('keeps its summary out of a scenario on standard output', async () => {
  const cwd = folderWith({ 'a.map': 'type octile\nheight 1\nwidth 3\nmap\n..@\n' });
  const { stdout, stderr } = await runCli(['import', 'a.map'], { cwd });
  expect(parse(stdout).terrain).toEqual({ tiles: { cell: 1, rows: ['..#'] } });
  expect(stderr).toBe('Took a map of 3 × 1 tiles, with 1 solid tile.\n');
});

it('names the object whose property cannot be used, and writes nothing', async () => {
  const bad = '<properties><property name="height" value="1,5"/></properties>';
  const cwd = folderWith({ 'a.tmx': tmx(objects('Walls', `<object id="7" width="9" height="9">${bad}</object>`)) });
  const { status, stderr } = await runCli(['import', 'a.tmx', '--out', 'a.yaml'], { cwd });
  expect([status, existsSync(join(cwd, 'a.yaml'))]).toEqual([2, false]);
  expect(stderr).toMatch(/^error: a.tmx: layer "Walls", object 7: height: Expected a number.*"1,5"/);
});
