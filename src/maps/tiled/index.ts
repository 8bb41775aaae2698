// Orthogonal maps of the Tiled editor, as .tmx or .tmj.
import { quote } from '../../core/schema/messages.ts';
import { boundsOf, checkSize, isBox, MAP_LIMITS, MapError } from '../level.ts';
import type { Level, Omissions, Point, Shape } from '../level.ts';
import type { Roles } from '../roles.ts';
import type { Element } from './element.ts';
import { LinkedFiles, parseTiled, type ReadText } from './linked-files.ts';
import { ShapeMaker, type Inherited } from './shapes.ts';
import { blocksOf, type Block } from './tile-data.ts';

interface Layer extends Inherited {
  readonly element: Element;
}

/** The layers that are no groups, bottom first. Hidden ones count, since collision layers are often hidden. */
function layersOf(parent: Element, inherited: Inherited, roles: Roles, depth = 0): Layer[] {
  if (depth > MAP_LIMITS.depth) throw new MapError(`Groups may be nested at most ${MAP_LIMITS.depth} deep.`);
  return parent.list('layers', 'layer').flatMap((element) => {
    const { x, z } = inherited.offset;
    const own: Inherited = {
      role: roles.of(element.text('class'), element.text('name')) ?? inherited.role,
      properties: { ...inherited.properties, ...element.properties },
      offset: { x: x + element.number('offsetx', 0), z: z + element.number('offsety', 0) },
    };
    return element.text('type') === 'group' ? layersOf(element, own, roles, depth + 1) : [{ ...own, element }];
  });
}

/** Wall or water that fills its cell exactly, and needs no height of its own. */
function isWholeCell(shape: Shape): boolean {
  const { left, top, right, bottom } = boundsOf(shape.points);
  const isPlain = shape.role === 'water' || (shape.role === 'solid' && shape.properties.height === undefined);
  return isPlain && isBox(shape) && left === 0 && top === 0 && right === 1 && bottom === 1;
}

function forEachTile(block: Block, ids: Uint32Array, visit: (id: number, x: number, z: number) => void): void {
  ids.forEach(
    (id, n) => id !== 0 && visit(id, block.column + (n % block.width), block.row + Math.floor(n / block.width)),
  );
}

/** Cells of wall and water. Where both are, wall wins. */
const CELL_CODES = { free: 0x2e, solid: 0x23, water: 0x7e };

class TiledReader {
  readonly #map: Element;
  readonly #roles: Roles;
  readonly #omissions: Omissions;
  readonly #files: LinkedFiles;
  readonly #shapes: Shape[] = [];
  #pointCount = 0;

  constructor(map: Element, files: LinkedFiles, roles: Roles, omissions: Omissions) {
    this.#map = map;
    this.#files = files;
    this.#roles = roles;
    this.#omissions = omissions;
  }

  read(): Level {
    const map = this.#map;
    const isInfinite = map.values.infinite === true || map.values.infinite === '1';
    if (!isInfinite) checkSize(map.whole('width', 0), map.whole('height', 0));
    const cell = { width: map.whole('tilewidth', 1), height: map.whole('tileheight', 1) };
    if (cell.width !== cell.height) this.#omissions.add('the proportions of the tiles, which become square');
    const layers = layersOf(map, { role: undefined, properties: {}, offset: { x: 0, z: 0 } }, this.#roles).map(
      (layer) => ({
        element: layer.element,
        maker: new ShapeMaker(this.#roles, cell, layer),
        blocks: layer.element.text('type') === 'tilelayer' ? blocksOf(layer.element, isInfinite) : [],
      }),
    );
    const allBlocks = layers.flatMap(({ blocks }) => blocks);
    if (allBlocks.reduce((sum, { width, height }) => sum + width * height, 0) > MAP_LIMITS.tiles) {
      throw new MapError(`The layers may have ${MAP_LIMITS.tiles} tiles together. Remove those that are only scenery.`);
    }

    for (const { element, maker } of layers) this.#readObjects(element, maker);
    const [corner, width, height] = isInfinite
      ? this.#extentOf(allBlocks)
      : [{ x: 0, z: 0 }, map.whole('width', 0), map.whole('height', 0)];
    checkSize(width, height);
    const cells = Buffer.alloc(width * height, CELL_CODES.free);
    const fill = ({ role }: Shape, x: number, z: number): void => {
      const [column, row] = [x - corner.x, z - corner.z];
      if (column < 0 || column >= width || row < 0 || row >= height)
        return this.#omissions.add('tiles outside the map');
      if (role === 'solid') cells[row * width + column] = CELL_CODES.solid;
      else if (cells[row * width + column] === CELL_CODES.free) cells[row * width + column] = CELL_CODES.water;
    };
    for (const { element, maker, blocks } of layers) this.#readTiles(element, maker, blocks, fill);
    const rows = Array.from({ length: height }, (_, row) => cells.toString('latin1', row * width, (row + 1) * width));
    return { corner, rows, shapes: this.#shapes };
  }

  #readObjects(layer: Element, maker: ShapeMaker): void {
    if (layer.text('type') === 'imagelayer') this.#omissions.add(`the image of ${layer.place}`);
    for (const own of layer.list('objects', 'object')) {
      const object = this.#files.object(own);
      const shapes = maker.ofObject(object);
      for (const shape of shapes) this.#add(shape);
      if (shapes.length > 0) continue;
      const className = object.element.className || object.tile?.entry.className;
      const kind = className ? `of the class ${quote(className)}` : 'without a class';
      this.#omissions.add(`${object.element.has('text') ? 'texts' : `objects ${kind}`} in ${layer.place}`);
    }
  }

  #readTiles(
    layer: Element,
    maker: ShapeMaker,
    blocks: readonly Block[],
    fill: (shape: Shape, x: number, z: number) => void,
  ): void {
    const known = new Map<number, { shape: Shape; isCell: boolean }[]>();
    let scenery = 0;
    for (const block of blocks) {
      forEachTile(block, block.read(), (id, x, z) => {
        let parts = known.get(id);
        if (!parts) {
          const shapes = maker.ofTile(this.#files.tile(id, layer), layer.place);
          known.set(id, (parts = shapes.map((shape) => ({ shape, isCell: isWholeCell(shape) }))));
        }
        if (parts.length === 0) scenery++;
        for (const { shape, isCell } of parts) {
          if (isCell) fill(shape, x, z);
          else this.#add({ ...shape, points: shape.points.map((point) => ({ x: point.x + x, z: point.z + z })) });
        }
      });
    }
    this.#omissions.add(`tiles that block nothing in ${layer.place}`, scenery);
  }

  #add(shape: Shape): void {
    this.#shapes.push(shape);
    this.#pointCount += shape.points.length;
    if (this.#pointCount <= MAP_LIMITS.points) return;
    throw new MapError(`${shape.origin}: The shapes may have ${MAP_LIMITS.points} corners together. Use whole tiles.`);
  }

  /** An infinite map reaches as far as its tiles and the objects that were taken: a corner, a width and a height. */
  #extentOf(blocks: readonly Block[]): [Point, number, number] {
    const bounds = boundsOf(this.#shapes.flatMap(({ points }) => points));
    for (const block of blocks) {
      forEachTile(block, block.read(), (_, x, z) => {
        bounds.left = Math.min(bounds.left, x);
        bounds.top = Math.min(bounds.top, z);
        bounds.right = Math.max(bounds.right, x + 1);
        bounds.bottom = Math.max(bounds.bottom, z + 1);
      });
    }
    const corner = { x: Math.floor(bounds.left), z: Math.floor(bounds.top) };
    return [corner, Math.ceil(bounds.right) - corner.x, Math.ceil(bounds.bottom) - corner.z];
  }
}

/** Reads the text of a map. Its `path` is where links to tilesets and templates count from. */
export function readTiled(
  text: string,
  { path, readText, roles, omissions }: { path: string; readText: ReadText; roles: Roles; omissions: Omissions },
): Level {
  const map = parseTiled(text, 'map');
  const orientation = map.text('orientation');
  if (orientation === '') throw new MapError('This is no Tiled map: it has no "orientation".');
  if (orientation !== 'orthogonal') throw new MapError(`The map is ${quote(orientation)}. Only orthogonal maps work.`);
  return new TiledReader(map, new LinkedFiles(map, path, readText), roles, omissions).read();
}
