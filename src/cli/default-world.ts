// The world that `serve` starts with.
import { existsSync } from 'node:fs';
import type { Catalog } from '../core/plugin/catalog.ts';
import { parseScenario } from '../core/scenario/parse.ts';
import { isRecording } from '../history/recording-codec.ts';
import { isCoded } from '../host/errors.ts';
import type { Host } from '../host/host.ts';
import { CliError } from './failure.ts';
import { readBytes, readSource, within, type InputDocument } from './loaders/files.ts';
import { builtInScenario, loadScenario } from './loaders/scenario-file.ts';
import { counted } from './terminal/text.ts';

export const DEFAULT_WORLD = 'default';

export type Start =
  | { readonly kind: 'built-in' | 'file'; readonly source: InputDocument }
  | { readonly kind: 'recording'; readonly name: string; readonly bytes: Uint8Array };

/** Reads the argument of `serve`. A mistake in it is refused even if a stored world is going to win. */
export function loadStart(name: string, catalog: Catalog): Start {
  if (builtInScenario(name, catalog) || !existsSync(name)) {
    return { kind: 'built-in', source: loadScenario(name, catalog) };
  }
  const bytes = readBytes(name);
  if (isRecording(bytes)) return { kind: 'recording', name, bytes };
  const source = readSource(name, bytes);
  within(source, (value) => parseScenario(value, catalog));
  return { kind: 'file', source };
}

/** Sets the default world going, unless a stored one wins. Returns a sentence that says which. */
export async function startDefaultWorld(host: Host, start: Start, isFresh = false): Promise<string> {
  const name = start.kind === 'recording' ? start.name : start.source.name;
  const stored = (await host.list()).find(({ id }) => id === DEFAULT_WORLD);
  if (stored && !isFresh) {
    const state = stored.error ? `failed (${stored.error.message})` : `${stored.status} at tick ${stored.tick}`;
    return `The stored world "${DEFAULT_WORLD}" is back, ${state}. --fresh would replace it with ${name}.`;
  }
  if (start.kind === 'recording') {
    const { tick, lastTick = tick } = await host.openRecording(DEFAULT_WORLD, start.bytes).catch((error: unknown) => {
      throw isCoded(error) ? new CliError(`${name}: ${error.message}`) : error;
    });
    return `The world "${DEFAULT_WORLD}" is paused at the start of ${name}, ticks ${tick} to ${lastTick}. Run it to play.`;
  }
  const { creatureCount } = await host.create(start.source.value, DEFAULT_WORLD).catch((error: unknown) => {
    throw start.source.locate(error);
  });
  await host.control(DEFAULT_WORLD, { status: 'running' });
  return `The world "${DEFAULT_WORLD}" is running ${name}, with ${counted(creatureCount, 'creature')}.`;
}
