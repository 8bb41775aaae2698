import { lerp } from '../../core/plugin-api.ts';
import { FREE, HALTED, type Movement } from './declaration.ts';
import { confine, headForLand } from './target.ts';

export function firstPause({ fields, settings, random, ticks }: Movement, i: number): void {
  fields.pauseTicks[i] = ticks(lerp(settings.firstPauseMin, settings.firstPauseMax, random(i)));
}

export function pause({ kind, fields, traits: { pauseMin, pauseMax }, random, ticks }: Movement, i: number): void {
  fields.pauseTicks[i] = ticks(lerp(pauseMin[kind[i]!]!, pauseMax[kind[i]!]!, random(i)));
}

/** Picks a target up to half the range away on each axis. */
export function wander(context: Movement, i: number): void {
  const { x, z, kind, traits, random } = context;
  const range = traits.wanderRange[kind[i]!]!;
  headForLand(context, i, x[i]! + (random(i) - 0.5) * range, z[i]! + (random(i) - 0.5) * range);
}

/** A halted creature stays where it is while its speed falls. Any other coasts. */
function slowDown(
  { dt, x, z, facingX, facingZ, kind, fields: { speed, activity }, traits, settings, cache }: Movement,
  i: number,
): void {
  if (cache.modeOf[activity[i]!] === HALTED) {
    speed[i] = Math.max(0, speed[i]! - settings.haltDeceleration * dt);
    return;
  }
  speed[i] = Math.max(0, speed[i]! - traits.deceleration[kind[i]!]! * dt);
  x[i]! += facingX[i]! * speed[i] * dt;
  z[i]! += facingZ[i]! * speed[i] * dt;
}

/** The turn of creatures without a target: they slow down, and the free ones wait for their next walk. */
export function rest(context: Movement, resting: Int32Array): void {
  const { x, z } = context;
  const { speed, busy, activity, controlled, pauseTicks } = context.fields;
  const { modeOf } = context.cache;
  const { halfSize } = context.terrain;
  for (let n = 0, count = resting.length; n < count; n++) {
    const i = resting[n]!;
    if (speed[i]! > 0) slowDown(context, i);
    if (Math.abs(x[i]!) > halfSize || Math.abs(z[i]!) > halfSize) confine(context, i);
    if (busy[i] && modeOf[activity[i]!] !== FREE) continue;
    if (pauseTicks[i]! > 1) pauseTicks[i]!--;
    else if (!controlled[i]) wander(context, i);
  }
}
