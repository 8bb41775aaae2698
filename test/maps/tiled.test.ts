import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { cornersOf, imported, layer, objects, tmx } from './support.ts';

const [H, V, D] = [0x8000_0000, 0x4000_0000, 0x2000_0000];
const IDS = [1, 0, H + 2, 0, 0, 3];
const ROWS = ['#.#', '..#'];
const BYTES = Buffer.from(Uint32Array.from(IDS).buffer);
/** A Zstandard frame with its size, and one last block that is not compressed (RFC 8878). */
const zstd = (bytes: Buffer) =>
  Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, 0, 0, ...bytes]);
const PACKED = { '': BYTES, gzip: gzipSync(BYTES), zlib: deflateSync(BYTES), zstd: zstd(BYTES) };

const withData = (data: string) =>
  tmx(`<layer name="Walls" width="3" height="2">${data}</layer>`, { width: 3, height: 2 });
const base64 = (compression: string, bytes: Buffer) =>
  `<data encoding="base64" compression="${compression}">\n   ${bytes.toString('base64')}\n</data>`;
const tmj = (layers: object[], more = {}) => ({
  type: 'map',
  orientation: 'orthogonal',
  ...{ width: 3, height: 2, tilewidth: 10, tileheight: 10, tilesets: [{ firstgid: 1, name: 'set' }], layers, ...more },
});
const walls = { type: 'tilelayer', name: 'Walls', width: 3, height: 2 };
const read = (map: string, options = {}) => imported({ 'a.tmx': map }, options);
const property = (name: string, value: unknown, type = 'string') =>
  `<property name="${name}" type="${type}" value="${value}"/>`;
const properties = (...list: string[]) => `<properties>${list.join('')}</properties>`;

describe('tile layers', () => {
  it.for(Object.entries(PACKED))('are read from base64 with the compression "%s"', ([compression, bytes]) => {
    expect(read(withData(base64(compression, bytes))).rows).toEqual(ROWS);
    const json = tmj([{ ...walls, encoding: 'base64', compression, data: bytes.toString('base64') }]);
    expect(imported({ 'a.tmj': json }).rows).toEqual(ROWS);
  });

  it('are read from CSV, from an element for each tile, and from a JSON list', () => {
    expect(read(withData(`<data encoding="csv">${IDS.join()}</data>`)).rows).toEqual(ROWS);
    const each = IDS.map((id) => (id ? `<tile gid="${id}"/>` : '<tile/>')).join('');
    expect(read(withData(`<data>${each}</data>`)).rows).toEqual(ROWS);
    expect(imported({ 'a.tmj': tmj([{ ...walls, data: IDS }]) }).rows).toEqual(ROWS);
  });

  it('of an infinite map reach as far as their tiles', () => {
    const chunks =
      '<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="2">0,1,0,0</chunk>';
    const map = tmx(`<layer name="Walls"><data encoding="csv">${chunks}</data></layer>`, { more: 'infinite="1"' });
    expect(read(map).rows).toEqual(['#..', '..#']);
  });

  it('are named by flags, in any case, and wall wins over water', () => {
    const body =
      layer('Felsen', [[1, 1, 0, 0]], 'visible="0"') +
      layer('Flüsse &amp; Seen', [[0, 1, 1, 0]]) +
      layer('Walls', [[0, 0, 0, 1]]);
    const { rows, leftOut } = read(tmx(body, { height: 1 }), { solid: ['FELSEN'], water: ['flüsse & seen'] });
    expect(rows).toEqual(['##~.']);
    expect(leftOut).toEqual({ 'tiles that block nothing in layer "Walls"': 1 });
  });

  it('become one wall for each run of tiles, if they have a height', () => {
    const fence = layer('Walls', [[1, 1, 1, 0]]).replace(
      '<data',
      `${properties(property('height', 1.2, 'float'))}<data`,
    );
    const { terrain, rows } = read(tmx(fence, { height: 1 }));
    expect(rows).toEqual(['....']);
    expect(terrain.walls).toMatchObject([{ filled: true, height: 1.2 }]);
    expect(cornersOf(terrain.walls[0])).toEqual([
      [-2, -0.5],
      [-2, 0.5],
      [1, -0.5],
      [1, 0.5],
    ]);
  });
});

describe("a tile's collision shapes", () => {
  /** The top left of the tile: 6 pixels wide and 2 high. */
  const tiles = '<tile id="0"><objectgroup><object id="1" x="0" y="0" width="6" height="2"/></objectgroup></tile>';
  const box = (left, top, right, bottom) => [
    [left, top],
    [left, bottom],
    [right, top],
    [right, bottom],
  ];

  it.for([
    [0, box(0, 0, 0.6, 0.2)],
    [H, box(0.4, 0, 1, 0.2)],
    [V, box(0, 0.8, 0.6, 1)],
    [D, box(0, 0, 0.2, 0.6)],
    // A quarter turn clockwise.
    [D + H, box(0.8, 0, 1, 0.6)],
    [D + V, box(0, 0.4, 0.2, 1)],
  ] as const)('count on any layer, and follow the flip bits %i', ([bits, corners]) => {
    const { terrain } = read(
      tmx(
        layer('Ground', [
          [0, 0],
          [0, 1 + bits],
        ]),
        { width: 2, height: 2, tiles },
      ),
    );
    expect(terrain.walls.map(cornersOf)).toEqual([corners]);
  });

  it('make a whole cell if they cover it', () => {
    const whole = tiles.replace('width="6" height="2"', 'width="10" height="10"');
    const map = tmx(layer('Ground', [[1, 2, 3, 2]]), { height: 1, tiles: `${whole}<tile id="2" type="Water"/>` });
    expect(read(map).terrain).toEqual({ tiles: { cell: 1, rows: ['#.~.'] } });
  });

  it('stretch with a tile object, which stands on its bottom left corner unless the tileset says otherwise', () => {
    const body = objects('Props', '<object id="1" gid="1" x="20" y="20" width="20" height="10"/>');
    expect(cornersOf(read(tmx(body, { tiles })).terrain.walls[0])).toEqual(box(0, -1, 1.2, -0.8));
    const centred = tmx(body, { tiles, tileset: 'objectalignment="center"' });
    expect(cornersOf(read(centred).terrain.walls[0])).toEqual(box(-1, -0.5, 0.2, -0.3));
  });

  it('come from tilesets and templates in other folders', () => {
    const body = objects('Props', '<object id="1" template="../parts/bar.tx" x="20" y="20"/>') + layer('Ground', [[5]]);
    const { terrain } = imported({
      'maps/a.tmx': tmx(body).replace(/<tileset.*<\/tileset>/, '<tileset firstgid="5" source="../parts/tall.tsj"/>'),
      'parts/tall.tsj': {
        ...{ type: 'tileset', tilewidth: 10, tileheight: 20, tileoffset: { x: 5, y: 0 } },
        tiles: [{ id: 0, objectgroup: { objects: [{ x: 0, y: 10, width: 10, height: 5 }] } }],
      },
      'parts/bar.tx':
        '<template><tileset firstgid="1" source="set.tsx"/><object gid="1" width="10" height="10"/></template>',
      'parts/set.tsx': `<tileset tilewidth="10" tileheight="10">${tiles}</tileset>`,
    });
    expect(terrain.walls.map(cornersOf)).toEqual([box(0, -1, 0.6, -0.8), box(-1.5, -2, -0.5, -1.5)]);
  });
});

describe('objects', () => {
  const only = (object: string, options = {}) => read(tmx(objects('Things', object)), options);

  it('turn clockwise about their position', () => {
    const [wall] = only('<object id="1" class="wall" x="20" y="20" width="20" height="10" rotation="90"/>').terrain
      .walls;
    expect(cornersOf(wall)).toEqual([
      [-1, 0],
      [-1, 2],
      [0, 0],
      [0, 2],
    ]);
  });

  it('take the role, the offset and the properties of their groups', () => {
    const line = '<object id="1" x="10" y="10"><polyline points="0,0 0,0 10,0 10,5"/></object>';
    const inner = `<objectgroup name="Fence" offsety="10">${line}</objectgroup>`;
    const body = `<group name="Walls" offsetx="10">${properties(property('Thickness', '0.3'))}${inner}</group>`;
    expect(read(tmx(body), { cell: 2 }).terrain).toEqual({
      halfSize: 4,
      edgeZone: 0,
      walls: [
        {
          points: [
            { x: 0, z: 0 },
            { x: 2, z: 0 },
            { x: 2, z: 1 },
          ],
          thickness: 0.3,
        },
      ],
    });
  });

  it('may be polygons, with a closing point, and ellipses', () => {
    const polygon = only('<object id="1" type="water" x="20" y="20"><polygon points="0,0 10,0 0,10 0,0"/></object>');
    expect(polygon.terrain.walls).toEqual([
      {
        points: [
          { x: 0, z: 0 },
          { x: 1, z: 0 },
          { x: 0, z: 1 },
        ],
        filled: true,
        kind: 'water',
      },
    ]);
    const [ellipse] = only('<object id="1" type="wall" x="0" y="10" width="40" height="20"><ellipse/></object>').terrain
      .walls;
    expect(ellipse.points).toHaveLength(24);
    for (const { x, z } of ellipse.points) expect((x / 2) ** 2 + z ** 2).toBeCloseTo(1, 3);
  });

  it('become circles of the terrain', () => {
    const circle = (type: string) => `<object type="${type}" x="20" y="0" width="20" height="20"><ellipse/></object>`;
    const at = { x: 1, z: -1, radius: 1 };
    expect(only(['Tree', 'pond', 'ceiling'].map(circle).join('')).terrain).toMatchObject({
      obstacles: [{ kind: 'tree', ...at }],
      ponds: [at],
      ceilings: [{ ...at, clearance: 1.2 }],
    });
  });

  it('spawn their species, with their properties', () => {
    const own = properties(property('count', 3, 'int'), property('energy.level', 30), property('script', 'a.lua'));
    const { creatures, leftOut } = only(`<object id="1" type="Voltik" x="25" y="5">${own}<point/></object>`);
    expect(creatures).toEqual([{ species: 'voltik', x: 0.5, z: -1.5, count: 3, energy: { level: 30 } }]);
    expect(leftOut).toEqual({ 'the property "script"': 1 });
  });

  it('make a barrier along a door, and across the gap if the door is square', () => {
    const open = properties(property('open', true, 'bool'));
    expect(only(`<object id="1" type="door" x="20" y="18" width="20" height="4">${open}</object>`).things).toEqual([
      { type: 'collision.barrier', x: 0, z: 0, toX: 2, toZ: 0, thickness: 0.4, open: true },
    ]);
    const gap = tmx(layer('Walls', [[2], [1], [2]]), { width: 1, height: 3, tiles: '<tile id="0" type="door"/>' });
    expect(read(gap).things).toMatchObject([{ x: 0, z: -0.5, toX: 0, toZ: 0.5, open: false }]);
  });

  it('are named if they are left out', () => {
    const body = objects(
      'Things',
      '<object id="1" type="NPC"/><object id="2" type="NPC"/><object id="3" type="wall" x="5" y="5"><point/></object>',
      '<object id="4" type="voltik" x="-5" y="5"/><object id="5" width="9" height="9"><text>Hi</text></object>',
    );
    expect(read(tmx(`${body}<imagelayer name="Sky"/>`)).leftOut).toEqual({
      'objects of the class "NPC" in layer "Things"': 2,
      'texts in layer "Things"': 1,
      'the image of layer "Sky"': 1,
      'layer "Things", object 3, which has no size': 1,
      'layer "Things", object 4, which is outside the map': 1,
    });
  });
});

it.for([
  ['an isometric map', tmx('').replace('orthogonal', 'isometric'), '"isometric". Only orthogonal'],
  ['a tileset', '<tileset name="set"/>', 'no Tiled map, but of the type "tileset"'],
  ['a file that was cut off', tmx('').slice(0, -8), /^Line \d+: this is not whole XML/],
  ['a missing tileset', tmx('<tileset firstgid="10" source="gone.tsx"/>'), 'gone.tsx: It cannot be read'],
  ['too few tiles', withData('<data encoding="csv">1,2</data>'), 'layer "Walls": There are 2 tiles where 3 × 2 belong'],
  ['a word for a tile', withData('<data encoding="csv">1,x</data>'), 'Tile number 2 is "x"'],
  ['data that unpacks to more', withData(base64('zlib', deflateSync(Buffer.alloc(1e6)))), 'more than 6 tiles'],
  [
    'a decimal comma',
    tmx(objects('Walls', '<object id="7" x="1,5"/>')),
    'layer "Walls", object 7: "x" must be a number',
  ],
  [
    'null for a number, which is not a number left out',
    JSON.stringify({
      orientation: 'orthogonal',
      width: 1,
      height: 1,
      tilewidth: 1,
      tileheight: 1,
      layers: [{ offsetx: null }],
    }),
    '"offsetx" must be a number, not null',
  ],
  ['a side that is too long', tmx('', { width: 1e6 }), '1000000 × 4 tiles, but a side may have 2048'],
  ['too many tiles, unread', tmx('<layer width="99999" height="99999"/>'), 'may have 67108864 tiles together'],
] as const)('refuses %s', ([, map, problem]) => {
  expect(() => read(map)).toThrow(problem);
});

it('refuses a name that the map does not have', () => {
  expect(() => read(tmx(layer('Rocks', [[1]])), { solid: ['Rock'] })).toThrow(/"Rock".*"Rocks"/);
});
