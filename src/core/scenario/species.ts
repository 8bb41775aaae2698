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
  return Object.entries(species).flatMap(([name, { maxHp }]) =>
    personalities.map((personality) => ({ species: name, personality, maxHp })),
  );
}
