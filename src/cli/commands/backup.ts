import type { Command } from 'commander';
import { backUpFolder } from '../../host/persistence/sqlite/data-folder.ts';
import { CliError, EXIT } from '../failure.ts';
import { counted, oneLine, print } from '../terminal/text.ts';

/** Adds `wildtick backup`. */
export function addBackup(program: Command): void {
  program
    .command('backup')
    .description('copy a data folder, also while a server is using it')
    .argument('<folder>', 'what serve has as --data')
    .argument('<copy>', 'a new or empty folder')
    .action(backUp);
}

function backUp(folder: string, copy: string): void {
  const { worlds, loss } = backUpFolder(folder, copy);
  print(oneLine(`Copied ${counted(worlds, 'world')} to ${copy}. Serve them with --data ${copy}.`));
  if (loss) throw new CliError(`${loss} The copy has what is left.`, EXIT.failed);
}
