// What watchers keep in mind. A memory has ids and not slots, because it outlasts the tick.
import { NONE } from '../../core/plugin-api.ts';
import { lengthOf } from '../geometry.ts';
import type { Perception, Sighting } from './declaration.ts';
import { seenBy } from './sight.ts';

/** A watcher with a full memory first looks this much further than the furthest in it. */
const MARGIN = 1.15;

/** Those in sight that it has room for. In a crowd it looks only as far as it must, so it costs what its memory holds. */
function noticedBy(context: Perception, i: number): number[] {
  const { x, z, fields, settings } = context;
  const memory = fields.memory[i]!;
  if (memory.length >= settings.memorySize && memory.every(({ visible }) => visible)) {
    const reach = MARGIN * memory.reduce((most, old) => Math.max(most, lengthOf(old.x - x[i]!, old.z - z[i]!)), 0);
    const close = seenBy(context, i, reach);
    if (close.length >= settings.memorySize) return nearestOf(context, i, close);
  }
  return nearestOf(context, i, seenBy(context, i));
}

function nearestOf({ x, z, settings }: Perception, i: number, seen: number[]): number[] {
  if (seen.length <= settings.memorySize) return seen;
  const distances = new Float64Array(seen.map((j) => lengthOf(x[j]! - x[i]!, z[j]! - z[i]!)));
  const sorted = distances.slice().sort();
  const furthest = sorted[settings.memorySize - 1]!;
  let room = settings.memorySize - sorted.indexOf(furthest);
  return seen.filter((_, n) => distances[n]! < furthest || (distances[n] === furthest && room-- > 0));
}

function withoutOldest(memory: Sighting[], size: number): Sighting[] {
  if (memory.length <= size) return memory;
  const newestFirst = memory.sort((a, b) => b.tick - a.tick || a.id - b.id);
  return newestFirst.slice(0, size).sort((a, b) => a.id - b.id);
}

function lose({ emit }: Perception, i: number, sighting: Sighting, other: number): void {
  sighting.visible = false;
  if (other !== NONE) emit('lost', { creature: i, other, x: sighting.x, z: sighting.z });
}

/** Merges those that it sees into its memory. Both lists are in id order. */
export function watch(context: Perception, i: number): void {
  const { tick, ticks, id, x, z, fields, settings, slotOf, emit } = context;
  const memory = fields.memory[i]!;
  const noticed = noticedBy(context, i);
  const forgotten = tick - ticks(settings.memorySeconds);
  let next = 0;
  const missAllBelow = (limit: number): void => {
    while (next < memory.length && memory[next]!.id < limit) {
      const old = memory[next]!;
      if (old.visible) lose(context, i, old, slotOf(old.id));
      if (old.tick >= forgotten) next++;
      else memory.splice(next, 1);
    }
  };
  for (const j of noticed) {
    missAllBelow(id[j]!);
    if (memory[next]?.id !== id[j]) memory.splice(next, 0, { id: id[j]!, visible: false, x: 0, z: 0, tick });
    const sighting = memory[next++]!;
    if (!sighting.visible) emit('spotted', { creature: i, other: j });
    sighting.visible = true;
    sighting.x = x[j]!;
    sighting.z = z[j]!;
    sighting.tick = tick;
    fields.known[j] = 1;
  }
  missAllBelow(Infinity);
  fields.memory[i] = withoutOldest(memory, settings.memorySize);
  fields.remembers[i] = Number(memory.length > 0);
}

export function forgetAll({ fields }: Perception, i: number): void {
  fields.memory[i] = [];
  fields.remembers[i] = 0;
}

/** One that leaves the world is lost to all who see it, while an event can still name it. */
export function vanish(context: Perception, j: number): void {
  const { id, fields, where } = context;
  if (!fields.known[j]) return;
  for (const i of where(fields.remembers)) {
    const sighting = fields.memory[i]!.find((each) => each.id === id[j]);
    if (sighting?.visible) lose(context, i, sighting, j);
  }
}
