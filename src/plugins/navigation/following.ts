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

function sees(context: Navigation, i: number, at: number): boolean {
  const { x, z, fields } = context;
  const { solids, radius } = graphOf(context, i);
  const corners = fields.corners[i]!;
  const isGoal = at >= corners.length;
  return solids.isClear(
    x[i]!,
    z[i]!,
    isGoal ? fields.goalX[i]! : corners[at]!,
    isGoal ? fields.goalZ[i]! : corners[at + 1]!,
    radius,
  );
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
  if (turn % period !== 0 || request[i] !== codes.request.none || sees(context, i, next[i]!)) return;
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
  const { x, z, fields, codes, uses } = context;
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
  if (leg > 0 && !isDashing) slowForBends(context, i, dx, dz, leg);

  const isInTheOpen = isStraight && way > approachDistance && !uses.collision.fields.scraping[i];
  const deflection = isInTheOpen ? MAX_DEFLECTION : 0;
  const push = lengthOf(pushX[i]!, pushZ[i]!) * pushWeight;
  if (push > deflection) {
    pushX[i]! *= deflection / push;
    pushZ[i]! *= deflection / push;
  }

  // A queue is no reason to give up, and nor is a way that has grown longer. Both are one in the end.
  const isNearer = fields.bestWay[i] === 0 || way < fields.bestWay[i]! - 1;
  if (isNearer) fields.bestWay[i] = way;
  fields.idleTicks[i] = isNearer ? 0 : Math.min(patience, fields.idleTicks[i]! + 1);
  if (fields.idleTicks[i] < patience && uses.collision.fields.blocker[i] !== NONE) waiting[i] = 1;
}

/**
 * A turn through an angle carries it aside by speed / turn rate × (1 − cos angle). It slows to keep that within its
 * radius, for the turn toward a point at (dx, dz) from it and for the bend there, and so as never to circle that point.
 */
function slowForBends(context: Navigation, i: number, dx: number, dz: number, leg: number): void {
  const { facingX, facingZ, kind, fields, codes, uses } = context;
  const { speedFactor, turnFactor } = uses.movement.fields;
  const { speedStat, turnRate, deceleration } = uses.movement.traits;
  const k = kind[i]!;
  const radius = uses.collision.traits.radius[k]!;
  const turning = turnRate[k]! * turnFactor[i]!;
  const bendNow = 1 - (dx * facingX[i]! + dz * facingZ[i]!) / leg;
  let limit = (turning * Math.min(radius, leg / 4)) / Math.max(bendNow, 1e-6);
  if (fields.plan[i] === codes.plan.corners) {
    const atCorner = (turning * radius) / Math.max(bendAhead(context, i, dx / leg, dz / leg, radius), 1e-6);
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
