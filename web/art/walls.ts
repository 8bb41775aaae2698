// Walls, fences and water. All draw in world units, on the ground that they cover, with their tops a little raised.
import type { Wall } from '../world/world-config.ts';
import { fillShape, noise, strokeShape, type Context } from './paint.ts';

export const STONE = { side: '#85807a', edge: '#6f6a66', top: '#d3cdbf' };
export const WOOD = { dark: '#6f4a2b', light: '#c79a62' };
export const WALL_SHADOW = 'rgb(38 74 44 / 20%)';
export const WATER = '#6fc1d8';

/** A line that is no higher and no thicker than this is a wooden fence. */
const FENCE = { height: 1.5, thickness: 0.5 };
/** World units. */
const POST_SPACING = 1.6;
const JOINT_SPACING = 1.5;
/** Pixels to a world unit from which posts, joints and ripples show. */
const DETAIL_FROM = 4;

/** How far up the screen the top of something so high is drawn. Far less than its height, or it would hide much. */
export function riseOf(height: number): number {
  return Math.min(0.9, 0.25 + 0.18 * height);
}

export function isFence({ kind, filled, height, thickness }: Wall): boolean {
  return kind === 'wall' && !filled && height <= FENCE.height && thickness <= FENCE.thickness;
}

function pathOf({ points, filled }: Wall, dx = 0, dz = 0): Path2D {
  const path = new Path2D();
  for (const { x, z } of points) path.lineTo(x + dx, z + dz);
  if (filled) path.closePath();
  return path;
}

/** Covers a wall's ground, moved by some way and grown by `more` on each side. */
function cover(ctx: Context, wall: Wall, color: string, more: number, dx = 0, dz = 0): void {
  const path = pathOf(wall, dx, dz);
  const width = (wall.filled ? 0 : wall.thickness) + 2 * more;
  if (wall.filled) fillShape(ctx, color, path);
  if (width > 0) strokeShape(ctx, color, width, path);
}

/** Visits evenly spaced points of a wall's line, its corners among them. */
function along({ points }: Wall, spacing: number, visit: (x: number, z: number) => void): void {
  points.forEach((a, n) => {
    const b = points[n + 1] ?? a;
    const count = Math.max(1, Math.round(Math.hypot(b.x - a.x, b.z - a.z) / spacing));
    for (let k = 0; k < count; k++) visit(a.x + ((b.x - a.x) * k) / count, a.z + ((b.z - a.z) * k) / count);
  });
}

/** Bank by bank, so that waters which meet make one. `drawPonds` has its turn between the sand and the water. */
export function drawWater(ctx: Context, waters: readonly Wall[], scale: number, drawPonds: () => void): void {
  for (const wall of waters) cover(ctx, wall, '#e9dfae', 0.7);
  drawPonds();
  for (const wall of waters) cover(ctx, wall, '#d9f3ee', 0.2);
  for (const wall of waters) cover(ctx, wall, '#86d0dc', 0);
  for (const wall of waters) if (!wall.filled) cover(ctx, wall, WATER, -0.2 * wall.thickness);
  if (scale < DETAIL_FROM) return;
  for (const wall of waters) drawRipples(ctx, wall);
}

function drawRipples(ctx: Context, wall: Wall): void {
  const ripples = new Path2D();
  const add = (x: number, z: number): void => ripples.addPath(new Path2D('M-.6 0q.3.3.6 0q.3.3.6 0'), { e: x, f: z });
  ctx.save();
  if (wall.filled) {
    const outline = pathOf(wall);
    ctx.clip(outline);
    fillShape(ctx, WATER, outline);
    strokeShape(ctx, '#86d0dc', 1.8, outline);
    along(wall, 7, (x, z) => add(x + 9 * (noise(x, z) - 0.5), z + 9 * (noise(x, z, 1) - 0.5)));
  } else if (wall.thickness >= 2) {
    const stray = (x: number, z: number, salt: number): number => 0.4 * wall.thickness * (noise(x, z, salt) - 0.5);
    along(wall, 3, (x, z) => noise(x, z, 2) < 0.55 && add(x + stray(x, z, 0), z + stray(x, z, 1)));
  }
  strokeShape(ctx, '#c9edf2', 0.15, ripples);
  ctx.restore();
}

/** Layer by layer, so that walls which meet make one. */
export function drawWalls(ctx: Context, walls: readonly Wall[], scale: number): void {
  const stone = walls.filter((wall) => !isFence(wall));
  // A thin wall must still show from afar.
  const least = (wall: Wall): number => (wall.filled ? 0 : Math.max(0, (2.5 / scale - wall.thickness) / 2));
  const outline = Math.max(0.06, 0.7 / scale);
  for (const wall of walls) cover(ctx, wall, WALL_SHADOW, least(wall) + 0.1, 0.2, 0.25);
  for (const wall of walls) if (isFence(wall)) drawFence(ctx, wall, scale);
  for (const share of scale < DETAIL_FROM ? [0] : [0, 0.25, 0.5, 0.75]) {
    for (const wall of stone) cover(ctx, wall, STONE.side, least(wall) + outline, 0, -share * riseOf(wall.height));
  }
  for (const wall of stone) cover(ctx, wall, STONE.edge, least(wall) + outline, 0, -riseOf(wall.height));
  for (const wall of stone) cover(ctx, wall, STONE.top, least(wall), 0, -riseOf(wall.height));
  if (scale >= DETAIL_FROM) for (const wall of stone) drawJoints(ctx, wall);
}

function drawJoints(ctx: Context, wall: Wall): void {
  const top = pathOf(wall, 0, -riseOf(wall.height));
  ctx.save();
  if (wall.filled) {
    ctx.clip(top);
    fillShape(ctx, '#c2bcae', top);
    strokeShape(ctx, STONE.top, 1.2, top);
  } else {
    ctx.lineCap = 'butt';
    ctx.setLineDash([0.09, JOINT_SPACING]);
    ctx.lineDashOffset = JOINT_SPACING / 2;
    strokeShape(ctx, '#a9a397', wall.thickness, top);
  }
  ctx.restore();
}

function drawFence(ctx: Context, wall: Wall, scale: number): void {
  const width = Math.max(0.13, 1 / scale);
  const rise = 0.7 * wall.height;
  const rails = new Path2D();
  for (const share of [0.3, 0.75]) rails.addPath(pathOf(wall, 0, -share * rise));
  strokeShape(ctx, WOOD.dark, 1.9 * width, rails);
  strokeShape(ctx, WOOD.light, width, rails);
  if (scale < DETAIL_FROM) return;
  const posts = new Path2D();
  along(wall, POST_SPACING, (x, z) => {
    posts.moveTo(x, z);
    posts.lineTo(x, z - rise);
  });
  strokeShape(ctx, WOOD.dark, 0.2 + 1.4 * width, posts);
  strokeShape(ctx, '#dcb47e', 0.2 + 0.4 * width, posts);
}

/** A door between two posts. Open, its two leaves have swung aside, and a worn threshold shows. */
export function drawDoor(
  ctx: Context,
  length: number,
  angle: number,
  height: number,
  isOpen: boolean,
  scale: number,
): void {
  const width = Math.max(0.3, 2.5 / scale);
  const rise = 0.8 * riseOf(height);
  const at = (along: number, turn = 0, from = 0): [number, number] => [
    from * Math.cos(angle) + along * Math.cos(angle + turn),
    from * Math.sin(angle) + along * Math.sin(angle + turn),
  ];
  const line = (path: Path2D, from: [number, number], to: [number, number]): Path2D => {
    path.moveTo(...from);
    path.lineTo(...to);
    return path;
  };
  strokeShape(ctx, 'rgb(190 160 100 / 55%)', 2.2 * width, line(new Path2D(), at(0), at(length)));
  const leaves = new Path2D();
  const swing = isOpen ? 1.3 : 0;
  const leaf = isOpen ? Math.min(2, length / 2) : length / 2;
  line(leaves, at(0), at(leaf, swing));
  line(leaves, at(length), at(-leaf, -swing, length));
  const posts = line(line(new Path2D(), at(0), at(0.001)), at(length), at(length + 0.001));
  const extrude = (path: Path2D, size: number, top: number, side: string, face: string): void => {
    for (const share of [0, 0.33, 0.66, 1]) {
      ctx.save();
      ctx.translate(0, -share * top);
      strokeShape(ctx, side, size + 1.4 / scale, path);
      if (share === 1) strokeShape(ctx, face, size, path);
      ctx.restore();
    }
  };
  extrude(leaves, width, rise, '#8f4326', '#e08a4c');
  extrude(posts, 1.7 * width, 1.35 * rise, WOOD.dark, '#dcb47e');
}
