// How much room the worlds take, and whether there is room for more.
import { errorAt } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import type { AnyCommand } from '../core/runtime/command-registry.ts';
import { entriesOf, parseScenario } from '../core/scenario/parse.ts';
import { DEFAULTS, SCENARIO_KEYS, type GivenScenario } from '../core/scenario/types.ts';
import type { Json } from '../core/schema/json.ts';
import { quote } from '../core/schema/messages.ts';
import { Simulation, type Admit } from '../core/simulation.ts';
import { countEdges } from '../core/spatial/walls.ts';
import { checkLimit, type HostLimits } from './limits.ts';
import type { LiveWorld } from './world/live-world.ts';

/** Estimates in bytes, on the high side. A world's own share is for its validators, tables of traits and grids. */
const BYTES = {
  world: 500_000,
  event: 120,
  obstacle: 800,
  edge: 1000,
  scenarioEntry: 400,
  species: 4000,
  thing: 200,
} as const;
/** Each field is there in the world, in its spare room, and in the newest checkpoint. */
const FIELD_BYTES = 8 * 2.25;
/** Those of the core, and the neighbours' grid. */
const CORE_FIELDS = 9;

/** The bytes of a world without creatures, and of each creature. */
type Cost = readonly [fixed: number, creature: number];
type Demand = Parameters<Admit>[0];

function obstaclesIn({ terrain = {} }: GivenScenario): number {
  const { obstacles = [], ponds = [], ceilings = [], scatter = {} } = terrain;
  return Object.values(scatter).reduce((sum, count) => sum + count, obstacles.length + ponds.length + ceilings.length);
}

function demandOf({ config, state }: Simulation, newcomers = 0): Demand {
  let rows = 0;
  for (const { count } of state.tables.values()) rows += count;
  const { count } = state.creatures;
  return { scenario: config.resolved, creatures: count + newcomers, things: rows - count };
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

/** Holds all worlds together to the host's limits. */
export class Quotas {
  readonly #catalog: Catalog;
  readonly #limits: HostLimits;
  readonly #worlds: ReadonlyMap<string, LiveWorld>;

  /** A config never changes, and the sums over all worlds are taken often. */
  readonly #costs = new WeakMap<GivenScenario, Cost>();

  constructor({ catalog, limits }: { catalog: Catalog; limits: HostLimits }, worlds: ReadonlyMap<string, LiveWorld>) {
    this.#catalog = catalog;
    this.#limits = limits;
    this.#worlds = worlds;
  }

  /** All that the worlds take, with their histories. */
  get bytes(): number {
    let bytes = 0;
    for (const world of this.#worlds.values()) bytes += this.#needOf(world) + spareOf(world);
    return bytes;
  }

  /** Refuses a world that is too large even on its own. */
  readonly admitSnapshot: Admit = (demand) => {
    checkLimit(this.#limits, 'maxCreatures', demand.creatures, 'creatures');
    checkLimit(this.#limits, 'maxObstacles', obstaclesIn(demand.scenario), 'obstacles', ['terrain']);
    checkLimit(this.#limits, 'maxMemoryBytes', Math.ceil(this.#bytesOf(demand)), 'bytes of memory');
  };

  /** The `admit` for a world that is to be new, or to take the place of `old`. */
  admit(old?: LiveWorld, moreBytes = 0): Admit {
    return (demand) => {
      if (!old) checkLimit(this.#limits, 'maxWorlds', this.#worlds.size + 1, 'worlds');
      this.admitSnapshot(demand);
      this.checkRoom(this.#bytesOf(demand) + moreBytes, old);
    };
  }

  admitSimulation(simulation: Simulation, old?: LiveWorld, moreBytes = 0): void {
    this.admit(old, moreBytes)(demandOf(simulation));
  }

  /** Old history is not counted, because it gives way. */
  checkRoom(bytes: number, old?: LiveWorld): void {
    if (old && bytes <= this.#needOf(old)) return;
    let needed = bytes;
    for (const world of this.#worlds.values()) if (world !== old) needed += this.#needOf(world);
    checkLimit(this.#limits, 'maxMemoryBytes', Math.ceil(needed), 'bytes of memory over all worlds');
  }

  /** A scenario whose own maxCreatures is within the host's, so that plugins cannot spawn past that either. */
  bounded(scenario: unknown): Json {
    const entries = entriesOf(scenario, SCENARIO_KEYS);
    const { maxCreatures = DEFAULTS.maxCreatures } = parseScenario(entries, this.#catalog).given;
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
      this.#catalog,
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
    if (newcomers === 0) return commands;
    const demand = demandOf(simulation, newcomers);
    if (simulation.config.resolved.maxCreatures > this.#limits.maxCreatures) {
      checkLimit(this.#limits, 'maxCreatures', demand.creatures, 'creatures');
    }
    this.checkRoom(this.#bytesOf(demand), world);
    return commands;
  }

  /** Drops old history, from whichever world has the most, until all worlds fit. */
  makeRoom(): void {
    for (let excess = this.bytes - this.#limits.maxMemoryBytes; excess > 0;) {
      const largest = [...this.#worlds.values()].reduce((a, b) => (spareOf(b) > spareOf(a) ? b : a));
      const spare = spareOf(largest);
      if (spare === 0) return;
      largest.dropOldest();
      excess -= spare - spareOf(largest);
    }
  }

  #needOf({ timeline, replies }: LiveWorld): number {
    if (!timeline) return 0;
    // The newest snapshot is in the estimate, and a recording that is being played is needed whole.
    const { bytes, olderBytes, newest } = timeline.history;
    const history = timeline.isPlayback ? bytes : bytes - olderBytes - newest.snapshot.length;
    return this.#bytesOf(demandOf(timeline.simulation)) + history + replies.bytes;
  }

  #bytesOf({ scenario, creatures, things }: Demand): number {
    const cost = this.#costs.get(scenario) ?? this.#costOf(scenario);
    return cost[0] + cost[1] * creatures + BYTES.thing * things;
  }

  #costOf(scenario: GivenScenario): Cost {
    let fields = CORE_FIELDS;
    for (const id of scenario.plugins) {
      fields += 1 + Object.keys(this.#catalog.plugins.get(id)?.declaration.fields ?? {}).length;
    }
    const fixed =
      BYTES.world +
      BYTES.event * this.#limits.maxKeptEvents +
      BYTES.obstacle * obstaclesIn(scenario) +
      BYTES.edge * countEdges(scenario.terrain ?? {}) +
      BYTES.species * Object.keys({ ...this.#catalog.species, ...scenario.species }).length +
      BYTES.scenarioEntry * ((scenario.creatures?.length ?? 0) + (scenario.things?.length ?? 0));
    const cost: Cost = [fixed, FIELD_BYTES * fields];
    this.#costs.set(scenario, cost);
    return cost;
  }
}

/** The bytes of history that a world could do without. */
function spareOf({ timeline }: LiveWorld): number {
  return timeline && !timeline.isPlayback ? timeline.history.olderBytes : 0;
}
