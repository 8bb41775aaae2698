import { definePlugin } from '../../core/plugin-api.ts';
import { nearestFree } from '../collision/nearest-free.ts';
import type { Point } from '../geometry.ts';
import { declaration, graphOf, type Cache, type Navigation, type ReadNavigation } from './declaration.ts';
import { holdBack, keepOnCourse, steer } from './following.ts';
import { findPath } from './find-path.ts';
import { Graphs } from './graphs.ts';
import { noticeTarget, reviewRoutes, serveRequests } from './planning.ts';
import { dropRoute, lengthOfPath, pointsAhead } from './route.ts';
import { settleCrowds } from './settling.ts';

/** Paths stay this far outside avoidance's `pondMargin`, within which a creature is put back on land. */
const POND_ROOM = 0.1;

/** What `uses.navigation.api` offers. */
export interface NavigationApi {
  /** Whether the query `path` would find a way. */
  canReach(x: number, z: number, toX: number, toZ: number, radius: number): boolean;
}

function isDriven({ uses: { movement } }: Navigation, i: number): boolean {
  return movement.fields.controlled[i] === 1 && movement.api.orderOf(i) === 'drive';
}

function step(context: Navigation): void {
  const { fields, codes, state, settings, where, ticks, uses } = context;
  const { moving, wayLength } = uses.movement.fields;
  const guided = where(fields.guided);
  for (let n = 0; n < guided.length; n++) {
    const i = guided[n]!;
    if (moving[i] && !isDriven(context, i)) continue;
    dropRoute(context, i);
    fields.guided[i] = 0;
  }
  const walking = where(moving);
  for (let n = 0; n < walking.length; n++) {
    const i = walking[n]!;
    if (isDriven(context, i)) continue;
    noticeTarget(context, i);
    keepOnCourse(context, i);
  }
  if (state.revision !== uses.collision.state.revision) reviewRoutes(context);
  state.revision = uses.collision.state.revision;
  serveRequests(context);
  settleCrowds(context, walking);

  const patience = ticks(settings.queueSeconds);
  for (let n = 0; n < walking.length; n++) {
    const i = walking[n]!;
    if (!fields.guided[i] || fields.plan[i] === codes.plan.settling) wayLength[i] = 0;
    else if (fields.plan[i] === codes.plan.none) holdBack(context, i);
    else steer(context, i, patience);
  }
}

/** Movement moves a goal away from a pond, blind to solids. If one is in between, the goal stays where it was given. */
function keepGoalOnItsSide(context: Navigation, i: number): void {
  const { fields, settings, api } = context.uses.movement;
  if (!fields.controlled[i] || api.orderOf(i) !== 'goTo') return;
  const goal = api.goalOf(i);
  if (!context.terrain.shore(settings.pondMargin).covers(goal.x, goal.z)) return;
  const graph = graphOf(context, i);
  const target = { x: fields.targetX[i]!, z: fields.targetZ[i]! };
  if (!graph.solids.isFree(goal.x, goal.z, graph.radius) || graph.isClear(goal, target)) return;
  [fields.targetX[i], fields.targetZ[i]] = [goal.x, goal.z];
}

/** Movement has its turn first, and would let one arrive whose new target is just across a wall. */
function checkNewTarget(context: Navigation, { creature: i }: { creature: number }): void {
  const { x, z, fields, uses } = context;
  const { moving, targetX, targetZ } = uses.movement.fields;
  keepGoalOnItsSide(context, i);
  const [from, to] = [
    { x: x[i]!, z: z[i]! },
    { x: targetX[i]!, z: targetZ[i]! },
  ];
  const isKnown = fields.guided[i] && to.x === fields.goalX[i] && to.z === fields.goalZ[i];
  if (moving[i] && !isKnown && !isDriven(context, i) && !graphOf(context, i).isClear(from, to)) holdBack(context, i);
}

function pathBetween({ cache, uses }: ReadNavigation, from: Point, to: Point, radius: number): Point[] | undefined {
  const graph = cache.graphs.of(radius, uses.collision.state);
  const [start, goal] = [from, to].map((point) => nearestFree(graph.solids, point, radius));
  const corners = start && goal && findPath(graph, start, goal).corners;
  return corners && [start, ...corners, goal];
}

/** Finds paths. It writes the inputs of movement, so list it after the plugins whose pushes it is to overrule. */
export const navigation = definePlugin(declaration, {
  prepare: ({ terrain, uses: { avoidance, collision } }): Cache => ({
    graphs: new Graphs(terrain, avoidance ? avoidance.settings.pondMargin + POND_ROOM : 0, collision.traits.radius),
  }),
  step,
  update(context, i) {
    const { fields, codes } = context;
    keepGoalOnItsSide(context, i);
    if (fields.guided[i] && fields.plan[i] !== codes.plan.settling) fields.request[i] = codes.request.search;
  },
  api: (context): NavigationApi => ({
    canReach: (x, z, toX, toZ, radius) => pathBetween(context, { x, z }, { x: toX, z: toZ }, radius) !== undefined,
  }),
  queries: {
    path(context, { from, to, radius = context.uses.collision.traits.radius[0]! }) {
      const points =
        pathBetween(context, from, to, radius) ??
        context.refuse('unreachable', `There is no way between them for a body of radius ${radius}.`);
      return { points, length: lengthOfPath(points) };
    },
    route(context, { creature: i }) {
      const { x, z, fields, codes, uses } = context;
      const hasPlan = fields.plan[i] === codes.plan.straight || fields.plan[i] === codes.plan.corners;
      const points =
        hasPlan && uses.movement.fields.moving[i] ? [{ x: x[i]!, z: z[i]! }, ...pointsAhead(context, i)] : [];
      return { points, length: lengthOfPath(points) };
    },
  },
  on: { 'movement.ordered': checkNewTarget, 'movement.activityChanged': checkNewTarget },
});
