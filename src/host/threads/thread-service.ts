import { faultOf, isCoded, type Fault } from '../errors.ts';
import type { Code, Sender, StepEntry, StepOutcome, ThreadMetrics, WorldInfo } from '../contract.ts';
import { TurnTaker, type Turn, type TurnOutcome } from '../lockstep/turns.ts';
import { WorldOperations, type OperationName } from '../operations.ts';
import type { View } from '../stream/view.ts';
import type { ViewerOptions } from '../stream/viewer.ts';
import { reload, tryReload } from '../world/reload.ts';
import { step } from '../world/step.ts';
import { WorldSet, type ThreadSettings } from '../world/world-set.ts';
import { encodeJson, type EncodedJson } from './encoded-json.ts';
import { invoke } from './peer.ts';

/** All that the host can ask of a thread of worlds, be that its own or a worker. */
export class ThreadService {
  readonly #worlds: WorldSet;
  readonly #operations: WorldOperations;
  readonly #turns: TurnTaker;

  readonly #loadCode: (() => Promise<Code>) | undefined;
  #prepared: Code | undefined;

  /** A worker has `loadCode`, since code cannot be sent to it. */
  constructor(settings: ThreadSettings, loadCode?: () => Promise<Code>) {
    this.#loadCode = loadCode;
    this.#worlds = new WorldSet(settings);
    this.#operations = new WorldOperations(this.#worlds);
    this.#turns = new TurnTaker(this.#worlds);
  }

  /** Answers as soon as the thread is free. */
  ping(): void {}

  operate(name: OperationName, asJson: boolean, ...args: unknown[]): Promise<unknown> {
    const result = invoke(this.#operations, name, args);
    return asJson ? result.then(encodeJson) : result;
  }

  /** This thread's part of a step of many worlds. `listed` counts the rows of the whole reply. */
  stepMany(entries: readonly StepEntry[], listed: Int32Array, asJson: boolean): Promise<(StepOutcome | EncodedJson)[]> {
    const worlds = this.#worlds;
    const stepOne = async ({ id, ...request }: StepEntry): Promise<StepOutcome | EncodedJson> => {
      let outcome: StepOutcome;
      try {
        outcome = { id, ...(await step({ worlds, listed }, id, request)) };
      } catch (error) {
        if (!isCoded(error)) throw error;
        outcome = { id, error: faultOf(error) };
      }
      return asJson ? encodeJson(outcome) : outcome;
    };
    return Promise.all(worlds.clock.together(() => entries.map(stepOne)));
  }

  /** This thread's part of a step of a task's worlds. */
  takeTurns(rules: string, turns: readonly Turn[]): Promise<TurnOutcome[]> {
    return this.#turns.take(rules, turns);
  }

  /** Takes over a stored world. */
  load(id: string): void {
    this.#worlds.load(id);
  }

  /** Takes over a world of which nothing is left but its info. */
  listAsFailed(id: string, info: WorldInfo | undefined, fault: Fault): void {
    this.#worlds.listAsFailed(id, info, fault);
  }

  async list(): Promise<WorldInfo[]> {
    const { byId } = this.#worlds;
    await Promise.all([...byId.values()].flatMap(({ recovering }) => recovering ?? []));
    return [...byId.values()].map((world) => world.info());
  }

  /** Throws if a world could not go on under the new code. */
  async prepareReload(given: Code | undefined): Promise<void> {
    this.#prepared = given ?? (await this.#loadCode!());
    tryReload(this.#worlds, this.#prepared);
  }

  reload(): Promise<string[]> {
    return reload(this.#worlds, this.#prepared!);
  }

  metrics(): ThreadMetrics {
    return this.#worlds.metrics();
  }

  /** Another thread needs memory, and this one has the longest history. */
  makeRoom(): void {
    this.#worlds.quotas.makeRoom();
  }

  disconnect(sender: Sender): Promise<void> {
    return this.#worlds.disconnect(sender);
  }

  subscribe(world: string, viewer: number, view: View, options: ViewerOptions): void {
    this.#worlds.streams.subscribe(this.#worlds.get(world), viewer, view, options);
  }

  changeView(viewer: number, view: View): void {
    this.#worlds.streams.changeView(viewer, view);
  }

  /** What a viewer's socket says of its reader. */
  updateViewer(viewer: number, acknowledged: number, isCongested: boolean): void {
    this.#worlds.streams.update(viewer, acknowledged, isCongested);
  }

  unsubscribe(viewer: number): void {
    this.#worlds.streams.unsubscribe(viewer);
  }

  close(): Promise<void> {
    return this.#worlds.close();
  }
}
