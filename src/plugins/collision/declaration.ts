import {
  command,
  Coordinate,
  Creature,
  field,
  query,
  Type,
  type Context,
  type ReadContext,
} from '../../core/plugin-api.ts';
import type { Point } from '../geometry.ts';
import { movement } from '../movement/index.ts';
import { LARGEST } from '../settings.ts';
import type { Clearings } from './clearings.ts';
import type { Crowd } from './crowd.ts';
import { SOLID_KINDS, type Solids } from './solids.ts';

export const [SMALLEST_RADIUS, LARGEST_RADIUS] = [0.01, 1000];
export const Place = Type.Object({ x: Coordinate, z: Coordinate }, { additionalProperties: false });

const end = { min: -LARGEST, max: LARGEST, writable: true, precision: 0.01, description: 'Its other end.' } as const;
const size = { min: 0, max: LARGEST, writable: true, precision: 0.01, unit: 'units' } as const;
const height = (description: string): Type.TOptional<Type.TNumber> =>
  Type.Optional(Type.Number({ minimum: 0, maximum: LARGEST, description }));

export const declaration = {
  name: 'collision',
  description: 'Gives creatures bodies, which slide along walls, water, trees, rocks and barriers, and give way.',
  uses: { movement },
  fields: {
    blocker: field.creature({ hidden: true, description: 'The body that was most in its way in the last tick.' }),
    scraping: field.flag({ hidden: true, description: 'It met a solid in the last tick.' }),

    /** Above 0 while it lets itself be pushed back. It is one less for each place further back in the queue. */
    yielding: field.integer({ internal: true }),
    /** Where collision last left it. Any move since is swept from there. */
    lastX: field.number({ internal: true }),
    lastZ: field.number({ internal: true }),
    /**
     * A `landed` body is on free ground, and may overlap others until it is `placed`. Where there is no room among
     * them it is `squeezed`, and passes through them. Where there is no free ground at all it is `trapped`, and stays.
     */
    footing: field.choice(['landed', 'placed', 'squeezed', 'trapped'], { internal: true }),
  },
  traits: {
    radius: { default: 0.5, min: SMALLEST_RADIUS, max: LARGEST_RADIUS, unit: 'units', description: 'Of its body.' },
  },
  settings: {
    separate: Type.Boolean({
      default: true,
      description: 'Bodies give way to each other, and overlap by at most a fifth.',
    }),
  },
  state: {
    barriers: Type.Array(Type.Number(), {
      default: [],
      description: 'x, z, toX, toZ, thickness and height of each closed barrier in force.',
    }),
    revision: Type.Integer({ default: 0, description: 'Rises whenever those change.' }),
    cleared: Type.Integer({ default: 0, description: 'The last revision for which bodies were moved aside.' }),
  },
  things: {
    barrier: {
      description: 'A door or a fence that commands can add, open, move and remove: a line from (x, z) to (toX, toZ).',
      color: '#b5763a',
      radius: 0.3,
      fields: {
        toX: field.number(end),
        toZ: field.number(end),
        open: field.flag({ writable: true, description: 'An open barrier stops nothing.' }),
        thickness: field.number({ ...size, initial: 0.5 }),
        height: field.number({ ...size, initial: 3 }),
      },
    },
  },
  commands: {
    teleport: command(
      { creature: Creature, x: Coordinate, z: Coordinate },
      {
        description: 'Puts a creature on the free ground nearest to a point, whatever lies between.',
        example: { creature: 1, x: 20, z: 30 },
      },
    ),
  },
  queries: {
    raycast: query(
      {
        from: Place,
        to: Place,
        fromHeight: height('The height of the line at its start. 0 if not given.'),
        toHeight: height('The same as fromHeight if not given.'),
        radius: Type.Optional(
          Type.Number({
            minimum: 0,
            maximum: LARGEST_RADIUS,
            description: 'Sweeps a walking body of this radius instead, which water stops too, and all at any height.',
          }),
        ),
      },
      {
        description: 'The first wall, tree, rock or closed barrier whose top is above a line.',
        example: { from: { x: 0, z: 0 }, to: { x: 20, z: 30 } },
        returns: {
          hit: Type.Boolean(),
          kind: Type.Optional(Type.Enum(SOLID_KINDS)),
          distance: Type.Number({ description: 'How far the line gets.' }),
          x: Type.Number(),
          z: Type.Number(),
          normalX: Type.Optional(Type.Number({ description: 'The unit vector out of what it hit.' })),
          normalZ: Type.Optional(Type.Number()),
        },
      },
    ),
  },
} as const;

export interface Cache {
  readonly solids: Solids;
  /** Of the barriers in `solids`. */
  revision: number;
  readonly crowd: Crowd;
  readonly clearings: Clearings;
  /** The last search for free ground. */
  landing?: { readonly key: string; readonly spot: Point | undefined };
}

export type Collision = Context<typeof declaration, Cache>;
export type ReadCollision = ReadContext<typeof declaration, Cache>;
