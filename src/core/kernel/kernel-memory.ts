// One WebAssembly memory: a page for kernels to scribble in, their result, copies of their inputs, and the columns.
// It never grows, since that would detach its buffer, and one detached buffer slows every typed array in the process.
import type { Json } from '../schema/json.ts';
import { ARRAYS, type Column, type ColumnSpec } from '../storage/table.ts';
import { createMemory, instantiate, PAGE_BYTES, type Global, type Memory } from './webassembly.ts';

/** A kernel may run this many rows past the end of any array, so that it needs no second loop for the last few. */
const SPARE_ROWS = 64;
const CACHE_LINE = 64;
/** Addresses are handed over as signed 32-bit numbers. */
const MAX_BYTES = 0x7fff0000;

interface Input {
  readonly name: string;
  readonly global: Global;
  /** The place of the source that had it in the last call. */
  source: number;
  /** What the global was last set to, if that still holds. */
  last: unknown;
}

interface Instance {
  readonly run: (out: number) => number | undefined;
  readonly inputs: readonly Input[];
}

/** An odd number of cache lines, so that the same row of many columns does not fall into one set of the cache. */
function bytesFor(rows: number, bytesPerRow: number): number {
  return (Math.ceil(((rows + SPARE_ROWS) * bytesPerRow) / CACHE_LINE) | 1) * CACHE_LINE;
}

export class KernelMemory {
  readonly columns: readonly Column[];
  /** The bytes that it has for copies. */
  readonly room: number;
  /** The most bytes of copies that one call has asked for. */
  mostNeeded = 0;
  readonly #memory: Memory;
  readonly #bytes: Uint8Array;
  readonly #result: Int32Array;
  readonly #instances = new Map<Uint8Array, Instance | undefined>();
  /** The addresses of constants. Those fill the room from its start, and the copies for one call from its end. */
  readonly #constants = new Map<ArrayBufferView, number>();
  readonly #start: number;
  #low: number;
  #high = 0;

  private constructor(memory: Memory, specs: readonly ColumnSpec[], rows: number, room: number) {
    const { buffer } = memory;
    this.#memory = memory;
    this.#bytes = new Uint8Array(buffer);
    this.#result = new Int32Array(buffer, PAGE_BYTES, rows + SPARE_ROWS);
    this.#low = this.#start = PAGE_BYTES + bytesFor(rows, 4);
    this.room = room;
    let at = this.#start + room;
    this.columns = specs.map(({ storage }) => {
      const column = new ARRAYS[storage](buffer, at, rows);
      at += bytesFor(rows, column.BYTES_PER_ELEMENT);
      return column;
    });
  }

  /** Nothing if the platform cannot give it. */
  static create(specs: readonly ColumnSpec[], rows: number, leastRoom: number): KernelMemory | undefined {
    const room = Math.ceil(leastRoom / CACHE_LINE) * CACHE_LINE;
    const sizes = specs.map(({ storage }) => bytesFor(rows, ARRAYS[storage].BYTES_PER_ELEMENT));
    const bytes = sizes.reduce((sum, size) => sum + size, PAGE_BYTES + bytesFor(rows, 4) + room);
    const memory = bytes <= MAX_BYTES ? createMemory(bytes) : undefined;
    return memory && new KernelMemory(memory, specs, rows, room);
  }

  /** The slots that a kernel lists, until the next call. Nothing if it cannot run. */
  run(kernel: Uint8Array, sources: readonly object[]): Int32Array | undefined {
    const instance = this.#instances.get(kernel) ?? this.#instantiate(kernel);
    if (!instance) return undefined;
    // A failure makes room by forgetting the constants of other calls, so a second try may succeed.
    if (!this.#bind(instance, sources) && !this.#bind(instance, sources)) return undefined;
    const length = instance.run(PAGE_BYTES) ?? 0;
    if (length >= 0 && length <= this.#result.length) return this.#result.subarray(0, length);
    throw new RangeError(`A kernel returns how many slots it has listed, which cannot be ${length}.`);
  }

  #instantiate(kernel: Uint8Array): Instance | undefined {
    if (this.#instances.has(kernel)) return undefined;
    const exports = instantiate(kernel, this.#memory);
    if (exports && typeof exports.run !== 'function') throw new TypeError('A kernel must export a function run.');
    const instance = exports && {
      run: exports.run as Instance['run'],
      inputs: Object.entries(exports)
        .filter(([, value]) => 'value' in (value as object))
        .map(([name, global]) => ({ name, global: global as Global, source: 0, last: undefined })),
    };
    this.#instances.set(kernel, instance);
    return instance;
  }

  /** Sets each input from the first source that has its name. Tells whether there was room for all. */
  #bind({ inputs }: Instance, sources: readonly object[]): boolean {
    const low = this.#low;
    const end = (this.#high = this.#start + this.room);
    for (const input of inputs) {
      let value = (sources[input.source] as Json | undefined)?.[input.name];
      if (value === undefined) {
        input.source = sources.findIndex((source) => input.name in source);
        value = (sources[input.source] as Json | undefined)?.[input.name];
      }
      if (value !== undefined && Object.is(value, input.last)) continue;
      if (typeof value === 'number' || typeof value === 'boolean') {
        input.global.value = Number(value);
        input.last = value;
      } else if (ArrayBuffer.isView(value)) this.#bindArray(input, value, sources[input.source]!);
      else throw new TypeError(`A kernel's input "${input.name}" needs a number or a typed array of that name.`);
    }
    this.mostNeeded = Math.max(this.mostNeeded, this.#low - low + end - this.#high);
    if (this.#low <= this.#high) return true;
    this.#forgetConstants();
    return false;
  }

  #bindArray(input: Input, array: ArrayBufferView, source: object): void {
    let address = array.buffer === this.#bytes.buffer ? array.byteOffset : this.#constants.get(array);
    input.last = array;
    if (address === undefined) {
      const size = bytesFor(array.byteLength / 8, 8);
      if (Object.isFrozen(source)) {
        this.#constants.set(array, (address = this.#low));
        this.#low += size;
      } else {
        address = this.#high -= size;
        input.last = undefined;
      }
      if (this.#low > this.#high) return;
      this.#bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    }
    input.global.value = address;
  }

  #forgetConstants(): void {
    this.#constants.clear();
    this.#low = this.#start;
    for (const instance of this.#instances.values()) for (const input of instance?.inputs ?? []) input.last = undefined;
  }
}
