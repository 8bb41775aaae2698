import type { WildtickError } from '../errors.ts';

/** Where drivers note the hook that is running, for whoever has to end one that does not return. */
export interface HookTrace {
  current:
    | {
        readonly plugin: string;
        readonly hook: string;
        /** Fails the world in which the hook runs. */
        readonly driver: { fail(plugin: string, hook: string, cause: unknown): WildtickError };
      }
    | undefined;
}
