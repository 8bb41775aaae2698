// From base, held keys and ceilings to the current stance, and from that to the body.
import { lerp } from '../../core/plugin-api.ts';
import { CROUCHING, PRONE, STANCES, STANDING, type Cache, type Stance } from './declaration.ts';

/** Keeps nine steps of a ninth from falling short of 1. */
const ROUNDING = 1e-9;

/** The highest stance that fits at a point. */
export function headroom({ grid, ceilings }: Cache, x: number, z: number): number {
  const { starts, items } = grid;
  const cell = grid.cellAt(x, z);
  let highest = STANDING;
  for (let entry = starts[cell]!; entry < starts[cell + 1]!; entry++) {
    const ceiling = ceilings[items[entry]!]!;
    const dx = x - ceiling.x;
    const dz = z - ceiling.z;
    if (dx * dx + dz * dz < ceiling.radius * ceiling.radius && ceiling.fits > highest) highest = ceiling.fits;
  }
  return highest;
}

function lowest({ x, z, cache, fields: { base, crouchHeld, proneHeld } }: Stance, i: number): number {
  return Math.max(base[i]!, crouchHeld[i]! * CROUCHING, proneHeld[i]! * PRONE, headroom(cache, x[i]!, z[i]!));
}

/** Brings `current` up to date. */
export function settle(context: Stance, i: number): void {
  const { current, lowered } = context.fields;
  const stance = lowest(context, i);
  if (stance === current[i]) return;
  context.emit('changed', { creature: i, from: STANCES[current[i]!]!, to: STANCES[stance]! });
  current[i] = stance;
  lowered[i] = 1;
}

/** A new creature starts in its stance, with no blend. */
export function assume(context: Stance, i: number): void {
  const { current, lowered, crouchFraction, proneFraction } = context.fields;
  current[i] = lowest(context, i);
  lowered[i] = crouchFraction[i] = Number(current[i] >= CROUCHING);
  proneFraction[i] = Number(current[i] === PRONE);
  placeEyes(context, i);
}

/** Ends on the very value that the settings give. */
function blend(from: number, to: number, fraction: number): number {
  return fraction === 1 ? to : lerp(from, to, fraction);
}

export function placeEyes({ fields: { eyeHeight, crouchFraction, proneFraction }, settings }: Stance, i: number): void {
  eyeHeight[i] = blend(
    blend(settings.standingEyeHeight, settings.crouchingEyeHeight, crouchFraction[i]!),
    settings.proneEyeHeight,
    proneFraction[i]!,
  );
}

function toward(value: number, goal: number, step: number): number {
  return Math.abs(goal - value) <= step + ROUNDING ? goal : value < goal ? value + step : value - step;
}

export function step(context: Stance): void {
  const { dt, where, cache, settings } = context;
  const { current, lowered, crouchFraction, proneFraction } = context.fields;
  const { speedFactor } = context.uses.movement.fields;
  const sheltered = cache.grid.covered(context);
  for (let n = 0; n < sheltered.length; n++) lowered[sheltered[n]!] = 1;
  const low = where(lowered);
  for (let n = 0; n < low.length; n++) {
    const i = low[n]!;
    settle(context, i);
    const stance = current[i]!;
    crouchFraction[i] = toward(crouchFraction[i]!, stance === STANDING ? 0 : 1, dt / settings.crouchSeconds);
    proneFraction[i] = toward(proneFraction[i]!, stance === PRONE ? 1 : 0, dt / settings.proneSeconds);
    placeEyes(context, i);
    if (stance !== STANDING) speedFactor[i]! *= stance === PRONE ? settings.proneSpeed : settings.crouchingSpeed;
    else if (crouchFraction[i] === 0 && proneFraction[i] === 0) lowered[i] = 0;
  }
}
