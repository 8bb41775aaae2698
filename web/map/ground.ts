// The lowest layer of the map: all that never changes within an epoch.
import { addCircle, clamp, fillShape, noise, strokeShape, type Context } from '../art/paint.ts';
import { drawBuildingFloors, isCave } from '../art/buildings.ts';
import { drawPonds } from '../art/pond.ts';
import { drawObstacle, speckColorOf } from '../art/scenery.ts';
import { drawWalls, drawWater } from '../art/walls.ts';
import type { Terrain, Wall } from '../world/world-config.ts';
import { touches, type Area, type Camera, type Point } from './camera.ts';
import { drawFloors, isCaveRoof } from './roofs.ts';
import type { TileImages } from './tiles.ts';

/** With more than this on the screen, obstacles are specks. */
const MAX_SHAPED_OBSTACLES = 2500;
const FLOWERS = ['#fffdf0', '#ffe27a', '#f9b8cf'];

function isInSight([minX, minZ, maxX, maxZ]: Area, { points, thickness }: Wall): boolean {
  const margin = thickness + 2;
  const isBeyond = (test: (point: Point) => boolean): boolean => points.every(test);
  const isAside = isBeyond(({ x }) => x < minX - margin) || isBeyond(({ x }) => x > maxX + margin);
  return !isAside && !isBeyond(({ z }) => z < minZ - margin) && !isBeyond(({ z }) => z > maxZ + margin);
}

export function drawGround(ctx: Context, camera: Camera, terrain: Terrain, tiles: TileImages | undefined): void {
  const area = camera.area();
  ctx.save();
  camera.aim(ctx);
  drawLand(ctx, camera, terrain.halfSize);
  const walls = terrain.walls?.filter((wall) => isInSight(area, wall)) ?? [];
  const caves = walls.filter(isCave);
  const ponds = terrain.ponds.filter((pond) => touches(area, pond, pond.radius + 2));
  // A river that reaches the edge runs on over the rim, and ends with the land.
  const beyond = (value: number): number =>
    Math.abs(value) < terrain.halfSize ? value : value + Math.sign(value) * (2 + 10 / camera.scale);
  const overTheRim = ({ x, z }: Point): Point => ({ x: beyond(x), z: beyond(z) });
  ctx.save();
  ctx.clip(slabOf(camera, terrain.halfSize, 0));
  drawWater(
    ctx,
    walls.filter(({ kind }) => kind === 'water').map((water) => ({ ...water, points: water.points.map(overTheRim) })),
    camera.scale,
    () => drawPonds(ctx, ponds),
  );
  ctx.restore();
  drawFloors(
    ctx,
    terrain.ceilings.filter((ceiling) => touches(area, ceiling, 1.3 * ceiling.radius) && !isCaveRoof(ceiling, caves)),
  );
  drawBuildingFloors(ctx, walls);
  tiles?.draw(ctx, terrain.halfSize, camera.scale);
  drawWalls(
    ctx,
    walls.filter(({ kind }) => kind !== 'water'),
    camera.scale,
  );
  drawObstacles(ctx, camera, terrain);
  ctx.restore();
}

/** The land with a rim round it, moved down by some rims. */
function slabOf({ scale }: Camera, halfSize: number, drop: number): Path2D {
  const rim = 10 / scale;
  const reach = halfSize + rim;
  const path = new Path2D();
  path.roundRect(-reach, drop * rim - reach, 2 * reach, 2 * reach, 2.4 * rim);
  return path;
}

/** A slab of earth with grass on it. */
function drawLand(ctx: Context, camera: Camera, halfSize: number): void {
  fillShape(ctx, 'rgb(20 50 45 / 14%)', slabOf(camera, halfSize, 3));
  fillShape(ctx, '#a9805a', slabOf(camera, halfSize, 1.9));
  fillShape(ctx, '#86b566', slabOf(camera, halfSize, 0.5));
  fillShape(ctx, '#b7db8c', slabOf(camera, halfSize, 0));
  const [minX, minZ, maxX, maxZ] = camera.area(40).map((edge) => clamp(edge, -halfSize, halfSize));
  const land: Area = [minX!, minZ!, maxX!, maxZ!];
  drawPatches(ctx, camera, halfSize);
  // Each finer grid fades in as the zoom makes room for it.
  for (const cell of [12, 5, 2]) {
    ctx.globalAlpha = clamp((cell * camera.scale - 44) / 24, 0, 1);
    if (ctx.globalAlpha > 0) drawTufts(ctx, land, cell, halfSize);
  }
  ctx.globalAlpha = 1;
}

function eachCell([minX, minZ, maxX, maxZ]: Area, cell: number, visit: (column: number, row: number) => void): void {
  for (let row = Math.floor(minZ / cell); row * cell < maxZ; row++) {
    for (let column = Math.floor(minX / cell); column * cell < maxX; column++) visit(column, row);
  }
}

function drawPatches(ctx: Context, camera: Camera, halfSize: number): void {
  const cell = halfSize / 4;
  const area = camera.area();
  const patches = [new Path2D(), new Path2D()];
  eachCell([-halfSize, -halfSize, halfSize, halfSize], cell, (column, row) => {
    const path = patches[Math.round(noise(column, row))]!;
    for (let n = 0; n < 4; n++) {
      const radius = cell * (0.16 + 0.2 * noise(column, row, n + 1));
      const [x, z] = [column, row].map((place, axis) =>
        clamp(
          (place + 0.1 + 0.8 * noise(column, row, n + 10 * axis + 10)) * cell,
          radius - halfSize,
          halfSize - radius,
        ),
      ) as [number, number];
      if (!touches(area, { x, z }, radius)) continue;
      path.moveTo(x + radius, z);
      path.ellipse(x, z, radius, radius * 0.68, 0, 0, 2 * Math.PI);
    }
  });
  fillShape(ctx, '#b0d686', patches[0]!);
  fillShape(ctx, '#bee094', patches[1]!);
}

function drawTufts(ctx: Context, land: Area, cell: number, halfSize: number): void {
  const size = 0.11 + cell * 0.04;
  const grass = new Path2D();
  const flowers = FLOWERS.map(() => new Path2D());
  eachCell(land, cell, (column, row) => {
    const x = (column + noise(column, row, cell)) * cell;
    const z = (row + noise(column, row, cell + 20)) * cell;
    const sort = noise(column, row, cell + 40);
    if (sort > 0.8 || Math.max(Math.abs(x), Math.abs(z)) > halfSize - 2 * size) return;
    for (const side of [-1, 0, 1]) {
      if (sort < 0.21) {
        addCircle(flowers[Math.floor(sort / 0.07)]!, x + side * size, z - (side ? side * 0.2 : 1) * size, size * 0.38);
      } else {
        grass.moveTo(x + side * size * 0.5, z);
        grass.lineTo(x + side * size, z - size * (side ? 0.9 : 1.4));
      }
    }
  });
  strokeShape(ctx, '#92c26f', size * 0.32, grass);
  flowers.forEach((path, n) => fillShape(ctx, FLOWERS[n]!, path));
}

function drawObstacles(ctx: Context, camera: Camera, { obstacles }: Terrain): void {
  const area = camera.area();
  const visible = obstacles.filter((obstacle) => touches(area, obstacle, 1.5 * obstacle.radius));
  if (visible.length > MAX_SHAPED_OBSTACLES) {
    for (const { kind, x, z, radius } of visible) {
      ctx.fillStyle = speckColorOf(kind);
      ctx.fillRect(x - radius, z - radius, 2 * radius, 2 * radius);
    }
    return;
  }
  for (const { kind, x, z, radius } of visible.sort((a, b) => a.z + a.radius - b.z - b.radius)) {
    ctx.save();
    ctx.transform(radius, 0, 0, radius, x, z);
    drawObstacle(ctx, kind, noise(x * 8, z * 8));
    ctx.restore();
  }
}
