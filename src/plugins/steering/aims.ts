// Where each order that has a target sends a creature. These are the behaviours of Reynolds' "Steering Behaviors for
// Autonomous Characters", each worked out as a point to walk to.
import { cos, sin } from '../../core/plugin-api.ts';
import { lengthOf, type Point } from '../geometry.ts';
import { TINY } from '../settings.ts';
import type { Steering } from './declaration.ts';

/** An evader makes for a point this far off. */
const DASH = 8;
/** How much its heading counts beside the way out. Without that it would dither in a corner. */
const MOMENTUM = 0.7;
/** It looks at most this far ahead, in seconds, or it would run toward a pursuer that is about to be past it. */
const EVADE_SECONDS = 1;
const COMPASS: readonly Point[] = Array.from({ length: 16 }, (_, n) => ({
  x: sin((n * Math.PI) / 8),
  z: cos((n * Math.PI) / 8),
}));
const ROUNDING = 1e-9;

function velocityOf({ facingX, facingZ, uses: { movement } }: Steering, j: number): Point {
  const isHalted = movement.labels.activity[movement.fields.activity[j]!]!.mode === 'halted';
  const speed = isHalted ? 0 : movement.fields.speed[j]!;
  return { x: facingX[j]! * speed, z: facingZ[j]! * speed };
}

function topSpeedOf({ kind, uses: { movement } }: Steering, i: number): number {
  return movement.traits.speedStat[kind[i]!]! * movement.settings.speedScale * movement.fields.speedFactor[i]!;
}

/** The point at dx, dz from a creature, or short of it where a solid is in the way. */
function beside({ x, z, uses }: Steering, j: number, dx: number, dz: number): Point {
  const collision = uses.collision?.api;
  // A little thinner than the body, so that a wall that it is touching does not stop it.
  const hit = collision?.sweep(x[j]!, z[j]!, x[j]! + dx, z[j]! + dz, 0.9 * collision.radiusOf(j));
  return hit ? { x: hit.x, z: hit.z } : { x: x[j]! + dx, z: z[j]! + dz };
}

/** Where a creature will be, if it walks on as it does. */
function later(context: Steering, j: number, seconds: number): Point {
  const velocity = velocityOf(context, j);
  const time = Math.min(seconds, context.settings.lookAheadSeconds);
  return beside(context, j, velocity.x * time, velocity.z * time);
}

/** The seconds that it takes to walk this far. */
function timeFor(context: Steering, i: number, distance: number): number {
  const speed = topSpeedOf(context, i);
  return speed > TINY ? distance / speed : 0;
}

/** The first point at which it can meet its target: the least t with |offset + velocity × t| = speed × t. */
export function pursue(context: Steering, i: number): Point {
  const { x, z, fields } = context;
  const j = fields.target[i]!;
  const [dx, dz] = [x[j]! - x[i]!, z[j]! - z[i]!];
  const velocity = velocityOf(context, j);
  const speed = topSpeedOf(context, i);
  const squared = dx * dx + dz * dz;
  const parting = dx * velocity.x + dz * velocity.z;
  const advantage = speed * speed - velocity.x * velocity.x - velocity.z * velocity.z;
  const closing = Math.sqrt(parting * parting + advantage * squared) - parting;
  // If it is too slow to meet it, it leads by the time that it needs to where the target is now.
  return later(context, j, closing > TINY ? squared / closing : timeFor(context, i, Math.sqrt(squared)));
}

/** The open way that leads best away from where its target is going. Nothing while it is safe. */
export function evade(context: Steering, i: number): Point | undefined {
  const { x, z, facingX, facingZ, fields, terrain } = context;
  const j = fields.target[i]!;
  const apart = lengthOf(x[j]! - x[i]!, z[j]! - z[i]!);
  if (apart >= fields.distance[i]!) return undefined;
  const { x: speedX, z: speedZ } = velocityOf(context, j);
  const threat = later(context, j, Math.min(EVADE_SECONDS, apart / (2 * lengthOf(speedX, speedZ) + TINY)));
  const length = lengthOf(x[i]! - threat.x, z[i]! - threat.z);
  const awayX = length > TINY ? (x[i]! - threat.x) / length : facingX[i]!;
  const awayZ = length > TINY ? (z[i]! - threat.z) / length : facingZ[i]!;
  const ahead = (way: Point): Point => ({ x: x[i]! + way.x * DASH, z: z[i]! + way.z * DASH });
  const isOpen = (way: Point): boolean => {
    const end = beside(context, i, way.x * DASH, way.z * DASH);
    const isInWorld = Math.max(Math.abs(end.x), Math.abs(end.z)) <= terrain.halfSize + ROUNDING;
    return isInWorld && lengthOf(end.x - x[i]!, end.z - z[i]!) > DASH / 2;
  };
  const away = { x: awayX, z: awayZ };
  const merit = (way: Point): number =>
    way.x * (awayX + MOMENTUM * facingX[i]!) + way.z * (awayZ + MOMENTUM * facingZ[i]!);
  return ahead([away, ...COMPASS].sort((a, b) => merit(b) - merit(a)).find(isOpen) ?? away);
}

/** Movement brakes for a point. So it aims ahead of its place, by the distance at which that leaves the leader's speed. */
export function follow(context: Steering, i: number): Point {
  const { facingX, facingZ, kind, fields, uses } = context;
  const j = fields.target[i]!;
  const velocity = velocityOf(context, j);
  const speed = lengthOf(velocity.x, velocity.z);
  const approach = uses.movement.settings.approachDistance * Math.min(1, timeFor(context, i, speed));
  const braking = (speed * speed) / (2 * uses.movement.traits.deceleration[kind[i]!]!);
  const aside = fields.offsetX[i]!;
  const ahead = fields.offsetZ[i]! + Math.max(approach, braking);
  return beside(context, j, facingX[j]! * ahead + facingZ[j]! * aside, facingZ[j]! * ahead - facingX[j]! * aside);
}

/** Halfway between where the two will be by the time that it can be there. */
export function interpose(context: Steering, i: number): Point {
  const { x, z, fields, uses } = context;
  const middleAfter = (seconds: number): Point => {
    const [a, b] = [later(context, fields.target[i]!, seconds), later(context, fields.second[i]!, seconds)];
    return { x: (a.x + b.x) / 2, z: (a.z + b.z) / 2 };
  };
  const now = middleAfter(0);
  const distance = lengthOf(now.x - x[i]!, now.z - z[i]!);
  return middleAfter(timeFor(context, i, Math.max(distance, uses.movement.settings.approachDistance)));
}
