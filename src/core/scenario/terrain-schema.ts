import { closed, Coordinate, FARTHEST, oneOf, partial } from '../schema/builders.ts';
import { Type } from '../schema/typebox.ts';
import { OBSTACLE_KINDS } from '../spatial/terrain.ts';
import { WALL_DEFAULTS, WALL_KINDS, WALL_LIMITS } from '../spatial/walls.ts';
import { LIMITS } from './types.ts';

const point = { x: Coordinate, z: Coordinate };
const circle = { ...point, radius: Type.Number({ exclusiveMinimum: 0, maximum: FARTHEST }) };
const scatterCount = Type.Integer({ minimum: 0, maximum: LIMITS.obstacles });
const size = { minimum: 0, maximum: FARTHEST };

const wall = closed(
  {
    points: Type.Array(closed(point), { minItems: 2, maxItems: WALL_LIMITS.points }),
    kind: oneOf(WALL_KINDS, { default: WALL_DEFAULTS.kind, description: 'Water stops walking, and not sight.' }),
    filled: Type.Boolean({ default: WALL_DEFAULTS.filled, description: 'It is a polygon, and not a line.' }),
    thickness: Type.Number({ ...size, default: WALL_DEFAULTS.thickness, description: 'Of a line.' }),
    height: Type.Number({ ...size, default: WALL_DEFAULTS.height }),
  },
  { description: 'A line through some points, with round ends, or the polygon within them.' },
);

const row = Type.String({
  minLength: 1,
  maxLength: WALL_LIMITS.tiles,
  'x-expected': `a row of 1 to ${WALL_LIMITS.tiles} tiles such as "#..#", in quotes`,
});

const tiles = partial(
  {
    x: Type.Number({ ...Coordinate, description: "The corner of the first row's first cell. Centred if not given." }),
    z: Coordinate,
    cell: Type.Number({ minimum: 0.01, maximum: 100, description: 'The side of a tile. 1 if not given.' }),
    rows: Type.Array(row, { minItems: 1, maxItems: WALL_LIMITS.tiles }),
  },
  { description: 'Rows of # (wall), ~ (water) and . (free). They advance along +Z, and all outside them is wall.' },
);

export const TerrainSchema = partial({
  halfSize: Type.Number({ minimum: 1, maximum: FARTHEST, description: 'The world reaches this far from its centre.' }),
  edgeZone: Type.Number({ ...size, description: 'The band along the edge that creatures avoid.' }),
  obstacles: Type.Array(closed({ kind: oneOf(OBSTACLE_KINDS), ...circle }), { maxItems: 4 * LIMITS.obstacles }),
  ponds: Type.Array(closed(circle), { maxItems: LIMITS.ponds }),
  ceilings: Type.Array(closed({ ...circle, clearance: circle.radius }), { maxItems: LIMITS.ceilings }),
  walls: Type.Array(wall, { maxItems: WALL_LIMITS.points / 2 }),
  tiles,
  scatter: partial(Object.fromEntries(OBSTACLE_KINDS.map((kind) => [kind, scatterCount])), {
    description: 'How many more obstacles of each kind the seed places.',
  }),
});
