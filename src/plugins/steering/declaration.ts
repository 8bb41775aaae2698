import { command, Creature, field, optional, Type, type Context, type KeepOutZone } from '../../core/plugin-api.ts';
import { Place } from '../collision/declaration.ts';
import { collision } from '../collision/index.ts';
import { movement } from '../movement/index.ts';
import { amount, LARGEST } from '../settings.ts';

const ORDERS = ['none', 'pursue', 'evade', 'follow', 'interpose', 'patrol', 'flock'] as const;
export type Order = (typeof ORDERS)[number];

const internal = { internal: true } as const;
const pair = { creature: Creature, target: Creature };
const option = (description: string): Type.TOptional<Type.TNumber> =>
  Type.Optional(Type.Number({ minimum: 0, maximum: LARGEST, description }));

export const declaration = {
  name: 'steering',
  description: 'Orders that last: to pursue, evade, follow, stand between two, patrol, or fly in a flock.',
  uses: { movement, collision: optional(collision, { anywhere: true }) },
  fields: {
    order: field.choice(ORDERS, { description: 'What it has been told to do.' }),
    target: field.creature({ description: 'Whom it pursues, evades or follows, or the first that it stands between.' }),
    second: field.creature({ description: 'The second that it stands between.' }),
    points: field.json(Type.Array(Place), { initial: [], description: 'The route of its patrol.' }),
    waypoint: field.integer({ min: 0, description: 'The place in that route of the point that it makes for.' }),

    loop: field.flag(internal),
    distance: field.number(internal),
    offsetX: field.number(internal),
    offsetZ: field.number(internal),
    /** The point that movement was last given. */
    aimX: field.number(internal),
    aimZ: field.number(internal),
    /** How near to its aim it came on its last walk. */
    gap: field.number(internal),
    /** The tick from which it is to get a new goTo, or −1 while the last one will do. */
    dueAt: field.number(internal),
    /** How many of the orders that this plugin gave to movement have yet to be heard of. */
    unheard: field.integer(internal),
  },
  settings: {
    reach: amount(1.5, 'A pursuer has reached its target at this distance, and a patrol its point.'),
    lookAheadSeconds: amount(10, 'How far ahead it works out where another will be. With 0 it heads straight for it.'),
    evadeDistance: amount(15, 'How far an evader keeps from its target.'),
    flockRadius: amount(12, 'Those of a flock that are within this distance are neighbours.'),
    separation: amount(2, 'How hard it turns from a neighbour one unit off.'),
    alignment: amount(2, "How hard it turns to its neighbours' mean heading."),
    cohesion: amount(0.4, 'How hard it turns to their middle, for each unit of distance.'),
  },
  commands: {
    pursue: command(
      { ...pair, distance: option('How near it must come. By default, the setting reach.') },
      {
        description: 'Runs to where it can meet another. Ends in steering.reached or steering.lostTarget.',
        example: { creature: 1, target: 2 },
      },
    ),
    evade: command(
      { ...pair, distance: option('How far it keeps away. By default, the setting evadeDistance.') },
      { description: 'Keeps away from another, and from where that is going.', example: { creature: 1, target: 2 } },
    ),
    follow: command(
      { ...pair, offset: Type.Optional(Place) },
      {
        description: 'Keeps a place beside another, given as if that faced +Z. By default it is 3 behind: z is −3.',
        example: { creature: 1, target: 2, offset: { x: 2, z: -3 } },
      },
    ),
    interpose: command(
      { creature: Creature, a: Creature, b: Creature },
      { description: 'Keeps halfway between two others.', example: { creature: 1, a: 2, b: 3 } },
    ),
    patrol: command(
      {
        creature: Creature,
        points: Type.Array(Place, { minItems: 1, maxItems: 1000 }),
        loop: Type.Optional(
          Type.Boolean({ description: 'With false, it ends at the last point, in steering.reached.' }),
        ),
      },
      {
        description: 'Walks from point to point, round and round. It leaves out a point that it cannot get to.',
        example: {
          creature: 1,
          points: [
            { x: -20, z: 10 },
            { x: -20, z: -20 },
          ],
        },
      },
    ),
    flock: command(
      { creature: Creature },
      { description: 'Moves as one with the others near it that have this order.', example: { creature: 1 } },
    ),
    stop: command(
      { creature: Creature },
      { description: 'Ends its order. It stands until movement.release, or the next order.', example: { creature: 1 } },
    ),
  },
  events: {
    reached: { creature: Creature, target: Type.Optional(Creature) },
    waypoint: { creature: Creature, index: Type.Integer({ description: 'The place of the point in its route.' }) },
    lostTarget: { creature: Creature },
  },
} as const;

export interface Cache {
  /** Where no aim may lie. */
  readonly water: KeepOutZone;
}

export type Steering = Context<typeof declaration, Cache>;
