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
import { HostError } from './errors.ts';
import { checkLimit, type HostLimits } from './limits.ts';
import type { Front } from './threads/front.ts';
import type { Peer } from './threads/peer.ts';
import type { MemoryLedger } from './threads/shared-state.ts';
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
  kind: 300,
  trait: 8,
  json: 200,
} as const;
/** Each field is there in the world, in its spare room, and in the newest checkpoint. */
const COPIES = 2.25;
/** The bytes of a value, by its field's type. The others take 4. */
const WIDTHS: Readonly<Record<string, number>> = { number: 8, flag: 2, choice: 2 };
const FIELD_BYTES = 8 * COPIES;
/** A layer is there in the world, in the newest checkpoint, and in the next while that is written. */
const LAYER_COPIES = 3;
/** A world may grow by this much between two checks, so that a full server does not fail it for a few spawns. */
const GROWTH_BYTES = 128 * 1024;
/** Those of the core, and the neighbours' grid. */
const CORE_FIELDS = 9;

/** The bytes of a world without creatures, and of each creature and each thing. */
type Cost = readonly [fixed: number, creature: number, thing: number];
type Demand = Parameters<Admit>[0];

function obstaclesIn({ terrain = {} }: GivenScenario): number {
  const { obstacles = [], ponds = [], ceilings = [], scatter = {} } = terrain;
  return Object.values(scatter).reduce((sum, count) => sum + count, obstacles.length + ponds.length + ceilings.length);
}

function demandOf({ config, state }: Simulation, newcomers = 0, newThings = 0): Demand {
  let [rows, layerBytes] = [0, 0];
  for (const { count } of state.tables.values()) rows += count;
  for (const { byteLength } of state.layers.values()) layerBytes += byteLength;
  const { count } = state.creatures;
  return { scenario: config.resolved, creatures: count + newcomers, things: rows - count + newThings, layerBytes };
}

function rowBytesOf(fields: Readonly<Record<string, { readonly type: string }>> = {}): number {
  return Object.values(fields).reduce(
    (sum, { type }) => sum + (type === 'json' ? BYTES.json : COPIES * (WIDTHS[type] ?? 4)),
    0,
  );
}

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
  readonly #ledger: MemoryLedger;
  readonly #thread: number;
  readonly #charges = new Map<LiveWorld, Charge>();
  readonly #views = new Map<object, number>();
  readonly #totals = { needed: 0, spare: 0, views: 0 };
  /** A config never changes, and the estimates are made often. */
  readonly #costs = new WeakMap<GivenScenario, Cost>();

  constructor(environment: Environment, ledger: MemoryLedger, thread: number) {
    this.#environment = environment;
    this.#limits = environment.limits;
    this.#ledger = ledger;
    this.#thread = thread;
  }

  /** Takes note of a world's present size. */
  update(world: LiveWorld): void {
    this.#charge(world, { needed: Math.ceil(this.#needOf(world)), spare: spareOf(world) });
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
    checkLimit(this.#limits, 'maxMemoryBytes', Math.ceil(this.#bytesOf(demand)), 'bytes of memory');
  };

  /** The `admit` for a world that is to be new, or to take the place of `old`. */
  admit(old?: LiveWorld, moreBytes = 0): Admit {
    return (demand) => {
      this.admitSnapshot(demand);
      this.checkRoom(this.#bytesOf(demand) + moreBytes, old);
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
    let admitted = this.#bytesOf(start) + GROWTH_BYTES;
    simulation.limitGrowth((rows) => {
      if (rows.creatures > simulation.creatureCount) {
        checkLimit(this.#limits, 'maxCreatures', rows.creatures, 'creatures');
      }
      const bytes = this.#bytesOf({ ...start, ...rows });
      if (bytes > admitted) this.checkRoom(bytes, world);
      if (bytes > admitted || bytes < admitted - 2 * GROWTH_BYTES) {
        admitted = bytes + GROWTH_BYTES;
        queueMicrotask(() => this.#charges.has(world) && this.update(world));
      }
    });
  }

  /** Old history is not counted, because it gives way. */
  checkRoom(bytes: number, old?: LiveWorld): void {
    if (old && bytes <= this.#needOf(old)) return;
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
    this.checkRoom(this.#bytesOf(demand), world);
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

  #needOf({ timeline, replies }: LiveWorld): number {
    if (!timeline) return 0;
    // The newest snapshot is in the estimate, and a recording that is being played is needed whole.
    const { bytes, spareBytes, newest } = timeline.history;
    const history = timeline.isPlayback ? bytes : bytes - spareBytes - newest.snapshot.length;
    // Only a snapshot shows how large plugins' own state and JSON values are.
    return Math.max(this.#bytesOf(demandOf(timeline.simulation)), 2 * newest.snapshot.length) + history + replies.bytes;
  }

  #bytesOf({ scenario, creatures, things, layerBytes = 0 }: Demand): number {
    const cost = this.#costs.get(scenario) ?? this.#costOf(scenario);
    return cost[0] + cost[1] * creatures + cost[2] * things + LAYER_COPIES * layerBytes;
  }

  #costOf(scenario: GivenScenario): Cost {
    const { catalog } = this.#environment;
    const declarations = scenario.plugins.flatMap((id) => catalog.plugins.get(id)?.declaration ?? []);
    const species = Object.keys({ ...catalog.species, ...scenario.species }).length;
    const personalities = new Set([...catalog.personalities, ...Object.keys(scenario.personalities ?? {})]).size;
    const traits = declarations.reduce((sum, { traits: own = {} }) => sum + Object.keys(own).length, 0);
    const creature = declarations.reduce(
      (sum, { fields }) => sum + FIELD_BYTES + rowBytesOf(fields),
      FIELD_BYTES * CORE_FIELDS,
    );
    const things = declarations.flatMap(({ things: own = {} }) => Object.values(own));
    const thing = Math.max(BYTES.thing, ...things.map(({ fields }) => 4 * FIELD_BYTES + rowBytesOf(fields)));
    const fixed =
      BYTES.world +
      BYTES.event * this.#limits.maxKeptEvents +
      BYTES.obstacle * obstaclesIn(scenario) +
      BYTES.edge * countEdges(scenario.terrain ?? {}) +
      BYTES.species * (species + personalities) +
      (BYTES.kind + BYTES.trait * traits) * species * personalities +
      BYTES.scenarioEntry * ((scenario.creatures?.length ?? 0) + (scenario.things?.length ?? 0));
    const cost: Cost = [fixed, creature, thing];
    this.#costs.set(scenario, cost);
    return cost;
  }
}

/** The bytes of history that a world could do without. */
function spareOf({ timeline }: LiveWorld): number {
  return timeline && !timeline.isPlayback ? timeline.history.spareBytes : 0;
}
