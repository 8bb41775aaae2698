// Other plugins write the inputs, and one NaN among them would stay in a creature's position for good.
import { clamp } from '../../core/plugin-api.ts';
import type { Movement } from './declaration.ts';

/** No product that a walk takes of inputs this large overflows. */
export const LARGEST_INPUT = 1e30;

function repaired(value: number, initial: number): number {
  return Number.isNaN(value) ? initial : clamp(value, -LARGEST_INPUT, LARGEST_INPUT);
}

/** NaN counts as if nothing had been written, and an infinity as very much. A way that is not finite counts as none. */
export function repairInputs({ fields, version }: Movement, i: number): void {
  const { speedFactor, turnFactor, pushX, pushZ, slip, wayX, wayZ, wayLength } = fields;
  if (version < 2) return;
  speedFactor[i] = repaired(speedFactor[i]!, 1);
  turnFactor[i] = repaired(turnFactor[i]!, 1);
  pushX[i] = repaired(pushX[i]!, 0);
  pushZ[i] = repaired(pushZ[i]!, 0);
  slip[i] = Number.isFinite(slip[i]) ? clamp(slip[i]!, 0, LARGEST_INPUT) : 0;
  if (!(Math.abs(wayX[i]!) + Math.abs(wayZ[i]!) + Math.abs(wayLength[i]!) < LARGEST_INPUT)) wayLength[i] = 0;
}
