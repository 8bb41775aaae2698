// What watchers keep in mind. A memory has ids and not slots, because it outlasts the tick.
import { NONE } from '../../core/plugin-api.ts';
import { lengthOf } from '../geometry.ts';
import type { Perception, Sighting } from './declaration.ts';
import { seenBy } from './sight.ts';

function nearestOf({ x, z, settings }: Perception, i: number, seen: number[]): number[] {
  if (seen.length <= settings.memorySize) return seen;
  const distances = Float64Array.from(seen, (j) => lengthOf(x[j]! - x[i]!, z[j]! - z[i]!));
  const furthest = distances.slice().sort()[settings.memorySize - 1]!;
  let room = settings.memorySize - distances.filter((distance) => distance < furthest).length;
  return seen.filter((_, n) => distances[n]! < furthest || (distances[n] === furthest && room-- > 0));
}

function withoutOldest(memory: Sighting[], size: number): Sighting[] {
  if (memory.length <= size) return memory;
  const newestFirst = memory.sort((a, b) => b.tick - a.tick || a.id - b.id);
  return newestFirst.slice(0, size).sort((a, b) => a.id - b.id);
}

/** Merges those that it sees into its memory. Both lists are in id order. */
export function watch(context: Perception, i: number): void {
  const { tick, ticks, id, x, z, fields, settings, slotOf, emit } = context;
  const before = fields.memory[i]!;
  const memory: Sighting[] = [];
  const forgotten = tick - ticks(settings.memorySeconds);
  let next = 0;
  const missAllBelow = (limit: number): void => {
    for (; next < before.length && before[next]!.id < limit; next++) {
      const old = before[next]!;
      const other = old.visible ? slotOf(old.id) : NONE;
      if (other !== NONE) emit('lost', { creature: i, other, x: old.x, z: old.z });
      old.visible = false;
      if (old.tick >= forgotten) memory.push(old);
    }
  };
  for (const j of nearestOf(context, i, seenBy(context, i))) {
    missAllBelow(id[j]!);
    const sighting = before[next]?.id === id[j] ? before[next++]! : { id: id[j]!, visible: false, x: 0, z: 0, tick };
    if (!sighting.visible) emit('spotted', { creature: i, other: j });
    sighting.visible = true;
    sighting.x = x[j]!;
    sighting.z = z[j]!;
    sighting.tick = tick;
    memory.push(sighting);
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
export function vanish({ id, fields, where, emit }: Perception, j: number): void {
  if (!fields.known[j]) return;
  for (const i of where(fields.remembers)) {
    const sighting = fields.memory[i]!.find((each) => each.id === id[j]);
    if (!sighting?.visible) continue;
    sighting.visible = false;
    emit('lost', { creature: i, other: j, x: sighting.x, z: sighting.z });
  }
}
