// Runs one scenario in several worlds that must stay alike.
import type { Catalog } from '../../core/plugin/catalog.ts';
import type { AnyCommand } from '../../core/runtime/command-registry.ts';
import type { Json } from '../../core/schema/json.ts';
import { Simulation } from '../../core/simulation.ts';
import { inJson, ownerOf, placeOf, formatValue, type Mismatch } from '../compare-snapshots.ts';
import { differenceNow, divergenceOf } from '../difference.ts';
import { StateCopy } from './state-copy.ts';
import { checkError } from './check-error.ts';
import type { PlatformWatcher } from './platform-calls.ts';
import { CommandGenerator } from './command-generator.ts';
import { catchingCrashes, CheckedWorld } from './checked-world.ts';

/** Prime, so that restores do not keep meeting a timer in the same phase. */
const RESTORE_EVERY = 37;
const READ_EVERY = 5;
/** The share of the ticks that run without commands, so that a plain fault is reported plainly. */
const QUIET_SHARE = 0.1;
/** Bounds the memory of the frames that the rerun is compared with. */
const MAX_ROWS_KEPT = 50_000;

const OUTSIDE = {
  verdict: 'it keeps state outside the world',
  worlds: ['in one run', 'in another of the same seed'],
  advice: 'Keep what changes in fields or state, not in variables, and draw chance from random(i).',
};
const RESTORED = {
  verdict: 'its future differs after a restore',
  worlds: ['in the original', 'in the restored world'],
  advice: 'A snapshot holds fields, and state as JSON. What a hook writes to its cache or context is lost.',
};

const KERNEL = {
  verdict: 'its kernel and its TypeScript give other bits',
  worlds: ['without kernels', 'with them'],
  advice: 'A kernel must do the same operations in the same order.',
};

type Diagnosis = typeof OUTSIDE;
type Found = (Mismatch & { readonly plugin?: string }) | undefined;

export interface CheckSetup {
  /** The name of the plugin under check. */
  readonly plugin: string;
  readonly scenario: Json;
  readonly catalog: Catalog;
  readonly platform: PlatformWatcher;
}

/** An original, a twin that is made and stepped beside it, and a copy that keeps passing through snapshots. */
export class DeterminismCheck {
  readonly #setup: CheckSetup;
  readonly #original: CheckedWorld;
  readonly #twin: CheckedWorld;
  #restored: CheckedWorld;
  readonly #history: { readonly commands: readonly AnyCommand[]; readonly frame: StateCopy | undefined }[] = [];

  constructor(setup: CheckSetup) {
    this.#setup = setup;
    this.#original = this.#create();
    this.#twin = this.#skewed(() => this.#create());
    this.#assertAlike(OUTSIDE, differenceNow(this.#original.simulation, this.#twin.simulation));
    this.#restored = this.#restore(this.#original);
  }

  /** Steps the three worlds together, under made-up commands. */
  run(ticks: number): void {
    const { plugin } = this.#setup;
    const { simulation } = this.#original;
    const generator = new CommandGenerator(simulation, plugin);
    const unreachable = generator.unreachable();
    if (unreachable) {
      const advice = 'Declare it with an example, as in command(args, { example }).';
      throw checkError({ plugin, tick: 0, hook: unreachable }, `no valid ${unreachable} could be made up. ${advice}`);
    }
    for (let n = 0; n < ticks; n++) {
      const commands = n < ticks * QUIET_SHARE ? [] : generator.next();
      for (const command of commands) this.#send(command);
      if (n % RESTORE_EVERY === 1) this.#restored = this.#restore(this.#restored);
      if (n % READ_EVERY === 0) this.#read(generator.queries());
      this.#step();
      const rows = [...simulation.state.tables.values()].reduce((sum, { count }) => sum + count, 1);
      const isKept = n % Math.ceil((rows * ticks) / MAX_ROWS_KEPT) === 0;
      this.#history.push({ commands, frame: isKept ? new StateCopy(simulation).take() : undefined });
    }
  }

  /** Runs it all again in a new world, which meets whatever the earlier ones left behind. */
  rerun(): void {
    this.#replay(this.#create(), OUTSIDE, ' in a second run of the same seed, so it keeps state outside the world');
  }

  /** Runs it all again with kernels, if the plugin has offered any. */
  rerunWithKernels(): void {
    if (!this.#original.simulation.kernelOwners.has(this.#setup.plugin)) return;
    this.#replay(this.#create({ ...this.#setup.catalog, kernels: true }), KERNEL, ' with kernels');
  }

  /** Lets the original run on undisturbed, for values that drift out of range and for rare branches. */
  soak(ticks: number): void {
    for (let n = 0; n < ticks; n++) {
      this.#original.advance();
      this.#assertAlike(OUTSIDE, undefined);
    }
  }

  #replay(world: CheckedWorld, diagnosis: Diagnosis, occasion: string): void {
    const { simulation } = world;
    for (const { commands, frame } of this.#history) {
      catchingCrashes(occasion, () => {
        for (const command of commands) simulation.apply([command]);
        simulation.advance();
      });
      if (frame) this.#assertAlike(diagnosis, frame.mismatch(world.now()), simulation.tick);
    }
  }

  #create(catalog = this.#setup.catalog): CheckedWorld {
    const { scenario, plugin } = this.#setup;
    return new CheckedWorld(
      catchingCrashes('', () => Simulation.create(scenario, catalog)),
      plugin,
    );
  }

  #restore(world: CheckedWorld): CheckedWorld {
    const restored = catchingCrashes(' after a restore', () =>
      Simulation.restore(world.snapshot(), world.simulation.config.catalog),
    );
    return new CheckedWorld(restored, this.#setup.plugin);
  }

  #send(command: AnyCommand): void {
    const { simulation } = this.#original;
    const expected = this.#original.send(command);
    const after = this.#original.now();
    this.#follow((world) => {
      const { result, events } = world.send(command);
      return (
        (after.equals(world.now()) ? undefined : differenceNow(simulation, world.simulation)) ??
        inJson(`${command.type} result`, expected.result, result) ??
        inJson('events', expected.events, events)
      );
    });
  }

  /** The twin is asked for its lists to be watched, and the rerun is never asked, so a read that leaves a mark shows. */
  #read(queries: readonly AnyCommand[]): void {
    const expected = this.#original.read(queries);
    this.#follow((world) => inJson('answers', expected, world.read(queries)));
  }

  #step(): void {
    const expected = this.#original.trace();
    this.#follow((world) => {
      const { end, events } = world.trace();
      const divergence = expected.end.equals(end)
        ? undefined
        : divergenceOf(this.#original.lastTrace(), world.lastTrace());
      return divergence ?? inJson('events', expected.events, events);
    });
  }

  /** Has the other two worlds do what the original did. */
  #follow(act: (world: CheckedWorld) => Found): void {
    this.#assertAlike(
      OUTSIDE,
      this.#skewed(() => this.#attempt(OUTSIDE, () => act(this.#twin))),
    );
    this.#assertAlike(
      RESTORED,
      this.#attempt(RESTORED, () => act(this.#restored)),
    );
  }

  /** A fault that the original did not have is a difference too. */
  #attempt({ verdict, worlds, advice }: Diagnosis, act: () => Found): Found {
    try {
      return act();
    } catch (error) {
      this.#assertAlike(OUTSIDE, undefined);
      if (error instanceof Error) error.message += `\nThat happens only ${worlds[1]}, so ${verdict}. ${advice}`;
      throw error;
    }
  }

  #skewed<Result>(work: () => Result): Result {
    const { platform } = this.#setup;
    platform.isSkewed = true;
    try {
      return work();
    } finally {
      platform.isSkewed = false;
    }
  }

  /** A call on the platform comes first, since it would explain the difference. */
  #assertAlike({ verdict, worlds, advice }: Diagnosis, found: Found, tick = this.#original.simulation.tick): void {
    const { use } = this.#setup.platform;
    if (use)
      throw checkError({ ...found, ...use }, found ? `${use.problem} It shows in ${placeOf(found)}.` : use.problem);
    if (!found) return;
    const named = found.plugin ?? ownerOf(found.field);
    const plugin = this.#original.simulation.state.pluginStates.has(named) ? named : this.#setup.plugin;
    const evidence = `${placeOf(found)} is ${formatValue(found.a)} ${worlds[0]} and ${formatValue(found.b)} ${worlds[1]}`;
    throw checkError({ ...found, plugin, tick }, `${verdict}: ${evidence}. ${advice}`);
  }
}
