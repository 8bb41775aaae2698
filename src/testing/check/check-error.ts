import { WildtickError } from '../../core/errors.ts';

export interface Place {
  readonly plugin: string;
  readonly tick: number;
  readonly field?: string | undefined;
  readonly creature?: number | undefined;
  readonly hook?: string | undefined;
}

/** The error with which a check ends. */
export function checkError(
  { plugin, tick, field, creature, hook }: Place,
  problem: string,
  cause?: unknown,
): WildtickError {
  const details = {
    plugin,
    tick,
    ...(field !== undefined && { field }),
    ...(creature !== undefined && { creature }),
    ...(hook !== undefined && { hook }),
  };
  const message = `Plugin "${plugin}" fails its check at tick ${tick}: ${problem}`;
  return new WildtickError('check_failed', message, details, cause === undefined ? {} : { cause });
}
