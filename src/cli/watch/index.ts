// `serve --watch`
import { setTimeout as sleep } from 'node:timers/promises';
import type { PluginWatcher } from './plugins.ts';
import type { ScenarioWatcher } from './scenario.ts';

/** Polling also sees an editor that saves by renaming, and a file on a network drive or in a container. */
const POLL_MS = 100;

/** Plugins go first, so that a scenario which is saved with them can use what they add. */
export async function watch(
  plugins: PluginWatcher | undefined,
  scenario: ScenarioWatcher | undefined,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const hasNewPlugins = (await plugins?.poll()) ?? false;
    await scenario?.poll(hasNewPlugins);
    await sleep(POLL_MS);
  }
}
