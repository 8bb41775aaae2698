import { WildtickError } from '../../core/errors.ts';
import { HostError, isCoded } from '../errors.ts';

export const FAILED = "A plugin has failed. The server's log has the details.";
export const FULL = 'The world has no room for that.';

/** An error in words that tell a player nothing: a plugin's own may name anybody, and those of a quota count creatures. */
export function forPlayer(error: unknown): unknown {
  if (!isCoded(error)) return error;
  const { code, details } = error;
  if (code === 'plugin_failed' || code === 'world_failed') return new WildtickError(code, FAILED);
  return code === 'limit_exceeded' && !details.path?.length ? new HostError(code, FULL) : error;
}

export function playerEnded(): HostError {
  return new HostError('unauthorized', 'The player of this token has ended. Ask for a new token.');
}
