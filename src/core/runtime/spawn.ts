// The core's part in setting up and changing a creature.
import { cos, sin } from '../math/math.ts';
import { randomStream, streamKey } from '../math/random.ts';
import type { NewCreature } from '../plugin/context.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { Json } from '../schema/json.ts';
import type { Table } from '../storage/table.ts';
import type { Write } from './writes.ts';

/** Creatures that were asked for together, and have the ids from `firstId` on. */
export interface SpawnBatch {
  readonly values: NewCreature & Json;
  readonly firstId: number;
  readonly count: number;
  /** What was asked for, which wins over the `spawn` hooks. */
  readonly writes: readonly Write[];
  /** An id. */
  readonly parent: number | undefined;
}

/** Fills the core's columns. Each creature has a random stream of its own, so it comes out the same whoever else is spawned. */
export function placeBatch(
  creatures: Table,
  config: WorldConfig,
  { values, firstId, count }: SpawnBatch,
  firstSlot: number,
): void {
  const {
    vocabulary: { species, personalities },
    resolved,
    terrain,
    kinds,
  } = config;
  const key = streamKey(resolved.seed, 'world');
  const [facingX, facingZ, hp, kind] = ['facingX', 'facingZ', 'hp', 'kind'].map((name) => creatures.column(name));
  const firstKind = species.indexOf(values.species) * personalities.length;
  const chosen = personalities.indexOf(values.personality ?? '');
  for (let n = 0; n < count; n++) {
    const slot = firstSlot + n;
    const random = randomStream(key, firstId + n);
    const drawn = Math.floor(random() * personalities.length);
    const heading = (1 - 2 * random()) * Math.PI;
    const spot = terrain.randomSpot(random, values);
    creatures.id[slot] = firstId + n;
    creatures.x[slot] = spot.x;
    creatures.z[slot] = spot.z;
    facingX![slot] = sin(heading);
    facingZ![slot] = cos(heading);
    kind![slot] = firstKind + (chosen < 0 ? drawn : chosen);
    hp![slot] = kinds[firstKind]!.maxHp;
  }
}
