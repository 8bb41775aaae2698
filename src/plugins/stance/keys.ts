import { CROUCHING, PRONE, STANCES, STANDING, type Stance } from './declaration.ts';
import { headroom, settle } from './posture.ts';

interface Press {
  readonly creature: number;
  readonly key: 'crouch' | 'prone' | 'jump';
  readonly action: 'down' | 'up' | 'tap' | 'cancel';
  readonly heldMs?: number | undefined;
}

/** The base that a tap leads to, from standing, from crouching and from prone. */
const AFTER_TAP = {
  crouch: [CROUCHING, STANDING, CROUCHING],
  prone: [PRONE, PRONE, CROUCHING],
} as const;

function tap({ x, z, cache, fields: { base }, emit }: Stance, i: number, key: 'crouch' | 'prone'): void {
  const wanted = AFTER_TAP[key][base[i]!]!;
  const isBlocked = wanted < base[i]! && wanted < headroom(cache, x[i]!, z[i]!);
  if (isBlocked) emit('blocked', { creature: i, wanted: STANCES[wanted]! });
  else base[i] = wanted;
}

/** Lets go of both keys, and raises the base as far as fits. */
function jump({ x, z, cache, fields: { base, crouchHeld, proneHeld }, emit }: Stance, i: number): void {
  const highest = headroom(cache, x[i]!, z[i]!);
  crouchHeld[i] = 0;
  proneHeld[i] = 0;
  if (highest < base[i]!) base[i] = highest;
  else if (highest !== STANDING) emit('blocked', { creature: i, wanted: 'standing' });
}

export function press(context: Stance, { creature: i, key, action, heldMs }: Press): void {
  const { tick, tickRate, fields, settings } = context;
  if (key === 'jump') {
    if (action === 'down' || action === 'tap') jump(context, i);
    return settle(context, i);
  }
  const held = fields[`${key}Held`];
  const since = fields[`${key}Since`];
  if (action === 'down') {
    if (!held[i]) since[i] = tick;
    held[i] = 1;
  } else if (action === 'tap') {
    tap(context, i, key);
  } else if (held[i]) {
    held[i] = 0;
    if (action === 'up' && (heldMs ?? ((tick - since[i]!) * 1000) / tickRate) < settings.holdMs) tap(context, i, key);
  }
  settle(context, i);
}
