// Where a sprinter runs to.
import { clamp, lerp } from '../../core/plugin-api.ts';
import { TINY } from '../settings.ts';
import type { Flee } from './declaration.ts';

const signOf = (value: number): number => (value < 0 ? -1 : 1);

export function threatDistance({ x, z, fields: { threatX, threatZ } }: Flee, i: number): number {
  const dx = x[i]! - threatX[i]!;
  const dz = z[i]! - threatZ[i]!;
  return Math.sqrt(dx * dx + dz * dz);
}

/** The unit vector from the threat to the creature, or its heading if the threat is right on it. */
function wayOut(context: Flee, i: number): [x: number, z: number] {
  const {
    x,
    z,
    facingX,
    facingZ,
    fields: { threatX, threatZ },
  } = context;
  const distance = threatDistance(context, i);
  return distance > TINY
    ? [(x[i]! - threatX[i]!) / distance, (z[i]! - threatZ[i]!) / distance]
    : [facingX[i]!, facingZ[i]!];
}

/** Where a run along the edge ends, on the axis that meets it. */
function shortOfEdge({ settings, random }: Flee, i: number, target: number, limit: number): number {
  return signOf(target) * lerp(Math.max(0, limit - settings.edgeMargin), limit, random(i));
}

/** The same on the other axis: it slides along the edge, or from a corner, runs back. */
function alongEdge({ settings }: Flee, here: number, away: number, limit: number): number {
  const target = here + away * settings.aimDistance;
  if (Math.abs(target) > limit) return here - signOf(target) * settings.aimDistance;
  const slide = signOf(away) * settings.edgeSlide;
  return target + (Math.abs(target + slide) > limit ? -slide : slide);
}

/** Leads a creature straight away from its threat, or along the edge if that is in the way. */
export function aim(context: Flee, i: number): void {
  const { x, z, settings, uses } = context;
  const { halfSize } = context.terrain;
  const limit = Math.max(0, halfSize - settings.edgeMargin);
  const [awayX, awayZ] = wayOut(context, i);
  let targetX = x[i]! + awayX * settings.aimDistance;
  let targetZ = z[i]! + awayZ * settings.aimDistance;
  const isBeyondZ = Math.abs(targetZ) > limit;
  // The axis that meets the edge is blocked; in a corner, the one fled along faster.
  if (Math.abs(targetX) > limit && (!isBeyondZ || Math.abs(awayX) >= Math.abs(awayZ))) {
    targetX = shortOfEdge(context, i, targetX, limit);
    targetZ = alongEdge(context, z[i]!, awayZ, limit);
  } else if (isBeyondZ) {
    targetZ = shortOfEdge(context, i, targetZ, limit);
    targetX = alongEdge(context, x[i]!, awayX, limit);
  }
  uses.movement.send('lead', {
    creature: i,
    x: clamp(targetX, -halfSize, halfSize),
    z: clamp(targetZ, -halfSize, halfSize),
  });
}

/** Shifts the target across the way out, and sets the time of the next jink. */
export function jink(context: Flee, i: number): void {
  const {
    fields,
    terrain: { halfSize },
    settings,
    uses,
    random,
    ticks,
  } = context;
  const { targetX, targetZ } = uses.movement.fields;
  const [awayX, awayZ] = wayOut(context, i);
  const shift = lerp(-1, 1, random(i)) * lerp(settings.jinkMinWidth, settings.jinkMaxWidth, random(i));
  targetX[i] = clamp(targetX[i]! - awayZ * shift, -halfSize, halfSize);
  targetZ[i] = clamp(targetZ[i]! + awayX * shift, -halfSize, halfSize);
  fields.jinkTicks[i] = ticks(lerp(settings.jinkMinSeconds, settings.jinkMaxSeconds, random(i)));
}
