// Keeping a creature to its plan, through the inputs of movement.
import { NONE } from '../../core/plugin-api.ts';
import { lengthOf } from '../geometry.ts';
import { graphOf, type Navigation } from './declaration.ts';
import { headForCorner } from './route.ts';

/** The ticks between two looks at whether it still sees where it is going: in the open, and while it scrapes a solid. */
const [LOOK_IN_THE_OPEN, LOOK_WHILE_SCRAPING] = [32, 4];
/** The ticks between two looks for a short cut. Within a few radii of its corner, it looks in every tick. */
const [LOOK_AHEAD, NEAR_CORNER] = [8, 3];
/** A bend is measured up to this many radii past its first corner. */
const BEND_LENGTH = 4;
/** The most that pushes may turn it from a straight line, as the sine of that angle. */
const MAX_DEFLECTION = 0.3;
/** It is still turning while 1 − cos of the angle to its way is above this. */
const TURNING = 0.1;
/** It is in a jam after so long without getting nearer, and then rests or pushes for so long at a time. */
const [JAM_SECONDS, REST_SECONDS] = [8, 2];

/** Whether a body of this share of its radius could go straight to the corner at a place in its list, or to its goal. */
function sees(context: Navigation, i: number, at: number, share = 1): boolean {
  const { x, z, fields } = context;
  const { solids, radius } = graphOf(context, i);
  const toX = fields.corners[i]![at] ?? fields.goalX[i]!;
  const toZ = fields.corners[i]![at + 1] ?? fields.goalZ[i]!;
  return solids.isClear(x[i]!, z[i]!, toX, toZ, radius * share);
}

/** Whether it faces its way, and a solid takes most of its speed. */
function isPressed({ x, z, facingX, facingZ, uses }: Navigation, i: number): boolean {
  const { wayX, wayZ, speed, slip } = uses.movement.fields;
  if (!uses.collision.fields.scraping[i] || slip[i]! <= speed[i]!) return false;
  const [dx, dz] = [wayX[i]! - x[i]!, wayZ[i]! - z[i]!];
  return dx * facingX[i]! + dz * facingZ[i]! > (1 - TURNING) * lengthOf(dx, dz);
}

/** Passes the corners that it no longer needs, and asks for a new path if it has been pushed out of sight of its own. */
export function keepOnCourse(context: Navigation, i: number): void {
  const { tick, dt, id, x, z, kind, fields, codes, uses } = context;
  const { plan, corners, next, request } = fields;
  const turn = tick + id[i]!;
  if (plan[i] === codes.plan.corners) {
    const radius = uses.collision.traits.radius[kind[i]!]!;
    const stride = uses.movement.fields.speed[i]! * dt;
    const leg = lengthOf(corners[i]![next[i]!]! - x[i]!, corners[i]![next[i]! + 1]! - z[i]!);
    if (leg < NEAR_CORNER * radius + stride || turn % LOOK_AHEAD === 0) {
      let at = next[i]! + (leg < radius / 10 ? 2 : 0);
      while (at < corners[i]!.length && sees(context, i, at + 2)) at += 2;
      if (at > next[i]!) return headForCorner(context, i, at);
    }
  } else if (plan[i] !== codes.plan.straight) return;

  const period = uses.collision.fields.scraping[i] ? LOOK_WHILE_SCRAPING : LOOK_IN_THE_OPEN;
  if (turn % period !== 0 || request[i] !== codes.request.none) return;
  // It slides past what it merely grazes.
  if (sees(context, i, next[i]!, isPressed(context, i) ? 1 : 0.5)) return;
  if (next[i]! > 0 && sees(context, i, next[i]! - 2)) headForCorner(context, i, next[i]! - 2);
  else request[i] = codes.request.search;
}

/** One without a plan stands, and is neither stuck nor there. */
export function holdBack({ x, z, uses: { movement } }: Navigation, i: number): void {
  const { targetX, targetZ, wayX, wayZ, wayLength, speedFactor, waiting } = movement.fields;
  wayX[i] = targetX[i]!;
  wayZ[i] = targetZ[i]!;
  wayLength[i] = lengthOf(targetX[i]! - x[i]!, targetZ[i]! - z[i]!) + movement.settings.arrivalDistance;
  speedFactor[i] = 0;
  waiting[i] = 1;
}

/** Sets movement's inputs for the next tick. */
export function steer(context: Navigation, i: number, patience: number): void {
  const { x, z, facingX, facingZ, kind, fields, codes, uses } = context;
  const { wayX, wayZ, wayLength, pushX, pushZ, waiting, activity } = uses.movement.fields;
  const { pushWeight, approachDistance } = uses.movement.settings;
  const isStraight = fields.plan[i] === codes.plan.straight;
  wayX[i] = isStraight ? fields.goalX[i]! : fields.corners[i]![fields.next[i]!]!;
  wayZ[i] = isStraight ? fields.goalZ[i]! : fields.corners[i]![fields.next[i]! + 1]!;
  const dx = wayX[i] - x[i]!;
  const dz = wayZ[i] - z[i]!;
  const leg = lengthOf(dx, dz);
  const way = leg + fields.beyond[i]!;
  wayLength[i] = isStraight ? 0 : way;
  // In the open, one that flees does not slow down to swerve.
  const isDashing = isStraight && uses.movement.labels.activity[activity[i]!]!.urgent;
  const bend = leg > 0 ? 1 - (dx * facingX[i]! + dz * facingZ[i]!) / leg : 0;
  if (leg > 0 && !isDashing) slowForBends(context, i, bend, leg);

  const isInTheOpen = isStraight && way > approachDistance && !uses.collision.fields.scraping[i];
  const deflection = isInTheOpen ? MAX_DEFLECTION : 0;
  const push = lengthOf(pushX[i]!, pushZ[i]!) * pushWeight;
  if (push > deflection) {
    pushX[i]! *= deflection / push;
    pushZ[i]! *= deflection / push;
  }

  // To stand in a queue or to turn round is not to be stuck, until its patience runs out.
  const isNearer = fields.bestWay[i] === 0 || way < fields.bestWay[i]! - 1;
  if (isNearer) fields.bestWay[i] = way;
  fields.idleTicks[i] = isNearer ? 0 : Math.min(patience, fields.idleTicks[i]! + 1);
  const isTurning = bend > TURNING && uses.movement.traits.turnRate[kind[i]!]! > 0;
  const idle = fields.idleTicks[i];
  if (idle >= patience) return;
  const isJammed = idle >= context.ticks(JAM_SECONDS) && isResting(context, i, idle);
  if (isJammed) uses.movement.fields.speedFactor[i] = 0;
  if (isJammed || isTurning || uses.collision.fields.blocker[i] !== NONE) waiting[i] = 1;
}

/** Where ways cross, bodies can lock each other in. So those in a jam take turns to rest, and to be pushed aside. */
function isResting({ fields: { resting }, uses, ticks, random }: Navigation, i: number, idle: number): boolean {
  if (idle % ticks(REST_SECONDS) === 0)
    resting[i] = Number(uses.collision.fields.blocker[i] !== NONE && random(i) < 0.5);
  return resting[i] === 1;
}

/**
 * A turn through an angle carries it aside by speed / turn rate × (1 − cos angle). It slows to keep that within its
 * radius, both now and at its next corner, and so as never to circle the point that it makes for.
 */
function slowForBends(context: Navigation, i: number, bend: number, leg: number): void {
  const { x, z, kind, fields, codes, uses } = context;
  const { wayX, wayZ, speedFactor, turnFactor } = uses.movement.fields;
  const { speedStat, turnRate, deceleration } = uses.movement.traits;
  const k = kind[i]!;
  const radius = uses.collision.traits.radius[k]!;
  const turning = turnRate[k]! * turnFactor[i]!;
  let limit = (turning * Math.min(radius, leg / 4)) / Math.max(bend, 1e-6);
  if (fields.plan[i] === codes.plan.corners) {
    const atCorner =
      (turning * radius) /
      Math.max(bendAhead(context, i, (wayX[i]! - x[i]!) / leg, (wayZ[i]! - z[i]!) / leg, radius), 1e-6);
    limit = Math.min(limit, Math.sqrt(atCorner * atCorner + 2 * deceleration[k]! * leg));
  }
  const pace = speedStat[k]! * uses.movement.settings.speedScale;
  if (pace * speedFactor[i]! > limit) speedFactor[i] = limit / pace;
}

/** 1 − cos of the angle by which the path turns at its next corner, and at those just after it. */
function bendAhead({ fields }: Navigation, i: number, inX: number, inZ: number, radius: number): number {
  const corners = fields.corners[i]!;
  const next = fields.next[i]!;
  let outX = 0;
  let outZ = 0;
  for (let at = next + 2; at <= corners.length && lengthOf(outX, outZ) < BEND_LENGTH * radius; at += 2) {
    outX = (at < corners.length ? corners[at]! : fields.goalX[i]!) - corners[next]!;
    outZ = (at < corners.length ? corners[at + 1]! : fields.goalZ[i]!) - corners[next + 1]!;
  }
  return 1 - (inX * outX + inZ * outZ) / (lengthOf(outX, outZ) || 1);
}
