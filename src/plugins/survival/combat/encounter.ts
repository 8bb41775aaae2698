// From noticing another creature to running from it, or chasing it down.
import { NONE } from '../../../core/plugin-api.ts';
import { countDown } from '../../countdown.ts';
import { begin, isBlocked, isOverruled } from '../task.ts';
import type { Combat } from './declaration.ts';
import { calmDown, canStrike, disengage, isBeaten, runFrom, startFight } from './fight.ts';
import { isAttackable, type Lookout } from './notice.ts';

export function attack(context: Combat, i: number, j: number, isOrdered: boolean): void {
  const { x, z, fields, settings, uses } = context;
  if (canStrike(context, i, j, settings.reach)) return startFight(context, i, j);
  if (!begin(context, i, 'chasing', settings.seekSeconds)) return;
  fields.ordered[i] = Number(isOrdered);
  fields.timesStuck[i] = 0;
  fields.opponent[i] = j;
  uses.movement.send('lead', { creature: i, x: x[j]!, z: z[j]! });
}

/** Personality decides once for each meeting. */
export function meet(context: Combat, i: number, nearestStranger: Lookout): void {
  const { tick, kind, fields, traits, uses, random, emit } = context;
  const j = tick < fields.calmUntil[i]! ? NONE : nearestStranger(i);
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
  if (isOpen && canStrike(context, i, j, settings.reach)) return startFight(context, i, j);
  if (!isOpen || isBlocked(context, i) || countDown(context, i)) {
    disengage(context, i);
    return emit('gaveUp', { creature: i, opponent: j });
  }
  // Unlike `lead`, this leaves the stuck clock running, which tells when the chase gains no ground.
  targetX[i] = x[j]!;
  targetZ[i] = z[j]!;
}
