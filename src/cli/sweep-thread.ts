// The entry of each thread of `sweep` and `worker`. Functions cannot cross threads, so it loads the plugins again.
import { Piscina } from 'piscina';
import { messageOf } from '../core/errors.ts';
import { codeMismatch } from '../sweep/code-versions.ts';
import type { Outcome } from '../sweep/job.ts';
import { runJob, type ThreadTask } from '../sweep/run-job.ts';
import { loadCode } from './loaders/plugin-code.ts';

const loaded = await loadCode(Piscina.workerData as string[] | undefined).catch(messageOf);

export default function runTask(task: ThreadTask): Outcome {
  if (typeof loaded === 'string') return { error: loaded };
  if (codeMismatch(task.job.code, loaded.code)) return { error: 'A plugin file was changed after the start.' };
  return runJob(task, loaded.catalog);
}
