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
import { KdTree, type Neighbour } from './kd-tree.ts';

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
type Range = Pick<Nearby, 'radius' | 'limit'>;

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
function firstReach({ limit }: Range, count: number, halfSize: number): number {
  return 2 * halfSize * Math.sqrt(limit / (count + 1));
}

/** Widens a search until it has enough. `within` lists in rising order, so ties go to the lower id. */
function nearest<Item extends Offset>(
  { radius, limit }: Range,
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

/** The nearest point of a wall's edge. */
type WallPoint = NonNullable<NearbyResult['walls']>[number];

/** Finds what is near the creatures of a world, nearest first. It holds for as long as that world does not change. */
export class Surroundings {
  readonly #simulation: Simulation;
  readonly #range: Range;
  readonly #thingTypes: readonly string[] | undefined;
  #creatureTree: KdTree | undefined;
  #thingTrees: { readonly type: string; readonly ids: Int32Array; readonly tree: KdTree }[] | undefined;

  constructor(simulation: Simulation, range: Range, thingTypes?: readonly string[]) {
    this.#simulation = simulation;
    this.#range = range;
    this.#thingTypes = thingTypes;
  }

  /** Each `index` is a slot. */
  creatures(slot: number): Neighbour[] {
    return this.#search((this.#creatureTree ??= new KdTree(this.#simulation.state.creatures)), slot, slot);
  }

  /** Each `index` is a slot among the things of its `type`. */
  things(slot: number): (Neighbour & { readonly type: string; readonly id: number })[] {
    const { schema, state } = this.#simulation;
    this.#thingTrees ??= schema.things
      .filter(({ type }) => this.#thingTypes?.includes(type) !== false)
      .map(({ type }) => ({ type, ids: state.tables.get(type)!.id, tree: new KdTree(state.tables.get(type)!) }));
    return this.#thingTrees
      .flatMap(({ type, ids, tree }) =>
        this.#search(tree, slot).map((near) => ({ type, id: ids[near.index]!, ...near })),
      )
      .sort((a, b) => byDistance(a, b) || a.id - b.id)
      .slice(0, this.#range.limit);
  }

  /** Each `index` is a place among the terrain's obstacles. */
  obstacles(slot: number): Neighbour[] {
    return this.#search(this.#simulation.schema.obstacleTree, slot);
  }

  walls(slot: number): WallPoint[] {
    const { state, config } = this.#simulation;
    const { edges, halfSize } = config.terrain;
    const [x, z] = [state.creatures.x[slot]!, state.creatures.z[slot]!];
    return nearest(this.#range, firstReach(this.#range, edges.items.length, halfSize), (reach) =>
      edges
        .overlapping(x - reach, z - reach, x + reach, z + reach)
        .map((edge) => {
          const { ax, az, bx, bz, radius, kind, height } = edge;
          const share = nearestShare(edge, x, z);
          const point = { kind, height, x: lerp(ax, bx, share), z: lerp(az, bz, share) };
          const [dx, dz] = [point.x - x, point.z - z];
          return placed(point, { dx, dz, distance: Math.sqrt(dx * dx + dz * dz) - radius });
        })
        .filter(({ distance }) => distance <= reach),
    );
  }

  #search(tree: KdTree, slot: number, except = NONE): Neighbour[] {
    const { x, z } = this.#simulation.state.creatures;
    return tree.nearest(x[slot]!, z[slot]!, this.#range.radius, this.#range.limit, except);
  }
}

function placed<Row extends object>(row: Row, { dx, dz, distance }: Offset): Row & Offset {
  return Object.assign(row, { dx, dz, distance });
}

/** What is around each of `nearby.ids`. Creatures show the fields of `filtered`. */
export function surroundingsOf(simulation: Simulation, filtered: FilteredView, nearby: Nearby): NearbyResult[] {
  const { state, schema, config } = simulation;
  const { obstacles, edges } = config.terrain;
  const hasWalls = edges.items.length > 0;
  const near = new Surroundings(simulation, nearby, filtered.filters.things);
  const creaturesNear = (slot: number): NearbyResult['creatures'] => {
    const found = near.creatures(slot);
    // Batches take their slots in rising order.
    const slots = Int32Array.from(found, ({ index }) => index).sort();
    const rows = rowsOf(filtered.creatures(slots));
    return found.map((offset) => placed(rows[slots.indexOf(offset.index)]!, offset));
  };
  const thingAt = (type: string, slot: number): Json =>
    rowsOf(batchOf(schema.thingReaders.get(type)!, Int32Array.of(slot)), type)[0]!;

  return nearby.ids.map((id) => {
    const slot = state.creatures.slotOf(id);
    if (slot === NONE) return { id, creatures: [], things: [], obstacles: [], ...(hasWalls && { walls: [] }) };
    const around = {
      id,
      creatures: creaturesNear(slot),
      things: near.things(slot).map((thing) => placed(thingAt(thing.type, thing.index), thing)),
      obstacles: near.obstacles(slot).map((offset) => placed({ ...obstacles[offset.index]! }, offset)),
    };
    return hasWalls ? { ...around, walls: near.walls(slot) } : around;
  });
}
