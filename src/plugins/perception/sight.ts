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

/** Whether `j` is within the range and the field of view of `i`, and the line from those eyes to its top is clear. */
export function sees(context: ReadPerception, i: number, j: number): boolean {
  const { x, z, facingX, facingZ, kind, traits, cache, uses } = context;
  const dx = x[j]! - x[i]!;
  const dz = z[j]! - z[i]!;
  const distance = lengthOf(dx, dz);
  if (i === j || distance > traits.range[kind[i]!]! || !isAwake(context, i)) return false;
  if (dx * facingX[i]! + dz * facingZ[i]! < distance * (cache.narrowness[kind[i]!]! - ROUNDING)) return false;
  return !uses.collision?.api.raycast(x[i]!, z[i]!, x[j]!, z[j]!, eyesOf(context, i), topOf(context, j));
}

/** In id order. */
export function seenBy(context: ReadPerception, i: number): number[] {
  const { x, z, kind, traits, near } = context;
  const neighbours = near(x[i]!, z[i]!, traits.range[kind[i]!]!);
  const seen: number[] = [];
  for (let n = 0; n < neighbours.length; n++) if (sees(context, i, neighbours[n]!)) seen.push(neighbours[n]!);
  return seen;
}
