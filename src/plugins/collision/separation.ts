// How bodies give way to each other: position-based dynamics (Müller et al. 2007), with a sidestep.
import { cos, NONE, sin } from '../../core/plugin-api.ts';
import type { Collision } from './declaration.ts';
import { findRoom } from './placement.ts';

const ROUNDS = 2;
/** The share of an overlap that is taken up by a body that stands, or that lacks the right of way. */
const YIELDING = 0.85;
/** The share of the motion that a pair loses against each other, which carries them round each other. */
const SIDESTEP = 0.5;
/** Of two that meet head on, the one that goes more in this direction has the right of way. No tiles run across it. */
const [PRIORITY_X, PRIORITY_Z] = [0.9, 0.4];
/** How many make room behind one that yields. */
const LONGEST_QUEUE = 32;
/** How hard a pinned body pulls, in the moves of a tick, and how far it turns each second. */
const [WRIGGLE, GOLDEN_ANGLE] = [2, 2.39996];

/** Lists the pairs of bodies that may touch in this tick. */
export function findPairs(context: Collision): void {
  const { count, codes, where } = context;
  const { footing, lastX, lastZ } = context.fields;
  const { grid, pairs, radius, range } = context.cache.crowd;
  let sum = 0;
  let largest = 0;
  for (let i = 0; i < count; i++) {
    sum += radius[i]! + range[i]!;
    largest = Math.max(largest, radius[i]! + range[i]!);
  }
  grid.reset(count, Math.max((4 * sum) / count, largest / 16));
  const enter = (i: number): void => {
    const x = lastX[i]!;
    const z = lastZ[i]!;
    const reach = radius[i]! + range[i]!;
    const { values, length } = grid.search(x, z, reach, i);
    for (let n = 0; n < length; n++) {
      const j = values[n]!;
      const both = reach + radius[j]! + range[j]!;
      if ((lastX[j]! - x) * (lastX[j]! - x) + (lastZ[j]! - z) * (lastZ[j]! - z) >= both * both) continue;
      pairs.push(i);
      pairs.push(j);
    }
  };
  const placed = where(footing, codes.footing.placed);
  for (let n = 0; n < placed.length; n++) enter(placed[n]!);
  findRoom(context, enter);
}

/**
 * Two that meet head on between solids cannot pass. The one without the right of way stops pushing, and so do those who
 * queue behind it, so that they are pushed out backward.
 */
export function noteYielding({ count, fields: { blocker, scraping, yielding }, cache: { crowd } }: Collision): void {
  const { moveX, moveZ } = crowd;
  for (let i = 0; i < count; i++) {
    const j = blocker[i]!;
    if (j === NONE) yielding[i] = Math.max(0, yielding[i]! - 1);
    else if (moveX[i]! * moveX[j]! + moveZ[i]! * moveZ[j]! >= 0)
      yielding[i] = Math.max(0, yielding[i]! - 1, yielding[j]! - 1);
    else if (hasRightOfWay(moveX[i]! - moveX[j]!, moveZ[i]! - moveZ[j]!)) yielding[i] = 0;
    else if (scraping[i] || yielding[i]) yielding[i] = LONGEST_QUEUE;
  }
}

/**
 * A push can only pin a body into a corner, where it plugs the way. So one that is pinned to a solid, and does not push
 * back, tries one direction after another to get out.
 */
export function wriggle({ count, x, z, id, tick, tickRate, fields, cache: { crowd } }: Collision): void {
  const { blocker, scraping, yielding } = fields;
  const { moveX, moveZ, range } = crowd;
  for (let i = 0; i < count; i++) {
    const j = blocker[i]!;
    if (j === NONE || !scraping[i] || !scraping[j] || (!yielding[j] && (moveX[j] !== 0 || moveZ[j] !== 0))) continue;
    const angle = GOLDEN_ANGLE * ((Math.floor(tick / tickRate) + id[j]!) % 1000);
    x[j]! += WRIGGLE * range[j]! * sin(angle);
    z[j]! += WRIGGLE * range[j]! * cos(angle);
  }
}

/** For one of two that meet head on, from its move less the other's. */
function hasRightOfWay(relativeX: number, relativeZ: number): boolean {
  return relativeX * PRIORITY_X + relativeZ * PRIORITY_Z > 0;
}

/** Pushes apart the places that bodies are moving to, and notes who is in whose way. */
export function giveWay(context: Collision): void {
  const { x, z } = context;
  const { blocker } = context.fields;
  const { pairs, radius, moveX, moveZ, closing } = context.cache.crowd;
  const { values, length } = pairs;
  for (let round = 0; round < ROUNDS; round++) {
    for (let n = 0; n < length; n += 2) {
      const i = values[n]!;
      const j = values[n + 1]!;
      const dx = x[j]! - x[i]!;
      const dz = z[j]! - z[i]!;
      const both = radius[i]! + radius[j]!;
      const squared = dx * dx + dz * dz;
      // The margin lets a pair come to rest.
      if (squared >= 0.999 * both * both || squared === 0) continue;
      const distance = Math.sqrt(squared);
      const normalX = dx / distance;
      const normalZ = dz / distance;
      const overlap = both - distance;
      const ownClosing = moveX[i]! * normalX + moveZ[i]! * normalZ;
      const otherClosing = -(moveX[j]! * normalX + moveZ[j]! * normalZ);
      const relativeX = moveX[i]! - moveX[j]!;
      const relativeZ = moveZ[i]! - moveZ[j]!;

      let share = 0.5;
      if (ownClosing > 0 && otherClosing > 0 && moveX[i]! * moveX[j]! + moveZ[i]! * moveZ[j]! < 0)
        share = hasRightOfWay(relativeX, relativeZ) ? 1 - YIELDING : YIELDING;

      let aside = 0;
      if (round === 0) {
        if (ownClosing > closing[i]!) [closing[i], blocker[i]] = [ownClosing, j];
        if (otherClosing > closing[j]!) [closing[j], blocker[j]] = [otherClosing, i];
        // They pass on the side that they already tend to.
        const lost = Math.min(overlap, Math.max(0, ownClosing + otherClosing));
        aside = SIDESTEP * (relativeX * normalZ - relativeZ * normalX < 0 ? -lost : lost);
      }
      const pushX = normalX * overlap - normalZ * aside;
      const pushZ = normalZ * overlap + normalX * aside;
      x[i]! -= pushX * share;
      z[i]! -= pushZ * share;
      x[j]! += pushX * (1 - share);
      z[j]! += pushZ * (1 - share);
    }
  }
}
