// Reynolds' boids: each keeps apart from its neighbours, goes the way that they go, and makes for their middle.
import { clamp } from '../../core/plugin-api.ts';
import { lengthOf, type Point } from '../geometry.ts';
import { TINY } from '../settings.ts';
import type { Steering } from './declaration.ts';
import { isDue, NEVER, tell } from './orders.ts';

/** How often it chooses its direction, in seconds. */
const THINK_SECONDS = 0.1;
/** It turns from a solid or the world's edge that is this near, and the harder the nearer. */
const FEELER = 6;
const FEELER_FORCE = 4;
/** Keeps the push finite between two on one spot. */
const SOFTENING = 0.01;

/** Where so many are within half its radius, it heeds only those; and so on, down to a radius halved this often. */
const [CROWD, HALVINGS] = [32, 4];

/** Those of its flock that it heeds. Without a bound on them, a packed flock would cost its square. */
function neighboursOf({ x, z, fields, codes, settings, near }: Steering, i: number): number[] {
  for (let radius = settings.flockRadius / (1 << HALVINGS); ; radius *= 2) {
    const isLast = radius >= settings.flockRadius;
    const around = near(x[i]!, z[i]!, radius);
    if (!isLast && around.length <= CROWD) continue;
    const flock: number[] = [];
    for (const j of around) if (j !== i && fields.order[j] === codes.order.flock) flock.push(j);
    if (isLast || flock.length >= CROWD) return flock;
  }
}

function pullOfNeighbours(context: Steering, i: number): Point {
  const { x, z, facingX, facingZ, settings } = context;
  const [apart, together] = [
    { x: 0, z: 0 },
    { x: 0, z: 0 },
  ];
  const flock = neighboursOf(context, i);
  const neighbours = flock.length;
  for (const j of flock) {
    const dx = x[j]! - x[i]!;
    const dz = z[j]! - z[i]!;
    const push = settings.separation / (dx * dx + dz * dz + SOFTENING);
    apart.x -= dx * push;
    apart.z -= dz * push;
    together.x += dx * settings.cohesion + facingX[j]! * settings.alignment;
    together.z += dz * settings.cohesion + facingZ[j]! * settings.alignment;
  }
  return neighbours === 0 ? apart : { x: apart.x + together.x / neighbours, z: apart.z + together.z / neighbours };
}

/** Bends a direction of length 1 away from what lies that way. */
function clearOfWalls({ x, z, terrain, uses }: Steering, i: number, wayX: number, wayZ: number): Point {
  const collision = uses.collision?.api;
  const inner = Math.max(0, terrain.halfSize - FEELER);
  const fromEdge = (at: number): number => (FEELER_FORCE * (clamp(at, -inner, inner) - at)) / FEELER;
  const hit = collision?.sweep(x[i]!, z[i]!, x[i]! + wayX * FEELER, z[i]! + wayZ * FEELER, collision.radiusOf(i) / 2);
  const force = hit ? 2 * (1 - hit.distance / FEELER) : 0;
  return {
    x: wayX + fromEdge(x[i]!) + (hit?.normalX ?? 0) * force,
    z: wayZ + fromEdge(z[i]!) + (hit?.normalZ ?? 0) * force,
  };
}

export function flock(context: Steering, i: number): void {
  const { tick, ticks, id, facingX, facingZ, fields } = context;
  if (!isDue(context, i) && (tick + id[i]!) % ticks(THINK_SECONDS) !== 0) return;
  fields.dueAt[i] = NEVER;
  const unit = ({ x, z }: Point): Point => {
    const length = lengthOf(x, z);
    return length > TINY ? { x: x / length, z: z / length } : { x: facingZ[i]!, z: -facingX[i]! };
  };
  const pull = pullOfNeighbours(context, i);
  const way = unit({ x: facingX[i]! + pull.x, z: facingZ[i]! + pull.z });
  tell(context, i, 'drive', unit(clearOfWalls(context, i, way.x, way.z)));
}
