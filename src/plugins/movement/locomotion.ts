import { clamp, cos, sin } from '../../core/plugin-api.ts';
import { FREE, type Movement } from './declaration.ts';
import { pause, wander } from './wander.ts';

/** The turn of creatures with a target: each turns toward it, adjusts its speed, and moves along its heading. */
export function walk(context: Movement, walking: Int32Array): void {
  const { dt, x, z, facingX, facingZ, kind } = context;
  const {
    speed,
    activity,
    targetX,
    targetZ,
    speedFactor,
    turnFactor,
    pushX,
    pushZ,
    stuckTicks,
    stuckDistance,
    strikes,
  } = context.fields;
  const { speedStat, turnRate, acceleration, deceleration } = context.traits;
  const { speedScale, pushWeight, approachDistance, arrivalDistance, arrivalSpeed, stuckProgress } = context.settings;
  const { isUrgent } = context.cache;
  const { halfSize } = context.terrain;
  const patience = context.ticks(context.settings.stuckSeconds);
  // Nearly everyone has the same turn limit, so its cosine and sine are worked out only when it changes.
  let limit = 0;
  let cosLimit = 1;
  let sinLimit = 0;

  for (let n = 0; n < walking.length; n++) {
    const i = walking[n]!;
    const k = kind[i]!;
    const dx = targetX[i]! - x[i]!;
    const dz = targetZ[i]! - z[i]!;
    const distance = Math.sqrt(dx * dx + dz * dz);

    // The way to go is the unit vector to the target plus the weighted push. Scaled by the distance, it needs no division.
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
    if (wayX * aheadX + wayZ * aheadZ < cosLimit * length) {
      const side = wayX * aheadZ >= wayZ * aheadX ? sinLimit : -sinLimit;
      // One step of Newton's method keeps rounding errors from stretching the vector over many turns.
      const unit = 1.5 - 0.5 * (aheadX * aheadX + aheadZ * aheadZ);
      const turnedX = (aheadX * cosLimit + aheadZ * side) * unit;
      aheadZ = (aheadZ * cosLimit - aheadX * side) * unit;
      aheadX = turnedX;
    } else if (length > 1e-100) {
      const shrink = 1 / length;
      aheadX = wayX * shrink;
      aheadZ = wayZ * shrink;
    }
    facingX[i] = aheadX;
    facingZ[i] = aheadZ;

    let wanted = speedStat[k]! * speedScale * speedFactor[i]!;
    if (distance < approachDistance) wanted *= distance / approachDistance;
    const stoppable = 2 * deceleration[k]! * distance;
    if (wanted * wanted > stoppable && wanted > 0 && !isUrgent[activity[i]!]) wanted = Math.sqrt(stoppable);
    const pace = clamp(wanted > 0 ? wanted : 0, speed[i]! - deceleration[k]! * dt, speed[i]! + acceleration[k]! * dt);
    speed[i] = pace;
    x[i] = clamp(x[i]! + aheadX * pace * dt, -halfSize, halfSize);
    z[i] = clamp(z[i]! + aheadZ * pace * dt, -halfSize, halfSize);

    if (distance < arrivalDistance && pace < arrivalSpeed) arrive(context, i);
    else if (distance < stuckDistance[i]! - stuckProgress) {
      stuckDistance[i] = distance;
      stuckTicks[i] = 0;
      strikes[i] = 0;
    } else if (++stuckTicks[i]! >= patience) {
      stuckDistance[i] = distance;
      stuckTicks[i] = 0;
      if (!isUrgent[activity[i]!]) getStuck(context, i);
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

function getStuck(context: Movement, i: number): void {
  const {
    fields: { moving, activity, controlled, order, strikes },
    codes,
    cache,
    settings,
    emit,
  } = context;
  emit('stuck', { creature: i });
  if (cache.modeOf[activity[i]!] !== FREE) return;
  if (!controlled[i]) return wander(context, i);
  if (order[i] !== codes.order.goTo || ++strikes[i]! < settings.giveUpAfter) return;
  moving[i] = 0;
  order[i] = codes.order.none;
  emit('gaveUp', { creature: i });
}
