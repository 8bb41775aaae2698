// The rules of docs/rules.md as one would write them without Wildtick: angles, Math.random and fixed numbers.
import type { Circle } from 'wildtick';
import type { Breed } from './engine.ts';

export const DT = 1 / 60;
export const HALF_SIZE = 95;
const INNER = 80;

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

export function between(min: number, max: number): number {
  return min + Math.random() * (max - min);
}

/** A wander target: within the range, inside the world and clear of the ponds. */
export function targetFrom(x: number, z: number, range: number, ponds: readonly Circle[]): { x: number; z: number } {
  const target = {
    x: clamp(x + (Math.random() - 0.5) * range, -HALF_SIZE, HALF_SIZE),
    z: clamp(z + (Math.random() - 0.5) * range, -HALF_SIZE, HALF_SIZE),
  };
  keepOut(target, ponds, 3, 4);
  return target;
}

/** Moves a point that is within `margin` of a pond out to `clearance`. */
export function keepOut(
  point: { x: number; z: number },
  ponds: readonly Circle[],
  margin: number,
  clearance: number,
): void {
  for (let n = 0; n < ponds.length; n++) {
    const pond = ponds[n]!;
    const dx = point.x - pond.x;
    const dz = point.z - pond.z;
    const reach = pond.radius + margin;
    if (dx * dx + dz * dz >= reach * reach) continue;
    const scale = (pond.radius + clearance) / Math.sqrt(dx * dx + dz * dz);
    point.x = pond.x + dx * scale;
    point.z = pond.z + dz * scale;
  }
}

/** The factor that turns the offset from a repeller into its push. */
export function repulsion(squaredDistance: number, reach: number, force: number): number {
  const distance = Math.sqrt(squaredDistance);
  return (((reach - distance) / reach) * force) / distance;
}

export function pondRepulsion(pond: Circle, x: number, z: number): number {
  const squared = (x - pond.x) * (x - pond.x) + (z - pond.z) * (z - pond.z);
  const reach = pond.radius + 4;
  return squared < reach * reach ? repulsion(squared, reach, 5) : 0;
}

export function edgePush(coordinate: number): number {
  if (coordinate > INNER) return (-4 * (coordinate - INNER)) / 15;
  return coordinate < -INNER ? (4 * (-INNER - coordinate)) / 15 : 0;
}

/** The heading after one tick's turn toward a target at (dx, dz), under a push. */
export function turned(heading: number, dx: number, dz: number, pushX: number, pushZ: number): number {
  const desired = Math.atan2(dx, dz);
  let error = Math.atan2(Math.sin(desired) + pushX * 0.5, Math.cos(desired) + pushZ * 0.5) - heading;
  while (error > Math.PI) error -= 2 * Math.PI;
  while (error < -Math.PI) error += 2 * Math.PI;
  return heading + clamp(error, -2.5 * DT, 2.5 * DT);
}

export function walkingSpeed(speedStat: number, energy: number): number {
  return speedStat * 0.4 * (energy < 25 ? 0.5 + (energy / 25) * 0.5 : 1);
}

/** The speed after one tick of walking at up to `top` toward a target at this distance. */
export function paced(speed: number, top: number, distance: number): number {
  const wanted = Math.min(distance < 3 ? top * (distance / 3) : top, Math.sqrt(4 * distance));
  return clamp(wanted, speed - 2 * DT, speed + 1.5 * DT);
}

/** The energy left after a tick awake. */
export function drained(energy: number, { drain, speedStat }: Breed, isMoving: boolean, speed: number): number {
  const rate = isMoving ? drain * 1.5 + (speed / Math.max(speedStat, 0.1)) * drain * 0.5 : drain;
  return Math.max(0, energy - rate * DT);
}
