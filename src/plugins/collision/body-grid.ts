/** A list of whole numbers that keeps its memory when it is emptied. */
export class IntList {
  values = new Int32Array(64);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      const values = new Int32Array(2 * this.length);
      values.set(this.values);
      this.values = values;
    }
    this.values[this.length++] = value;
  }
}

const END = -1;

/** A spatial hash that bodies enter one by one. Each is listed in all cells that it reaches, so sizes may be mixed. */
export class BodyGrid {
  /** What the last search found: each body once, in an order that depends only on what was added. */
  readonly found = new IntList();
  /** The newest entry of each bucket. */
  private heads = new Int32Array(0);
  /** Two numbers an entry: its body, and the entry before it in its bucket. */
  private readonly entries = new IntList();
  /** For each body, the last search that found it. */
  private seen = new Int32Array(0);
  private searches = 0;
  private scale = 1;
  private shift = 0;

  /** Empties it, for slots below `count`. */
  reset(count: number, cell: number): void {
    this.shift = Math.max(4, Math.clz32(count | 7) - 3);
    const buckets = 1 << (32 - this.shift);
    if (this.heads.length !== buckets) this.heads = new Int32Array(buckets);
    if (this.seen.length < count) this.seen = new Int32Array(2 * count);
    this.heads.fill(END);
    this.seen.fill(0);
    this.entries.length = this.searches = 0;
    this.scale = 1 / cell;
  }

  /** Finds the bodies that may reach into a circle, and then adds that circle as the body `slot`, if one is given. */
  search(x: number, z: number, reach: number, slot = END): IntList {
    const { heads, entries, seen, found, scale, shift } = this;
    const search = ++this.searches;
    const left = Math.floor((x - reach) * scale) | 0;
    const right = Math.floor((x + reach) * scale) | 0;
    const bottom = Math.floor((z + reach) * scale) | 0;
    found.length = 0;
    if (slot !== END) seen[slot] = search;
    for (let row = Math.floor((z - reach) * scale) | 0; row <= bottom; row++) {
      const start = Math.imul(row, 0x9e3779b9) >>> shift;
      for (let column = left; column <= right; column++) {
        const bucket = (start + column) & (heads.length - 1);
        for (let entry = heads[bucket]!; entry !== END; entry = entries.values[entry + 1]!) {
          const body = entries.values[entry]!;
          if (seen[body] !== search) found.push(body);
          seen[body] = search;
        }
        if (slot === END) continue;
        entries.push(slot);
        entries.push(heads[bucket]!);
        heads[bucket] = entries.length - 2;
      }
    }
    return found;
  }
}
