export interface Species {
  readonly color: string;
  readonly maxHp: number;
}

/** A species with a personality. Traits have one value for each. */
export interface Kind {
  readonly species: string;
  readonly personality: string;
  readonly maxHp: number;
}

export function kindsOf(species: Readonly<Record<string, Species>>, personalities: readonly string[]): Kind[] {
  const kinds: Kind[] = [];
  for (const [name, { maxHp }] of Object.entries(species)) {
    for (const personality of personalities) kinds.push({ species: name, personality, maxHp });
  }
  return kinds;
}
