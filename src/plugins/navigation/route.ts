// A creature's plan, as its fields hold it.
import { distance, type Point } from '../geometry.ts';
import { graphOf, type Navigation, type ReadNavigation } from './declaration.ts';
import type { VisibilityGraph } from './visibility-graph.ts';

/** A plan is kept for a goal that has moved by up to this share of the way, or by up to so many radii. */
const DRIFT = { share: 0.25, radii: 4 };

export function lengthOfPath(points: readonly Point[]): number {
  return points.reduce((sum, point, n) => (n === 0 ? 0 : sum + distance(points[n - 1]!, point)), 0);
}

/** The corners from the next one on, and then the goal. */
export function pointsAhead({ fields: { corners, next, goalX, goalZ } }: ReadNavigation, i: number): Point[] {
  const points: Point[] = [];
  for (let at = next[i]!; at < corners[i]!.length; at += 2)
    points.push({ x: corners[i]![at]!, z: corners[i]![at + 1]! });
  points.push({ x: goalX[i]!, z: goalZ[i]! });
  return points;
}

/** Whether a closed barrier lies across the way that it has left. */
export function isRouteBarred(context: Navigation, i: number): boolean {
  const { corners, next, goalX, goalZ } = context.fields;
  const { solids, radius } = graphOf(context, i);
  let x = context.x[i]!;
  let z = context.z[i]!;
  for (let at = next[i]!; at <= corners[i]!.length; at += 2) {
    const toX = corners[i]![at] ?? goalX[i]!;
    const toZ = corners[i]![at + 1] ?? goalZ[i]!;
    if (solids.isBarred(x, z, toX, toZ, radius)) return true;
    x = toX;
    z = toZ;
  }
  return false;
}

/** Makes for the corner at this place in its list, or past the last of them, for the goal. */
export function headForCorner(context: Navigation, i: number, at: number): void {
  const { fields, codes } = context;
  const isStraight = at >= fields.corners[i]!.length;
  if (isStraight && at > 0) fields.corners[i] = [];
  fields.plan[i] = isStraight ? codes.plan.straight : codes.plan.corners;
  fields.next[i] = isStraight ? 0 : at;
  fields.beyond[i] = isStraight ? 0 : lengthOfPath(pointsAhead(context, i));
}

function setGoal({ fields, uses: { movement } }: Navigation, i: number, { x, z }: Point): void {
  movement.fields.targetX[i] = fields.goalX[i] = x;
  movement.fields.targetZ[i] = fields.goalZ[i] = z;
}

export function setRoute(context: Navigation, i: number, corners: readonly Point[], goal: Point): void {
  const { fields, codes } = context;
  setGoal(context, i, goal);
  fields.plannedX[i] = goal.x;
  fields.plannedZ[i] = goal.z;
  // Adding 0 turns −0 into the 0 that a snapshot would hold.
  if (corners.length + fields.corners[i]!.length > 0) fields.corners[i] = corners.flatMap(({ x, z }) => [x + 0, z + 0]);
  fields.request[i] = codes.request.none;
  headForCorner(context, i, 0);
}

export function dropRoute({ fields, codes }: Navigation, i: number): void {
  if (fields.corners[i]!.length > 0) fields.corners[i] = [];
  fields.plan[i] = codes.plan.none;
  fields.request[i] = codes.request.none;
  fields.next[i] = fields.beyond[i] = 0;
}

/** Whether its plan was made for about this point. */
export function isPlannedFor({ x, z, fields, codes }: Navigation, i: number, goal: Point, radius: number): boolean {
  if (fields.plan[i] !== codes.plan.straight && fields.plan[i] !== codes.plan.corners) return false;
  const planned = { x: fields.plannedX[i]!, z: fields.plannedZ[i]! };
  const way = Math.max(fields.beyond[i]!, distance({ x: x[i]!, z: z[i]! }, planned));
  return distance(planned, goal) <= Math.max(DRIFT.radii * radius, DRIFT.share * way);
}

/** Makes a plan for a goal without a search, if it is in plain sight or has moved only a little, as in a chase. */
export function adaptRoute(context: Navigation, graph: VisibilityGraph, i: number, goal: Point): boolean {
  const { x, z, fields } = context;
  if (graph.isClear({ x: x[i]!, z: z[i]! }, goal)) {
    setRoute(context, i, [], goal);
    return true;
  }
  if (!isPlannedFor(context, i, goal, graph.radius)) return false;
  const [old, corners] = [{ x: fields.goalX[i]!, z: fields.goalZ[i]! }, fields.corners[i]!];
  if (corners.length === 0 || !graph.isClear({ x: corners.at(-2)!, z: corners.at(-1)! }, goal)) {
    if (!graph.isClear(old, goal)) return false;
    fields.corners[i] = [...corners, old.x + 0, old.z + 0];
  }
  setGoal(context, i, goal);
  headForCorner(context, i, fields.next[i]!);
  return true;
}
