// How a walk ends: it arrives, or stops coming nearer.
import { FREE, type Movement } from './declaration.ts';
import { abandonGoTo, orderOf } from './orders.ts';
import { dropTarget } from './target.ts';
import { pause, wander } from './wander.ts';

/** A way that grows by this much more than a step within a tick is another way. */
const JUMP = 0.5;
/** A creature that is sent to and fro more often than this on one walk is getting nowhere. */
const MAX_DETOURS = 64;
/** However sluggish it is, a creature that comes no nearer for this many seconds gives up. */
const LONGEST_ALLOWANCE = 600;

export function arrive(context: Movement, i: number): void {
  const {
    fields: { activity, order },
    codes,
    cache,
    emit,
  } = context;
  const isFree = cache.modeOf[activity[i]!] === FREE;
  dropTarget(context, i);
  // Whoever waits for a goTo must not hear of an arrival somewhere else.
  if (isFree || order[i] !== codes.order.goTo) emit('arrived', { creature: i });
  if (!isFree) return;
  order[i] = codes.order.none;
  pause(context, i);
}

/** How far it has to go. When a longer way takes the place of its last, progress is measured on the new one. */
export function measureWay({ dt, fields }: Movement, i: number, straight: number): number {
  const { speed, wayLength, lastWayLength, detours, stuckDistance } = fields;
  const distance = Math.max(straight, wayLength[i]!);
  const wasStraight = lastWayLength[i] === 0;
  const rise = distance - (wasStraight ? straight : lastWayLength[i]!);
  lastWayLength[i] = wayLength[i]! > 0 ? distance : 0;
  if (rise > (wasStraight ? 0 : JUMP + speed[i]! * dt) && detours[i]! < MAX_DETOURS) {
    detours[i]!++;
    stuckDistance[i]! += rise;
  }
  return distance;
}

/** The seconds that it may need to brake, turn round, come back, and make progress. */
function allowance({ kind, fields, traits, settings }: Movement, i: number): number {
  const k = kind[i]!;
  const top = traits.speedStat[k]! * settings.speedScale * fields.speedFactor[i]!;
  const turnRate = traits.turnRate[k]! * fields.turnFactor[i]!;
  // Time does not help one that cannot walk or turn at all.
  if (!(top > 0 && turnRate > 0 && traits.acceleration[k]! > 0)) return 0;
  const manoeuvre = (2 * top) / traits.deceleration[k]! + (2 * Math.PI) / turnRate + top / traits.acceleration[k]!;
  return Math.min(LONGEST_ALLOWANCE, manoeuvre + (4 * settings.stuckProgress) / top);
}

/** `strikes` is how often in a row this has happened. */
export function getStuck(context: Movement, i: number, distance: number, strikes: number): void {
  const { dt, fields, cache, settings, version, emit } = context;
  const { activity, controlled, careful, stuckDistance, stuckTicks } = fields;
  // A careful creature must beat its best, so swinging back and forth is no progress, and every goTo ends.
  if (!careful[i]) stuckDistance[i] = distance;
  if (cache.isUrgent[activity[i]!]) return;
  emit('stuck', { creature: i });
  if (cache.modeOf[activity[i]!] !== FREE) return;
  if (!controlled[i]) return wander(context, i);
  if (orderOf(context, i) !== 'goTo') return;
  if (version >= 2) careful[i] = 1;
  const hasTime = careful[i] && stuckTicks[i]! * dt < allowance(context, i);
  if (strikes >= settings.giveUpAfter && !hasTime) abandonGoTo(context, i, 'stuck');
}
