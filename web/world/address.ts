// The page's own address, which names the world and the selected creature, and may bring a token.

const TOKEN_KEY = 'wildtick.token';

export function readAddress(): { world: string | undefined; creature: number | undefined } {
  const query = new URLSearchParams(location.search);
  const creature = query.get('creature') ?? '';
  return { world: query.get('world') || undefined, creature: /^[1-9]\d{0,8}$/.test(creature) ? +creature : undefined };
}

export function writeAddress(values: Readonly<Record<string, string | number | undefined>>): void {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) url.searchParams.delete(key);
    else url.searchParams.set(key, String(value));
  }
  if (url.href !== location.href) history.replaceState(null, '', url);
}

/** The token of `#token=`, which is then taken out of the address, or else the one that this tab last used. */
export function takeToken(): string | undefined {
  const given = /^#token=(.+)/.exec(location.hash)?.[1];
  if (given === undefined) return withStorage((storage) => storage.getItem(TOKEN_KEY)) ?? undefined;
  history.replaceState(null, '', location.pathname + location.search);
  // Unlike in a query, a + in a token stands for itself.
  return new URLSearchParams(`token=${given.replaceAll('+', '%2B')}`).get('token')!;
}

export function keepToken(token: string): void {
  withStorage((storage) => storage.setItem(TOKEN_KEY, token));
}

/** A browser that blocks cookies throws at the mere mention of storage. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
