import { clamp, cos, sin } from '../../core/plugin-api.ts';
import { pick, positive, within } from '../branchless.ts';
import { TINY } from '../settings.ts';
import type { Movement } from './declaration.ts';
import { LARGEST_INPUT, repairInputs } from './inputs.ts';
import { arrive, getStuck, measureWay } from './progress.ts';
import { confine } from './target.ts';

/** How far a careful creature lets a turn carry it off its line. */
const SWING = 0.1;

/** The turn of creatures with a target: each turns toward it, adjusts its speed, and moves along its heading. */
export function walk(context: Movement, walking: Int32Array): void {
  const { dt, x, z, facingX, facingZ, kind, fields, settings } = context;
  const { speed, activity, targetX, targetZ, speedFactor, turnFactor, pushX, pushZ, stuckTicks, stuckDistance } =
    fields;
  const { wayX, wayZ, wayLength, lastWayLength, waiting, slip, careful } = fields;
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
    const factors = Math.abs(speedFactor[i]!) + Math.abs(turnFactor[i]!);
    const shifts = Math.abs(pushX[i]!) + Math.abs(pushZ[i]!) + Math.abs(slip[i]!);
    if (!(factors + shifts < LARGEST_INPUT) || wayLength[i] !== 0) repairInputs(context, i);

    // It makes for its target, or the next corner of its way. That is `leg` away, and it has `distance` to go in all.
    let dx = targetX[i]! - x[i]!;
    let dz = targetZ[i]! - z[i]!;
    let leg = Math.sqrt(dx * dx + dz * dz);
    let distance = leg;
    if (wayLength[i]! > 0 || lastWayLength[i]! > 0) distance = measureWay(context, i, leg);
    if (wayLength[i]! > 0) {
      dx = wayX[i]! - x[i]!;
      dz = wayZ[i]! - z[i]!;
      leg = Math.sqrt(dx * dx + dz * dz);
    }
    if (waiting[i]) [stuckDistance[i], stuckTicks[i]] = [distance, 0];

    // Speed: what it aims for, less near the target, and then what acceleration allows.
    const approach = 1 - positive(approachDistance - distance) * slowing;
    let wanted = speedStat[k]! * speedScale * speedFactor[i]! * approach;
    if (!(wanted > 0)) wanted = 0;
    const stoppable = 2 * deceleration[k]! * distance;
    if (wanted * wanted > stoppable && !isUrgent[activity[i]!]) wanted = Math.sqrt(stoppable);
    if (careful[i]) wanted = distance < arrivalDistance ? 0 : Math.min(wanted, safeSpeed(context, i, dx, dz));
    const last = speed[i]! + slip[i]!;
    const pace = within(wanted, last - deceleration[k]! * dt, last + acceleration[k]! * dt);
    speed[i] = pace;

    // Heading: the unit vector to the corner plus the weighted push. Scaled by the leg, that needs no division.
    const aimX = dx + pushX[i]! * pushWeight * leg;
    const aimZ = dz + pushZ[i]! * pushWeight * leg;
    const length = Math.sqrt(aimX * aimX + aimZ * aimZ);
    const ownLimit = turnRate[k]! * turnFactor[i]! * dt;
    if (ownLimit !== limit) {
      limit = ownLimit;
      cosLimit = cos(clamp(limit, 0, Math.PI));
      sinLimit = sin(clamp(limit, 0, Math.PI));
    }
    let aheadX = facingX[i]!;
    let aheadZ = facingZ[i]!;
    if (length > TINY) {
      const side = (2 * Number(aimX * aheadZ >= aimZ * aheadX) - 1) * sinLimit;
      const turnedX = aheadX * cosLimit + aheadZ * side;
      const turnedZ = aheadZ * cosLimit - aheadX * side;
      // It either turns by the limit or faces its aim, so one of these two weights is 0. The first is a step of
      // Newton's method, which keeps rounding errors from stretching the vector over many turns.
      const isLimited = Number(aimX * aheadX + aimZ * aheadZ < cosLimit * length);
      const ofTurned = isLimited * (1.5 - 0.5 * (aheadX * aheadX + aheadZ * aheadZ));
      const ofAim = (1 - isLimited) / length;
      facingX[i] = aheadX = turnedX * ofTurned + aimX * ofAim;
      facingZ[i] = aheadZ = turnedZ * ofTurned + aimZ * ofAim;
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
    else if (waited >= patience && waited % patience === 0) getStuck(context, i, distance, waited / patience);
  }
}

/** The speed at which it neither overshoots a point at dx, dz from it, nor circles round it. */
function safeSpeed(context: Movement, i: number, dx: number, dz: number): number {
  const { dt, facingX, facingZ, kind, fields, traits } = context;
  const leg = Math.sqrt(dx * dx + dz * dz);
  const stoppable = Math.min(leg / dt, Math.sqrt(2 * traits.deceleration[kind[i]!]! * leg));
  // A turn through an angle carries it aside by speed / turn rate × (1 − cos angle).
  const bend = 1 - (dx * facingX[i]! + dz * facingZ[i]!) / leg;
  const turnRate = Math.max(0, traits.turnRate[kind[i]!]! * fields.turnFactor[i]!);
  return bend > 1e-9 ? Math.min(stoppable, (SWING * turnRate) / bend) : stoppable;
}
