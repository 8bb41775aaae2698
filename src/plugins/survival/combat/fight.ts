// A fight between two creatures, each of which is the other's opponent until it ends for both.
import { lerp, NONE } from '../../../core/plugin-api.ts';
import { FULL_ENERGY } from '../../energy.ts';
import { STOCK } from '../crafting/declaration.ts';
import { countDown } from '../../countdown.ts';
import { isInReach } from '../reach.ts';
import { begin, distanceTo, end } from '../task.ts';
import type { Combat, Outcome } from './declaration.ts';

export function distanceBetween(context: Combat, i: number, j: number): number {
  return distanceTo(context, i, context.x[j]!, context.z[j]!);
}

/** Nobody fights through a wall. */
export function canStrike(context: Combat, i: number, j: number, reach: number): boolean {
  return isInReach(context, i, { x: context.x[j]!, z: context.z[j]! }, reach);
}

export function isBeaten({ hp, kind, kinds, traits }: Combat, i: number): boolean {
  return hp[i]! < traits.yieldBelow[kind[i]!]! * kinds[kind[i]!]!.maxHp;
}

export function calmDown({ tick, fields, settings, ticks }: Combat, i: number): void {
  fields.calmUntil[i] = tick + ticks(settings.calmSeconds);
}

/** Ends one creature's chase, or its half of a fight. */
export function disengage(context: Combat, i: number): void {
  context.fields.opponent[i] = NONE;
  calmDown(context, i);
  end(context, i);
}

/** False in a world without flee, or if the creature is busy with something that outranks fleeing. */
export function runFrom({ x, z, uses }: Combat, i: number, threat: number): boolean {
  return uses.flee?.send('scare', { creature: i, x: x[threat]!, z: z[threat]! }).ok ?? false;
}

function squareUp(context: Combat, i: number, j: number, firstBlowSeconds: number): void {
  const { x, z, facingX, facingZ, fields, ticks } = context;
  const distance = distanceBetween(context, i, j);
  fields.opponent[i] = j;
  fields.strikeTicks[i] = ticks(firstBlowSeconds);
  if (distance < 1e-9) return;
  facingX[i] = (x[j]! - x[i]!) / distance;
  facingZ[i] = (z[j]! - z[i]!) / distance;
}

/** The attacker strikes first. Sleep hears that its activity was replaced, and wakes a sleeper by itself. */
export function startFight(context: Combat, i: number, j: number): void {
  const { kind, traits, settings, uses, emit } = context;
  const asleep = uses.sleep?.fields.vulnerable[j] === 1;
  if (!begin(context, j, 'fighting', settings.fightSeconds)) return disengage(context, i);
  if (!begin(context, i, 'fighting', settings.fightSeconds)) return [i, j].forEach((each) => disengage(context, each));
  squareUp(context, i, j, 0);
  squareUp(context, j, i, traits.strikeSeconds[kind[j]!]! / 2);
  emit('started', { creature: i, opponent: j, asleep });
}

export function isInFight({ fields, codes }: Combat, i: number): boolean {
  return fields.task[i] === codes.task.fighting && fields.opponent[i] !== NONE;
}

/** With `fled` and `killed`, `i` is the winner. */
export function endFight(context: Combat, i: number, outcome: Outcome): void {
  const { fields, emit, remove } = context;
  const j = fields.opponent[i]!;
  disengage(context, i);
  disengage(context, j);
  emit('ended', { creature: i, opponent: j, outcome });
  if (outcome === 'fled' || outcome === 'killed') fields.wins[i]!++;
  if (outcome === 'fled') runFrom(context, j, i);
  if (outcome === 'killed') remove(j, 'killed');
}

/** Whether a creature has an item for this blow, which may break it. */
function wields({ settings, uses, random, emit }: Combat, i: number, item: 'blade' | 'shield'): boolean {
  const stock = uses.crafting?.fields[STOCK[item]];
  if (!stock?.[i]) return false;
  if (random(i) < settings.breakChance) {
    stock[i]--;
    emit('broke', { creature: i, item });
  }
  return true;
}

function strike(context: Combat, i: number, j: number): void {
  const { hp, kind, fields, traits, settings, uses, ticks, random, emit } = context;
  let power = traits.attack[kind[i]!]! * (1 + settings.damageSpread * lerp(-1, 1, random(i)));
  if (uses.energy) power *= lerp(settings.exhaustedDamage, 1, uses.energy.fields.level[i]! / FULL_ENERGY);
  if (wields(context, i, 'blade')) power *= settings.bladeDamage;
  if (wields(context, j, 'shield')) power *= settings.shieldDamage;
  const damage = Math.min(hp[j]!, power);
  hp[j]! -= damage;
  fields.strikeTicks[i] = ticks(traits.strikeSeconds[kind[i]!]!);
  emit('hit', { creature: i, opponent: j, damage });
  if (hp[j] === 0) endFight(context, i, 'killed');
  else if (isBeaten(context, j)) endFight(context, i, 'fled');
}

export function fight(context: Combat, i: number): void {
  const { fields, settings } = context;
  const j = fields.opponent[i]!;
  // Its opponent has ended the fight earlier in this turn, or was already leaving when the fight began.
  if (j === NONE) return disengage(context, i);
  if (!canStrike(context, i, j, 2 * settings.reach)) endFight(context, i, 'interrupted');
  else if (countDown(context, i)) endFight(context, i, 'draw');
  else if (--fields.strikeTicks[i]! <= 0) strike(context, i, j);
}
