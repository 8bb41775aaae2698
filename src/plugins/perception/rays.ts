// A range finder. Its rays run along the ground, so they stop at all that stops a walker: water and low walls too.
import { cos, sin } from '../../core/plugin-api.ts';
import type { Hit, ReadPerception } from './declaration.ts';
import { isAwake } from './sight.ts';

/** Of a body, in a world without collision. */
export const DEFAULT_RADIUS = 0.5;

interface RaysQuery {
  readonly creature: number;
  readonly count: number;
  readonly range?: number | undefined;
}

/** Along one axis. */
function distanceToEdge(from: number, direction: number, halfSize: number): number {
  return direction === 0 ? Infinity : Math.max(0, ((direction > 0 ? halfSize : -halfSize) - from) / direction);
}

/** To a circle whose centre lies at dx, dz. From inside it, that is 0 toward the centre. */
function distanceToBody(dx: number, dz: number, radius: number, wayX: number, wayZ: number): number {
  const along = dx * wayX + dz * wayZ;
  const aside = dx * wayZ - dz * wayX;
  if (along < 0 || Math.abs(aside) > radius) return Infinity;
  return Math.max(0, along - Math.sqrt(radius * radius - aside * aside));
}

/** The field of view is cut into `count` equal sectors, and a ray runs down the middle of each. */
export function rays(context: ReadPerception, query: RaysQuery): { distances: number[]; hits: Hit[] } {
  const { x, z, facingX, facingZ, kind, traits, terrain, cache, uses, near } = context;
  const { creature: i, count, range = traits.range[kind[i]!]! } = query;
  const distances = Array<number>(count).fill(range);
  const hits = Array<Hit>(count).fill('none');
  if (!isAwake(context, i)) return { distances, hits };
  const fan = Math.min(2 * Math.PI, traits.fieldOfView[kind[i]!]!);
  const bodies = near(x[i]!, z[i]!, range + cache.largestRadius);
  for (let ray = 0; ray < count; ray++) {
    const angle = fan * ((ray + 0.5) / count - 0.5);
    const wayX = facingX[i]! * cos(angle) + facingZ[i]! * sin(angle);
    const wayZ = facingZ[i]! * cos(angle) - facingX[i]! * sin(angle);
    const meet = (hit: Hit, distance: number): void => {
      if (distance < distances[ray]!) [distances[ray], hits[ray]] = [distance, hit];
    };
    meet(
      'edge',
      Math.min(distanceToEdge(x[i]!, wayX, terrain.halfSize), distanceToEdge(z[i]!, wayZ, terrain.halfSize)),
    );
    for (let n = 0; n < bodies.length; n++) {
      const j = bodies[n]!;
      const radius = uses.collision?.traits.radius[kind[j]!] ?? DEFAULT_RADIUS;
      if (j !== i) meet('creature', distanceToBody(x[j]! - x[i]!, z[j]! - z[i]!, radius, wayX, wayZ));
    }
    const reach = distances[ray]!;
    const solid = uses.collision?.api.sweep(x[i]!, z[i]!, x[i]! + wayX * reach, z[i]! + wayZ * reach, 0);
    if (solid) meet(solid.kind, solid.distance);
  }
  return { distances, hits };
}
