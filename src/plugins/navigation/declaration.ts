import { Creature, field, optional, query, Type, type Context, type ReadContext } from '../../core/plugin-api.ts';
import { avoidance } from '../avoidance/index.ts';
import { LARGEST_RADIUS, Place, SMALLEST_RADIUS } from '../collision/declaration.ts';
import { collision } from '../collision/index.ts';
import { movement } from '../movement/index.ts';
import { amount, LARGEST } from '../settings.ts';
import type { Graphs } from './graphs.ts';
import type { VisibilityGraph } from './visibility-graph.ts';

const internal = { internal: true } as const;
const path = {
  points: Type.Array(Place, { description: 'The start, each corner, and the end.' }),
  length: Type.Number(),
};

export const declaration = {
  name: 'navigation',
  description: 'Walks creatures to their targets along paths that their bodies fit through.',
  uses: { movement, collision, avoidance: optional(avoidance) },
  fields: {
    /** It has a target that navigation knows of. */
    guided: field.flag(internal),
    /** How it gets to its goal: it has no way yet, goes straight, goes by its corners, or stops short in a crowd. */
    plan: field.choice(['none', 'straight', 'corners', 'settling'], internal),
    /** What it waits for: a plan for a target that has changed, or a new search whatever its plan. */
    request: field.choice(['none', 'target', 'search'], internal),
    /** The target as it was given, the free point that stands for it, and where that was when the plan was made. */
    wishX: field.number(internal),
    wishZ: field.number(internal),
    goalX: field.number(internal),
    goalZ: field.number(internal),
    plannedX: field.number(internal),
    plannedZ: field.number(internal),
    /** The x and z of each corner, the place in that list of the next one, and the way from there to the goal. */
    corners: field.json(Type.Array(Type.Number()), { ...internal, initial: [] }),
    next: field.integer(internal),
    beyond: field.number(internal),
    /** The shortest that its way has been, and the ticks since. */
    bestWay: field.number(internal),
    idleTicks: field.integer(internal),
    /** In a jam: it does not push for now. */
    resting: field.flag(internal),
  },
  settings: {
    searchBudget: Type.Integer({
      default: 4000,
      minimum: 1,
      maximum: 1000 * LARGEST,
      description: 'Once the searches of a tick have visited about this many corners, the others wait for the next.',
    }),
    queueSeconds: amount(60, 'How long it waits behind others without getting nearer, before it can be called stuck.'),
  },
  state: {
    revision: Type.Integer({ default: 0, description: "Of collision's barriers, when the plans were last checked." }),
    served: Type.Integer({ default: 0, description: 'The id of the last creature whose request was served.' }),
  },
  queries: {
    path: query(
      {
        from: Place,
        to: Place,
        radius: Type.Optional(
          Type.Number({
            minimum: SMALLEST_RADIUS,
            maximum: LARGEST_RADIUS,
            description: "The first species' if not given.",
          }),
        ),
      },
      {
        description:
          'The shortest way for a body between the free points nearest to two others, or the refusal unreachable.',
        example: { from: { x: -20, z: 0 }, to: { x: 40, z: -5 }, radius: 0.5 },
        returns: path,
      },
    ),
    route: query(
      { creature: Creature },
      {
        description: 'The way that a creature has left. It has no points while it has none.',
        example: { creature: 1 },
        returns: path,
      },
    ),
  },
} as const;

export interface Cache {
  readonly graphs: Graphs;
}

export type Navigation = Context<typeof declaration, Cache>;
export type ReadNavigation = ReadContext<typeof declaration, Cache>;

export function graphOf({ kind, cache, uses: { collision } }: ReadNavigation, i: number): VisibilityGraph {
  return cache.graphs.of(collision.traits.radius[kind[i]!]!, collision.state);
}
