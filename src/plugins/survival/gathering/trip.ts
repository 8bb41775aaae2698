// A trip for one piece of material: to the nearest source, and the work there.
import { lerp, NONE } from '../../../core/plugin-api.ts';
import { countDown } from '../../countdown.ts';
import { canGetTo, isInReach } from '../reach.ts';
import { begin, distanceTo, end, isBlocked, isOverruled } from '../task.ts';
import { MATERIALS, SOURCES, type Gathering, type Material } from './declaration.ts';
import { hasRoom } from './inventory.ts';

function distanceToRim(context: Gathering, i: number, source: number): number {
  const { x, z, radius } = context.terrain.obstacles[source]!;
  return distanceTo(context, i, x, z) - radius;
}

function isThere(context: Gathering, i: number): boolean {
  const { sourceX, sourceZ, sourceRadius } = context.fields;
  return isInReach(context, i, { x: sourceX[i]!, z: sourceZ[i]!, radius: sourceRadius[i]! }, context.settings.reach);
}

function materialOf({ terrain }: Gathering, source: number): Material {
  return MATERIALS.find((material) => SOURCES[material] === terrain.obstacles[source]!.kind)!;
}

/** The nearest source of any of these materials, or `NONE`. The one that it last gave up on is a last resort. */
export function nearestSource(context: Gathering, i: number, materials: readonly Material[]): number {
  const { x, z, kind, fields, traits, terrain } = context;
  let nearest = NONE;
  let least = Infinity;
  for (const source of terrain.near(x[i]!, z[i]!, traits.searchRadius[kind[i]!]!)) {
    const distance = source === fields.shunned[i] ? Number.MAX_VALUE : distanceToRim(context, i, source);
    if (distance >= least || !materials.includes(materialOf(context, source))) continue;
    if (!canGetTo(context, i, terrain.obstacles[source]!, context.settings.reach)) continue;
    nearest = source;
    least = distance;
  }
  return nearest;
}

function setToWork(context: Gathering, i: number): boolean {
  const { minSeconds, maxSeconds } = context.settings;
  return begin(context, i, 'gathering', lerp(minSeconds, maxSeconds, context.random(i)));
}

export function setOut(context: Gathering, i: number, source: number, isOrdered: boolean): void {
  const { fields, codes, settings, terrain, uses } = context;
  const { x, z, radius } = terrain.obstacles[source]!;
  const mustWalk = !isInReach(context, i, { x, z, radius }, settings.reach);
  if (!(mustWalk ? begin(context, i, 'seekingResource', settings.seekSeconds) : setToWork(context, i))) return;
  fields.ordered[i] = Number(isOrdered);
  fields.timesStuck[i] = 0;
  fields.material[i] = codes.material[materialOf(context, source)];
  fields.source[i] = source;
  fields.sourceX[i] = x;
  fields.sourceZ[i] = z;
  fields.sourceRadius[i] = radius;
  if (mustWalk) uses.movement.send('lead', { creature: i, x, z });
}

/** Whether the obstacle that it set out for is still what it was. */
export function sourceStands(context: Gathering, i: number): boolean {
  const { source, sourceX, sourceZ, sourceRadius, material } = context.fields;
  const obstacle = context.terrain.obstacles[source[i]!];
  if (!obstacle || obstacle.x !== sourceX[i] || obstacle.z !== sourceZ[i] || obstacle.radius !== sourceRadius[i])
    return false;
  return context.codes.material[materialOf(context, source[i]!)] === material[i];
}

export function rest({ tick, kind, fields, traits, ticks, random }: Gathering, i: number): void {
  fields.restUntil[i] = tick + ticks(2 * traits.restSeconds[kind[i]!]! * random(i));
}

export function stop(context: Gathering, i: number): void {
  context.fields.material[i] = context.codes.material.none;
  context.fields.source[i] = NONE;
  rest(context, i);
  end(context, i);
}

export function seek(context: Gathering, i: number): void {
  const { fields, emit } = context;
  const source = fields.source[i]!;
  if (isOverruled(context, i)) return stop(context, i);
  if (isThere(context, i) && setToWork(context, i)) return;
  const isUnreachable = isBlocked(context, i);
  if (!isUnreachable && !countDown(context, i)) return;
  if (isUnreachable) fields.shunned[i] = source;
  stop(context, i);
  emit('gaveUp', { creature: i, material: materialOf(context, source) });
}

export function gather(context: Gathering, i: number): void {
  const { fields, emit } = context;
  const source = fields.source[i]!;
  if (isOverruled(context, i) || !isThere(context, i) || !hasRoom(context, i)) return stop(context, i);
  if (!countDown(context, i)) return;
  const material = materialOf(context, source);
  fields[material][i]!++;
  fields.shunned[i] = NONE;
  stop(context, i);
  emit('gathered', { creature: i, material });
}
