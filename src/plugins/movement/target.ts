import { clamp } from '../../core/plugin-api.ts';
import type { Movement } from './declaration.ts';

/** Sets a creature walking toward a point, with a fresh stuck clock. */
export function headFor({ x, z, fields }: Movement, i: number, targetX: number, targetZ: number): void {
  const dx = targetX - x[i]!;
  const dz = targetZ - z[i]!;
  fields.targetX[i] = targetX;
  fields.targetZ[i] = targetZ;
  fields.moving[i] = 1;
  fields.stuckDistance[i] = Math.sqrt(dx * dx + dz * dz);
  fields.stuckTicks[i] = 0;
  forgetWalk(fields, i);
}

export function dropTarget({ fields }: Movement, i: number): void {
  fields.moving[i] = 0;
  forgetWalk(fields, i);
}

function forgetWalk(fields: Movement['fields'], i: number): void {
  fields.lastWayLength[i] = fields.detours[i] = fields.careful[i] = 0;
}

/** Like `headFor`, toward the nearest point that is inside the world and clear of ponds. */
export function headForLand(context: Movement, i: number, wishX: number, wishZ: number): void {
  const {
    terrain: { halfSize },
    cache: { margin, clearance },
    facingX,
    facingZ,
  } = context;
  const x = clamp(wishX, -halfSize, halfSize);
  const z = clamp(wishZ, -halfSize, halfSize);
  if (!margin.covers(x, z)) return headFor(context, i, x, z);
  const dry = clearance.nearestDry(x, z, facingX[i]!, facingZ[i]!);
  headFor(context, i, dry.x, dry.z);
}

/** Brings a creature back inside the world. */
export function confine({ x, z, terrain: { halfSize } }: Movement, i: number): void {
  x[i] = clamp(x[i]!, -halfSize, halfSize);
  z[i] = clamp(z[i]!, -halfSize, halfSize);
}
