// Decides whether what a server holds has stayed flat.
import { median, table, verdict } from '../measure.ts';

const MIB = 1024 * 1024;

/** Each measure with its unit, and how many units it may rise. */
const MEASURES = {
  heap: { title: 'heap (MiB)', unit: MIB, allowed: 1 },
  // Each thread goes on optimising rarely used functions for many minutes. Source and bytecode count as heap.
  code: { title: 'code (MiB)', unit: MIB, allowed: 4 },
  buffers: { title: 'buffers (MiB)', unit: MIB, allowed: 0.5 },
  // The allocator keeps freed pages, and V8 resizes its young generation by as much as this.
  rss: { title: 'RSS (MiB)', unit: MIB, allowed: 32 },
  files: { title: 'files', unit: 1, allowed: 0 },
  handles: { title: 'handles', unit: 1, allowed: 0 },
  // SQLite reuses its pages and never gives them back, so the folder is as large as it was at its fullest.
  data: { title: 'data (MiB)', unit: MIB, allowed: 2 },
} as const;

type Name = keyof typeof MEASURES;

/** Bytes, or for files and handles a count. */
export type Holdings = Readonly<Record<Name, number>>;

const NAMES = Object.keys(MEASURES) as Name[];

export const TITLES = NAMES.map((name) => MEASURES[name].title);

function shown(name: Name, value: number): string {
  const { unit } = MEASURES[name];
  return (value / unit).toFixed(unit === 1 ? 0 : 2);
}

export function cellsOf(sample: Holdings): string[] {
  return NAMES.map((name) => shown(name, sample[name]));
}

/** Compares the medians of the first and the last third of the samples, so that no single one decides. */
export function judge(samples: readonly Holdings[]): { report: string; rising: string[] } {
  const third = Math.ceil(samples.length / 3);
  const rising: string[] = [];
  const rows = NAMES.map((name) => {
    const { title, unit, allowed } = MEASURES[name];
    const values = samples.map((sample) => sample[name]);
    const [early, late] = [median(values.slice(0, third)), median(values.slice(-third))];
    const isFlat = late - early <= allowed * unit;
    if (!isFlat) rising.push(title);
    return [title, shown(name, early), shown(name, late), String(allowed), verdict(shown(name, late - early), isFlat)];
  });
  return { report: table(['after the warm-up', 'first third', 'last third', 'may rise by', 'rose by'], rows), rising };
}
