// Where `serve` listens.
import { once } from 'node:events';
import { createServer, isIPv4, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { CliError, reasonOf } from './failure.ts';

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));
}

function isWildcard(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}

/** The names under which a server on this address is reached. No other site's page can have one of them. */
export function namesOf(host: string): string[] {
  if (!isWildcard(host)) return [host];
  return [host, ...Object.values(networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address))];
}

/** The address to open on this machine. */
export function urlOf(host: string, port: number): string {
  return `http://${isWildcard(host) ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Why listening failed, and the fix. */
export function listenError(error: unknown, host: string, port: number): CliError {
  const { code } = error as NodeJS.ErrnoException;
  const fix = 'Choose another with --port, or any free one with --port 0.';
  if (code === 'EADDRINUSE') return new CliError(`Port ${port} is already in use. ${fix}`);
  if (code === 'EACCES') return new CliError(`Port ${port} is not open to this user. ${fix}`);
  return new CliError(`Cannot listen on ${host}: ${reasonOf(error)}. Give --host an address of this machine.`);
}

/** Tries the address out, so that a start which must fail does so before it has touched the data folder. */
export async function checkAddress(host: string, port: number): Promise<void> {
  const trial = createServer((socket) => socket.destroy());
  try {
    await once(trial.listen(port, host), 'listening');
  } catch (error) {
    throw listenError(error, host, port);
  }
  await once(trial.close(), 'close');
}
