import { Type } from '../core/plugin-api.ts';

/** Far above any real use, and low enough that nothing overflows. */
export const LARGEST = 1_000_000;

/** A vector this short has no direction: its square may have lost digits, or be 0. */
export const TINY = 1e-100;

/** The schema of a setting that is a number of at least 0. */
export function amount(value: number, description: string, maximum = LARGEST): Type.TNumber {
  return Type.Number({ default: value, minimum: 0, maximum, description });
}

interface Ordered {
  readonly kinds: readonly { readonly species: string; readonly personality: string }[];
  readonly settings: Readonly<Record<string, unknown>>;
  readonly traits: Readonly<Record<string, Float64Array>>;
  readonly refuse: (code: string, message: string) => never;
}

/** For `prepare`: refuses a scenario in which the setting or trait `low` is above `high`. */
export function requireOrder<C extends Ordered>(
  { kinds, settings, traits, refuse }: C,
  low: keyof (C['settings'] & C['traits']) & string,
  high: keyof (C['settings'] & C['traits']) & string,
): void {
  const valueOf = (name: string, kind: number): number => traits[name]?.[kind] ?? (settings[name] as number);
  const [lows, highs] = [traits[low], traits[high]];
  const isTrait = lows !== undefined || highs !== undefined;
  const isAbove = (_: unknown, k: number): boolean => (lows?.[k] ?? valueOf(low, k)) > (highs?.[k] ?? valueOf(high, k));
  const kind = (isTrait ? kinds : [null]).findIndex(isAbove);
  if (kind < 0) return;
  const whose = isTrait ? ` for a ${kinds[kind]!.personality} ${kinds[kind]!.species}` : '';
  refuse(
    'contradiction',
    `${low} (${valueOf(low, kind)}) is above ${high} (${valueOf(high, kind)})${whose}. Change one of them.`,
  );
}
