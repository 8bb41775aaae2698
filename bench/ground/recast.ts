// The peer: Recast builds a navigation mesh, and Detour searches it and moves crowds on it.
import { init, type NavMesh, type Vector3 } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import type { Point } from './maps.ts';

export type Rectangle = readonly [left: number, top: number, right: number, bottom: number];

const CELL = 0.25;

await init();

export function vector({ x, z }: Point): Vector3 {
  return { x, y: 0, z };
}

/** The free tiles, as a rectangle for each run of them in a row. */
export function floorOf(rows: readonly string[]): Rectangle[] {
  return rows.flatMap((row, z) =>
    [...row.matchAll(/\.+/g)].map(({ index, 0: run }): Rectangle => [index, z, index + run.length, z + 1]),
  );
}

/** By default Recast cuts long edges short. With `isLean` it does not, which leaves a maze a tenth of the polygons. */
export function navMeshOf(floor: readonly Rectangle[], radius: number, isLean = false): NavMesh {
  const positions = floor.flatMap(([left, top, right, bottom]) => [
    left,
    0,
    top,
    left,
    0,
    bottom,
    right,
    0,
    bottom,
    right,
    0,
    top,
  ]);
  const indices = floor.flatMap((_, n) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * n + corner));
  // Recast takes one more cell off an edge that has nothing beyond it.
  const walkableRadius = Math.ceil(radius / CELL) - 1;
  const result = generateSoloNavMesh(positions, indices, {
    cs: CELL,
    ch: CELL,
    walkableRadius,
    ...(isLean && { maxEdgeLen: 0 }),
  });
  if (!result.success) throw new Error(result.error);
  return result.navMesh;
}
