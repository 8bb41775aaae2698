// The encoder's way to follow rows. Few come and go in a frame, so it moves the others in runs, and in place.
import type { Workspace } from '../core/read/workspace.ts';

/** Spares a small view a new array whenever it grows by a row. */
const SPARE_BYTES = 256;

/** How a table's rows differ from those of the frame before. */
export interface RowChanges {
  readonly count: number;
  /** Among the new rows. */
  readonly added: Int32Array;
  /** Among the old rows. */
  readonly removed: Int32Array;
  /** For each run of rows that stay together: its old start, its new start and its length. */
  readonly runs: readonly number[];
}

/** Both lists of ids must rise. */
export function rowChanges(from: Float64Array, to: Float64Array, workspace: Workspace): RowChanges {
  const added = workspace.borrow(Int32Array, to.length);
  const removed = workspace.borrow(Int32Array, from.length);
  const runs: number[] = [];
  let [additions, removals] = [0, 0];
  for (let old = 0, row = 0; old < from.length || row < to.length;) {
    if (row === to.length || (old < from.length && from[old]! < to[row]!)) removed[removals++] = old++;
    else if (old === from.length || from[old] !== to[row]) added[additions++] = row++;
    else {
      const length = sharedLength(from, old, to, row);
      runs.push(old, row, length);
      old += length;
      row += length;
    }
  }
  return { count: to.length, added: added.subarray(0, additions), removed: removed.subarray(0, removals), runs };
}

function sharedLength(from: Float64Array, old: number, to: Float64Array, row: number): number {
  const most = Math.min(from.length - old, to.length - row);
  let length = 1;
  while (length < most && from[old + length] === to[row + length]) length++;
  return length;
}

/** Moves a list with `width` values a row to the new rows, of which the added ones are 0. The old list is spoilt. */
export function moved<List extends Int32Array | Float64Array>(old: List, width: number, changes: RowChanges): List {
  const { count, added, runs } = changes;
  const list = resized(old, Math.max(old.length, width * count));
  const move = (at: number): unknown =>
    list.copyWithin(width * runs[at + 1]!, width * runs[at]!, width * (runs[at]! + runs[at + 2]!));
  // In this order, no run lands on one that has yet to move.
  for (let at = 0; at < runs.length; at += 3) if (runs[at + 1]! < runs[at]!) move(at);
  for (let at = runs.length - 3; at >= 0; at -= 3) if (runs[at + 1]! > runs[at]!) move(at);
  for (let n = 0; n < added.length; n++) for (let part = 0; part < width; part++) list[width * added[n]! + part] = 0;
  return resized(list, width * count);
}

/** A copy of `values`, in the memory of a list that is no longer needed. */
export function copyOver(old: Float64Array, values: Float64Array): Float64Array {
  const copy = resized(old, values.length);
  copy.set(values);
  return copy;
}

/** The list with another length, in the same memory if that is about the right size. Any new values are arbitrary. */
function resized<List extends Int32Array | Float64Array>(list: List, length: number): List {
  if (length === list.length) return list;
  const Kind = list.constructor as new (buffer: ArrayBufferLike, start: number, length: number) => List;
  const bytes = length * list.BYTES_PER_ELEMENT;
  const { buffer } = list;
  if (bytes <= buffer.byteLength && buffer.byteLength <= 2 * (bytes + SPARE_BYTES)) return new Kind(buffer, 0, length);
  const other = new Kind(new ArrayBuffer(bytes + SPARE_BYTES), 0, length);
  other.set(list.subarray(0, length));
  return other;
}
