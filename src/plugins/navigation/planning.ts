// Who needs a path, and who gets one in this tick.
import { cos, sin } from '../../core/plugin-api.ts';
import { nearestFree } from '../collision/nearest-free.ts';
import { distance, type Point } from '../geometry.ts';
import { graphOf, type Navigation } from './declaration.ts';
import { findPath, shortWay } from './find-path.ts';
import { adaptRoute, dropRoute, isPlannedFor, isRouteBarred, setRoute } from './route.ts';
import type { VisibilityGraph } from './visibility-graph.ts';

/** What the search for free ground counts for. */
const LANDING_WORK = 8;
/** A wanderer that finds no short way goes this share of the way to what stops it. */
const SHORT_OF_WALL = 0.75;
/** The directions that a cornered creature tries, in eighths of a turn from the one that it wanted. */
const ESCAPES = [0, 1, -1, 2, -2, 3, -3, 4];

/** Takes note of a target that is new or has moved. */
export function noticeTarget(context: Navigation, i: number): void {
  const { fields, codes } = context;
  const { targetX, targetZ } = context.uses.movement.fields;
  const hasGoal = fields.plan[i] === codes.plan.straight || fields.plan[i] === codes.plan.corners;
  if (fields.guided[i]) {
    if (hasGoal && targetX[i] === fields.goalX[i] && targetZ[i] === fields.goalZ[i]) return;
    if (targetX[i] === fields.wishX[i] && targetZ[i] === fields.wishZ[i]) {
      if (hasGoal) [targetX[i], targetZ[i]] = [fields.goalX[i]!, fields.goalZ[i]!];
      return;
    }
  }
  const wish = { x: targetX[i]!, z: targetZ[i]! };
  const graph = graphOf(context, i);
  fields.guided[i] = 1;
  fields.wishX[i] = wish.x;
  fields.wishZ[i] = wish.z;
  restartPatience(context, i);
  if (adaptRoute(context, graph, i, wish)) return;
  if (!isPlannedFor(context, i, wish, graph.radius)) dropRoute(context, i);
  if (fields.request[i] === codes.request.none) fields.request[i] = codes.request.target;
}

function isWandering({ uses: { movement } }: Navigation, i: number): boolean {
  const { controlled, activity } = movement.fields;
  return !controlled[i] && movement.labels.activity[activity[i]!]!.mode === 'free';
}

function restartPatience({ fields }: Navigation, i: number): void {
  fields.bestWay[i] = fields.idleTicks[i] = 0;
}

/** After a barrier has changed: a way that is shut is dropped, and any other detour may have become shorter. */
export function reviewRoutes(context: Navigation): void {
  const { fields, codes, where } = context;
  const guided = where(fields.guided);
  for (let n = 0; n < guided.length; n++) {
    const i = guided[n]!;
    const { plan, goalX, goalZ, wishX, wishZ } = fields;
    if (plan[i] !== codes.plan.straight && plan[i] !== codes.plan.corners) continue;
    const isShut = isRouteBarred(context, i);
    const isDirect = plan[i] === codes.plan.straight && goalX[i] === wishX[i] && goalZ[i] === wishZ[i];
    if (isShut) {
      dropRoute(context, i);
      restartPatience(context, i);
      [context.uses.movement.fields.targetX[i], context.uses.movement.fields.targetZ[i]] = [wishX[i]!, wishZ[i]!];
    }
    if (isShut || !(isDirect || isWandering(context, i))) fields.request[i] = codes.request.search;
  }
}

/**
 * Serves requests until the budget is spent: first those who stand and wait, then those who walk on meanwhile, each in
 * turn from where the last tick stopped. Wanderers come last, and never wait.
 */
export function serveRequests(context: Navigation): void {
  const { id, fields, codes, state, settings, where } = context;
  const { labels, fields: moves } = context.uses.movement;
  const asking = [...where(fields.request, codes.request.target), ...where(fields.request, codes.request.search)];
  if (asking.length === 0) return;
  const activityOf = (i: number): (typeof labels.activity)[number] => labels.activity[moves.activity[i]!]!;
  const rankOf = (i: number): number =>
    isWandering(context, i) ? 4 : 2 * Number(fields.plan[i] !== codes.plan.none) + Number(id[i]! <= state.served);
  const queue = asking.map((i) => ({ i, rank: rankOf(i) })).sort((a, b) => a.rank - b.rank || a.i - b.i);

  let budget = settings.searchBudget;
  for (const { i } of queue) {
    if (isWandering(context, i)) budget -= planStroll(context, i, budget > 0);
    else if (budget > 0) {
      budget -= activityOf(i).urgent ? planEscape(context, i) : planWalk(context, i);
      state.served = id[i]!;
    }
  }
}

function endsOf({ x, z, fields }: Navigation, i: number): [from: Point, wish: Point] {
  return [
    { x: x[i]!, z: z[i]! },
    { x: fields.wishX[i]!, z: fields.wishZ[i]! },
  ];
}

/** Each of these plans returns the work that it took. */
function planWalk(context: Navigation, i: number): number {
  const { fields, codes, uses } = context;
  const graph = graphOf(context, i);
  const [from, wish] = endsOf(context, i);
  const goal = nearestFree(graph.solids, wish, graph.radius);
  if (goal && fields.request[i] === codes.request.target && adaptRoute(context, graph, i, goal)) {
    fields.request[i] = codes.request.none;
    return LANDING_WORK;
  }
  const { corners, work } = goal ? findPath(graph, from, goal) : { corners: undefined, work: 0 };
  if (corners) setRoute(context, i, corners, goal!);
  else {
    dropRoute(context, i);
    fields.guided[i] = 0;
    uses.movement.send('giveUp', { creature: i, reason: 'unreachable' });
  }
  return LANDING_WORK + work;
}

/** Sets a route to a point if that is free and there is a short way. */
function tryGoal(context: Navigation, graph: VisibilityGraph, i: number, from: Point, goal: Point): [boolean, number] {
  if (!graph.solids.isFree(goal.x, goal.z, graph.radius)) return [false, 1];
  const { corners, work } = findPath(graph, from, goal, shortWay(from, goal, graph.radius));
  if (corners) setRoute(context, i, corners, goal);
  return [corners !== undefined, work];
}

/** How far it gets on a straight line to a point. */
function reachable({ solids, radius }: VisibilityGraph, from: Point, to: Point, share: number): Point {
  const time = solids.cast(from.x, from.z, to.x - from.x, to.z - from.z, radius) ? solids.time * share : 1;
  return solids.inWorld(from.x + (to.x - from.x) * time, from.z + (to.z - from.z) * time);
}

function planStroll(context: Navigation, i: number, maySearch: boolean): number {
  const graph = graphOf(context, i);
  const [from, wish] = endsOf(context, i);
  const [isFound, work] = maySearch ? tryGoal(context, graph, i, from, wish) : [false, 0];
  if (isFound) return work;
  const goal = reachable(graph, from, wish, SHORT_OF_WALL);
  [context.fields.wishX[i], context.fields.wishZ[i]] = [goal.x, goal.z];
  setRoute(context, i, [], goal);
  return work;
}

/** One that flees wants distance more than a place. So it takes the nearest direction in which it can go as far. */
function planEscape(context: Navigation, i: number): number {
  const graph = graphOf(context, i);
  const [from, wish] = endsOf(context, i);
  const [dx, dz] = [wish.x - from.x, wish.z - from.z];
  const goals = ESCAPES.map((eighths) => {
    const [along, aside] = [cos((eighths * Math.PI) / 4), sin((eighths * Math.PI) / 4)];
    return eighths === 0 ? wish : { x: from.x + dx * along + dz * aside, z: from.z + dz * along - dx * aside };
  });
  let spent = 0;
  for (const goal of goals) {
    const [isFound, work] = tryGoal(context, graph, i, from, goal);
    spent += work;
    if (isFound) return spent;
  }
  // It is shut in, and runs as far as it can without turning toward the threat.
  const dashes = goals.slice(0, 5).map((goal) => reachable(graph, from, goal, SHORT_OF_WALL));
  setRoute(
    context,
    i,
    [],
    dashes.reduce((best, goal) => (distance(from, goal) > distance(from, best) ? goal : best)),
  );
  return spent;
}
