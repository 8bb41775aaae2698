// A push cannot lead round a pond, let alone out of a bay. So a goTo that a pond lies across is given a way.
import { NONE } from '../../core/plugin-api.ts';
import { lengthOf, type Point } from '../geometry.ts';
import type { Avoidance } from './declaration.ts';

/** Nearer to its corner than this, it looks for the next. */
const REACHED = 0.2;
/** One that has its corner behind it looks for a better one this often, in seconds. */
const REVIEW_SECONDS = 0.5;

export function forgetDetour({ fields, codes }: Avoidance, i: number): void {
  fields.detour[i] = codes.detour.none;
  fields.cornerX[i] = fields.cornerZ[i] = fields.beyond[i] = 0;
}

/** For one who has been put back on land. A way too narrow to be found has had its chance by then. */
export function giveUpIfBlocked(context: Avoidance, i: number): void {
  const isBlocked = (): boolean => context.fields.detour[i] === context.codes.detour.blocked;
  if (!isBlocked() || !hasGoal(context, i)) return;
  // It may see further from here than from the nook that it started in.
  forgetDetour(context, i);
  guide(context, i);
  if (isBlocked()) context.uses.movement.send('giveUp', { creature: i, reason: 'unreachable' });
}

/** A stub, or a replacement that was written for version 1 of movement, cannot tell, and takes no way either. */
function hasGoal({ uses: { movement } }: Avoidance, i: number): boolean {
  return 'orderOf' in movement.api && movement.api.orderOf(i) === 'goTo';
}

/** Where to search from, unless its present corner will do. */
function nextStart(context: Avoidance, i: number): Point | undefined {
  const { tick, ticks, dt, id, x, z, facingX, facingZ, fields, codes, cache, uses } = context;
  const here = { x: x[i]!, z: z[i]! };
  if (fields.detour[i] !== codes.detour.round) return fields.detour[i] === codes.detour.none ? here : undefined;
  const corner = { x: fields.cornerX[i]!, z: fields.cornerZ[i]! };
  const dx = corner.x - here.x;
  const dz = corner.z - here.z;
  if (lengthOf(dx, dz) < Math.max(REACHED, uses.movement.fields.speed[i]! * dt)) return corner;
  const isMissed = dx * facingX[i]! + dz * facingZ[i]! < 0 && (tick + id[i]!) % ticks(REVIEW_SECONDS) === 0;
  return isMissed || cache.shores.pondAcross(here.x, here.z, corner.x, corner.z, REACHED) !== NONE ? here : undefined;
}

function guide(context: Avoidance, i: number): void {
  const { x, z, fields, codes, cache } = context;
  const { detour, cornerX, cornerZ, beyond } = fields;
  const { targetX, targetZ, wayX, wayZ, wayLength } = context.uses.movement.fields;
  if (cache.shores.pondAcross(x[i]!, z[i]!, targetX[i]!, targetZ[i]!) === NONE) return forgetDetour(context, i);
  const start = nextStart(context, i);
  if (start) {
    const corner = cache.shores.firstCorner(start, { x: targetX[i]!, z: targetZ[i]! });
    detour[i] = corner ? codes.detour.round : codes.detour.blocked;
    if (corner) [cornerX[i], cornerZ[i], beyond[i]] = [corner.x, corner.z, corner.beyond];
  }
  if (detour[i] === codes.detour.blocked) return;
  wayX[i] = cornerX[i]!;
  wayZ[i] = cornerZ[i]!;
  wayLength[i] = lengthOf(cornerX[i]! - x[i]!, cornerZ[i]! - z[i]!) + beyond[i]!;
}

function forgetStale(context: Avoidance, slots: Int32Array): void {
  for (let n = 0; n < slots.length; n++) if (!hasGoal(context, slots[n]!)) forgetDetour(context, slots[n]!);
}

/**
 * Gives a way to each goTo that needs one. Returns the walkers that are to be pushed: not those that have been stuck
 * or are following a shore, since a push is what keeps the first from their goal and would send the others into the water.
 */
export function guideRoundPonds(context: Avoidance, walking: Int32Array): Int32Array {
  const { x, z, fields, codes, cache, where } = context;
  const { controlled, careful } = context.uses.movement.fields;
  forgetStale(context, where(fields.detour, codes.detour.round));
  forgetStale(context, where(fields.detour, codes.detour.blocked));
  const ordered = where(controlled);
  if (ordered.length === 0) return walking;
  const isLeftAlone = (i: number): boolean =>
    careful[i] === 1 || (fields.detour[i] === codes.detour.round && cache.reach.covers(x[i]!, z[i]!));
  let leftAlone = 0;
  for (const i of ordered) {
    if (!hasGoal(context, i)) continue;
    guide(context, i);
    leftAlone += Number(isLeftAlone(i));
  }
  return leftAlone === 0 ? walking : walking.filter((i) => !isLeftAlone(i));
}
