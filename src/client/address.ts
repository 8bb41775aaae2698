import { ClientError } from './errors.ts';

/** Where a server is, and what lets one in. */
export interface ServerAddress {
  /** Such as `http://localhost:8080`, with the path prefix if there is one. In a page it may be relative. */
  readonly url: string | URL;
  readonly token?: string | undefined;
}

/** The server's HTTP address, without a slash at its end. */
export function baseOf({ url }: ServerAddress): string {
  const page = (globalThis as { location?: { href: string } }).location?.href;
  const { protocol, origin, pathname } = parse(url, page) ?? {};
  if (!/^(http|ws)s?:$/.test(protocol ?? '')) {
    throw new ClientError(
      'invalid_argument',
      'url: Expected the address of a server, such as "http://localhost:8080".',
    );
  }
  return `${origin}${pathname}`.replace(/^ws/, 'http').replace(/\/+$/, '');
}

/** The headers that carry the token. */
export function headersOf({ token }: ServerAddress): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** The parameters that are given, with commas in lists. */
export function queryOf(parameters: object): URLSearchParams {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([key, value]): [string, string] => [key, String(value)]));
}

function parse(url: string | URL, page: string | undefined): URL | undefined {
  try {
    return new URL(url, page);
  } catch {
    return undefined;
  }
}
