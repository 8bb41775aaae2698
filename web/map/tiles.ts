// A level of tiles, drawn from images with a pixel for each tile.
import { fillShape, type Context } from '../art/paint.ts';
import { riseOf, STONE, WALL_SHADOW, WATER } from '../art/walls.ts';
import type { Tiles } from '../world/world-config.ts';

const TILE_HEIGHT = 3;

/** Wherever a tile is of one kind. With a border of one tile, which is wall. */
function maskOf({ rows }: Tiles, kind: string, color: string): HTMLCanvasElement {
  const [width, height] = [rows[0]!.length + 2, rows.length + 2];
  const image = new ImageData(width, height);
  for (let row = 0, alpha = 3; row < height; row++) {
    const line = rows[row - 1] ?? '';
    for (let column = 0; column < width; column++, alpha += 4)
      if ((line[column - 1] ?? '#') === kind) image.data[alpha] = 255;
  }
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const ctx = canvas.getContext('2d')!;
  ctx.putImageData(image, 0, 0);
  Object.assign(ctx, { globalCompositeOperation: 'source-in', fillStyle: color }).fillRect(0, 0, width, height);
  return canvas;
}

export class TileImages {
  readonly tiles: Tiles;
  readonly #images: Record<'water' | 'shadow' | 'side' | 'top', HTMLCanvasElement>;

  constructor(tiles: Tiles) {
    this.tiles = tiles;
    this.#images = {
      water: maskOf(tiles, '~', WATER),
      shadow: maskOf(tiles, '#', WALL_SHADOW),
      side: maskOf(tiles, '#', STONE.side),
      top: maskOf(tiles, '#', STONE.top),
    };
  }

  /** In world units. `scale` is the pixels to one. */
  draw(ctx: Context, halfSize: number, scale: number): void {
    const { x, z, cell, rows } = this.tiles;
    const [width, height] = [rows[0]!.length * cell, rows.length * cell];
    const rise = Math.min(riseOf(TILE_HEIGHT), 0.35 * cell);
    const rim = halfSize + 10 / scale;
    const land = new Path2D();
    land.roundRect(-rim, -rim, 2 * rim, 2 * rim, 24 / scale);
    ctx.save();
    ctx.clip(land);
    // Tiles smaller than a pixel would flicker in and out.
    ctx.imageSmoothingEnabled = cell * scale < 2;
    const { water, shadow, side, top } = this.#images;
    const place = (image: HTMLCanvasElement, dx: number, dz: number): void =>
      ctx.drawImage(image, x - cell + dx, z - cell + dz, width + 2 * cell, height + 2 * cell);
    place(water, 0, 0);
    place(shadow, 0.4 * rise, 0.5 * rise);
    place(side, 0, 0);
    if (cell * scale > 6)
      for (const [dx, dz] of [
        [-1, 0],
        [1, 0],
        [0, -1],
      ])
        place(side, dx! / scale, dz! / scale - rise);
    // From afar, the pale tops would fade into the grass.
    const isFar = cell * scale < 4;
    if (!isFar) place(top, 0, -rise);
    const outside = new Path2D(land);
    outside.rect(x + width + cell / 2, z - cell / 2, -width - cell, height + cell);
    fillShape(ctx, isFar ? STONE.side : STONE.top, outside);
    ctx.restore();
  }
}
