// The world that `serve` starts with.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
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
/** How long the start-up message waits for the stored default world. */
const STORED_WORLD_WAIT_MS = 2000;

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

function nameOf(start: Start): string {
  return start.kind === 'recording' ? start.name : start.source.name;
}

/** A sentence about the stored default world. It waits a little for that to come back, but never for long. */
export async function describeStoredWorld(host: Host, start: Start): Promise<string> {
  const info = host.info(DEFAULT_WORLD).catch(() => undefined);
  const stored = await Promise.race([info, sleep(STORED_WORLD_WAIT_MS, undefined, { ref: false })]);
  let state = 'on its way back';
  if (stored)
    state = `back, ${stored.error ? `failed (${stored.error.message})` : `${stored.status} at tick ${stored.tick}`}`;
  return `The stored world "${DEFAULT_WORLD}" is ${state}. --fresh would replace it with ${nameOf(start)}.`;
}

/** Sets the default world going, and returns a sentence about that. None if a stored one wins. */
export async function startDefaultWorld(host: Host, start: Start, isFresh = false): Promise<string | undefined> {
  const name = nameOf(start);
  const { maxWorlds } = host.limits;
  if (host.has(DEFAULT_WORLD) && !isFresh) return undefined;
  const without = (reason: string): string => `There is no world "${DEFAULT_WORLD}", because ${reason}`;
  if (!host.has(DEFAULT_WORLD) && host.size >= maxWorlds) {
    return without(`${counted(host.size, 'stored world')} fill this server's maxWorlds.`);
  }
  const hasStored = host.size > 0;
  try {
    return await createDefaultWorld(host, start, name);
  } catch (error) {
    // On a full disk, the server has to start so that a world can be deleted.
    if (host.storageFault && hasStored) return without(`it cannot be stored. ${host.storageFault.message}`);
    throw error;
  }
}

async function createDefaultWorld(host: Host, start: Start, name: string): Promise<string> {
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
