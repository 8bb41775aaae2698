import { describe, expect, test } from 'vitest';
import { createWorld, restoreWorld } from 'wildtick';
import { thrownBy } from '../../support/worlds.ts';

const points = (...pairs) => pairs.map(([x, z]) => ({ x, z }));
const crowd = [{ species: 'embrix', count: 300 }];
const refusal = (terrain) => thrownBy(() => createWorld({ terrain })).message;

describe('the resolved terrain', () => {
  test('has no key for walls or tiles if there are none', () => {
    const { terrain } = createWorld({ terrain: { walls: [] } }).scenario;
    expect(Object.keys(terrain)).toEqual(['halfSize', 'edgeZone', 'obstacles', 'ponds', 'ceilings']);
  });

  test('has tiles centred, in a world that just holds them and has no edge zone', () => {
    const rows = ['#..#..', '#~.#..'];
    const { terrain } = createWorld({ terrain: { tiles: { cell: 2, rows } } }).scenario;
    expect(terrain).toMatchObject({ halfSize: 6, edgeZone: 0, tiles: { x: -6, z: -2, cell: 2, rows } });
  });

  test('has the defaults of a wall, and makes the same world again', () => {
    const walls = [{ points: points([0, 0], [10, 0]) }];
    const tiles = { rows: Array(40).fill('.'.repeat(39) + '#') };
    const world = createWorld({ terrain: { walls, tiles, scatter: { bush: 9 } }, creatures: crowd });
    expect(world.scenario.terrain.walls).toEqual([
      { ...walls[0], kind: 'wall', filled: false, thickness: 0.5, height: 3 },
    ]);
    expect(createWorld(world.scenario).hash()).toBe(world.hash());
    expect(restoreWorld(world.snapshot()).scenario).toEqual(world.scenario);
  });
});

describe('spawns and scatter', () => {
  const letter = points([-8, -8], [8, -8], [8, 8], [4, 8], [4, -4], [-4, -4], [-4, 8], [-8, 8]);
  const isInLetter = ({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) < 8 && (Math.abs(x) > 4 || z < -4);

  test.each([
    ['one winding', letter],
    ['the other', letter.toReversed()],
    ['a closing point', [...letter, letter[0]]],
    ['repeated points', letter.flatMap((point) => [point, point])],
  ])('avoid a concave polygon with %s, also where two overlap, and use its hollow', (_, outline) => {
    const walls = [
      { points: outline, filled: true },
      { points: letter, filled: true, kind: 'water' },
    ];
    const world = createWorld({
      terrain: { halfSize: 10, edgeZone: 0, walls, scatter: { bush: 30 } },
      creatures: crowd,
    });
    const placed = [...world.creatures(), ...world.scenario.terrain.obstacles];
    expect(placed.filter(isInLetter)).toEqual([]);
    expect(placed.some(({ x, z }) => Math.abs(x) < 4 && Math.abs(z) < 4)).toBe(true);
  });

  test('find the one free tile of a large map', () => {
    const rows = Array.from({ length: 300 }, (_, row) => '~' + (row === 2 ? '.' : '#') + '#'.repeat(298));
    const world = createWorld({ terrain: { tiles: { rows } }, creatures: [{ species: 'embrix', count: 20 }] });
    for (const { x, z } of world.creatures()) expect([Math.floor(x), Math.floor(z)]).toEqual([-149, -148]);
  });
});

test.each([
  [{ walls: [{ points: points([1, 1], [1, 1]) }] }, /^terrain.walls\[0\].points: They are all one point/],
  [{ walls: [{ points: points([0, 0], [1, 1], [2, 2]), filled: true }] }, /^terrain.walls\[0\].points: .* one line/],
  [{ tiles: { rows: ['..', '.x'] } }, /^terrain.tiles.rows\[1\]: Tile 2 is "x"/],
  [{ tiles: { rows: ['..', '...'] } }, /^terrain.tiles.rows\[1\]: It has 3 tiles, and the first row 2/],
  [{ tiles: { rows: [null] } }, /^terrain.tiles.rows\[0\]: .* in quotes/],
  [{ tiles: { cell: 1 } }, /^terrain.tiles.rows: Missing/],
  [{ tiles: { rows: ['#~'] } }, /^terrain.tiles: They leave no open ground/],
  [{ halfSize: 2, tiles: { rows: ['......'] } }, /^terrain.tiles: They reach 3 from the centre, past a halfSize of 2/],
  [{ tiles: { rows: ['.'.repeat(2049)] } }, /^terrain.tiles.rows\[0\]: .* 2048 tiles/],
  [
    { tiles: { rows: Array.from({ length: 600 }, (_, row) => (row % 2 ? '..' : '#.').repeat(300)) } },
    /^terrain.tiles: That makes \d+ edges, and a terrain takes 250000/,
  ],
])('what cannot be used is refused with its place: %#', (terrain, message) => {
  expect(refusal(terrain)).toMatch(message);
});
