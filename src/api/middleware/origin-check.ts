// Who may reach the server at all. A page of another site must not, even though its browser can.
import type { onRequestHookHandler } from 'fastify';
import { WildtickError } from '../../core/errors.ts';
import { quote } from '../../core/schema/messages.ts';
import { HttpError } from '../problems.ts';

const ANY = '*';
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d{1,3}){3}|\[::1\])$/;
const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[\w.-]+?)\.?(:\d{1,5})?$/;
const BARE_SCHEME = /^([a-z][a-z\d+.-]*:\/\/)\/?$/;
/** What can stand in a command line that somebody will copy. */
const PLAIN_VALUE = /^\w[\w.:/+-]{0,200}$/;

/** `example.com` of `Example.com:8080`, or undefined if the text is not a host. */
function hostnameOf(host: string): string | undefined {
  return HOST_AND_PORT.exec(host.toLowerCase())?.[1];
}

function allowedHost(written: string): string {
  const name = written === ANY ? ANY : (hostnameOf(written) ?? hostnameOf(`[${written}]`));
  if (name !== undefined) return name;
  throw new WildtickError('invalid_argument', `${quote(written)} is not a host. Write it as sim.example.com.`);
}

function parseOrigin(origin: string): URL | undefined {
  const url = URL.canParse(origin) ? new URL(origin) : undefined;
  return url?.host ? url : undefined;
}

function allowedOrigin(written: string): string {
  // Browsers send "null" for a page that was opened from a file.
  if (written === ANY || written === 'null') return written;
  // Desktop apps send file://, or a scheme of their own, which may have no host.
  const [, scheme] = BARE_SCHEME.exec(written.toLowerCase()) ?? [];
  if (scheme && !/^https?:/.test(scheme)) return scheme;
  const url = parseOrigin(written);
  if (url && url.pathname.length <= 1) return `${url.protocol}//${url.host}`;
  throw new WildtickError('invalid_argument', `${quote(written)} is not an origin. Write it as https://example.com.`);
}

function howToAllow(flag: string, option: string, value: string): string {
  const argument = PLAIN_VALUE.test(value) ? ` ${value}` : '';
  return `To allow it, start the server with ${flag}${argument} (the ${option} option).`;
}

/** Refuses a request whose `Host` or `Origin` is neither loopback nor allowed. */
export function originCheck(allowHosts: readonly string[], allowOrigins: readonly string[]): onRequestHookHandler {
  const hosts = new Set(allowHosts.map(allowedHost));
  const origins = new Set(allowOrigins.map(allowedOrigin));

  const isHostAllowed = (host: string): boolean => {
    const name = hostnameOf(host) ?? '';
    return LOOPBACK.test(name) || hosts.has(name) || hosts.has(ANY);
  };
  const isOriginAllowed = (origin: string, host: string): boolean => {
    if (origins.has(origin) || origins.has(ANY)) return true;
    const url = parseOrigin(origin);
    // A page whose origin is the allowed host came from this server.
    return url !== undefined && (LOOPBACK.test(url.hostname) || url.host === host.toLowerCase());
  };

  return ({ headers: { host = '', origin } }, _reply, done) => {
    if (!isHostAllowed(host)) {
      const fix = howToAllow('--allow-host', 'allowHosts', hostnameOf(host) ?? '');
      throw new HttpError('host_not_allowed', `The host ${quote(host)} is not allowed. ${fix}`);
    }
    if (origin !== undefined && !isOriginAllowed(origin, host)) {
      const fix = howToAllow('--allow-origin', 'allowOrigins', origin);
      throw new HttpError('origin_not_allowed', `The origin ${quote(origin)} is not allowed. ${fix}`);
    }
    done();
  };
}
