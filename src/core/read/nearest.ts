// Local observations: the nearest creatures, things, obstacles and walls around some creatures.
import type { Static } from 'typebox';
import { lerp } from '../math/math.ts';
import { NONE } from '../plugin/field.ts';
import { closed, Creature, FARTHEST } from '../schema/builders.ts';
import type { Json } from '../schema/json.ts';
import { Type } from '../schema/typebox.ts';
import type { Simulation } from '../simulation.ts';
import { nearestShare } from '../spatial/capsule.ts';
import type { Point } from '../spatial/keep-out-zone.ts';
import type { Obstacle } from '../spatial/terrain.ts';
import type { WallEdge } from '../spatial/walls.ts';
import { rowsOf } from './column-batch.ts';
import { batchOf } from './field-readers.ts';
import type { FilteredView } from './filtered-view.ts';
import { KdTree } from './kd-tree.ts';

/** The `nearby` of an observation. */
export const NearbySchema = closed(
  {
    ids: Type.Array(Creature, { maxItems: 1000, description: 'The creatures to look around.' }),
    radius: Type.Number({ minimum: 0, maximum: FARTHEST, description: 'How far to look.' }),
    limit: Type.Integer({
      minimum: 1,
      maximum: 256,
      default: 8,
      description: 'The most creatures, things, obstacles and walls to list for each.',
    }),
  },
  { description: 'The nearest creatures, things, obstacles and walls around some creatures.' },
);

export type Nearby = Static<typeof NearbySchema>;

/** Where something is, seen from a creature. */
export interface Offset {
  readonly dx: number;
  readonly dz: number;
  readonly distance: number;
}

/** What is around one creature, nearest first. */
export interface NearbyResult {
  readonly id: number;
  readonly creatures: (Json & Offset)[];
  readonly things: (Json & Offset)[];
  /** Their `distance` is to the rim, and negative inside. */
  readonly obstacles: (Obstacle & Offset)[];
  /** The nearest point of each straight edge, in a world that has walls or tiles. Their `distance` is to the face. */
  readonly walls?: (Pick<WallEdge, 'kind' | 'height'> & Point & Offset)[];
}

/** Searches start at about the reach that holds `limit` evenly spread points, so a wide radius costs no more. */
function firstReach({ limit }: Nearby, count: number, halfSize: number): number {
  return 2 * halfSize * Math.sqrt(limit / (count + 1));
}

/** Widens a search until it has enough. `within` lists in rising order, so ties go to the lower id. */
function nearest<Item extends Offset>(
  { radius, limit }: Nearby,
  start: number,
  within: (reach: number) => Item[],
): Item[] {
  for (let reach = Math.min(start, radius); ; reach = Math.min(2 * reach, radius)) {
    const found = within(reach);
    if (found.length >= limit || reach === radius) return found.sort(byDistance).slice(0, limit);
  }
}

function byDistance(a: Offset, b: Offset): number {
  return a.distance - b.distance;
}

function placed<Row extends object>(row: Row, { dx, dz, distance }: Offset): Row & Offset {
  return Object.assign(row, { dx, dz, distance });
}

/** What is around each of `nearby.ids`. Creatures show the fields of `query`. Kinds that are not among `only` stay empty. */
export function surroundingsOf(
  simulation: Simulation,
  query: FilteredView,
  nearby: Nearby,
  only?: readonly (keyof NearbyResult)[],
): NearbyResult[] {
  const { state, schema, config } = simulation;
  const { terrain } = config;
  const { radius: reach, limit } = nearby;
  const { obstacles } = terrain;
  let creatureTree: KdTree | undefined;
  const thingTrees = [...schema.thingReaders]
    .filter(([type]) => query.filters.things?.includes(type) !== false)
    .map(([type, readers]) => ({ type, readers, tree: new KdTree(state.tables.get(type)!) }));

  /** Batches take their slots in rising order. */
  const rowsNear = (
    tree: KdTree,
    { x, z }: Point,
    self: number,
    read: (slots: Int32Array) => Json[],
  ): (Json & Offset)[] => {
    const found = tree.nearest(x, z, reach, limit, self);
    const slots = Int32Array.from(found, ({ index }) => index).sort();
    const rows = read(slots);
    return found.map((offset) => placed(rows[slots.indexOf(offset.index)]!, offset));
  };
  const thingsNear = (centre: Point): NearbyResult['things'] =>
    thingTrees
      .flatMap(({ type, readers, tree }) =>
        rowsNear(tree, centre, NONE, (slots) => rowsOf(batchOf(readers, slots), type)),
      )
      .sort((a, b) => byDistance(a, b) || (a.id as number) - (b.id as number))
      .slice(0, limit);
  const obstaclesNear = ({ x, z }: Point): NearbyResult['obstacles'] =>
    schema.obstacleTree.nearest(x, z, reach, limit).map((offset) => placed({ ...obstacles[offset.index]! }, offset));
  const edges = terrain.edges.items.length;
  const wallsNear = ({ x, z }: Point): NonNullable<NearbyResult['walls']> =>
    nearest(nearby, firstReach(nearby, edges, terrain.halfSize), (reach) =>
      terrain.edges
        .overlapping(x - reach, z - reach, x + reach, z + reach)
        .map((edge) => {
          const { ax, az, bx, bz, radius, kind, height } = edge;
          const share = nearestShare(edge, x, z);
          const point = { kind, height, x: lerp(ax, bx, share), z: lerp(az, bz, share) };
          const [dx, dz] = [point.x - x, point.z - z];
          return { ...point, dx, dz, distance: Math.sqrt(dx * dx + dz * dz) - radius };
        })
        .filter(({ distance }) => distance <= reach),
    );

  return nearby.ids.map((id) => {
    const slot = state.creatures.slotOf(id);
    if (slot === NONE) return { id, creatures: [], things: [], obstacles: [], ...(edges > 0 && { walls: [] }) };
    const centre = { x: state.creatures.x[slot]!, z: state.creatures.z[slot]! };
    const search = <Item>(kind: keyof NearbyResult, find: (centre: Point) => Item[]): Item[] =>
      only?.includes(kind) === false ? [] : find(centre);
    const around = {
      id,
      creatures: search('creatures', () =>
        rowsNear((creatureTree ??= new KdTree(state.creatures)), centre, slot, (slots) =>
          rowsOf(query.creatures(slots)),
        ),
      ),
      things: search('things', thingsNear),
      obstacles: search('obstacles', obstaclesNear),
    };
    return edges > 0 ? { ...around, walls: search('walls', wallsNear) } : around;
  });
}
