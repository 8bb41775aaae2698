import { errorAt } from '../core/errors.ts';
import type { AfterTurn } from '../core/runtime/scheduler.ts';
import { checkTicks, type Simulation } from '../core/simulation.ts';
import type { SnapshotData } from '../core/snapshot/snapshot-data.ts';
import { captureOf, mismatchOf, ownerOf, placeOf, formatValue, type Mismatch } from './compare-snapshots.ts';
import { simulationOf, type AnyWorld } from './simulation-of.ts';

/** Where two worlds part. */
export interface Difference extends Mismatch {
  readonly tick: number;
  /** The plugin in whose turn they part. Outside any turn, the one that declares the field, or `world`. */
  readonly plugin: string;
  /** All of this in a sentence. */
  readonly message: string;
}

/** A world before a tick, and after each turn in it. The last turn is that of `world`. */
export type TickTrace = readonly { readonly turn: string; readonly frame: SnapshotData }[];

function differenceOf(mismatch: Mismatch, tick: number, turn = 'world'): Difference {
  const plugin = turn === 'world' ? ownerOf(mismatch.field) : turn;
  const when = turn === 'world' ? `At tick ${tick}` : `At tick ${tick}, after the turn of ${turn}`;
  const message = `${when}, ${placeOf(mismatch)} is ${formatValue(mismatch.a)} in one world and ${formatValue(mismatch.b)} in the other.`;
  return { tick, plugin, ...mismatch, message };
}

/** Where two worlds differ as they stand. */
export function differenceNow(a: Simulation, b: Simulation): Difference | undefined {
  const mismatch = mismatchOf(a.snapshotData(), b.snapshotData());
  return mismatch && differenceOf(mismatch, a.tick);
}

/** Runs one tick, and keeps what each turn left. */
export function traceTick(
  simulation: Simulation,
  advance = (afterTurn: AfterTurn): unknown => simulation.advance(afterTurn),
): TickTrace {
  const trace = [{ turn: '', frame: captureOf(simulation) }];
  advance((turn) => trace.push({ turn, frame: captureOf(simulation) }));
  return trace;
}

/** Pairs the turns of two ticks. While one world runs a plugin that the other lacks, the other waits. */
function align(a: TickTrace, b: TickTrace): { turn: string; frames: [SnapshotData, SnapshotData] }[] {
  const pairs = [];
  for (let [m, n] = [0, 0]; m + 1 < a.length || n + 1 < b.length;) {
    const next = a[m + 1]!.turn;
    const isShared = next === b[n + 1]!.turn;
    const isOnlyInA = !b.slice(n + 1).some(({ turn }) => turn === next);
    if (isShared || isOnlyInA) m++;
    if (!isOnlyInA) n++;
    pairs.push({
      turn: isOnlyInA ? next : b[n]!.turn,
      frames: [a[m]!.frame, b[n]!.frame] as [SnapshotData, SnapshotData],
    });
  }
  return pairs;
}

/** If two ticks end differently: the turn from which on they differ. A difference that heals in the tick is none. */
export function divergenceOf(a: TickTrace, b: TickTrace): Difference | undefined {
  const { tick } = a.at(-1)!.frame;
  let divergence: Difference | undefined;
  for (const { turn, frames } of align(a, b).reverse()) {
    const mismatch = mismatchOf(...frames);
    if (!mismatch) break;
    divergence = differenceOf(mismatch, tick, turn);
  }
  return divergence;
}

/** Runs one tick of two worlds that are alike so far, and says where they part in it. */
function advanceBoth(a: Simulation, b: Simulation): Difference | undefined {
  return divergenceOf(traceTick(a), traceTick(b));
}

/**
 * Steps two worlds together, and stops at the first tick at which they differ. Undefined if they never do.
 * Fields that only one of them has are not compared.
 */
export function firstDifference(a: AnyWorld, b: AnyWorld, ticks: number): Difference | undefined {
  const worlds = [simulationOf(a, 'a'), simulationOf(b, 'b')] as const;
  checkTicks(ticks, ['ticks']);
  if (a === b) throw errorAt('invalid_argument', ['b'], 'This is the same world as a. Make a second with a.fork().');
  let difference = differenceNow(...worlds);
  for (let left = ticks; left > 0 && !difference; left--) {
    // Listeners may have sent commands once the tick was whole.
    difference = advanceBoth(...worlds) ?? differenceNow(...worlds);
  }
  return difference;
}
