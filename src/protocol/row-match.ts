// Follows rows from one frame to the next, as creatures come and go.

/** For each id of `to`, its row in `from`, or −1. Undefined if the rows are the same. Both lists must rise. */
export function matchRows(from: Float64Array, to: Float64Array): Int32Array | undefined {
  if (areEqual(from, to)) return undefined;
  const sources = new Int32Array(to.length);
  for (let row = 0, source = 0; row < to.length; row++) {
    while (source < from.length && from[source]! < to[row]!) source++;
    sources[row] = source < from.length && from[source] === to[row] ? source : -1;
  }
  return sources;
}

/** Moves the values of a column to their new rows in `target`, where new rows stay 0. */
export function moveRows<Column extends Int32Array | Float64Array>(
  column: Column,
  sources: Int32Array,
  target: Column,
): Column {
  for (let row = 0; row < sources.length; row++) if (sources[row]! >= 0) target[row] = column[sources[row]!]!;
  return target;
}

/** The rows that have no source. */
export function newRows(sources: Int32Array): Int32Array {
  const rows = new Int32Array(sources.length);
  let count = 0;
  for (let row = 0; row < sources.length; row++) if (sources[row]! < 0) rows[count++] = row;
  return rows.subarray(0, count);
}

function areEqual(a: Float64Array, b: Float64Array): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let row = 0; row < a.length; row++) if (a[row] !== b[row]) return false;
  return true;
}
