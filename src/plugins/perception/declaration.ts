import {
  Coordinate,
  Creature,
  field,
  optional,
  query,
  Type,
  type Context,
  type ReadContext,
} from '../../core/plugin-api.ts';
import { collision } from '../collision/index.ts';
import { SOLID_KINDS } from '../collision/solids.ts';
import { amount, LARGEST } from '../settings.ts';
import { sleep } from '../sleep.ts';
import { stance } from '../stance/index.ts';

const HITS = ['none', 'creature', 'edge', ...SOLID_KINDS] as const;
export type Hit = (typeof HITS)[number];

const Sighting = Type.Object({
  id: Type.Integer({ description: 'Of the other creature.' }),
  visible: Type.Boolean({ description: 'It is in sight now.' }),
  x: Type.Number(),
  z: Type.Number(),
  tick: Type.Integer({ description: 'When it was last seen, at x and z.' }),
});
export type Sighting = Type.Static<typeof Sighting>;

export const declaration = {
  name: 'perception',
  description: 'What creatures see past walls, trees and rocks, by their stance, and where they last saw each other.',
  uses: { collision: optional(collision), stance: optional(stance), sleep: optional(sleep) },
  fields: {
    watching: field.flag({ writable: true, description: 'It keeps a memory, and tells whom it spots and loses.' }),
    memory: field.json(Type.Array(Sighting), {
      initial: [],
      description: 'Those that it has seen of late, in id order.',
    }),
    /** Its memory is not empty. */
    remembers: field.flag({ internal: true }),
    /** It may be in somebody's memory. */
    known: field.flag({ internal: true }),
  },
  traits: {
    range: { default: 20, min: 0, max: LARGEST, unit: 'units', description: 'How far it sees.' },
    fieldOfView: {
      default: Math.PI,
      min: 0,
      // A full circle may be written as 6.3.
      max: 6.3,
      unit: 'rad',
      description: 'The whole angle that it sees, half to each side of its heading.',
    },
  },
  settings: {
    memorySeconds: amount(10, 'How long a watcher remembers one that it has lost.'),
    memorySize: Type.Integer({
      default: 100,
      minimum: 1,
      maximum: LARGEST,
      description:
        'The most that a watcher keeps in mind: the nearest of those in sight, then the last that it has lost.',
    }),
    eyeHeight: amount(1.6, 'The height of the eyes, in a world without stance.'),
    bodyHeight: amount(1.8, 'The height of the body, in a world without stance.'),
  },
  queries: {
    sees: query(
      { creature: Creature },
      {
        description: 'The creatures that one sees now, in id order.',
        example: { creature: 1 },
        returns: { creatures: Type.Array(Creature) },
      },
    ),
    rays: query(
      {
        creature: Creature,
        count: Type.Integer({ minimum: 1, maximum: 360 }),
        range: Type.Optional(
          Type.Number({ minimum: 0, maximum: LARGEST, description: 'By default, its trait range.' }),
        ),
      },
      {
        description: 'A range finder: rays along the ground, spread over its field of view by rising heading.',
        example: { creature: 1, count: 9, range: 20 },
        returns: {
          distances: Type.Array(Type.Number(), {
            description: 'From its centre. The range, where a ray hits nothing.',
          }),
          hits: Type.Array(Type.Enum(HITS, { type: 'string' })),
        },
      },
    ),
  },
  events: {
    spotted: { creature: Creature, other: Creature },
    lost: { creature: Creature, other: Creature, x: Coordinate, z: Coordinate },
  },
} as const;

export interface Cache {
  /** By kind: the cosine of half its field of view. */
  readonly narrowness: Float64Array;
  readonly largestRadius: number;
}

export type Perception = Context<typeof declaration, Cache>;
export type ReadPerception = ReadContext<typeof declaration, Cache>;
