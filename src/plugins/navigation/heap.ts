/** A binary min-heap of whole numbers, each with a key. It keeps its memory when it is emptied. */
export class Heap {
  size = 0;
  private keys = new Float64Array(64);
  private values = new Int32Array(64);

  push(key: number, value: number): void {
    if (this.size === this.keys.length) this.grow();
    const { keys, values } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent]! > key; parent = (at - 1) >> 1) {
      keys[at] = keys[parent]!;
      values[at] = values[parent]!;
      at = parent;
    }
    keys[at] = key;
    values[at] = value;
  }

  /** Takes out the value with the least key. */
  pop(): number {
    const { keys, values } = this;
    const least = values[0]!;
    const size = --this.size;
    const key = keys[size]!;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      // The last entry is still in its place, so a second child can always be read.
      child += Number(keys[child + 1]! < keys[child]!);
      if (keys[child]! >= key) break;
      keys[at] = keys[child]!;
      values[at] = values[child]!;
      at = child;
    }
    keys[at] = key;
    values[at] = values[size]!;
    return least;
  }

  private grow(): void {
    const { keys, values } = this;
    this.keys = new Float64Array(2 * keys.length);
    this.values = new Int32Array(2 * keys.length);
    this.keys.set(keys);
    this.values.set(values);
  }
}
