import { clamp } from '../../core/plugin-api.ts';
import { normalAt, type Solids, type Vector } from './solids.ts';

/** A body that meets more solids than this in one move is in a corner. */
const MAX_CONTACTS = 4;

/**
 * Collide and slide: moves a body from `at` toward a point. At each solid, what is left of the move loses its part into
 * that solid. The whole way is swept, so no speed carries it through. Returns whether it met anything.
 */
export function slide(solids: Solids, at: Vector, wishX: number, wishZ: number, radius: number): boolean {
  const { halfSize } = solids.terrain;
  const wholeX = wishX - at.x;
  const wholeZ = wishZ - at.z;
  let toX = wishX;
  let toZ = wishZ;
  for (let contacts = 0; contacts < MAX_CONTACTS; contacts++) {
    toX = clamp(toX, -halfSize, halfSize);
    toZ = clamp(toZ, -halfSize, halfSize);
    const dx = toX - at.x;
    const dz = toZ - at.z;
    const solid = solids.cast(at.x, at.z, dx, dz, radius);
    if (!solid) {
      at.x = toX;
      at.z = toZ;
      return contacts > 0;
    }
    const x = at.x + dx * solids.time;
    const z = at.z + dz * solids.time;
    const { x: normalX, z: normalZ } = normalAt(solid, x, z, dx, dz, at);
    const along = (dx * normalZ - dz * normalX) * (1 - solids.time);
    at.x = x;
    at.z = z;
    // It never slides back against its own move, or it would tremble in corners.
    if (along * (wholeX * normalZ - wholeZ * normalX) <= 0) break;
    toX = x + normalZ * along;
    toZ = z - normalX * along;
  }
  return true;
}
