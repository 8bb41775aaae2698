import { matchRows } from '../protocol/row-match.ts';
import type { Frame } from './frame.ts';
import { Table } from './table.ts';

/** What glides between frames. */
export interface Interpolation {
  /** The number fields to blend: `x`, `z` and `heading` by default. The rest are the later frame's. */
  readonly fields?: readonly string[];
  /** What moves faster than this, in units a simulated second, was teleported and jumps. 25 by default. */
  readonly teleportSpeed?: number;
}

const GLIDING = ['x', 'z', 'heading'];
/** More than twice the sprint of the fastest built-in species. */
const TELEPORT_SPEED = 25;

/** The frame a `share` of the way from one to a later one. It has the later one's rows. Nothing slides across epochs. */
export function interpolate(from: Frame, to: Frame, share: number, options: Interpolation = {}): Frame {
  if (from.epoch !== to.epoch || to.tick <= from.tick || !(share < 1)) return to;
  const { fields = GLIDING, teleportSpeed = TELEPORT_SPEED } = options;
  const seconds = to.time - from.time;
  const clamped = Math.max(0, share);
  const blend = (before: Table | undefined, after: Table): Table =>
    before ? blendTable(before, after, clamped, fields, teleportSpeed * seconds) : after;
  return {
    ...to,
    time: from.time + clamped * seconds,
    creatures: blend(from.creatures, to.creatures),
    things: Object.fromEntries(
      Object.entries(to.things).map(([type, table]) => [type, blend(from.things[type], table)]),
    ),
  };
}

function blendTable(from: Table, to: Table, share: number, names: readonly string[], farthest: number): Table {
  const sources = glidingSources(from, to, farthest);
  const columns = to.fields.map(({ name, type, wraps, min = 0, max = 0 }) => {
    const before = from.columns[name];
    const after = to.columns[name]!;
    if (!before || before === after || type !== 'number' || !names.includes(name)) return after;
    return wraps ? blendAround(before, after, sources, share, min, max - min) : blend(before, after, sources, share);
  });
  return new Table({ fields: to.fields, columns }, to.type, to.details);
}

/** For each row of `to`, the row of `from` that it glides from, or −1 if it is new or was teleported. */
function glidingSources(from: Table, to: Table, farthest: number): Int32Array {
  const matched = matchRows(from.ids, to.ids);
  const sources = matched ?? new Int32Array(to.count);
  const { x: fromX, z: fromZ } = from.columns;
  const { x: toX, z: toZ } = to.columns;
  for (let row = 0; row < sources.length; row++) {
    const source = matched ? matched[row]! : row;
    if (source < 0) continue;
    const dx = fromX && toX ? toX[row]! - fromX[source]! : 0;
    const dz = fromZ && toZ ? toZ[row]! - fromZ[source]! : 0;
    sources[row] = dx * dx + dz * dz <= farthest * farthest ? source : -1;
  }
  return sources;
}

function blend(before: Float64Array, after: Float64Array, sources: Int32Array, share: number): Float64Array {
  const values = after.slice();
  for (let row = 0; row < values.length; row++) {
    const source = sources[row]!;
    if (source >= 0) values[row] = before[source]! + share * (after[row]! - before[source]!);
  }
  return values;
}

/** Goes the short way round a circle that starts at `min`. */
function blendAround(
  before: Float64Array,
  after: Float64Array,
  sources: Int32Array,
  share: number,
  min: number,
  turn: number,
): Float64Array {
  const values = after.slice();
  for (let row = 0; row < values.length; row++) {
    const source = sources[row]!;
    if (source < 0) continue;
    const change = after[row]! - before[source]!;
    const value = before[source]! + share * (change - turn * Math.floor(change / turn + 0.5));
    values[row] = value - turn * Math.floor((value - min) / turn);
  }
  return values;
}
