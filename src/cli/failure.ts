import util from 'node:util';
import { CommanderError } from 'commander';
import { messageOf, WildtickError } from '../core/errors.ts';
import { originOf } from '../loader/origin.ts';
import { oneLine } from './terminal/text.ts';

/** The exit statuses. */
export const EXIT = {
  /** The work began and went wrong: a plugin threw, a run failed, two worlds differ. */
  failed: 1,
  /** A flag, a file or the surroundings were wrong. */
  refused: 2,
  interrupted: 130,
} as const;

/** Ends a command with one line on stderr and no stack trace. */
export class CliError extends Error {
  override readonly name = 'CliError';
  readonly status: number;

  constructor(message: string, status: number = EXIT.refused) {
    super(message);
    this.status = status;
  }
}

export function printError(message: string): void {
  process.stderr.write(`error: ${oneLine(message)}\n`);
}

/** Why a file or a socket could not be used, such as "no such file or directory". */
export function reasonOf(error: unknown): string {
  const { errno = 0 } = error as NodeJS.ErrnoException;
  // Bun and Deno may lack the table.
  return util.getSystemErrorMap?.().get(errno)?.[1] ?? messageOf(error);
}

/** Says what went wrong, and returns the exit status. Only a fault of Wildtick's own gets a stack trace. */
export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.refused;
  if (error instanceof CliError) {
    printError(error.message);
    return error.status;
  }
  if (error instanceof WildtickError && error.code === 'plugin_failed') {
    printError(error.message + originOf(error.cause));
    return EXIT.failed;
  }
  // The errors of the core, the host and the system all carry a code, and a message that is meant for people.
  if (error instanceof Error && 'code' in error && typeof error.code === 'string') {
    printError(error.message);
    return EXIT.refused;
  }
  console.error(error);
  return EXIT.failed;
}
