// Whether there is room for more worlds, rows and views.
import { errorAt } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import type { AnyCommand } from '../core/runtime/command-registry.ts';
import { entriesOf, parseScenario } from '../core/scenario/parse.ts';
import { DEFAULTS, SCENARIO_KEYS } from '../core/scenario/types.ts';
import type { Json } from '../core/schema/json.ts';
import { quote } from '../core/schema/messages.ts';
import { Simulation, type Admit } from '../core/simulation.ts';
import { HostError } from './errors.ts';
import { checkLimit, type HostLimits } from './limits.ts';
import { demandOf, MemoryEstimator, obstaclesIn } from './memory-estimate.ts';
import type { Front } from './threads/front.ts';
import type { Peer } from './threads/peer.ts';
import type { MemoryLedger } from './threads/shared-state.ts';
import type { LiveWorld } from './world/live-world.ts';

/** A world may grow by this much between two checks, so that a full server does not fail it for a few spawns. */
const GROWTH_BYTES = 128 * 1024;

function newThingsOf(commands: readonly AnyCommand[]): number {
  return commands.reduce((sum, { type, things }) => sum + (type === 'world.addThings' ? (things as []).length : 0), 0);
}

/** How many creatures a batch adds. Spawns above the world's own maxCreatures are refused by the world. */
export function newcomersOf(simulation: Simulation, commands: readonly AnyCommand[]): number {
  let room = simulation.config.resolved.maxCreatures - simulation.creatureCount;
  let newcomers = 0;
  for (const command of commands) {
    const count = (command.count as number | undefined) ?? 1;
    if (command.type === 'world.remove') room++;
    else if (command.type === 'world.spawn' && newcomers + count <= room) newcomers += count;
  }
  return newcomers;
}

interface Environment {
  readonly catalog: Catalog;
  readonly limits: HostLimits;
  readonly front: Peer<Front>;
}

/** What a world counts as: the bytes that it needs, and those of history that it could do without. */
type Charge = Readonly<Record<'needed' | 'spare', number>>;
const NO_CHARGE: Charge = { needed: 0, spare: 0 };

/** Holds one thread's worlds to the host's limits, together with those of the other threads. */
export class Quotas {
  readonly #environment: Environment;
  readonly #limits: HostLimits;
  readonly #estimator: MemoryEstimator;
  readonly #ledger: MemoryLedger;
  readonly #thread: number;
  readonly #charges = new Map<LiveWorld, Charge>();
  readonly #views = new Map<object, number>();
  readonly #totals = { needed: 0, spare: 0, views: 0 };

  constructor(environment: Environment, ledger: MemoryLedger, thread: number) {
    this.#environment = environment;
    this.#limits = environment.limits;
    this.#estimator = new MemoryEstimator(environment);
    this.#ledger = ledger;
    this.#thread = thread;
  }

  /** Takes note of a world's present size. */
  update(world: LiveWorld): void {
    this.#charge(world, { needed: Math.ceil(this.#estimator.neededBy(world)), spare: spareOf(world) });
  }

  remove(world: LiveWorld): void {
    this.#charge(world, NO_CHARGE);
    this.#charges.delete(world);
  }

  /** Sets the bytes that a view keeps. Throws `too_many_views` if there is no room for them. */
  reserveView(view: object, bytes: number): void {
    const more = bytes - (this.#views.get(view) ?? 0);
    if (more === 0) return;
    const { maxViewBytes } = this.#limits;
    this.#ledger.set(this.#thread, 'views', this.#totals.views + more);
    const total = this.#ledger.total('views');
    if (more > 0 && total > maxViewBytes) {
      this.#ledger.set(this.#thread, 'views', this.#totals.views);
      const problem = `That would be ${total} bytes for the views of all streams, and this server's maxViewBytes is ${maxViewBytes}.`;
      throw new HostError('too_many_views', `${problem} Choose fewer fields or creatures, or share an open view.`);
    }
    this.#totals.views += more;
    if (bytes === 0) this.#views.delete(view);
    else this.#views.set(view, bytes);
  }

  /** Refuses a world that is too large even on its own. */
  readonly admitSnapshot: Admit = (demand) => {
    checkLimit(this.#limits, 'maxCreatures', demand.creatures, 'creatures');
    checkLimit(this.#limits, 'maxObstacles', obstaclesIn(demand.scenario), 'obstacles', ['terrain']);
    checkLimit(this.#limits, 'maxMemoryBytes', Math.ceil(this.#estimator.bytesOf(demand)), 'bytes of memory');
  };

  /** The `admit` for a world that is to be new, or to take the place of `old`. */
  admit(old?: LiveWorld, moreBytes = 0): Admit {
    return (demand) => {
      this.admitSnapshot(demand);
      this.checkRoom(this.#estimator.bytesOf(demand) + moreBytes, old);
    };
  }

  admitSimulation(simulation: Simulation, old?: LiveWorld, moreBytes = 0): void {
    this.admit(old, moreBytes)(demandOf(simulation));
  }

  /**
   * Holds what a world's own plugins spawn to the limits. Turning a spawn down would change the bits, and a replay
   * knows no limits, so the world fails instead, at its last whole tick.
   */
  limitGrowth(world: LiveWorld, simulation: Simulation): void {
    const start = demandOf(simulation);
    let admitted = this.#estimator.bytesOf(start) + GROWTH_BYTES;
    simulation.limitGrowth((rows) => {
      if (rows.creatures > simulation.creatureCount) {
        checkLimit(this.#limits, 'maxCreatures', rows.creatures, 'creatures');
      }
      const bytes = this.#estimator.bytesOf({ ...start, ...rows });
      if (bytes > admitted) this.checkRoom(bytes, world);
      if (bytes > admitted || bytes < admitted - 2 * GROWTH_BYTES) {
        admitted = bytes + GROWTH_BYTES;
        queueMicrotask(() => this.#charges.has(world) && this.update(world));
      }
    });
  }

  /** Old history is not counted, because it gives way. */
  checkRoom(bytes: number, old?: LiveWorld): void {
    if (old && bytes <= this.#estimator.neededBy(old)) return;
    const charged = (old && this.#charges.get(old)) ?? NO_CHARGE;
    const giveBack = (): void => this.#ledger.set(this.#thread, 'needed', this.#totals.needed);
    // The room is held against other threads until the work that asked for it has given way.
    this.#ledger.set(this.#thread, 'needed', this.#totals.needed - charged.needed + bytes);
    const total = this.#ledger.total('needed');
    if (total > this.#limits.maxMemoryBytes) giveBack();
    else queueMicrotask(giveBack);
    checkLimit(this.#limits, 'maxMemoryBytes', total, 'bytes of memory over all worlds');
  }

  /** A scenario whose own maxCreatures is within the host's, so that plugins cannot spawn past that either. */
  bounded(scenario: unknown): Json {
    const entries = entriesOf(scenario, SCENARIO_KEYS);
    const { maxCreatures = DEFAULTS.maxCreatures } = parseScenario(entries, this.#environment.catalog).given;
    if (maxCreatures <= this.#limits.maxCreatures) return entries;
    if ('maxCreatures' in entries)
      checkLimit(this.#limits, 'maxCreatures', maxCreatures, 'creatures', ['maxCreatures']);
    return { ...entries, maxCreatures: this.#limits.maxCreatures };
  }

  /** A simulation to take the place of a world's, as if that were newly created. */
  reset(world: LiveWorld, seed: number | undefined): Simulation {
    if (!world.revision) return world.simulation.reset(seed, this.admit(world));
    return Simulation.create(
      { ...world.revision, ...(seed !== undefined && { seed }) },
      this.#environment.catalog,
      this.admit(world),
    );
  }

  /** A batch in normal form, if all of it is well formed and there is room for what it spawns. */
  checkBatch(world: LiveWorld, simulation: Simulation, batch: unknown): AnyCommand[] {
    if (!Array.isArray(batch)) {
      throw errorAt('invalid_command', ['commands'], `Expected a list of commands, got ${quote(batch)}.`);
    }
    checkLimit(this.#limits, 'maxCommandsPerBatch', batch.length, 'commands', ['commands']);
    const commands = batch.map((command, n) => simulation.check(command, ['commands', n]));
    const newcomers = newcomersOf(simulation, commands);
    const newThings = newThingsOf(commands);
    if (newcomers + newThings === 0) return commands;
    const demand = demandOf(simulation, newcomers, newThings);
    if (newcomers > 0 && simulation.config.resolved.maxCreatures > this.#limits.maxCreatures) {
      checkLimit(this.#limits, 'maxCreatures', demand.creatures, 'creatures');
    }
    this.checkRoom(this.#estimator.bytesOf(demand), world);
    return commands;
  }

  /** Drops old history, from whichever world of any thread has the most, until all worlds fit. */
  makeRoom(): void {
    const ledger = this.#ledger;
    while (ledger.total('needed') + ledger.total('spare') > this.#limits.maxMemoryBytes) {
      const [world, spare] = this.#largestSpare();
      const spares = ledger.column('largestSpare');
      const most = Math.max(...spares);
      if (most > spare) return this.#environment.front.tell('makeRoom', spares.indexOf(most));
      if (!world) return;
      world.dropOldest();
      this.update(world);
    }
  }

  #charge(world: LiveWorld, charge: Charge): void {
    const before = this.#charges.get(world) ?? NO_CHARGE;
    this.#charges.set(world, charge);
    for (const column of ['needed', 'spare'] as const) {
      this.#ledger.set(this.#thread, column, (this.#totals[column] += charge[column] - before[column]));
    }
    if (charge.spare !== before.spare) this.#ledger.set(this.#thread, 'largestSpare', this.#largestSpare()[1]);
  }

  #largestSpare(): [LiveWorld | undefined, number] {
    let largest: [LiveWorld | undefined, number] = [undefined, 0];
    for (const [world, { spare }] of this.#charges) if (spare > largest[1]) largest = [world, spare];
    return largest;
  }
}

/** The bytes of history that a world could do without. */
function spareOf({ timeline }: LiveWorld): number {
  return timeline && !timeline.isPlayback ? timeline.history.spareBytes : 0;
}
