import { clamp, cos, sin } from '../../core/plugin-api.ts';
import { pick, positive, within } from '../branchless.ts';
import { TINY } from '../settings.ts';
import { FREE, type Movement } from './declaration.ts';
import { confine } from './target.ts';
import { pause, wander } from './wander.ts';

/** The turn of creatures with a target: each turns toward it, adjusts its speed, and moves along its heading. */
export function walk(context: Movement, walking: Int32Array): void {
  const { dt, x, z, facingX, facingZ, kind, fields, settings } = context;
  const { speed, activity, targetX, targetZ, speedFactor, turnFactor, pushX, pushZ, stuckTicks, stuckDistance } =
    fields;
  const { speedStat, turnRate, acceleration, deceleration } = context.traits;
  const { speedScale, pushWeight, approachDistance, arrivalDistance, arrivalSpeed, stuckProgress } = settings;
  const { isUrgent } = context.cache;
  const { halfSize } = context.terrain;
  const patience = Math.max(1, context.ticks(settings.stuckSeconds));
  const slowing = 1 / Math.max(approachDistance, TINY);
  // Nearly everyone has the same turn limit, so its cosine and sine are worked out only when it changes.
  let limit = 0;
  let cosLimit = 1;
  let sinLimit = 0;

  for (let n = 0, count = walking.length; n < count; n++) {
    const i = walking[n]!;
    const k = kind[i]!;
    const dx = targetX[i]! - x[i]!;
    const dz = targetZ[i]! - z[i]!;
    const distance = Math.sqrt(dx * dx + dz * dz);

    // Speed: what it aims for, less near the target, and then what acceleration allows.
    const approach = 1 - positive(approachDistance - distance) * slowing;
    let wanted = speedStat[k]! * speedScale * speedFactor[i]! * approach;
    if (!(wanted > 0)) wanted = 0;
    const stoppable = 2 * deceleration[k]! * distance;
    if (wanted * wanted > stoppable && !isUrgent[activity[i]!]) wanted = Math.sqrt(stoppable);
    const pace = within(wanted, speed[i]! - deceleration[k]! * dt, speed[i]! + acceleration[k]! * dt);
    speed[i] = pace;

    // Heading: the unit vector to the target plus the weighted push. Scaled by the distance, that needs no division.
    const wayX = dx + pushX[i]! * pushWeight * distance;
    const wayZ = dz + pushZ[i]! * pushWeight * distance;
    const length = Math.sqrt(wayX * wayX + wayZ * wayZ);
    const ownLimit = turnRate[k]! * turnFactor[i]! * dt;
    if (ownLimit !== limit) {
      limit = ownLimit;
      cosLimit = cos(clamp(limit, 0, Math.PI));
      sinLimit = sin(clamp(limit, 0, Math.PI));
    }
    let aheadX = facingX[i]!;
    let aheadZ = facingZ[i]!;
    if (length > TINY) {
      const side = (2 * Number(wayX * aheadZ >= wayZ * aheadX) - 1) * sinLimit;
      const turnedX = aheadX * cosLimit + aheadZ * side;
      const turnedZ = aheadZ * cosLimit - aheadX * side;
      // It either turns by the limit or faces its way, so one of these two weights is 0. The first is a step of
      // Newton's method, which keeps rounding errors from stretching the vector over many turns.
      const isLimited = Number(wayX * aheadX + wayZ * aheadZ < cosLimit * length);
      const ofTurned = isLimited * (1.5 - 0.5 * (aheadX * aheadX + aheadZ * aheadZ));
      const ofWay = (1 - isLimited) / length;
      facingX[i] = aheadX = turnedX * ofTurned + wayX * ofWay;
      facingZ[i] = aheadZ = turnedZ * ofTurned + wayZ * ofWay;
    }
    x[i]! += aheadX * pace * dt;
    z[i]! += aheadZ * pace * dt;

    // Progress restarts the stuck clock. Without any, it runs out at each multiple of the patience.
    const isNearer = Number(distance < stuckDistance[i]! - stuckProgress);
    const waited = (stuckTicks[i]! + 1) & (isNearer - 1);
    stuckDistance[i] = pick(isNearer, distance, stuckDistance[i]!);
    stuckTicks[i] = waited;
    if (Math.abs(x[i]!) > halfSize || Math.abs(z[i]!) > halfSize) confine(context, i);
    if (Number(distance < arrivalDistance) & Number(pace < arrivalSpeed)) arrive(context, i);
    else if (waited >= patience && waited % patience === 0) {
      stuckDistance[i] = distance;
      if (!isUrgent[activity[i]!]) getStuck(context, i, waited / patience);
    }
  }
}

function arrive(context: Movement, i: number): void {
  const {
    fields: { moving, activity, order },
    codes,
    cache,
    emit,
  } = context;
  const isFree = cache.modeOf[activity[i]!] === FREE;
  moving[i] = 0;
  // Whoever waits for a goTo must not hear of an arrival somewhere else.
  if (isFree || order[i] !== codes.order.goTo) emit('arrived', { creature: i });
  if (!isFree) return;
  order[i] = codes.order.none;
  pause(context, i);
}

/** `strikes` is how often in a row this has happened. */
function getStuck(context: Movement, i: number, strikes: number): void {
  const {
    fields: { moving, activity, controlled, order },
    codes,
    cache,
    settings,
    emit,
  } = context;
  emit('stuck', { creature: i });
  if (cache.modeOf[activity[i]!] !== FREE) return;
  if (!controlled[i]) return wander(context, i);
  if (order[i] !== codes.order.goTo || strikes < settings.giveUpAfter) return;
  moving[i] = 0;
  order[i] = codes.order.none;
  emit('gaveUp', { creature: i });
}
