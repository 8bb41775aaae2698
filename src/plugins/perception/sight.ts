import { lerp } from '../../core/plugin-api.ts';
import { lengthOf } from '../geometry.ts';
import type { ReadPerception } from './declaration.ts';

/** Keeps one that stands on the very border of the field of view inside it. */
const ROUNDING = 1e-12;

export function isAwake({ uses: { sleep } }: ReadPerception, i: number): boolean {
  return !sleep?.fields.asleep[i];
}

function eyesOf({ settings, uses: { stance } }: ReadPerception, i: number): number {
  return stance ? stance.fields.eyeHeight[i]! : settings.eyeHeight;
}

/** The top of its body, which sinks and rises with its eyes. */
function topOf({ settings, uses: { stance } }: ReadPerception, j: number): number {
  if (!stance) return settings.bodyHeight;
  const { standingHeight, crouchingHeight, proneHeight } = stance.settings;
  const { crouchFraction, proneFraction } = stance.fields;
  return lerp(lerp(standingHeight, crouchingHeight, crouchFraction[j]!), proneHeight, proneFraction[j]!);
}

/** Those of some creatures that are within the range and the field of view of `i`, with a clear line from its eyes to their tops. */
function seenAmong(context: ReadPerception, i: number, others: ArrayLike<number>, reach = Infinity): number[] {
  if (!isAwake(context, i)) return [];
  const { x, z, facingX, facingZ, kind, traits, cache, uses } = context;
  const range = Math.min(reach, traits.range[kind[i]!]!);
  const narrowness = cache.narrowness[kind[i]!]! - ROUNDING;
  const ahead: number[] = [];
  for (let n = 0; n < others.length; n++) {
    const j = others[n]!;
    const dx = x[j]! - x[i]!;
    const dz = z[j]! - z[i]!;
    const distance = lengthOf(dx, dz);
    if (i !== j && distance <= range && dx * facingX[i]! + dz * facingZ[i]! >= distance * narrowness) ahead.push(j);
  }
  return uses.collision?.api.inSight(x[i]!, z[i]!, eyesOf(context, i), ahead, (j) => topOf(context, j)) ?? ahead;
}

export function sees(context: ReadPerception, i: number, j: number): boolean {
  return seenAmong(context, i, [j]).length > 0;
}

/** In id order. With a `reach`, only those within that. */
export function seenBy(context: ReadPerception, i: number, reach = Infinity): number[] {
  const { x, z, kind, traits, near } = context;
  // A little more than the reach, since `near` rounds in another way.
  return seenAmong(context, i, near(x[i]!, z[i]!, Math.min(1.01 * reach, traits.range[kind[i]!]!)), reach);
}
