// A world as the entities of a 3D scene.
import type { ColumnBatch, FieldInfo, ThingInfo } from '../core/read/column-batch.ts';
import type { Species } from '../core/scenario/species.ts';
import type { Json } from '../core/schema/json.ts';
import type { Circle } from '../core/spatial/circle-grid.ts';
import type { TerrainData } from '../core/spatial/terrain.ts';
import { colorOf, entityOf, poseOf, sizeOf, type Color, type Stamp } from './shapes.ts';
import { wallPrimitives } from './walls.ts';

/** What holds for a whole epoch. */
export interface WorldDescription {
  readonly terrain: TerrainData;
  readonly species: Readonly<Record<string, Species>>;
  readonly fields: readonly FieldInfo[];
  readonly things: readonly ThingInfo[];
}

/** What the scene shows at one tick. */
export interface SceneView {
  creatures(): ColumnBatch;
  things(): readonly { readonly type: string; readonly batch: ColumnBatch }[];
}

/** Each costs about 400 bytes of JSON in every message, and viewers crawl well before this many. */
export const MAX_DRAWN = 10_000;

/** Length, width and height by `stance.current`. A world without that field has everybody standing. */
const BODIES: Readonly<Record<string, readonly [number, number, number]>> = {
  standing: [0.9, 0.9, 1.8],
  crouching: [1.1, 1, 1],
  prone: [1.8, 0.9, 0.4],
};
const ARROW = { shaft_length: 1, shaft_diameter: 0.2, head_length: 0.6, head_diameter: 0.6 };
const ASLEEP_OPACITY = 0.4;

function disc({ x, z, radius }: Circle, floor: number, height: number, color: Color, topScale = 1): Json {
  const size = sizeOf(2 * radius, 2 * radius, height);
  return { pose: poseOf(x, z, floor + height / 2), size, bottom_scale: 1, top_scale: topScale, color };
}

function ball({ x, z, radius }: Circle, color: Color): Json {
  return { pose: poseOf(x, z, radius / 2), size: sizeOf(2 * radius, 2 * radius, 1.5 * radius), color };
}

export function terrainEntities({ terrain }: WorldDescription, stamp: Stamp): Json[] {
  const { halfSize, obstacles, ponds, ceilings } = terrain;
  const walls = (id: string, kind: 'wall' | 'water', color: string): Json => {
    const { cubes, triangles } = wallPrimitives(terrain, kind, colorOf(color));
    return entityOf(id, stamp, { cubes: cubes.slice(0, MAX_DRAWN), triangles: triangles.slice(0, MAX_DRAWN) });
  };
  const ground = { pose: poseOf(0, 0, -0.1), size: sizeOf(2 * halfSize, 2 * halfSize, 0.2), color: colorOf('#41613a') };
  const all = (kind: string): Circle[] => obstacles.filter((obstacle) => obstacle.kind === kind).slice(0, MAX_DRAWN);
  return [
    entityOf('ground', stamp, { cubes: [ground] }),
    entityOf('ponds', stamp, { cylinders: ponds.map((pond) => disc(pond, 0, 0.1, colorOf('#3a7bc8'))) }),
    entityOf('trees', stamp, {
      cylinders: all('tree').map((tree) => disc(tree, 0, 3 * tree.radius, colorOf('#24502b'), 0)),
    }),
    entityOf('rocks', stamp, { spheres: all('rock').map((rock) => ball(rock, colorOf('#8b8d90'))) }),
    entityOf('bushes', stamp, { spheres: all('bush').map((bush) => ball(bush, colorOf('#5f9440'))) }),
    entityOf('ceilings', stamp, {
      cylinders: ceilings.map((roof) => disc(roof, roof.clearance, 0.1, colorOf('#a98552', 0.6))),
    }),
    walls('walls', 'wall', '#9a9186'),
    walls('water', 'water', '#3a7bc8'),
  ];
}

/** The values of a field by row: labels for a choice, numbers for the rest, and undefined if the batch lacks it. */
function reader<Value>({ fields, columns }: ColumnBatch, name: string): (row: number) => Value {
  const place = fields.findIndex((field) => field.name === name);
  const [labels, column] = [fields[place]?.labels, columns[place]];
  return (row) => (labels ? labels[column![row]!] : column?.[row]) as Value;
}

function drawnRows(batch: ColumnBatch): number[] {
  return Array.from(batch.columns[0]!.subarray(0, MAX_DRAWN).keys());
}

/** One entity for each species, also for one that has nobody left. */
export function creatureEntities({ species }: WorldDescription, batch: ColumnBatch, stamp: Stamp): Json[] {
  const [x, z, heading, asleep] = ['x', 'z', 'heading', 'sleep.asleep'].map((name) => reader<number>(batch, name));
  const [speciesOf, stanceOf] = ['species', 'stance.current'].map((name) => reader<string>(batch, name));
  const bySpecies = new Map(Object.keys(species).map((name) => [name, { cubes: [] as Json[], arrows: [] as Json[] }]));
  for (const row of drawnRows(batch)) {
    const [length, width, height] = BODIES[stanceOf!(row)] ?? BODIES.standing!;
    const pose = poseOf(x!(row), z!(row), height / 2, heading!(row));
    const color = colorOf(species[speciesOf!(row)]!.color, asleep!(row) ? ASLEEP_OPACITY : 1);
    const primitives = bySpecies.get(speciesOf!(row))!;
    primitives.cubes.push({ pose, size: sizeOf(length, width, height), color });
    primitives.arrows.push({ pose, ...ARROW, color });
  }
  return [...bySpecies].map(([name, primitives]) => entityOf(name, stamp, primitives));
}

/** One entity for each type. */
export function thingEntities({ things }: WorldDescription, view: SceneView, stamp: Stamp): Json[] {
  return view.things().map(({ type, batch }) => {
    const { color, radius } = things.find((thing) => thing.type === type)!;
    const [x, z] = ['x', 'z'].map((name) => reader<number>(batch, name));
    return entityOf(type, stamp, {
      spheres: drawnRows(batch).map((row) => ball({ x: x!(row), z: z!(row), radius }, colorOf(color))),
    });
  });
}
