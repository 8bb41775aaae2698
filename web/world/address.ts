// The page's own address, which names what is on show, and may bring a token.

export interface Address {
  readonly world?: string | undefined;
  /** The world that is shown beside it. */
  readonly compare?: string | undefined;
  readonly creature?: number | undefined;
}

export function readAddress(): Address {
  const query = new URLSearchParams(location.search);
  const creature = query.get('creature') ?? '';
  return {
    world: query.get('world') || undefined,
    compare: query.get('compare') || undefined,
    creature: /^[1-9]\d{0,8}$/.test(creature) ? +creature : undefined,
  };
}

/** Changes the keys that are given. `pushState` leaves the present address for Back to return to. */
export function writeAddress(changes: Address, how: 'replaceState' | 'pushState' = 'replaceState'): void {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) url.searchParams.delete(key);
    else url.searchParams.set(key, String(value));
  }
  if (url.href !== location.href) history[how](null, '', url);
}

/** The token of `#token=`, which is then taken out of the address. */
export function takeToken(): string | undefined {
  const given = /^#token=(.+)/.exec(location.hash)?.[1];
  if (given === undefined) return undefined;
  history.replaceState(null, '', location.pathname + location.search);
  // Unlike in a query, a + in a token stands for itself.
  return new URLSearchParams(`token=${given.replaceAll('+', '%2B')}`).get('token')!;
}
