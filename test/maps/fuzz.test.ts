// Maps with a fault in one place.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld } from 'wildtick';
import { catalogWith } from '../../src/built-ins.ts';
import { checkImport, MapError, yamlOf } from '../../src/maps/index.ts';
import { readXml } from '../../src/maps/tiled/xml.ts';
import { readDocument } from '../../src/text/document.ts';
import { damaged, drawn, JUNK, SEEDS, spoilt } from '../support/fuzz.ts';
import { imported, layer, objects, tmx } from './support.ts';

const property = (name: string, value: string, type = 'float'): string =>
  `<properties><property name="${name}" type="${type}" value="${value}"/></properties>`;
const packed = gzipSync(Uint32Array.from({ length: 16 }, (_, n) => [0, 0, 0, 0x80000002, 10][n % 5]!)).toString(
  'base64',
);
const SHAPES = objects(
  'things',
  '<object id="1" type="wall" x="5" y="5" rotation="30"><polygon points="0,0 9,0 0,9"/></object>',
  `<object id="2" type="door" x="20" y="10" width="10" height="2">${property('open', 'true', 'bool')}</object>`,
  '<object id="3" type="pond" x="25" y="25" width="8" height="8"><ellipse/></object>',
  `<object id="4" type="voltik" x="20" y="20">${property('energy.level', '50')}<point/></object>`,
  '<object id="5" gid="2" x="10" y="30" width="5" height="5"/>',
  '<object id="6" template="fence.tx" x="2" y="35"/>',
);
const TILES = '<tile id="1"><objectgroup><object id="1" x="0" y="0" width="10" height="4"/></objectgroup></tile>';
const LINK = '<tileset firstgid="10" source="more.tsx"/>';
const FILES = {
  'finite.tmx': tmx(
    `${LINK}${layer('walls', [[1, 1, 0, 0], ...Array(3).fill([0, 0, 0, 0])])}
    <group name="g" offsetx="1"><layer name="more" width="4" height="4"><data encoding="base64" compression="gzip">${packed}</data></layer>${SHAPES}</group>`,
    { tiles: TILES },
  ),
  'endless.tmx': tmx(
    `<layer name="water"><data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1,0,0,2</chunk></data></layer>${SHAPES}`,
    { tiles: TILES, more: 'infinite="1"' },
  ),
  'more.tsx':
    '<tileset name="more" tilewidth="10" tileheight="20"><tileoffset x="1" y="1"/><tile id="0" type="tree"/></tileset>',
  'fence.tx': `<template><object type="wall">${property('height', '1')}<polyline points="0,0 9,0"/></object></template>`,
  'grid.map': 'type octile\nheight 3\nwidth 4\nmap\n@@T.\n.SW.\n..G@\n',
};

/** One value, word or tag is dropped or replaced, or one byte is damaged. */
function misspelt(text: string): fc.Arbitrary<string | Uint8Array> {
  const parts = [
    ...text.matchAll(/(?<==")[^"]*| \w+="[^"]*"|<\w+[^<>]*\/>|-?\d+|^\w+/gm),
    ...text.matchAll(/(?<==")[^"]*/g),
  ];
  const changed = fc.tuple(fc.constantFrom(...parts), JUNK).map(([{ 0: part, index }, junk]) => {
    const written = /^[ <]/.test(part) ? '' : typeof junk === 'string' ? junk : JSON.stringify(junk);
    return text.slice(0, index) + written + text.slice(index + part.length);
  });
  return fc.oneof({ weight: 5, arbitrary: changed }, damaged(Buffer.from(text)));
}

const cases = fc.oneof(
  ...Object.entries(FILES).map(([name, text]) => {
    const asJson = name.endsWith('.map')
      ? []
      : [spoilt(fc.constant(readXml(text))).map((value) => JSON.stringify(value))];
    const map = /\.(tmx|map)$/.test(name) ? name : 'finite.tmx';
    const arbitrary = fc.record({
      map: fc.constant(map),
      name: fc.constant(name),
      file: fc.oneof(misspelt(text), ...asJson),
    });
    return { weight: name.endsWith('.tmx') ? 4 : 1, arbitrary };
  }),
);

test.for(SEEDS)('a map gives a MapError, or YAML of a world that runs (seed %i)', (seed) => {
  const catalog = catalogWith();
  const outcomes = { taken: 0, refused: 0 };
  for (const { map, name, file } of drawn(cases, seed, 300)) {
    try {
      const result = imported({ [map]: '', ...FILES, [name]: file });
      checkImport(result, catalog);
      const scenario = readDocument(yamlOf(result.scenario)).value;
      expect(scenario).toEqual(result.scenario);
      createWorld(scenario as object).step(2);
      outcomes.taken++;
    } catch (error) {
      if (!(error instanceof MapError)) throw new Error(`${name}: ${String(file)}`, { cause: error });
      outcomes.refused++;
    }
  }
  expect(Math.min(outcomes.taken, outcomes.refused)).toBeGreaterThan(60);
});
