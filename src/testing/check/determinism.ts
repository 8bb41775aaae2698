// Runs one scenario in several worlds that must stay alike.
import type { Catalog } from '../../core/plugin/catalog.ts';
import type { AnyCommand } from '../../core/runtime/command-registry.ts';
import type { Json } from '../../core/schema/json.ts';
import { Simulation } from '../../core/simulation.ts';
import type { SnapshotData } from '../../core/snapshot/snapshot-data.ts';
import { frameOf, inJson, mismatchOf, ownerOf, placeOf, spell, type Mismatch } from '../compare-snapshots.ts';
import { differenceNow, partingOf } from '../difference.ts';
import { fault } from './check-error.ts';
import type { Platform } from './platform-calls.ts';
import { Script } from './command-generator.ts';
import { catchingCrashes, Subject } from './checked-world.ts';

/** Prime, so that restores do not keep meeting a timer in the same phase. */
const RESTORE_EVERY = 37;
/** The share of the ticks that run without commands, so that a plain fault is reported plainly. */
const QUIET_SHARE = 0.1;
/** Bounds the memory of the frames that the rerun is compared with. */
const MOST_ROWS_KEPT = 50_000;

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

type Suspicion = typeof OUTSIDE;
type Found = (Mismatch & { readonly plugin?: string }) | undefined;

export interface Setting {
  /** The name of the plugin under check. */
  readonly plugin: string;
  readonly scenario: Json;
  readonly catalog: Catalog;
  readonly platform: Platform;
}

/** An original, a twin that is made and stepped beside it, and a copy that keeps passing through snapshots. */
export class Trial {
  readonly #setting: Setting;
  readonly #original: Subject;
  readonly #twin: Subject;
  #restored: Subject;
  readonly #history: { readonly commands: readonly AnyCommand[]; readonly frame: SnapshotData | undefined }[] = [];

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#original = this.#create();
    this.#twin = this.#skewed(() => this.#create());
    this.#demandAlike(OUTSIDE, differenceNow(this.#original.simulation, this.#twin.simulation));
    this.#restored = this.#restore(this.#original);
  }

  /** Steps the three worlds together, under made-up commands. */
  run(ticks: number): void {
    const { plugin } = this.#setting;
    const { simulation } = this.#original;
    const script = new Script(simulation, plugin);
    const unreachable = script.unreachable();
    if (unreachable) {
      const advice = 'Declare it as command(args, { example }).';
      throw fault({ plugin, tick: 0, hook: unreachable }, `no valid ${unreachable} could be made up. ${advice}`);
    }
    for (let n = 0; n < ticks; n++) {
      const commands = n < ticks * QUIET_SHARE ? [] : script.next();
      for (const command of commands) this.#send(command);
      if (n % RESTORE_EVERY === 1) this.#restored = this.#restore(this.#restored);
      this.#step();
      const rows = [...simulation.state.tables.values()].reduce((sum, { count }) => sum + count, 1);
      const isKept = n % Math.ceil((rows * ticks) / MOST_ROWS_KEPT) === 0;
      this.#history.push({ commands, frame: isKept ? frameOf(simulation) : undefined });
    }
  }

  /** Runs it all again in a new world, which meets whatever the earlier ones left behind. */
  rerun(): void {
    const { simulation } = this.#create();
    for (const { commands, frame } of this.#history) {
      catchingCrashes(' in a second run of the same seed, so it keeps state outside the world', () => {
        for (const command of commands) simulation.apply([command]);
        simulation.advance();
      });
      if (frame) this.#demandAlike(OUTSIDE, mismatchOf(frame, simulation.snapshotData()), frame.tick);
    }
  }

  /** Lets the original run on undisturbed, for values that drift out of range and for rare branches. */
  soak(ticks: number): void {
    for (let n = 0; n < ticks; n++) {
      this.#original.advance();
      this.#demandAlike(OUTSIDE, undefined);
    }
  }

  #create(): Subject {
    const { scenario, catalog, plugin } = this.#setting;
    return new Subject(
      catchingCrashes('', () => Simulation.create(scenario, catalog)),
      plugin,
    );
  }

  #restore({ simulation }: Subject): Subject {
    const restored = catchingCrashes(' after a restore', () =>
      Simulation.restore(simulation.snapshot(), simulation.config.catalog),
    );
    return new Subject(restored, this.#setting.plugin);
  }

  #send(command: AnyCommand): void {
    const { simulation } = this.#original;
    const expected = this.#original.send(command);
    this.#follow((subject) => {
      const { result, events } = subject.send(command);
      return (
        differenceNow(simulation, subject.simulation) ??
        inJson(`${command.type} result`, expected.result, result) ??
        inJson('events', expected.events, events)
      );
    });
  }

  #step(): void {
    const expected = this.#original.trace();
    this.#follow((subject) => {
      const { trail, events } = subject.trace();
      return partingOf(expected.trail, trail) ?? inJson('events', expected.events, events);
    });
  }

  /** Has the other two worlds do what the original did. */
  #follow(act: (subject: Subject) => Found): void {
    this.#demandAlike(
      OUTSIDE,
      this.#skewed(() => this.#attempt(OUTSIDE, () => act(this.#twin))),
    );
    this.#demandAlike(
      RESTORED,
      this.#attempt(RESTORED, () => act(this.#restored)),
    );
  }

  /** A fault that the original did not have is a difference too. */
  #attempt({ verdict, worlds, advice }: Suspicion, act: () => Found): Found {
    try {
      return act();
    } catch (error) {
      this.#demandAlike(OUTSIDE, undefined);
      if (error instanceof Error) error.message += `\nThat happens only ${worlds[1]}, so ${verdict}. ${advice}`;
      throw error;
    }
  }

  #skewed<Result>(work: () => Result): Result {
    const { platform } = this.#setting;
    platform.isSkewed = true;
    try {
      return work();
    } finally {
      platform.isSkewed = false;
    }
  }

  /** A call on the platform comes first, since it would explain the difference. */
  #demandAlike({ verdict, worlds, advice }: Suspicion, found: Found, tick = this.#original.simulation.tick): void {
    const { use } = this.#setting.platform;
    if (use) throw fault({ ...found, ...use }, found ? `${use.problem} It shows in ${placeOf(found)}.` : use.problem);
    if (!found) return;
    const named = found.plugin ?? ownerOf(found.field);
    const plugin = this.#original.simulation.state.pluginStates.has(named) ? named : this.#setting.plugin;
    const evidence = `${placeOf(found)} is ${spell(found.a)} ${worlds[0]} and ${spell(found.b)} ${worlds[1]}`;
    throw fault({ ...found, plugin, tick }, `${verdict}: ${evidence}. ${advice}`);
  }
}
