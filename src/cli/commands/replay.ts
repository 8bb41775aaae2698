import type { Command } from 'commander';
import { Replayer } from '../../history/replayer.ts';
import { readBytes } from '../loaders/files.ts';
import { loadCatalog } from '../../loader/plugin-files.ts';
import { segmentsIn, withinRecording } from '../loaders/recording-file.ts';
import { pluginOption } from '../options.ts';
import { startProgress } from '../terminal/progress.ts';
import { counted, print } from '../terminal/text.ts';

interface ReplayOptions {
  readonly plugin?: readonly string[];
  readonly json?: boolean;
}

/** Adds `wildtick replay`. */
export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('run a recording again, and stop at the first hash that differs')
    .argument('<file>', 'a recording')
    .addOption(pluginOption())
    .option('--json', 'print the final tick and hash as JSON')
    .action(replay);
}

async function replay(path: string, options: ReplayOptions): Promise<void> {
  const catalog = await loadCatalog(options.plugin);
  const segments = await segmentsIn(path, readBytes(path));
  const replayer = withinRecording(path, () => new Replayer(segments, catalog));
  const firstTick = replayer.simulation.tick;
  const progress = await startProgress(replayer.lastTick - firstTick, 'ticks');
  try {
    withinRecording(path, () => {
      while (replayer.next()) progress.update(replayer.simulation.tick - firstTick);
    });
  } finally {
    progress.stop();
  }
  const { tick } = replayer.simulation;
  const hash = replayer.simulation.hash();
  if (options.json) print(JSON.stringify({ tick, hash, firstTick }));
  else print(`Replayed ${counted(tick - firstTick, 'tick')}, and every hash matches. At tick ${tick} it is ${hash}.`);
}
