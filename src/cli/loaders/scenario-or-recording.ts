// An argument that may be a scenario or a recording, as something to step through.
import { existsSync } from 'node:fs';
import type { Catalog } from '../../core/plugin/catalog.ts';
import type { AfterTurn } from '../../core/runtime/scheduler.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { Segment } from '../../history/history.ts';
import { isRecording } from '../../history/recording-codec.ts';
import { Replayer } from '../../history/replayer.ts';
import { CliError } from '../failure.ts';
import { readBytes, readSource, type InputDocument } from './files.ts';
import { segmentsIn, withinRecording } from './recording-file.ts';
import { builtInScenario, loadScenario, worldOf, type ScenarioFlags } from './scenario-file.ts';

export const DEFAULT_SECONDS = 60;

export interface Steppable {
  readonly simulation: Simulation;
  readonly lastTick: number;
  /** Those of a recording. */
  readonly segments: readonly Segment[];
  /** Carries out the commands of the present tick. */
  finishTick(): void;
  /** Returns the reason if a plugin stops a scenario. A recording goes on as it was made. */
  advance(afterTurn?: AfterTurn): string | undefined;
}

/** Reads an argument once, and returns the way to start its run. */
export async function loadRun(name: string, catalog: Catalog, flags: ScenarioFlags): Promise<() => Steppable> {
  if (builtInScenario(name, catalog) || !existsSync(name))
    return () => runOf(loadScenario(name, catalog), catalog, flags);
  const bytes = readBytes(name);
  if (!isRecording(bytes)) return () => runOf(readSource(name, bytes), catalog, flags);
  if (flags.set) throw new CliError(`--set changes a scenario, and ${name} is a recording.`);
  const segments = await segmentsIn(name, bytes);
  return () => {
    const replayer = withinRecording(name, () => new Replayer(segments, catalog));
    return {
      get simulation() {
        return replayer.simulation;
      },
      lastTick: replayer.lastTick,
      segments,
      finishTick: () => withinRecording(name, () => replayer.finishTick()),
      advance: (afterTurn) => void withinRecording(name, () => replayer.next(afterTurn)),
    };
  };
}

function runOf(source: InputDocument, catalog: Catalog, flags: ScenarioFlags): Steppable {
  const simulation = worldOf(source, flags, catalog);
  return {
    simulation,
    lastTick: Infinity,
    segments: [],
    finishTick() {},
    advance: (afterTurn) => simulation.advance(afterTurn),
  };
}

/** What `--ticks` or `--seconds` come to, of the ticks that there are. Without either, all of a recording. */
export function ticksToRun(
  { ticks, seconds }: { ticks?: number; seconds?: number },
  available: number,
  tickRate: number,
): number {
  const span = seconds ?? (available === Infinity ? DEFAULT_SECONDS : Infinity);
  return Math.min(available, ticks ?? Math.round(span * tickRate));
}
