// What Wildtick and its peers have in common, and the creatures and terrain that a peer is handed.
import { energy, movement, sleep, type Circle, type World } from 'wildtick';
import { inside } from './worlds.ts';

export interface Engine {
  readonly step: () => void;
  /** The share of its creatures that are making for a target. */
  readonly shareMoving: () => number;
}

/** What a species and a personality decide. */
export interface Breed {
  readonly speedStat: number;
  readonly wanderRange: number;
  readonly pauseMin: number;
  readonly pauseMax: number;
  readonly drain: number;
  readonly threshold: number;
  readonly minSleep: number;
  readonly maxSleep: number;
  readonly maxHp: number;
}

/** A creature at the start of a comparison. Times are in seconds. */
export interface StartingCreature {
  readonly breed: number;
  x: number;
  z: number;
  heading: number;
  hp: number;
  speed: number;
  moving: boolean;
  targetX: number;
  targetZ: number;
  pause: number;
  energy: number;
  /** 0 while it is awake. */
  sleepLeft: number;
}

export interface Land {
  readonly obstacles: readonly Circle[];
  readonly ponds: readonly Circle[];
}

export interface Start extends Land {
  readonly breeds: readonly Breed[];
  readonly creatures: readonly StartingCreature[];
}

export function wildtick(world: World): Engine {
  const isMoving = (): Uint8Array => inside(world).state.creatures.column('movement.moving');
  return {
    step: () => world.step(),
    shareMoving: () => isMoving().subarray(0, world.creatureCount).filter(Boolean).length / world.creatureCount,
  };
}

/** A world's creatures and terrain as plain data. */
export function startOf(world: World): Start {
  const { config, state } = inside(world);
  const trait = (plugin: { name: string }, name: string, kind: number): number =>
    config.tuning.get(plugin.name)!.traits[name]![kind]!;
  const breeds = config.kinds.map(({ maxHp }, kind) => ({
    speedStat: trait(movement, 'speedStat', kind),
    wanderRange: trait(movement, 'wanderRange', kind),
    pauseMin: trait(movement, 'pauseMin', kind),
    pauseMax: trait(movement, 'pauseMax', kind),
    drain: trait(energy, 'drain', kind),
    threshold: trait(sleep, 'threshold', kind),
    minSleep: trait(sleep, 'minSeconds', kind),
    maxSleep: trait(sleep, 'maxSeconds', kind),
    maxHp,
  }));
  const creatures = world.creatures().map((creature, slot) => ({
    breed: state.creatures.column('kind')[slot]!,
    x: creature.x,
    z: creature.z,
    heading: creature.heading,
    hp: creature.hp,
    speed: creature.movement.speed,
    moving: creature.movement.moving,
    targetX: creature.movement.targetX,
    targetZ: creature.movement.targetZ,
    pause: state.creatures.column('movement.pauseTicks')[slot]! / world.tickRate,
    energy: creature.energy.level,
    sleepLeft: creature.sleep.remaining,
  }));
  const circles = (list: readonly Circle[]): Circle[] => list.map(({ x, z, radius }) => ({ x, z, radius }));
  const { obstacles, ponds } = config.terrain;
  return { breeds, creatures, obstacles: circles(obstacles), ponds: circles(ponds) };
}
