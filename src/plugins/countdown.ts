// A timer in a field called `remaining`. It shows seconds, but counts whole ticks, so that rounding errors never add one.

interface WithCountdown {
  readonly fields: { readonly remaining: Float64Array };
  readonly tickRate: number;
  readonly ticks: (seconds: number) => number;
}

/** Sets a creature's timer, to one tick at least. */
export function startCountdown({ fields, tickRate, ticks }: WithCountdown, i: number, seconds: number): void {
  fields.remaining[i] = Math.max(1, ticks(seconds)) / tickRate;
}

/** Takes a tick off a creature's timer, and tells whether it has run out. */
export function countDown({ fields: { remaining }, tickRate }: WithCountdown, i: number): boolean {
  const ticksLeft = Math.floor(remaining[i]! * tickRate + 0.5) - 1;
  remaining[i] = Math.max(0, ticksLeft) / tickRate;
  return ticksLeft <= 0;
}
