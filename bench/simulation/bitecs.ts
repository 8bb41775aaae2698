// The formulas on bitECS: components as typed arrays, a pipeline of systems, and a static grid.
// A creature's state is a column: adding and removing a component for each change of state was slower.
import { addComponents, addEntity, createWorld, query, type World } from 'bitecs';
import type { Circle } from 'wildtick';
import type { Engine, Start } from './engine.ts';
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

const [IDLE, WALKING, ASLEEP] = [0, 1, 2];
const CELL = 2;
const COLUMNS = (2 * HALF_SIZE) / CELL + 1;

function contextOf(start: Start) {
  const column = (): Float64Array => new Float64Array(start.creatures.length + 1);
  return {
    start,
    grid: gridOf(start.obstacles),
    components: {
      Body: { x: column(), z: column(), heading: column(), speed: column() },
      Vitals: { breed: new Uint16Array(start.creatures.length + 1), energy: column(), hp: column() },
      Mind: { state: new Uint8Array(start.creatures.length + 1), pause: column(), sleepLeft: column() },
      Goal: { targetX: column(), targetZ: column(), stuckTime: column(), stuckDistance: column() },
    },
  };
}

type EcsWorld = World<ReturnType<typeof contextOf>>;

/** Each cell lists the obstacles whose push reaches into it. */
function gridOf(obstacles: readonly Circle[]): Circle[][] {
  const gap = (coordinate: number, cell: number): number =>
    Math.max(0, Math.abs(coordinate + HALF_SIZE - (cell + 0.5) * CELL) - CELL / 2);
  return Array.from({ length: COLUMNS * COLUMNS }, (_, cell) =>
    obstacles.filter(
      ({ x, z, radius }) => gap(x, cell % COLUMNS) ** 2 + gap(z, Math.floor(cell / COLUMNS)) ** 2 < (radius + 3) ** 2,
    ),
  );
}

function wander({ components: { Body, Vitals, Mind, Goal }, start: { breeds, ponds } }: EcsWorld, eid: number): void {
  const target = targetFrom(Body.x[eid]!, Body.z[eid]!, breeds[Vitals.breed[eid]!]!.wanderRange, ponds);
  Mind.state[eid] = WALKING;
  Goal.targetX[eid] = target.x;
  Goal.targetZ[eid] = target.z;
  Goal.stuckTime[eid] = 0;
  Goal.stuckDistance[eid] = Infinity;
}

function steer({ components: { Body, Goal }, start: { ponds }, grid }: EcsWorld, eid: number): void {
  const x = Body.x[eid]!;
  const z = Body.z[eid]!;
  let pushX = edgePush(x);
  let pushZ = edgePush(z);
  const obstacles = grid[Math.floor((z + HALF_SIZE) / CELL) * COLUMNS + Math.floor((x + HALF_SIZE) / CELL)]!;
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
  Body.heading[eid] = turned(Body.heading[eid]!, Goal.targetX[eid]! - x, Goal.targetZ[eid]! - z, pushX, pushZ);
}

function steeringSystem(world: EcsWorld): void {
  const { Body, Mind, Goal } = world.components;
  const entities = query(world, [Body, Mind, Goal]);
  for (let n = 0; n < entities.length; n++) {
    const eid = entities[n]!;
    if (Mind.state[eid] === WALKING) steer(world, eid);
  }
}

function paceSystem(world: EcsWorld): void {
  const { Body, Vitals, Mind, Goal } = world.components;
  const { breeds } = world.start;
  const entities = query(world, [Body, Vitals, Mind, Goal]);
  for (let n = 0; n < entities.length; n++) {
    const eid = entities[n]!;
    if (Mind.state[eid] === IDLE) {
      Body.speed[eid] = Math.max(0, Body.speed[eid]! - 2 * DT);
      if ((Mind.pause[eid]! -= DT) <= 0) wander(world, eid);
    } else if (Mind.state[eid] === WALKING) {
      const breed = breeds[Vitals.breed[eid]!]!;
      const dx = Goal.targetX[eid]! - Body.x[eid]!;
      const dz = Goal.targetZ[eid]! - Body.z[eid]!;
      const distance = Math.sqrt(dx * dx + dz * dz);
      Body.speed[eid] = paced(Body.speed[eid]!, walkingSpeed(breed.speedStat, Vitals.energy[eid]!), distance);
      if (distance < 1.5 && Body.speed[eid] < 0.3) {
        Mind.state[eid] = IDLE;
        Mind.pause[eid] = between(breed.pauseMin, breed.pauseMax);
      } else if (distance < Goal.stuckDistance[eid]! - 0.2) {
        Goal.stuckDistance[eid] = distance;
        Goal.stuckTime[eid] = 0;
      } else if ((Goal.stuckTime[eid]! += DT) >= 2.5) wander(world, eid);
    }
  }
}

function motionSystem(world: EcsWorld): void {
  const { Body, Mind } = world.components;
  const { ponds } = world.start;
  const point = { x: 0, z: 0 };
  const entities = query(world, [Body, Mind]);
  for (let n = 0; n < entities.length; n++) {
    const eid = entities[n]!;
    const stride = Body.speed[eid]! * DT;
    if (stride === 0 || Mind.state[eid] === ASLEEP) continue;
    point.x = clamp(Body.x[eid]! + Math.sin(Body.heading[eid]!) * stride, -HALF_SIZE, HALF_SIZE);
    point.z = clamp(Body.z[eid]! + Math.cos(Body.heading[eid]!) * stride, -HALF_SIZE, HALF_SIZE);
    keepOut(point, ponds, 1.5, 2);
    Body.x[eid] = point.x;
    Body.z[eid] = point.z;
  }
}

function energySystem(world: EcsWorld): void {
  const { Body, Vitals, Mind } = world.components;
  const { breeds } = world.start;
  const entities = query(world, [Body, Vitals, Mind]);
  for (let n = 0; n < entities.length; n++) {
    const eid = entities[n]!;
    const breed = breeds[Vitals.breed[eid]!]!;
    if (Mind.state[eid] === ASLEEP) {
      Body.speed[eid] = Math.max(0, Body.speed[eid]! - 3 * DT);
      Vitals.energy[eid] = Math.min(100, Vitals.energy[eid]! + 4 * DT);
      Vitals.hp[eid] = Math.min(breed.maxHp, Vitals.hp[eid]! + 0.5 * DT);
      if ((Mind.sleepLeft[eid]! -= DT) <= 0) Mind.state[eid] = IDLE;
      continue;
    }
    Vitals.energy[eid] = drained(Vitals.energy[eid]!, breed, Mind.state[eid] === WALKING, Body.speed[eid]!);
    if (Vitals.energy[eid] >= breed.threshold) continue;
    Mind.state[eid] = ASLEEP;
    Mind.sleepLeft[eid] = between(breed.minSleep, breed.maxSleep);
  }
}

export function bitecs(start: Start): Engine {
  const world: EcsWorld = createWorld(contextOf(start));
  const { Body, Vitals, Mind, Goal } = world.components;
  for (const creature of start.creatures) {
    const eid = addEntity(world);
    addComponents(world, eid, Body, Vitals, Mind, Goal);
    for (const key of ['x', 'z', 'heading', 'speed'] as const) Body[key][eid] = creature[key];
    for (const key of ['breed', 'energy', 'hp'] as const) Vitals[key][eid] = creature[key];
    for (const key of ['pause', 'sleepLeft'] as const) Mind[key][eid] = creature[key];
    for (const key of ['targetX', 'targetZ'] as const) Goal[key][eid] = creature[key];
    Mind.state[eid] = creature.sleepLeft > 0 ? ASLEEP : creature.moving ? WALKING : IDLE;
    Goal.stuckDistance[eid] = Infinity;
  }
  return {
    step() {
      steeringSystem(world);
      paceSystem(world);
      motionSystem(world);
      energySystem(world);
    },
    shareMoving: () => Mind.state.filter((state) => state === WALKING).length / start.creatures.length,
  };
}
