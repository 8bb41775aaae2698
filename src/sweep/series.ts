// The samples of one run, as they pass from a thread or a worker to the disk.

export interface Series {
  readonly columns: readonly string[];
  /** For each sample its tick and then its values, as little-endian doubles in base64. NaN is no value. */
  readonly data: string;
}

export interface SeriesRow {
  readonly tick: number;
  /** By the columns that were asked for. */
  readonly values: readonly (number | undefined)[];
}

const BYTES = Float64Array.BYTES_PER_ELEMENT;

/** Whether the measures are sampled after this tick, apart from the last, at which they always are. */
export function isSampled(tick: number, firstTick: number, every: number): boolean {
  return (tick - firstTick) % every === 0;
}

export function sampleCount(ticks: number, every: number): number {
  return 1 + Math.ceil(ticks / every);
}

export function encodeSeries(columns: readonly string[], numbers: readonly number[]): Series {
  const bytes = Buffer.alloc(numbers.length * BYTES);
  numbers.forEach((number, n) => bytes.writeDoubleLE(number, n * BYTES));
  return { columns, data: bytes.toString('base64') };
}

/** A column that the series lacks has no values. */
export function* rowsOfSeries({ columns, data }: Series, wanted: readonly string[]): Generator<SeriesRow> {
  const bytes = Buffer.from(data, 'base64');
  const places = wanted.map((column) => columns.indexOf(column));
  const rowBytes = (1 + columns.length) * BYTES;
  for (let at = 0; at + rowBytes <= bytes.length; at += rowBytes) {
    const numbers = places.map((place) => (place < 0 ? NaN : bytes.readDoubleLE(at + (1 + place) * BYTES)));
    yield {
      tick: bytes.readDoubleLE(at),
      values: numbers.map((number) => (Number.isNaN(number) ? undefined : number)),
    };
  }
}
