// A step: act, advance and look in one write.
import type { CommandResult } from '../../core/plugin/context.ts';
import type { AnyCommand } from '../../core/runtime/command-registry.ts';
import { Timeline } from '../../history/timeline.ts';
import { checkStep, type Sender, type StepReply, type StepRequest } from '../contract.ts';
import { HostError } from '../errors.ts';
import { checkLimit } from '../limits.ts';
import { newcomersOf } from '../quotas.ts';
import type { WorldSet } from './world-set.ts';
import type { Work } from '../../history/work.ts';
import type { LiveWorld } from './live-world.ts';

/** What the steps of one call share. */
export interface StepBatch {
  readonly worlds: WorldSet;
  readonly sender?: Sender | undefined;
  /** Its one element is how many creatures and things the reply lists so far, on all threads. */
  readonly listed: Int32Array;
}

export function step(call: StepBatch, id: string, request: StepRequest): Promise<StepReply> {
  checkStep(request);
  return call.worlds.write(id, (world) => stepping(call, world, request), call.sender);
}

function* stepping(call: StepBatch, world: LiveWorld, request: StepRequest): Work<StepReply> {
  const { worlds, sender } = call;
  const { limits, quotas, observers } = worlds;
  const { ticks = 1, commands = [], observe, reset, requestId } = request;
  const first = requestId === undefined ? undefined : world.replies.get(requestId);
  if (first) return first;

  // All that can refuse the step comes before all that changes the world.
  checkLimit(limits, 'maxTicksPerStep', ticks, 'ticks', ['ticks']);
  checkReady(world, request);
  const seed = typeof reset === 'object' ? reset.seed : undefined;
  const simulation = reset ? quotas.reset(world, seed) : world.simulation;
  const batch = quotas.checkBatch(world, simulation, commands);
  const observer = observe === undefined ? undefined : observers.of(simulation, observe, limits);
  if (observer) countRows(call, observer.size(newcomersOf(simulation, batch)));

  const start = reset ? Timeline.start(simulation, worlds) : undefined;
  const outcome = yield* worlds.atomically(world, act(world, start, batch, ticks, sender));

  const { events, missed } = world.events.read(world.reported, observer?.filtered.filters.events);
  const { tick, time } = world.simulation;
  // A recording that is being played can change the scenario on the way.
  const seen = observer?.for(world.simulation).look(limits);
  const reply = { tick, time, epoch: world.epoch, ...outcome, events, missed, ...seen };
  world.markReported();
  if (requestId !== undefined) {
    world.replies.add(requestId, reply);
    worlds.resized(world);
  }
  return reply;
}

function countRows({ worlds: { limits }, listed }: StepBatch, rows: number): void {
  const total = Atomics.add(listed, 0, rows) + rows;
  if (total > limits.maxCreaturesPerReply) Atomics.sub(listed, 0, rows);
  checkLimit(limits, 'maxCreaturesPerReply', total, 'creatures and things in a reply', ['observe']);
}

/** Starts over if asked, carries out a checked batch, and advances. */
export function* act(
  world: LiveWorld,
  start: Timeline | undefined,
  batch: readonly AnyCommand[],
  ticks: number,
  sender: Sender | undefined,
): Work<{ results: CommandResult[]; stopped?: string }> {
  if (start) world.start(start);
  const results = yield* world.apply(batch, sender);
  const stopped = yield* world.advance(ticks);
  return stopped === undefined ? { results } : { results, stopped };
}

/** Throws unless the world can take this step. */
export function checkReady(world: LiveWorld, { reset, expectTick, expectEpoch }: StepRequest): void {
  const { id, status, epoch } = world;
  if (status === 'failed' && !reset) throw world.failure();
  if (status === 'running') {
    throw new HostError('world_running', `The world "${id}" is running. Set its status to "paused" to step it.`);
  }
  if (expectEpoch !== undefined && expectEpoch !== epoch) {
    const message = `The world is in epoch ${epoch}, not ${expectEpoch}. Read it again before you act.`;
    throw new HostError('epoch_mismatch', message).at(['expectEpoch']);
  }
  const { tick } = world.simulation;
  if (expectTick !== undefined && expectTick !== tick) {
    const message = `The world is at tick ${tick}, not ${expectTick}. Read it again before you act.`;
    throw new HostError('tick_mismatch', message, { tick }).at(['expectTick']);
  }
}
