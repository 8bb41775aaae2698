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

/** Leads a creature straight away from its threat, or along the edge if that is in the way. */
export function aim(context: Flee, i: number): void {
  const {
    x,
    z,
    terrain: { halfSize },
    settings: { aimDistance, edgeMargin, edgeSlide },
    uses,
    random,
  } = context;
  const limit = Math.max(0, halfSize - edgeMargin);
  const here = [x[i]!, z[i]!];
  const away = wayOut(context, i);
  const target = away.map((share, axis) => here[axis]! + share * aimDistance);
  const beyond = target.map((coordinate) => Math.abs(coordinate) > limit);
  if (beyond[0] || beyond[1]) {
    // The axis that meets the edge is blocked; in a corner, the one fled along faster.
    const isCorner = beyond[0] && beyond[1];
    const blocked = (isCorner ? Math.abs(away[0]) >= Math.abs(away[1]) : beyond[0]) ? 0 : 1;
    const other = 1 - blocked;
    const slide = signOf(away[other]!) * edgeSlide;
    target[blocked] = signOf(target[blocked]!) * lerp(Math.max(0, limit - edgeMargin), limit, random(i));
    if (isCorner) target[other] = here[other]! - signOf(target[other]!) * aimDistance;
    else target[other]! += Math.abs(target[other]! + slide) > limit ? -slide : slide;
  }
  uses.movement.send('lead', {
    creature: i,
    x: clamp(target[0]!, -halfSize, halfSize),
    z: clamp(target[1]!, -halfSize, halfSize),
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
