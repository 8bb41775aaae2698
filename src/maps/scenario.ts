// From a level, in tiles, to a scenario, in units and centred.
import { isObject, type Json } from '../core/schema/json.ts';
import { quote } from '../core/schema/messages.ts';
import { joinBoxes } from './join-boxes.ts';
import { boundsOf, type Level, type Omissions, type Point, type Role, type Shape } from './level.ts';

/** Of a tile, so that a body fits through a gap of one. */
const BODY_RADIUS = 0.4;
const DEFAULT_CLEARANCE = 1.2;
export const ADDED_PLUGINS = ['collision', 'navigation'];

/** The custom properties that a role takes. A creature also takes dotted ones, such as `energy.level`. */
const PROPERTIES: Partial<Record<Role, readonly string[]>> = {
  solid: ['height', 'thickness'],
  water: ['thickness'],
  door: ['height', 'thickness', 'open'],
  ceiling: ['clearance'],
  creature: ['count', 'personality', 'heading', 'hp'],
};

export type ListName = 'walls' | 'obstacles' | 'ponds' | 'ceilings' | 'things' | 'creatures';

/** The entries of a scenario's lists, each with its place in the map. */
export type Entries = Record<ListName, { readonly value: Json; readonly origin: string }[]>;

/** Sines differ in their last bits from machine to machine, and nobody draws finer than this. */
const rounded = (length: number): number => Math.round(length * 1e4) / 1e4 + 0;
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.z - b.z);
const between = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, z: (a.z + b.z) / 2 });

/** Tiled makes a new property text, unless another type is picked. */
function typed(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (/^\s*(true|false)\s*$/i.test(value)) return /true/i.test(value);
  return value.trim() !== '' && Number.isFinite(Number(value)) ? Number(value) : value;
}

function withoutRepeats(points: readonly Point[], isRing: boolean): Point[] {
  const apart = points.filter((point, n) => n === 0 || distance(point, points[n - 1]!) > 1e-5);
  return isRing && apart.length > 1 && distance(apart[0]!, apart.at(-1)!) <= 1e-5 ? apart.slice(0, -1) : apart;
}

/** A polygon that is flat has nothing to fill, and counts as a line. */
function isStraight(points: readonly Point[]): boolean {
  const [a, b] = points as [Point, Point];
  return points.slice(2).every(({ x, z }) => Math.abs((x - a.x) * (b.z - a.z) - (z - a.z) * (b.x - a.x)) < 1e-7);
}

class ScenarioWriter {
  readonly entries: Entries = { walls: [], obstacles: [], ponds: [], ceilings: [], things: [], creatures: [] };
  readonly #level: Level;
  readonly #cell: number;
  readonly #omissions: Omissions;

  constructor(level: Level, cell: number, omissions: Omissions) {
    this.#level = level;
    this.#cell = cell;
    this.#omissions = omissions;
  }

  add(shape: Shape): void {
    const { role, origin } = shape;
    const points = withoutRepeats(shape.points, shape.filled);
    const filled = shape.filled && !isStraight(points);
    if (points.length < (role === 'creature' ? 1 : 2)) return this.#omissions.add(`${origin}, which has no size`);
    const { left, top, right, bottom } = boundsOf(points);
    const centre = between({ x: left, z: top }, { x: right, z: bottom });
    const isWall = role === 'solid' || role === 'water';
    if (!isWall && this.#cellAt(centre) === undefined)
      return this.#omissions.add(`${origin}, which is outside the map`);

    const properties = this.#propertiesOf(shape);
    const put = (list: ListName, value: Json): void =>
      void this.entries[list].push({ value: { ...value, ...properties }, origin });
    const circle = { ...this.#placed(centre), radius: rounded(((right - left + bottom - top) / 4) * this.#cell) };
    if (isWall) {
      const kind = role === 'water' && { kind: 'water' };
      put('walls', { points: points.map((point) => this.#placed(point)), ...(filled && { filled }), ...kind });
    } else if (role === 'door') {
      const barriers = this.#barriersOf(points, filled);
      for (const barrier of barriers) put('things', { type: 'collision.barrier', ...barrier, open: false });
    } else if (role === 'creature') put('creatures', { species: shape.name, ...this.#placed(centre) });
    else if (role === 'ceiling') put('ceilings', { ...circle, clearance: DEFAULT_CLEARANCE });
    else if (role === 'pond') put('ponds', circle);
    else put('obstacles', { kind: role, ...circle });
  }

  #cellAt({ x, z }: Point): string | undefined {
    const { corner, rows } = this.#level;
    // The far edges belong to the map too.
    const indexOf = (along: number, size: number): number => (along === size ? size - 1 : Math.floor(along));
    return rows[indexOf(z - corner.z, rows.length)]?.[indexOf(x - corner.x, rows[0]!.length)];
  }

  #placed({ x, z }: Point): Json & Point {
    const { corner, rows } = this.#level;
    return {
      x: rounded((x - corner.x - rows[0]!.length / 2) * this.#cell),
      z: rounded((z - corner.z - rows.length / 2) * this.#cell),
    };
  }

  #propertiesOf({ role, properties }: Shape): Json {
    const taken = new Map<string, unknown>();
    for (const [name, value] of Object.entries(properties)) {
      const [, plugin, field] = /^(\w+)\.(\w+)$/.exec(name) ?? [];
      if (PROPERTIES[role]?.includes(name)) taken.set(name, typed(value));
      else if (role === 'creature' && plugin !== undefined) {
        const earlier = taken.get(plugin);
        taken.set(plugin, { ...(isObject(earlier) && earlier), [field!]: typed(value) });
      } else this.#omissions.add(`the property ${quote(name)}`);
    }
    return Object.fromEntries(taken);
  }

  /** A rectangle is one barrier along its longer middle line. Any other shape has one for each of its sides. */
  #barriersOf(points: readonly Point[], filled: boolean): Json[] {
    const barrier = (from: Point, to: Point): Json => {
      const { x: toX, z: toZ } = this.#placed(to);
      return { ...this.#placed(from), toX, toZ };
    };
    if (!filled || points.length !== 4) {
      return [...points.slice(1), ...(filled ? [points[0]!] : [])].map((to, n) => barrier(points[n]!, to));
    }
    const [top, right, bottom, left] = points.map((point, n) => between(point, points[(n + 1) % 4]!)) as [
      Point,
      Point,
      Point,
      Point,
    ];
    const [across, down] = [distance(left, right), distance(top, bottom)];
    // A square door spans the gap between the walls beside it.
    const isWallBeyond = (end: Point, other: Point): boolean =>
      this.#cellAt({ x: end.x + (end.x - other.x) / 100, z: end.z + (end.z - other.z) / 100 }) === '#';
    const isDown =
      Math.abs(across - down) < 1e-4 ? isWallBeyond(top, bottom) || isWallBeyond(bottom, top) : down > across;
    const thickness = rounded(Math.min(across, down) * this.#cell);
    return [{ ...(isDown ? barrier(top, bottom) : barrier(left, right)), thickness }];
  }
}

/** A scenario for a level whose tiles are `cell` units wide, and where its entries came from. */
export function scenarioOf(level: Level, cell: number, omissions: Omissions): { scenario: Json; entries: Entries } {
  const writer = new ScenarioWriter(level, cell, omissions);
  for (const shape of joinBoxes(level.shapes)) writer.add(shape);
  const { entries } = writer;
  const lists = (...names: ListName[]): Json =>
    Object.fromEntries(
      names.filter((name) => entries[name].length > 0).map((name) => [name, entries[name].map(({ value }) => value)]),
    );
  const { rows } = level;
  // The world's own edge bounds a square map, so that one without solid cells needs no tiles.
  const isOpenSquare = rows.length === rows[0]!.length && rows.every((row) => !/[^.]/.test(row));
  const ground = isOpenSquare
    ? { halfSize: Math.max(1, (rows.length * cell) / 2), edgeZone: 0 }
    : { tiles: { cell, rows } };
  const scenario = {
    addPlugins: ADDED_PLUGINS,
    settings: { collision: { radius: rounded(BODY_RADIUS * cell) } },
    terrain: { ...ground, ...lists('walls', 'obstacles', 'ponds', 'ceilings') },
    ...lists('things', 'creatures'),
  };
  return { scenario, entries };
}
