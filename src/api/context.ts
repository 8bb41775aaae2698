import type { Registry } from 'prom-client';
import type { Host } from '../host/host.ts';
import type { ByteBudget } from './byte-budget.ts';
import type { ServerLimits } from './limits.ts';
import type { Tokens } from './middleware/auth.ts';

/** What the routes of one server share. */
export interface ServerContext {
  readonly host: Host;
  readonly limits: ServerLimits;
  /** The memory of parsed requests that have not been answered. */
  readonly waiting: ByteBudget;
  /** Whatever is registered here appears in /metrics. */
  readonly registry: Registry;
  /** False for a request that came with the view token, or with a player's. */
  readonly mayWrite: Tokens['mayWrite'];
  readonly playerOf: Tokens['playerOf'];
  readonly newPlayerToken: Tokens['newPlayerToken'];
}
