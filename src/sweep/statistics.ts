/** A mean over seeds. */
export interface Estimate {
  readonly mean: number;
  /** Half the width of the 95% confidence interval. One sample gives none. */
  readonly margin: number | undefined;
}

/** The 97.5% point of Student's t for 1 to 5 degrees of freedom, where the series below is too coarse. */
const FIRST_T = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582];
/** The same point of the normal distribution. */
const Z = 1.959964;
/** The Cornish-Fisher expansion of t around Z, by powers of 1 / degrees. */
const T_SERIES = [
  Z,
  (Z ** 3 + Z) / 4,
  (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
  (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
  (79 * Z ** 9 + 776 * Z ** 7 + 1482 * Z ** 5 - 1920 * Z ** 3 - 945 * Z) / 92160,
];

function studentT(degrees: number): number {
  return FIRST_T[degrees - 1] ?? T_SERIES.reduceRight((sum, term) => sum / degrees + term);
}

/** `squares` is the sum of the squared distances from the mean. */
function marginOf(squares: number, count: number): number | undefined {
  return count === 1 ? undefined : studentT(count - 1) * Math.sqrt(squares / (count - 1) / count);
}

/** Undefined without samples. */
export function estimateOf(samples: readonly number[]): Estimate | undefined {
  const [first] = samples;
  if (first === undefined) return undefined;
  const count = samples.length;
  // Taken around the first sample, so that equal samples have no spread at all.
  const mean = first + samples.reduce((sum, sample) => sum + (sample - first), 0) / count;
  const squares = samples.reduce((sum, sample) => sum + (sample - mean) ** 2, 0);
  return { mean, margin: marginOf(squares, count) };
}

/** Like `estimateOf`, for samples that come one at a time and are not kept: Welford's method. */
export class RunningEstimate {
  #count = 0;
  #mean = 0;
  #squares = 0;

  add(sample: number): void {
    const offset = sample - this.#mean;
    this.#mean += offset / ++this.#count;
    this.#squares += offset * (sample - this.#mean);
  }

  get estimate(): Estimate | undefined {
    return this.#count === 0 ? undefined : { mean: this.#mean, margin: marginOf(this.#squares, this.#count) };
  }
}

/** "0.2134 ± 0.012" */
export function formatEstimate(estimate: Estimate | undefined): string {
  if (!estimate) return '';
  const { mean, margin } = estimate;
  const shown = Math.abs(mean) >= 1000 ? Math.round(mean) : Number(mean.toPrecision(4));
  return margin === undefined ? `${shown}` : `${shown} ± ${Number(margin.toPrecision(2))}`;
}
