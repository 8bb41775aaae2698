// Bodies that do not walk to where they are: new ones, teleported ones, and those on whom a barrier closes.
import { capsule } from '../../core/plugin-api.ts';
import type { Point } from '../geometry.ts';
import { solidsOf } from './barriers.ts';
import { CORE } from './crowd.ts';
import type { Collision } from './declaration.ts';
import { nearestFree } from './nearest-free.ts';
import { slide } from './slide.ts';
import { overlaps, type Solids } from './solids.ts';

/** The spots that the search for room looks at in one tick: some for all, and some more for each body. */
const SPOTS = { shared: 100_000, each: 16 };
/** How many squeezed bodies look for room in one tick. */
const RETRIES = 4;
const SPOTS_PER_RETRY = 32;

function settle({ x, z, fields, codes }: Collision, i: number, spot: Point | undefined): void {
  fields.lastX[i] = x[i] = spot?.x ?? x[i]!;
  fields.lastZ[i] = z[i] = spot?.z ?? z[i]!;
  fields.footing[i] = spot ? codes.footing.landed : codes.footing.trapped;
}

/** Puts a body on the free ground nearest to where it is. */
export function land(context: Collision, i: number): void {
  const { x, z, kind, traits, cache } = context;
  const radius = traits.radius[kind[i]!]!;
  // Many come to one spot at once, and the search is the same for all of them.
  const key = `${x[i]} ${z[i]} ${radius} ${context.state.revision}`;
  if (cache.landing?.key !== key)
    cache.landing = { key, spot: nearestFree(solidsOf(context), { x: x[i]!, z: z[i]! }, radius) };
  settle(context, i, cache.landing.spot);
}

function crossesFixed({ fixed }: Solids, from: Point, to: Point): boolean {
  const [dx, dz] = [to.x - from.x, to.z - from.z];
  let isCrossed = false;
  fixed.sweep(from.x, from.z, dx, dz, 0, (solid) => {
    isCrossed = capsule.timeOfImpact(solid, from.x, from.z, dx, dz, 0) <= 1;
    return isCrossed ? -1 : 1;
  });
  return isCrossed;
}

/** Moves bodies out of the barriers that have closed on them, and if it can be helped not through a wall. */
export function clearBarriers(context: Collision): void {
  const { count, kind, traits, fields, codes, state } = context;
  const solids = solidsOf(context);
  for (let i = 0; i < count; i++) {
    const radius = traits.radius[kind[i]!]!;
    if (
      fields.footing[i] !== codes.footing.trapped &&
      !overlaps(solids.barriers, fields.lastX[i]!, fields.lastZ[i]!, radius)
    )
      continue;
    const from = { x: fields.lastX[i]!, z: fields.lastZ[i]! };
    const isOnItsSide = (spot: Point): boolean => !crossesFixed(solids, from, spot);
    const nearest = nearestFree(solids, from, radius);
    const isGood = !nearest || isOnItsSide(nearest);
    settle(context, i, isGood ? nearest : (nearestFree(solids, from, radius, isOnItsSide) ?? nearest));
  }
  state.cleared = state.revision;
}

/** Spots a body's width apart, as a flood fill reaches them from a centre: so all are on its side of the walls. */
function* spotsAround(solids: Solids, centre: Point, radius: number): Generator<Point, void> {
  const width = 2 * radius;
  const keyOf = ({ x, z }: Point): number =>
    Math.round((x - centre.x) / width) * 0x10000 + Math.round((z - centre.z) / width);
  const seen = new Set([keyOf(centre)]);
  const queue = [centre];
  for (const from of queue) {
    yield from;
    for (const [dx, dz] of [
      [width, 0],
      [0, width],
      [-width, 0],
      [0, -width],
    ] as const) {
      const spot = { ...from };
      slide(solids, spot, from.x + dx, from.z + dz, radius);
      if (seen.size < seen.add(keyOf(spot)).size) queue.push(spot);
    }
  }
}

function isVacant({ fields: { lastX, lastZ }, cache: { crowd } }: Collision, { x, z }: Point, radius: number): boolean {
  const { values, length } = crowd.grid.search(x, z, radius);
  for (let n = 0; n < length; n++) {
    const j = values[n]!;
    const least = (CORE - 0.005) * (radius + crowd.radius[j]!);
    if ((lastX[j]! - x) * (lastX[j]! - x) + (lastZ[j]! - z) * (lastZ[j]! - z) < least * least) return false;
  }
  return true;
}

/** Finds room among the placed bodies for those that have landed, and calls `enter` for each that has some. */
export function findRoom(context: Collision, enter: (slot: number) => void): void {
  const { x, z, tick, where, codes, cache } = context;
  const { footing, lastX, lastZ } = context.fields;
  const landed = where(footing, codes.footing.landed);
  const squeezed = where(footing, codes.footing.squeezed);
  if (landed.length + squeezed.length === 0) return;
  const period = Math.ceil(squeezed.length / RETRIES);
  const retrying = squeezed.filter((_, n) => (n + tick) % period === 0);
  const floods = new Map<string, Generator<Point, void>>();
  let shared = SPOTS.shared;
  for (const i of [...landed, ...retrying]) {
    const centre = { x: lastX[i]!, z: lastZ[i]! };
    const radius = cache.crowd.radius[i]!;
    let spot: Point | void = centre;
    if (!isVacant(context, centre, radius)) {
      // Those that share a centre share its flood, so a heap costs no more than its size.
      const key = `${centre.x} ${centre.z} ${radius}`;
      const flood = floods.get(key) ?? spotsAround(solidsOf(context), centre, radius);
      floods.set(key, flood);
      let own = footing[i] === codes.footing.landed ? SPOTS.each : SPOTS_PER_RETRY;
      const mayGoOn = (): boolean => own-- > 0 || (footing[i] === codes.footing.landed && shared-- > 0);
      do spot = mayGoOn() ? flood.next().value : undefined;
      while (spot && !isVacant(context, spot, radius));
    }
    footing[i] = spot ? codes.footing.placed : codes.footing.squeezed;
    if (!spot) continue;
    x[i]! += spot.x - centre.x;
    z[i]! += spot.z - centre.z;
    lastX[i] = spot.x;
    lastZ[i] = spot.z;
    enter(i);
  }
}
