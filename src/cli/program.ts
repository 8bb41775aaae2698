import { Command } from 'commander';
import { VERSION } from '../api/version.ts';
import { printError } from './failure.ts';

type AddCommand = (program: Command) => void;

/** Loaded on demand, so that no command waits for another's libraries. */
const COMMANDS: Readonly<Record<string, () => Promise<AddCommand>>> = {
  init: async () => (await import('./commands/init.ts')).addInit,
  serve: async () => (await import('./commands/serve.ts')).addServe,
  run: async () => (await import('./commands/run.ts')).addRun,
  replay: async () => (await import('./commands/replay.ts')).addReplay,
  diff: async () => (await import('./commands/diff.ts')).addDiff,
  export: async () => (await import('./commands/export.ts')).addExport,
  import: async () => (await import('./commands/import.ts')).addImport,
  sweep: async () => (await import('./commands/sweep.ts')).addSweep,
  backup: async () => (await import('./commands/backup.ts')).addBackup,
  worker: async () => (await import('./commands/worker.ts')).addWorker,
};

/** The command line with the one command that was asked for, or with all if `wanted` names none. */
export async function buildProgram(wanted = ''): Promise<Command> {
  const program = new Command('wildtick')
    .description('A deterministic creature simulation.')
    .version(VERSION)
    .configureOutput({ outputError: (message) => printError(message.replace(/^error: /, '')) })
    .exitOverride();
  const loaders = Object.hasOwn(COMMANDS, wanted) ? [COMMANDS[wanted]!] : Object.values(COMMANDS);
  for (const add of await Promise.all(loaders.map((load) => load()))) add(program);
  return program;
}
