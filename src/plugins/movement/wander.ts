import { clamp, lerp } from '../../core/plugin-api.ts';
import { FREE, HALTED, type Movement } from './declaration.ts';
import { headForLand } from './target.ts';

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

/** The turn of creatures without a target: they slow down, and the free ones wait for their next walk. */
export function rest(context: Movement, resting: Int32Array): void {
  const { dt, x, z, facingX, facingZ, kind } = context;
  const { speed, activity, controlled, pauseTicks } = context.fields;
  const { deceleration } = context.traits;
  const { haltDeceleration } = context.settings;
  const { modeOf } = context.cache;
  const { halfSize } = context.terrain;
  for (let n = 0; n < resting.length; n++) {
    const i = resting[n]!;
    const mode = modeOf[activity[i]!]!;
    if (speed[i]! > 0) {
      speed[i] = Math.max(0, speed[i]! - (mode === HALTED ? haltDeceleration : deceleration[kind[i]!]!) * dt);
      const coasted = mode === HALTED ? 0 : speed[i] * dt;
      x[i]! += facingX[i]! * coasted;
      z[i]! += facingZ[i]! * coasted;
    }
    if (Math.abs(x[i]!) > halfSize || Math.abs(z[i]!) > halfSize) {
      x[i] = clamp(x[i]!, -halfSize, halfSize);
      z[i] = clamp(z[i]!, -halfSize, halfSize);
    }
    if (mode === FREE && !controlled[i] && --pauseTicks[i]! <= 0) wander(context, i);
  }
}
