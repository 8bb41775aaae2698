// Collision's turn: the moves that other plugins have made are taken back, and made again as far as there is room.
import { NONE } from '../../core/plugin-api.ts';
import { reviewBarriers, solidsOf } from './barriers.ts';
import { CORE } from './crowd.ts';
import type { Collision } from './declaration.ts';
import { clearBarriers } from './placement.ts';
import { findPairs, giveWay, noteYielding, wriggle } from './separation.ts';
import { slide } from './slide.ts';
import type { Vector } from './solids.ts';

/** In a tick, others push a body no farther than this share of its radius, or than its own move. */
const PUSH_RANGE = 0.2;
const ATTEMPTS = 3;

export function step(context: Collision): void {
  const { count, state, settings, fields, cache } = context;
  reviewBarriers(context);
  if (state.cleared !== state.revision) clearBarriers(context);
  fields.blocker.fill(NONE, 0, count);
  if (count === 0) return;
  measureMoves(context);
  cache.crowd.pairs.length = 0;
  if (settings.separate) {
    findPairs(context);
    giveWay(context);
    wriggle(context);
  }
  fields.scraping.fill(0, 0, count);
  cache.crowd.sortPairs(count);
  cache.clearings.refresh(solidsOf(context), count, state.revision);
  commitMoves(context);
  noteYielding(context);
}

function measureMoves({
  count,
  x,
  z,
  kind,
  traits,
  fields: { lastX, lastZ, yielding },
  cache: { crowd },
}: Collision): void {
  crowd.reserve(count);
  const { radius, moveX, moveZ, range, closing } = crowd;
  for (let i = 0; i < count; i++) {
    const dx = (moveX[i] = x[i]! - lastX[i]!);
    const dz = (moveZ[i] = z[i]! - lastZ[i]!);
    const length = Math.sqrt(dx * dx + dz * dz);
    radius[i] = traits.radius[kind[i]!]!;
    // A place that is not finite is for the core to report.
    range[i] = length < Infinity ? Math.max(length, PUSH_RANGE * radius[i]!) : 0;
    closing[i] = 0;
    if (yielding[i]) [x[i], z[i]] = [lastX[i]!, lastZ[i]!];
  }
}

/**
 * Bodies move one at a time, each past solids and the cores of the others as they then stand. One that finds no place
 * stays, where there was room before: so whatever the pressure, none ends in a solid or in another's core.
 */
function commitMoves(context: Collision): void {
  const { count, dt, x, z, codes } = context;
  const { lastX, lastZ, footing, scraping, yielding } = context.fields;
  const { speed, slip, moving } = context.uses.movement.fields;
  const { starts, moveX, moveZ } = context.cache.crowd;
  const at = { x: 0.5, z: 0.5 };
  for (let i = 0; i < count; i++) {
    if ((x[i] === lastX[i] && z[i] === lastZ[i] && moveX[i] === 0 && moveZ[i] === 0) || !Number.isFinite(x[i]! + z[i]!))
      continue;
    at.x = lastX[i]!;
    at.z = lastZ[i]!;
    const isAlone = starts[i] === starts[i + 1];
    if (footing[i] === codes.footing.trapped) scraping[i] = 1;
    else if (isAlone) advance(context, i, at, x[i]!, z[i]!);
    else moveAmongOthers(context, i, at);

    if (scraping[i] || yielding[i] || !isAlone) {
      const dx = at.x - lastX[i]!;
      const dz = at.z - lastZ[i]!;
      const moved = Math.sqrt(dx * dx + dz * dz);
      const lost = speed[i]! - moved / dt;
      if (lost > 1e-9 && (moveX[i] !== 0 || moveZ[i] !== 0)) {
        speed[i] = moved / dt;
        // It keeps its stride, or sliding along a wall would slow it again in every tick.
        if (moving[i]) slip[i]! += lost;
      }
    }
    x[i] = lastX[i] = at.x;
    z[i] = lastZ[i] = at.z;
  }
}

/** Moves `at`, which is a body's last place, toward a point within its range as far as the solids allow. */
function advance(context: Collision, i: number, at: Vector, toX: number, toZ: number): void {
  const { clearings, crowd } = context.cache;
  if (clearings.holds(i, at.x, at.z, crowd.radius[i]! + crowd.range[i]!)) {
    at.x = toX;
    at.z = toZ;
    return;
  }
  const solids = solidsOf(context);
  if (slide(solids, at, toX, toZ, crowd.radius[i]!)) context.fields.scraping[i] = 1;
  clearings.renew(solids, i, at.x, at.z, crowd.radius[i]!);
}

/** Moves `at` from a body's last place toward its next, or leaves it if there is no room. */
function moveAmongOthers(context: Collision, i: number, at: Vector): void {
  const { lastX, lastZ } = context.fields;
  const { starts, neighbours, radius, range } = context.cache.crowd;
  let toX = context.x[i]!;
  let toZ = context.z[i]!;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    // Beyond its range there may be bodies that are not among its neighbours.
    const dx = toX - at.x;
    const dz = toZ - at.z;
    const excess = Math.sqrt(dx * dx + dz * dz) / range[i]!;
    if (excess > 1) {
      toX = at.x + dx / excess;
      toZ = at.z + dz / excess;
    }
    advance(context, i, at, toX, toZ);
    toX = at.x;
    toZ = at.z;
    let fits = true;
    for (let n = starts[i]!; n < starts[i + 1]!; n++) {
      const j = neighbours[n]!;
      const awayX = toX - lastX[j]!;
      const awayZ = toZ - lastZ[j]!;
      const core = CORE * (radius[i]! + radius[j]!);
      const squared = awayX * awayX + awayZ * awayZ;
      if (squared >= core * core) continue;
      fits = false;
      // It aims a little beyond the core, so that sliding between two of them ends clear of both.
      const scale = (1.005 * core) / (Math.sqrt(squared) || 1);
      toX = lastX[j]! + awayX * scale;
      toZ = lastZ[j]! + awayZ * scale;
    }
    if (fits) return;
    at.x = lastX[i]!;
    at.z = lastZ[i]!;
  }
}
