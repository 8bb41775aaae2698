// How much memory a world takes, estimated from its scenario and its rows.
import type { Catalog } from '../core/plugin/catalog.ts';
import type { Demand } from '../core/scenario/admit.ts';
import type { GivenScenario } from '../core/scenario/types.ts';
import type { Simulation } from '../core/simulation.ts';
import { countEdges } from '../core/spatial/walls.ts';
import type { HostLimits } from './limits.ts';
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
/** Those of the core, and the neighbours' grid. */
const CORE_FIELDS = 9;

/** The bytes of a world without creatures, and of each creature and each thing. */
type Cost = readonly [fixed: number, creature: number, thing: number];

interface Environment {
  readonly catalog: Catalog;
  readonly limits: HostLimits;
}

export function obstaclesIn({ terrain = {} }: GivenScenario): number {
  const { obstacles = [], ponds = [], ceilings = [], scatter = {} } = terrain;
  return Object.values(scatter).reduce((sum, count) => sum + count, obstacles.length + ponds.length + ceilings.length);
}

/** What a simulation holds, with some more creatures and things. */
export function demandOf({ config, state }: Simulation, newcomers = 0, newThings = 0): Demand {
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

export class MemoryEstimator {
  readonly #environment: Environment;
  /** A config never changes, and the estimates are made often. */
  readonly #costs = new WeakMap<GivenScenario, Cost>();

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  /** The bytes that a world cannot do without. */
  neededBy({ timeline, replies }: LiveWorld): number {
    if (!timeline) return 0;
    // The newest snapshot is in the estimate, and a recording that is being played is needed whole.
    const { bytes, spareBytes, newest } = timeline.history;
    const history = timeline.isPlayback ? bytes : bytes - spareBytes - newest.snapshot.length;
    // Only a snapshot shows how large plugins' own state and JSON values are.
    return Math.max(this.bytesOf(demandOf(timeline.simulation)), 2 * newest.snapshot.length) + history + replies.bytes;
  }

  bytesOf({ scenario, creatures, things, layerBytes = 0 }: Demand): number {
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
      BYTES.event * this.#environment.limits.maxKeptEvents +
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
