// Yuka steers and moves; pauses, energy and sleep, which it lacks, are those of the plain objects.
import { ArriveBehavior, EntityManager, GameEntity, ObstacleAvoidanceBehavior, Vector3, Vehicle } from 'yuka';
import type { Engine, Start } from './engine.ts';
import { DT, walkingSpeed } from './formulas.ts';
import { creaturesOf, review, sleep, tire, wait, type Creature } from './plain.ts';

interface Agent {
  readonly creature: Creature;
  readonly vehicle: Vehicle;
  readonly arrive: ArriveBehavior;
}

function agentOf(creature: Creature, obstacles: GameEntity[]): Agent {
  const { x, z, heading, speed } = creature;
  const vehicle = new Vehicle();
  vehicle.position.set(x, 0, z);
  vehicle.velocity.set(Math.sin(heading) * speed, 0, Math.cos(heading) * speed);
  vehicle.rotation.fromEuler(0, heading, 0);
  const arrive = new ArriveBehavior(new Vector3());
  vehicle.steering.add(new ObstacleAvoidanceBehavior(obstacles));
  vehicle.steering.add(arrive);
  return { creature, vehicle, arrive };
}

/** An idle vehicle is switched off, so that Yuka spends nothing on it. */
function direct({ creature, vehicle, arrive }: Agent, { ponds }: Start): void {
  if (creature.sleepLeft > 0) sleep(creature);
  else {
    if (creature.moving) {
      creature.x = vehicle.position.x;
      creature.z = vehicle.position.z;
      creature.speed = vehicle.getSpeed();
      review(creature, vehicle.position.distanceTo(arrive.target), ponds);
    } else wait(creature, ponds);
    tire(creature);
  }
  vehicle.active = creature.moving;
  if (creature.moving) aim(creature, vehicle, arrive);
}

function aim(creature: Creature, vehicle: Vehicle, arrive: ArriveBehavior): void {
  vehicle.maxSpeed = walkingSpeed(creature.breed.speedStat, creature.energy);
  arrive.target.set(creature.targetX, 0, creature.targetZ);
  // It starts to slow 3 units from the target, as the rules say.
  arrive.deceleration = 3 / vehicle.maxSpeed;
}

export function yuka(start: Start): Engine {
  const obstacles = [...start.obstacles, ...start.ponds].map(({ x, z, radius }) => {
    const obstacle = new GameEntity();
    obstacle.position.set(x, 0, z);
    obstacle.boundingRadius = radius;
    return obstacle;
  });
  const manager = new EntityManager();
  const agents = creaturesOf(start).map((creature) => agentOf(creature, obstacles));
  for (const { creature, vehicle, arrive } of agents) {
    aim(creature, vehicle, arrive);
    manager.add(vehicle);
  }
  return {
    step() {
      for (let n = 0; n < agents.length; n++) direct(agents[n]!, start);
      manager.update(DT);
    },
    shareMoving: () => agents.filter(({ creature }) => creature.moving).length / agents.length,
  };
}
