// Makes what never changes in a world impossible to change. A plugin that did would lose that in the next fork.
import { WildtickError } from '../errors.ts';
import { deepFreeze } from '../schema/json.ts';
import type { WorldConfig } from './world-config.ts';

export const CONSTANTS_ADVICE =
  'Traits, settings, kinds and terrain never change in a world. Keep what changes in a field or in state, copy a list before you sort it, or fork with other values.';

function refuse(): never {
  throw new Error(`A trait cannot be written. ${CONSTANTS_ADVICE}`);
}

/** A typed array cannot be frozen, so it gets methods that refuse. Its copies are plain arrays. */
const READ_ONLY = Object.create(
  Float64Array.prototype,
  Object.fromEntries(['fill', 'set', 'sort', 'reverse', 'copyWithin'].map((name) => [name, { value: refuse }])),
) as object;

export function freezeConstants({ resolved, terrain, kinds, tuning }: WorldConfig): void {
  if (Object.isFrozen(kinds)) return;
  // Obstacles are many, and hold nothing to look into.
  Object.freeze(terrain.obstacles).forEach(Object.freeze);
  deepFreeze(resolved.terrain);
  Object.freeze(terrain);
  deepFreeze(kinds);
  for (const { traits, settings } of tuning.values()) {
    deepFreeze(settings);
    for (const values of Object.values(Object.freeze(traits))) Object.setPrototypeOf(values, READ_ONLY);
  }
}

/** Throws `invalid_plugin` if a trait has been written by index, which nothing can prevent. */
export function checkTraits({ tuning, pristineTraits }: WorldConfig): void {
  let at = 0;
  for (const [plugin, { traits }] of tuning) {
    for (const [name, values] of Object.entries(traits)) {
      for (let kind = 0; kind < values.length; kind++) {
        if (values[kind] === pristineTraits[at++]) continue;
        const field = `${plugin}.${name}`;
        throw new WildtickError('invalid_plugin', `A plugin has written to the trait ${field}. ${CONSTANTS_ADVICE}`, {
          field,
        });
      }
    }
  }
}
