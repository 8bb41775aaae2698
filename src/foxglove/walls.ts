// Walls, water and tiles as primitives of a scene.
import earcut from 'earcut';
import type { Json } from '../core/schema/json.ts';
import type { Capsule } from '../core/spatial/capsule.ts';
import type { Tiles } from '../core/spatial/tiles.ts';
import { edgesOf, WALL_DEFAULTS, type Wall } from '../core/spatial/walls.ts';
import { poseOf, short, sizeOf, type Color, type Primitives } from './shapes.ts';

const WATER_HEIGHT = 0.1;
/** The sides of a polygon have no thickness of their own. */
const THINNEST = 0.05;

function heightOf({ kind, height }: Pick<Wall, 'kind' | 'height'>): number {
  return kind === 'water' ? WATER_HEIGHT : height;
}

/** The box round a capsule. */
function slab({ ax, az, bx, bz, radius }: Capsule, height: number, color: Color): Json {
  const pose = poseOf((ax + bx) / 2, (az + bz) / 2, height / 2, Math.atan2(bx - ax, bz - az));
  const size = sizeOf(Math.hypot(bx - ax, bz - az) + 2 * radius, Math.max(THINNEST, 2 * radius), height);
  return { pose, size, color };
}

function lid(wall: Wall, color: Color): Json {
  const points = wall.points.map(({ x, z }) => ({ x: short(x), y: short(-z), z: 0 }));
  const indices = earcut(points.flatMap(({ x, y }) => [x, y]));
  return { pose: poseOf(0, 0, heightOf(wall)), points, color, colors: [], indices };
}

/** A box for each run of like tiles, grown over the rows that repeat it. */
function blocks({ x, z, cell, rows }: Tiles, kind: Wall['kind'], color: Color): Json[] {
  const height = heightOf({ kind, height: WALL_DEFAULTS.height });
  const runs: { column: number; width: number; top: number; bottom: number }[] = [];
  const lastAt = new Map<number, (typeof runs)[number]>();
  rows.forEach((tiles, row) => {
    for (const { index: column, 0: found } of tiles.matchAll(kind === 'wall' ? /#+/g : /~+/g)) {
      const above = lastAt.get(column);
      if (above?.bottom === row && above.width === found.length) above.bottom++;
      else lastAt.set(column, (runs[runs.length] = { column, width: found.length, top: row, bottom: row + 1 }));
    }
  });
  return runs.map(({ column, width, top, bottom }) => ({
    pose: poseOf(x + (column + width / 2) * cell, z + ((top + bottom) / 2) * cell, height / 2),
    size: sizeOf(width * cell, (bottom - top) * cell, height),
    color,
  }));
}

/** All walls and tiles of one kind. */
export function wallPrimitives(
  { walls = [], tiles }: { walls?: readonly Wall[]; tiles?: Tiles },
  kind: Wall['kind'],
  color: Color,
): Required<Pick<Primitives, 'cubes' | 'triangles'>> {
  const own = walls.filter((wall) => wall.kind === kind);
  const sides = edgesOf(own, undefined).map((edge) => slab(edge, heightOf(edge), color));
  return {
    cubes: [...sides, ...(tiles ? blocks(tiles, kind, color) : [])],
    triangles: own.filter(({ filled }) => filled).map((wall) => lid(wall, color)),
  };
}
