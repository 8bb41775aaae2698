/** A binary min-heap of whole numbers, each with a key. */
export class Heap {
  size = 0;
  private readonly keys: number[] = [];
  private readonly values: number[] = [];

  push(key: number, value: number): void {
    const { keys, values } = this;
    let at = this.size++;
    if (at === keys.length) this.put(at, key, value);
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent]! > key; parent = (at - 1) >> 1) {
      this.put(at, keys[parent]!, values[parent]!);
      at = parent;
    }
    this.put(at, key, value);
  }

  /** Takes out the value with the least key. */
  pop(): number {
    const { keys, values } = this;
    const least = values[0]!;
    const size = --this.size;
    const key = keys[size]!;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1]! < keys[child]!) child++;
      if (keys[child]! >= key) break;
      this.put(at, keys[child]!, values[child]!);
      at = child;
    }
    this.put(at, key, values[size]!);
    return least;
  }

  private put(at: number, key: number, value: number): void {
    this.keys[at] = key;
    this.values[at] = value;
  }
}
