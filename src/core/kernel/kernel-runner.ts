import type { SlotList } from '../storage/slot-list.ts';
import type { Column, Table } from '../storage/table.ts';
import { KernelMemory } from './kernel-memory.ts';

/** Below this many creatures a kernel saves little, and each memory reserves gigabytes of address space. */
const FEWEST_CREATURES = 500;
/** For the copies of a kernel's inputs: some tables, and a list of all slots. */
const ROOM = 1 << 18;
const ROOM_PER_ROW = 4;
/** How many calls like the largest should fit, so that their constants seldom push each other out. */
const CALLS_TO_FIT = 3;

/** Runs kernels on a world's creatures. Their columns move into a memory at the end of the first tick that asks for one. */
export class KernelRunner {
  /** The plugins that have offered one so far. */
  readonly owners = new Set<string>();
  readonly #creatures: Table;
  #fewest: number;
  #memory: KernelMemory | undefined;
  #room = 0;
  #shouldMove = false;

  /** With `true` they run at any size, and with `false` never. */
  constructor(creatures: Table, kernels: boolean | undefined) {
    this.#creatures = creatures;
    this.#fewest = kernels === undefined ? FEWEST_CREATURES : kernels ? 1 : Infinity;
  }

  /** The slots that a kernel lists, in `list`. Nothing if it has not run. */
  run(kernel: Uint8Array, sources: readonly object[], list: SlotList): Int32Array | undefined {
    const { count } = this.#creatures;
    if (count < this.#fewest) return undefined;
    const memory = this.#memory;
    const listed = memory?.run(kernel, sources);
    if (!memory) this.#shouldMove = true;
    else if (!listed && memory.mostNeeded > memory.room) {
      this.#room = CALLS_TO_FIT * memory.mostNeeded;
      this.#shouldMove = true;
    }
    if (!listed) return undefined;
    let { length } = listed;
    list.reserve(length).set(listed);
    while (length > 0 && listed[length - 1]! >= count) length--;
    return list.view(length);
  }

  /** Whether `run` is worth a call. */
  get isActive(): boolean {
    return this.#creatures.count >= this.#fewest;
  }

  /** For when no hook is running. Moves the columns if a kernel has found no memory or no room, and tells if so. */
  moveColumns(): boolean {
    if (!this.#shouldMove) return false;
    this.#shouldMove = false;
    this.#creatures.moveTo(this.#allocate);
    return true;
  }

  readonly #allocate = (rows: number): readonly Column[] | undefined => {
    this.#memory = undefined;
    if (rows < this.#fewest) return undefined;
    this.#memory = KernelMemory.create(this.#creatures.specs, rows, Math.max(this.#room, ROOM + ROOM_PER_ROW * rows));
    if (!this.#memory) this.#fewest = Infinity;
    return this.#memory?.columns;
  };
}
