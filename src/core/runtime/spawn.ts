// The core's part in setting up and changing a creature.
import { cos, sin } from '../math/math.ts';
import { draw, randomStream, streamKey } from '../math/random.ts';
import type { NewCreature } from '../plugin/context.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { Table } from '../storage/table.ts';
import type { PendingChildren } from './pending-children.ts';
import { applyWrites, type Write } from './writes.ts';

/** Creatures that were asked for together, and have the ids from `firstId` on. */
export interface SpawnBatch {
  /** Children that are just like their parents have none. */
  readonly values: NewCreature | undefined;
  readonly firstId: number;
  count: number;
  /** What was asked for, which wins over the `spawn` hooks. */
  readonly writes: readonly Write[];
  readonly children: PendingChildren | undefined;
}

/** Fills the core's columns. Each creature has a random stream of its own, so it comes out the same whoever else is spawned. */
export function placeBatches(
  creatures: Table,
  { vocabulary: { species, personalities }, resolved, terrain, kinds }: WorldConfig,
  batches: readonly SpawnBatch[],
  slotOfId0: number,
): void {
  const key = streamKey(resolved.seed, 'world');
  const { id: ids, x, z } = creatures;
  const [facingX, facingZ, hp] = ['facingX', 'facingZ', 'hp'].map((name) => creatures.column<Float64Array>(name));
  const kind = creatures.column('kind');
  for (let n = 0; n < batches.length; n++) {
    const { values, firstId, count, children } = batches[n]!;
    const firstKind = values ? species.indexOf(values.species) * personalities.length : 0;
    const chosen = values?.personality === undefined ? -1 : personalities.indexOf(values.personality);
    for (let id = firstId; id < firstId + count; id++) {
      const slot = id + slotOfId0;
      ids[slot] = id;
      if (!values) kind[slot] = children!.kindOf(id - firstId);
      else kind[slot] = firstKind + (chosen < 0 ? Math.floor(draw(key, id, 0) * personalities.length) : chosen);
      hp![slot] = kinds[kind[slot]]!.maxHp;
      // What was asked for or inherited comes with `writeGiven`.
      if (children || !values) continue;
      if (values.heading === undefined) {
        const heading = (1 - 2 * draw(key, id, 1)) * Math.PI;
        facingX![slot] = sin(heading);
        facingZ![slot] = cos(heading);
      }
      if (values.x === undefined || values.z === undefined) {
        const spot = terrain.randomSpot(randomStream(key, id, 2), values);
        x[slot] = spot.x;
        z[slot] = spot.z;
      }
    }
  }
}

/** Writes what was inherited, and over that what was asked for. `writes` has that for each batch, with slots. */
export function writeGiven(
  creatures: Table,
  batches: readonly SpawnBatch[],
  writes: readonly (readonly Write[])[],
  slotOfId0: number,
): void {
  for (let n = 0; n < batches.length; n++) {
    const { firstId, count, children } = batches[n]!;
    const from = firstId + slotOfId0;
    children?.writeInherited(creatures, from);
    applyWrites(creatures, writes[n]!, from, from + count);
  }
}
