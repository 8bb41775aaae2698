// Tile maps with tasks: a maze of our own, or a Moving AI map from a file.
import { readFileSync } from 'node:fs';

export interface Point {
  readonly x: number;
  readonly z: number;
}

export interface Task {
  readonly from: Point;
  readonly to: Point;
  /** The shortest way in eight directions, if it is known. */
  readonly optimum?: number;
}

/** Its tiles start at the origin. */
export interface TileMap {
  readonly rows: readonly string[];
  readonly tasks: readonly Task[];
}

/** Park and Miller's generator, so that each run has the same map. */
function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => (state = (state * 48271) % 0x7fffffff) % below;
}

/** A maze without loops, by a depth-first walk. Its walls are one tile thick. */
export function maze(size: number, corridor: number, taskCount: number): TileMap {
  const random = seeded(1);
  const pitch = corridor + 1;
  const rooms = Math.ceil((size - 1) / pitch);
  const tiles = Array.from({ length: size }, () => Array<string>(size).fill('#'));
  const dig = (left: number, top: number, right: number, bottom: number): void => {
    for (const row of tiles.slice(top * pitch + 1, (bottom + 1) * pitch))
      row.fill('.', left * pitch + 1, (right + 1) * pitch);
  };
  const seen = new Set([0]);
  for (const trail = [[0, 0]]; trail.length > 0;) {
    const [x, z] = trail.at(-1) as [number, number];
    const sides: [number, number][] = [
      [x + 1, z],
      [x - 1, z],
      [x, z + 1],
      [x, z - 1],
    ];
    const unseen = sides.filter(([a, b]) => a >= 0 && b >= 0 && a < rooms && b < rooms && !seen.has(b * rooms + a));
    if (unseen.length === 0) {
      trail.pop();
      continue;
    }
    const [toX, toZ] = unseen[random(unseen.length)]!;
    seen.add(toZ * rooms + toX);
    dig(Math.min(x, toX), Math.min(z, toZ), Math.max(x, toX), Math.max(z, toZ));
    trail.push([toX, toZ]);
  }
  const spot = (): Point => {
    const [x, z] = [random(size), random(size)];
    return tiles[z]![x] === '.' ? { x: x + 0.5, z: z + 0.5 } : spot();
  };
  return {
    rows: tiles.map((row) => row.join('')),
    tasks: Array.from({ length: taskCount }, () => ({ from: spot(), to: spot() })),
  };
}

/** A `.map` file, and the `.map.scen` beside it. */
export function movingAi(path: string): TileMap {
  const lines = (file: string): string[] => readFileSync(file, 'utf8').trim().split(/\r?\n/);
  const rows = lines(path)
    .slice(4)
    .map((row) => row.replace(/[GS]/g, '.').replace(/[^.]/g, '#'));
  const tasks = lines(`${path}.scen`)
    .slice(1)
    .map((line) => {
      const [x, z, toX, toZ, optimum] = line.split(/\s+/).slice(-5).map(Number) as [
        number,
        number,
        number,
        number,
        number,
      ];
      return { from: { x: x + 0.5, z: z + 0.5 }, to: { x: toX + 0.5, z: toZ + 0.5 }, optimum };
    });
  return { rows, tasks };
}
