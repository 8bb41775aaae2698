// The formulas on an array of plain objects, in one loop.
import type { Circle } from 'wildtick';
import type { Breed, Engine, Land, Start, StartingCreature } from './engine.ts';
import {
  between,
  clamp,
  drained,
  DT,
  edgePush,
  HALF_SIZE,
  keepOut,
  paced,
  pondRepulsion,
  repulsion,
  targetFrom,
  turned,
  walkingSpeed,
} from './formulas.ts';

export interface Creature extends Omit<StartingCreature, 'breed'> {
  readonly breed: Breed;
  stuckTime: number;
  stuckDistance: number;
}

export function creaturesOf({ creatures, breeds }: Start): Creature[] {
  // Written out, because a spread would leave some of the properties outside the object, and slower.
  return creatures.map(({ breed, x, z, heading, hp, speed, moving, targetX, targetZ, pause, energy, sleepLeft }) => ({
    breed: breeds[breed]!,
    x,
    z,
    heading,
    hp,
    speed,
    moving,
    targetX,
    targetZ,
    pause,
    energy,
    sleepLeft,
    stuckTime: 0,
    stuckDistance: Infinity,
  }));
}

function wander(creature: Creature, ponds: readonly Circle[]): void {
  const target = targetFrom(creature.x, creature.z, creature.breed.wanderRange, ponds);
  creature.targetX = target.x;
  creature.targetZ = target.z;
  creature.moving = true;
  creature.stuckTime = 0;
  creature.stuckDistance = Infinity;
}

/** Counts down an idle creature's pause. */
export function wait(creature: Creature, ponds: readonly Circle[]): void {
  creature.pause -= DT;
  if (creature.pause <= 0) wander(creature, ponds);
}

/** Ends a walk on arrival, or when it makes no progress. */
export function review(creature: Creature, distance: number, ponds: readonly Circle[]): void {
  if (distance < 1.5 && creature.speed < 0.3) {
    creature.moving = false;
    creature.pause = between(creature.breed.pauseMin, creature.breed.pauseMax);
  } else if (distance < creature.stuckDistance - 0.2) {
    creature.stuckDistance = distance;
    creature.stuckTime = 0;
  } else if ((creature.stuckTime += DT) >= 2.5) wander(creature, ponds);
}

export function tire(creature: Creature): void {
  const { breed } = creature;
  creature.energy = drained(creature.energy, breed, creature.moving, creature.speed);
  if (creature.energy >= breed.threshold) return;
  creature.sleepLeft = between(breed.minSleep, breed.maxSleep);
  creature.moving = false;
}

export function sleep(creature: Creature): void {
  creature.sleepLeft -= DT;
  creature.speed = Math.max(0, creature.speed - 3 * DT);
  creature.energy = Math.min(100, creature.energy + 4 * DT);
  creature.hp = Math.min(creature.breed.maxHp, creature.hp + 0.5 * DT);
}

function walk(creature: Creature, { obstacles, ponds }: Land): void {
  const { x, z } = creature;
  let pushX = edgePush(x);
  let pushZ = edgePush(z);
  for (let n = 0; n < obstacles.length; n++) {
    const obstacle = obstacles[n]!;
    const awayX = x - obstacle.x;
    const awayZ = z - obstacle.z;
    const squared = awayX * awayX + awayZ * awayZ;
    const reach = obstacle.radius + 3;
    if (squared >= reach * reach) continue;
    const scale = repulsion(squared, reach, 3);
    pushX += awayX * scale;
    pushZ += awayZ * scale;
  }
  for (let n = 0; n < ponds.length; n++) {
    const pond = ponds[n]!;
    const scale = pondRepulsion(pond, x, z);
    pushX += (x - pond.x) * scale;
    pushZ += (z - pond.z) * scale;
  }
  const dx = creature.targetX - x;
  const dz = creature.targetZ - z;
  const distance = Math.sqrt(dx * dx + dz * dz);
  creature.heading = turned(creature.heading, dx, dz, pushX, pushZ);
  creature.speed = paced(creature.speed, walkingSpeed(creature.breed.speedStat, creature.energy), distance);
  review(creature, distance, ponds);
}

function live(creature: Creature, land: Land): void {
  if (creature.sleepLeft > 0) return sleep(creature);
  if (creature.moving) walk(creature, land);
  else {
    creature.speed = Math.max(0, creature.speed - 2 * DT);
    wait(creature, land.ponds);
  }
  if (creature.speed > 0) {
    creature.x = clamp(creature.x + Math.sin(creature.heading) * creature.speed * DT, -HALF_SIZE, HALF_SIZE);
    creature.z = clamp(creature.z + Math.cos(creature.heading) * creature.speed * DT, -HALF_SIZE, HALF_SIZE);
    keepOut(creature, land.ponds, 1.5, 2);
  }
  tire(creature);
}

export function plainObjects(start: Start): Engine {
  const creatures = creaturesOf(start);
  return {
    step() {
      for (let n = 0; n < creatures.length; n++) live(creatures[n]!, start);
    },
    shareMoving: () => creatures.filter(({ moving }) => moving).length / creatures.length,
  };
}
