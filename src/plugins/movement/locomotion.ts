import { TINY } from '../settings.ts';
import type { Movement } from './declaration.ts';
import { LARGEST_INPUT, repairInputs } from './inputs.ts';
import kernel from './locomotion.generated.ts';
import { arrive, getStuck, measureWay } from './progress.ts';
import { confine } from './target.ts';

/** How far a careful creature lets a turn carry it off its line. */
const SWING = 0.1;

/** The turn of creatures with a target: each adjusts its speed, turns toward it, and moves along its heading. */
export function walk(context: Movement, walking: Int32Array): void {
  const { dt, x, z, facingX, facingZ, kind, fields, traits, settings } = context;
  const { speed, activity, targetX, targetZ, speedFactor, turnFactor, pushX, pushZ } = fields;
  const { stuckTicks, stuckDistance, wayX, wayZ, wayLength, lastWayLength, waiting, slip, careful } = fields;
  const { speedStat, turnRate, acceleration, deceleration } = traits;
  const { speedScale, pushWeight, approachDistance, arrivalDistance, arrivalSpeed, stuckProgress } = settings;
  const { isUrgent, turning } = context.cache;
  const { halfSize } = context.terrain;
  const patience = Math.max(1, context.ticks(settings.stuckSeconds));
  const slowing = 1 / Math.max(approachDistance, TINY);
  const inputs = { walking, walkers: walking.length, patience, slowing, isUrgent, halfSize };
  const left = context.runKernel(kernel, fields, inputs, context, settings, traits) ?? walking;

  for (let n = 0, count = left.length; n < count; n++) {
    const i = left[n]!;
    const k = kind[i]!;
    const factors = Math.abs(speedFactor[i]!) + Math.abs(turnFactor[i]!);
    const shifts = Math.abs(pushX[i]!) + Math.abs(pushZ[i]!) + Math.abs(slip[i]!);
    if (!(factors + shifts < LARGEST_INPUT) || wayLength[i] !== 0) repairInputs(context, i);

    // It makes for its target, or the next corner of its way. That is `leg` away, and it has `distance` to go in all.
    let dx = targetX[i]! - x[i]!;
    let dz = targetZ[i]! - z[i]!;
    let leg = Math.sqrt(dx * dx + dz * dz);
    let distance = leg;
    const hasWay = wayLength[i]! > 0;
    if (hasWay || lastWayLength[i]! > 0) distance = measureWay(context, i, leg);
    if (hasWay) {
      dx = wayX[i]! - x[i]!;
      dz = wayZ[i]! - z[i]!;
      leg = Math.sqrt(dx * dx + dz * dz);
    }
    if (waiting[i]) {
      stuckDistance[i] = distance;
      stuckTicks[i] = 0;
    }

    let wanted = approachSpeed(speedStat[k]! * speedScale * speedFactor[i]!, approachDistance - distance, slowing);
    const stoppable = 2 * deceleration[k]! * distance;
    if (wanted * wanted > stoppable && !isUrgent[activity[i]!]) wanted = Math.sqrt(stoppable);
    if (careful[i]) wanted = distance < arrivalDistance ? 0 : Math.min(wanted, safeSpeed(context, i, dx, dz));
    const pace = accelerate(speed[i]! + slip[i]!, wanted, acceleration[k]! * dt, deceleration[k]! * dt);
    speed[i] = pace;

    // It aims along the unit vector to the corner plus the weighted push. Scaled by the leg, that needs no division.
    turning.setLimit(turnRate[k]! * turnFactor[i]! * dt);
    turning.turn(facingX, facingZ, i, dx + pushX[i]! * pushWeight * leg, dz + pushZ[i]! * pushWeight * leg);
    x[i]! += facingX[i]! * pace * dt;
    z[i]! += facingZ[i]! * pace * dt;
    if (Math.abs(x[i]!) > halfSize || Math.abs(z[i]!) > halfSize) confine(context, i);

    // Progress restarts the stuck clock. Without any, it runs out at each multiple of the patience.
    const best = stuckDistance[i]!;
    const isNearer = distance < best - stuckProgress;
    const waited = isNearer ? 0 : stuckTicks[i]! + 1;
    stuckDistance[i] = (isNearer ? distance : best) + spreadNaN(distance + best);
    stuckTicks[i] = waited;
    if (distance < arrivalDistance && pace < arrivalSpeed) arrive(context, i);
    else if (waited >= patience && waited % patience === 0) getStuck(context, i, distance, waited / patience);
  }
}

/** 0 for a finite value, and otherwise NaN. Version 1 let such values spread, so its replays must. */
function spreadNaN(value: number): number {
  return 0 * value;
}

/** Its top speed, less in proportion to how far it is `inside` the approach distance. */
function approachSpeed(top: number, inside: number, slowing: number): number {
  const speed = top * (1 - (inside > 0 ? inside : spreadNaN(inside)) * slowing);
  return speed > 0 ? speed : 0;
}

/** The speed nearest to `wanted` that it can reach in one tick. */
function accelerate(last: number, wanted: number, gain: number, loss: number): number {
  const reached = wanted > last + gain ? last + gain : wanted < last - loss ? last - loss : wanted;
  return reached + spreadNaN(last + wanted);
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
