// From noticing another creature to running from it, or chasing it down.
import { NONE } from '../../../core/plugin-api.ts';
import { countDown } from '../../countdown.ts';
import { begin, isBlocked, isOverruled, outranks } from '../task.ts';
import type { Combat } from './declaration.ts';
import { calmDown, disengage, distanceBetween, isBeaten, runFrom, startFight } from './fight.ts';

/** A creature that is fighting or fleeing cannot be drawn into a fight. */
export function isAttackable(context: Combat, j: number): boolean {
  return context.fields.task[j] !== context.codes.task.fighting && outranks(context, j, 'fighting');
}

/** The share of another's `noticeRadius` within which this creature is noticed. */
function exposure({ settings, uses: { stance } }: Combat, j: number): number {
  if (!stance || stance.fields.current[j] === stance.codes.current.standing) return 1;
  return stance.fields.current[j] === stance.codes.current.prone ? settings.proneNotice : settings.crouchingNotice;
}

/** The nearest creature of another species that it notices, or `NONE`. */
function nearestStranger(context: Combat, i: number): number {
  const { x, z, kind, kinds, traits, near } = context;
  const radius = traits.noticeRadius[kind[i]!]!;
  const { species } = kinds[kind[i]!]!;
  let nearest = NONE;
  let least = Infinity;
  for (const j of near(x[i]!, z[i]!, radius)) {
    if (kinds[kind[j]!]!.species === species) continue;
    const distance = distanceBetween(context, i, j);
    if (distance >= least || distance > radius * exposure(context, j) || !isAttackable(context, j)) continue;
    nearest = j;
    least = distance;
  }
  return nearest;
}

export function attack(context: Combat, i: number, j: number, isOrdered: boolean): void {
  const { x, z, fields, settings, uses } = context;
  if (distanceBetween(context, i, j) <= settings.reach) return startFight(context, i, j);
  if (!begin(context, i, 'chasing', settings.seekSeconds)) return;
  fields.ordered[i] = Number(isOrdered);
  fields.timesStuck[i] = 0;
  fields.opponent[i] = j;
  uses.movement.send('lead', { creature: i, x: x[j]!, z: z[j]! });
}

/** Personality decides once for each meeting. */
export function meet(context: Combat, i: number): void {
  const { tick, kind, fields, traits, uses, random, emit } = context;
  const j = tick < fields.calmUntil[i]! ? NONE : nearestStranger(context, i);
  if (j === NONE) return;
  const k = kind[i]!;
  const isHelpless = uses.sleep?.fields.vulnerable[j] === 1;
  calmDown(context, i);
  if (!isBeaten(context, i) && random(i) < (isHelpless ? traits.opportunism : traits.aggression)[k]!) {
    attack(context, i, j, false);
  } else if (!isHelpless && random(i) < traits.timidity[k]! && runFrom(context, i, j)) {
    emit('avoided', { creature: i, opponent: j });
  }
}

export function chase(context: Combat, i: number): void {
  const { x, z, fields, codes, settings, uses, emit } = context;
  const { targetX, targetZ } = uses.movement.fields;
  const j = fields.opponent[i]!;
  // It may have been attacked itself, earlier in this turn.
  if (fields.task[i] !== codes.task.chasing) return;
  if (j === NONE || isOverruled(context, i)) return disengage(context, i);
  const isOpen = isAttackable(context, j);
  if (isOpen && distanceBetween(context, i, j) <= settings.reach) return startFight(context, i, j);
  if (!isOpen || isBlocked(context, i) || countDown(context, i)) {
    disengage(context, i);
    return emit('gaveUp', { creature: i, opponent: j });
  }
  // Unlike `lead`, this leaves the stuck clock running, which tells when the chase gains no ground.
  targetX[i] = x[j]!;
  targetZ[i] = z[j]!;
}
