// Where Tiled draws objects and tiles. All is in pixels.
import { rectangle, type Point } from '../level.ts';
import type { Element } from './element.ts';
import type { Tile } from './linked-files.ts';

export type Transform = (point: Point) => Point;

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Outline {
  readonly points: readonly Point[];
  readonly filled: boolean;
}

/** A quarter of an ellipse has this many sides, which keeps them within 1% of the radius. */
const SIDES_A_QUARTER = 6;

/** A rectangle whose corners are quarters of an ellipse. */
function rounded({ width, height }: Size, radiusX: number, radiusZ: number): Point[] {
  const centres = rectangle(radiusX, radiusZ, width - radiusX, height - radiusZ);
  return centres.flatMap(({ x, z }, corner) =>
    Array.from({ length: SIDES_A_QUARTER + 1 }, (_, n) => {
      const angle = ((corner + n / SIDES_A_QUARTER) * Math.PI) / 2;
      return { x: x - radiusX * Math.cos(angle), z: z - radiusZ * Math.sin(angle) };
    }),
  );
}

/** An object's shape, counted from its own position and before it is turned. */
export function outlineOf(object: Element): Outline {
  const listed = ['polygon', 'polyline'].find((key) => object.has(key));
  if (listed) {
    const points = object.list(listed).map((point) => ({ x: point.number('x'), z: point.number('y') }));
    return { points, filled: listed === 'polygon' };
  }
  const size = { width: object.number('width', 0), height: object.number('height', 0) };
  const { width, height } = size;
  if (object.has('point') || (width === 0 && height === 0)) return { points: [{ x: 0, z: 0 }], filled: false };
  if (width === 0 || height === 0)
    return {
      points: [
        { x: 0, z: 0 },
        { x: width, z: height },
      ],
      filled: false,
    };
  if (object.has('ellipse')) return { points: rounded(size, width / 2, height / 2), filled: true };
  const radius = Math.min(width, height) / 2;
  return {
    points: object.has('capsule') ? rounded(size, radius, radius) : rectangle(0, 0, width, height),
    filled: true,
  };
}

/** Turns clockwise about an object's position, and moves there. */
export function placementOf(object: Element): Transform {
  const [x, z] = [object.number('x', 0), object.number('y', 0)];
  const angle = (object.number('rotation', 0) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return (point) => ({ x: x + point.x * cos - point.z * sin, z: z + point.x * sin + point.z * cos });
}

/** The size of a tile's picture, in which its collision shapes are drawn. */
export function sizeOf({ entry, tileset }: Tile, cell: Size): Size {
  const side = (key: keyof Size): number =>
    entry.number(key, entry.number(`image${key}`, tileset.number(`tile${key}`, cell[key]))) || cell[key];
  return { width: side('width'), height: side('height') };
}

/** Flips a tile and stretches it to `drawn`. The result counts from its bottom left corner. */
function drawing(tile: Tile, own: Size, drawn: Size): Transform {
  const { horizontal, vertical, diagonal } = tile.flips;
  const offset = tile.tileset.part('tileoffset');
  const offsetX = (offset.number('x', 0) * drawn.width) / own.width;
  const offsetZ = (offset.number('y', 0) * drawn.height) / own.height;
  const [width, height] = diagonal ? [drawn.height, drawn.width] : [drawn.width, drawn.height];
  return ({ x, z }) => {
    // The diagonal flip comes first.
    const [across, down] = diagonal ? [z / own.height, x / own.width] : [x / own.width, z / own.height];
    return {
      x: offsetX + (horizontal ? 1 - across : across) * width,
      z: offsetZ - (vertical ? down : 1 - down) * height,
    };
  };
}

/** From a tile's picture to the cell at the origin. A large tile stands on its cell's bottom left corner. */
export function tileInCell(tile: Tile, cell: Size): Transform {
  const own = sizeOf(tile, cell);
  const draw = drawing(tile, own, tile.tileset.text('tilerendersize') === 'grid' ? cell : own);
  return (point) => {
    const { x, z } = draw(point);
    return { x, z: z + cell.height };
  };
}

/** From a tile's picture to the place of an object that shows it. */
export function tileAsObject(tile: Tile, object: Element, cell: Size): Transform {
  const own = sizeOf(tile, cell);
  const drawn = { width: object.number('width', 0) || own.width, height: object.number('height', 0) || own.height };
  const given = tile.tileset.text('objectalignment');
  const alignment = given === '' || given === 'unspecified' ? 'bottomleft' : given;
  const left = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5;
  const below = alignment.startsWith('bottom') ? 0 : alignment.startsWith('top') ? 1 : 0.5;
  const [draw, place] = [drawing(tile, own, drawn), placementOf(object)];
  return (point) => {
    const { x, z } = draw(point);
    return place({ x: x - left * drawn.width, z: z + below * drawn.height });
  };
}
