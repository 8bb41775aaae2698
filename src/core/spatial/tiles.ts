// A level drawn in characters.
import { errorAt } from '../errors.ts';
import { quote } from '../schema/messages.ts';

/** Rows of `#` (wall), `~` (water) and `.` (free). They advance along +Z, and all outside them is wall. */
export interface Tiles {
  /** The corner of the first row's first cell. */
  readonly x: number;
  readonly z: number;
  /** The side of a tile. */
  readonly cell: number;
  readonly rows: readonly string[];
}

/** A straight stretch of the border of walls or of water, between two corners of tiles. */
export type VisitBorder = (isWater: boolean, column: number, row: number, toColumn: number, toRow: number) => void;

const [WALL, WATER] = [0x23, 0x7e];

/** Checks tiles as a scenario gives them, and centres them unless it says where they are. */
export function resolveTiles({ rows, cell = 1, x, z }: Partial<Tiles>): Tiles {
  const refuse = (place: number[], problem: string): never => {
    throw errorAt('invalid_scenario', ['terrain', 'tiles', 'rows', ...place], problem);
  };
  if (!rows) return refuse([], 'Missing. Give a list of rows such as "#..#".');
  const width = rows[0]!.length;
  rows.forEach((row, n) => {
    const stray = /[^#~.]/u.exec(row);
    if (stray)
      refuse([n], `Tile ${stray.index + 1} is ${quote(stray[0])}. Use # for wall, ~ for water and . for free.`);
    if (row.length !== width) refuse([n], `It has ${row.length} tiles, and the first row ${width}. Make them equal.`);
  });
  return { x: x ?? (-width * cell) / 2, z: z ?? (-rows.length * cell) / 2, cell, rows };
}

/** The least `halfSize` of a world that holds them. */
export function reachOf({ x, z, cell, rows }: Tiles): number {
  return Math.max(-x, -z, x + rows[0]!.length * cell, z + rows.length * cell);
}

/** Whether a point is on wall or water. */
export function isOnSolidTile({ x: left, z: top, cell, rows }: Tiles, x: number, z: number): boolean {
  return rows[Math.floor((z - top) / cell)]?.[Math.floor((x - left) / cell)] !== '.';
}

/** Visits the borders between unlike tiles, each as long as it runs straight. */
export function traceTiles(rows: Tiles['rows'], visit: VisitBorder): void {
  const [width, height] = [rows[0]!.length, rows.length];
  const at = (column: number, row: number): number =>
    column >= 0 && column < width && row >= 0 && row < height ? rows[row]!.charCodeAt(column) : WALL;
  const borderOf = (a: number, b: number): number => (a === b ? 0 : a === WALL || b === WALL ? WALL : WATER);
  for (const isAcross of [true, false]) {
    const [lines, length] = isAcross ? [height, width] : [width, height];
    for (let line = 0; line <= lines; line++) {
      for (let n = 0, start = 0, run = 0; n <= length; n++) {
        const border = isAcross ? borderOf(at(n, line - 1), at(n, line)) : borderOf(at(line - 1, n), at(line, n));
        if (border === run) continue;
        if (run !== 0 && isAcross) visit(run === WATER, start, line, n, line);
        else if (run !== 0) visit(run === WATER, line, start, line, n);
        start = n;
        run = border;
      }
    }
  }
}
