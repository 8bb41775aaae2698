import { expect, it } from 'vitest';
import { imported } from './support.ts';

const MAP = 'type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n';

it('reads each kind of cell, and gives bodies 0.4 of a tile', () => {
  expect(imported({ 'a.map': MAP }, { cell: 2 }).scenario).toEqual({
    addPlugins: ['collision', 'navigation'],
    settings: { collision: { radius: 0.8 } },
    terrain: { tiles: { cell: 2, rows: ['...#', '##~.'] } },
  });
  expect(imported({ 'a.map': MAP }).leftOut).toEqual({ 'the slowness of swamp cells, which are free ground': 1 });
});

it.for([
  ['Windows line ends and a byte-order mark', `\uFEFF${MAP.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${MAP}`, 'utf16le')],
  ['blank lines and trailing spaces', `\n${MAP.replaceAll('\n', ' \n\n')}`],
  ['its width first, in capitals', 'WIDTH 4\nHEIGHT 2\nMAP\n.GS@\nOTW.'],
] as const)('reads a map with %s', ([, file]) => {
  expect(imported({ 'a.txt': file }).rows).toEqual(['...#', '##~.']);
});

it.for([
  [MAP.replace('OTW.', 'OT?.'), 'Line 6, column 3: "?" is unknown'],
  [MAP.replace('OTW.', 'OTW'), 'Line 6 has 3 cells, but the width is 4'],
  [MAP.replace('OTW.', ''), 'has 1 rows, but the height is 2'],
  [MAP.replace('width 4\n', ''), 'lacks a line such as "width 64"'],
  [MAP.replace('width 4', 'width 2049'), '2049 × 2 tiles, but a side may have 2048'],
  [' \n', 'The file is empty'],
  ['version 1\n0 a.map 4 2 0 0 1 0 1', 'neither a Tiled map'],
])('refuses %j', ([file, problem]) => {
  expect(() => imported({ 'a.map': file! })).toThrow(problem);
});
