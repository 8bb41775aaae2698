// Levels for the tests of collision and navigation, and plain geometry to judge them by.
import { createWorld } from 'wildtick';

export const points = (...pairs) => pairs.map(([x, z]) => ({ x, z }));
export const line = (...pairs) => ({ points: points(...pairs) });
export const box = (left, top, right, bottom, more = {}) => ({
  points: points([left, top], [right, top], [right, bottom], [left, bottom]),
  filled: true,
  ...more,
});
export const barrier = (x, z, toX, toZ, more = {}) => ({ type: 'collision.barrier', x, z, toX, toZ, ...more });
export const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/** A world with the defaults and solid ground, and an embrix, which walks 3.2 units a second, at each place. */
export function level(terrain, places = [], more = {}) {
  return createWorld({
    addPlugins: ['collision', 'navigation'],
    terrain: { ...(terrain.tiles ? {} : { halfSize: 40 }), ...terrain },
    creatures: places.map((place) => ({ species: 'embrix', personality: 'bold', ...place })),
    ...more,
  });
}

/** For `checkPlugin`: a little of everything, and short runs. */
export const CHECK = {
  scenario: {
    terrain: {
      halfSize: 25,
      walls: [line([-25, 5], [0, 5]), line([4, 5], [25, 5]), box(-9, -9, -3, -3)],
      ponds: [{ x: 12, z: -12, radius: 3 }],
      scatter: { tree: 4 },
    },
    things: [barrier(0, 5, 4, 5)],
    creatures: [{ species: 'embrix', count: 20 }],
  },
  ticks: 200,
  soakTicks: 1200,
};

export const goTo = (world, creature, { x, z }) => world.send({ type: 'movement.goTo', creature, x, z });
export const placesIn = (world) => world.creatures({ fields: ['x', 'z'] });

/** Steps until `count` orders have ended, or the time is up, and returns movement's events on the way. */
export function untilDone(world, count, seconds, eachTick = () => {}) {
  const events = { arrived: [], gaveUp: [], stuck: [] };
  for (let n = 0; n < seconds * world.tickRate && events.arrived.length + events.gaveUp.length < count; n++) {
    for (const event of world.step().events) events[event.type.replace('movement.', '')]?.push(event);
    eachTick();
  }
  return events;
}

export function nearestPair(places) {
  let nearest = Infinity;
  for (let a = 0; a < places.length; a++)
    for (let b = 0; b < a; b++) nearest = Math.min(nearest, apart(places[a], places[b]));
  return nearest;
}

function toSegment(p, a, b) {
  const [dx, dz] = [b.x - a.x, b.z - a.z];
  const t = Math.max(0, Math.min(1, ((p.x - a.x) * dx + (p.z - a.z) * dz) / (dx * dx + dz * dz) || 0));
  return Math.sqrt((p.x - a.x - t * dx) ** 2 + (p.z - a.z - t * dz) ** 2);
}

function toPolygon(p, corners) {
  let [winding, nearest] = [0, Infinity];
  corners.forEach((a, n) => {
    const b = corners[(n + 1) % corners.length];
    const side = (b.x - a.x) * (p.z - a.z) - (b.z - a.z) * (p.x - a.x);
    winding += Number(a.z <= p.z && b.z > p.z && side > 0) - Number(a.z > p.z && b.z <= p.z && side < 0);
    nearest = Math.min(nearest, toSegment(p, a, b));
  });
  return winding === 0 ? nearest : -nearest;
}

/** A function that gives a point's distance to the nearest solid of a world as it is now, by looking at them all. */
export function clearanceIn(world) {
  const { walls = [], tiles, obstacles, ponds } = world.scenario.terrain;
  const shapes = [
    ...[...obstacles.filter(({ kind }) => kind !== 'bush'), ...ponds].map((c) => (p) => apart(p, c) - c.radius),
    ...world.things().flatMap((b) => (b.open ? [] : (p) => toSegment(p, b, { x: b.toX, z: b.toZ }) - b.thickness / 2)),
    ...walls.flatMap(({ points, filled, thickness }) =>
      filled
        ? (p) => toPolygon(p, points)
        : points.slice(1).map((b, n) => (p) => toSegment(p, points[n], b) - thickness / 2),
    ),
  ];
  const toTiles = (p) => {
    const [x, z] = [(p.x - tiles.x) / tiles.cell, (p.z - tiles.z) / tiles.cell];
    let nearest = 2;
    for (let row = Math.floor(z) - 2; row < z + 2; row++) {
      for (let column = Math.floor(x) - 2; column < x + 2; column++) {
        if (tiles.rows[row]?.[column] === '.') continue;
        nearest = Math.min(
          nearest,
          Math.hypot(Math.max(0, column - x, x - column - 1), Math.max(0, row - z, z - row - 1)),
        );
      }
    }
    return nearest * tiles.cell;
  };
  return (p) => shapes.reduce((least, shape) => Math.min(least, shape(p)), tiles ? toTiles(p) : Infinity);
}

function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 1 || 1;
  return (low, high) => low + ((state = (state * 48271) % 0x7fffffff) / 0x7fffffff) * (high - low);
}

const HALF_SIZE = 10;

/** A small cluttered level. One in three is of tiles, and one in three has its shapes on whole numbers, where they touch. */
export function randomLevel(seed) {
  const random = seeded(seed);
  const some = (most, make) => Array.from({ length: Math.floor(random(0, most + 1)) }, make);
  const snap = seed % 3 === 1 ? Math.round : (value) => value;
  const spot = () => ({ x: snap(random(-HALF_SIZE, HALF_SIZE)), z: snap(random(-HALF_SIZE, HALF_SIZE)) });
  const near = ({ x, z }, reach) => ({ x: x + snap(random(-reach, reach)), z: z + snap(random(-reach, reach)) });
  const things = some(3, spot).map((at) => barrier(at.x, at.z, near(at, 6).x, near(at, 6).z));
  if (seed % 3 === 0) {
    const tile = () => '.......##~'[Math.floor(random(0, 10))];
    const rows = Array.from({ length: 2 * HALF_SIZE }, () => Array.from({ length: 2 * HALF_SIZE }, tile).join(''));
    return { terrain: { tiles: { rows } }, things, spot, random };
  }
  const chain = (at) => [at, { x: at.x + 1, z: near(at, 8).z }, ...some(3, () => near(at, 8))];
  const walls = [
    ...some(6, spot).map((at) => ({ points: chain(at), thickness: [0, 0.2, 0.5, 1][Math.floor(random(0, 4))] })),
    ...some(3, spot).map((at) => ({
      points: [at, { x: at.x + 2, z: at.z }, { x: near(at, 4).x, z: at.z + 3 }, ...some(2, () => near(at, 4))],
      filled: true,
      kind: random(0, 1) < 0.3 ? 'water' : 'wall',
    })),
  ];
  const obstacles = some(8, spot).map((at) => ({ kind: 'tree', ...at, radius: Math.max(0.5, snap(random(0.3, 2))) }));
  return { terrain: { halfSize: HALF_SIZE, edgeZone: 0, walls, obstacles }, things, spot, random };
}

const STEP = 0.1;

/**
 * Judges by flood fills on a fine grid whether a body can get from one free point to another: true if it can with a
 * fifth of its radius to spare, false if not even a thinner one could, and undefined in between.
 */
export function judgeIn(world, radius) {
  const clearance = clearanceIn(world);
  const side = (2 * HALF_SIZE) / STEP + 1;
  const room = Float64Array.from({ length: side * side }, (_, n) =>
    clearance({ x: (n % side) * STEP - HALF_SIZE, z: Math.floor(n / side) * STEP - HALF_SIZE }),
  );
  const regionsFor = (needed, isDiagonal) => {
    const regions = new Int32Array(side * side);
    for (let first = 0; first < room.length; first++) {
      for (const stack = [first]; stack.length > 0;) {
        const n = stack.pop();
        if (!(room[n] >= needed) || regions[n]) continue;
        regions[n] = first + 1;
        stack.push(n - side, n + side);
        for (const next of [n % side > 0 && n - 1, n % side < side - 1 && n + 1].filter((next) => next !== false))
          stack.push(next, ...(isDiagonal ? [next - side, next + side] : []));
      }
    }
    return ({ x, z }) => regions[Math.round((z + HALF_SIZE) / STEP) * side + Math.round((x + HALF_SIZE) / STEP)];
  };
  const [roomy, tight] = [regionsFor(1.2 * radius, false), regionsFor(radius - STEP, true)];
  return (from, to) => (roomy(from) && roomy(from) === roomy(to) ? true : tight(from) === tight(to) && undefined);
}
