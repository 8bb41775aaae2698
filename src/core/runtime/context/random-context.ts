// A plugin's random streams, as its hooks see them.
import { drawBits, fractionOf, normalOf, shuffle, streamKey } from '../../math/random.ts';
import type { Context } from '../../plugin/context.ts';
import { drawsColumn } from '../../storage/layout.ts';
import { SlotList } from '../../storage/slot-list.ts';
import type { WorldState } from '../../storage/world-state.ts';
import type { Bindings } from './bindings.ts';
import type { PluginDriver } from '../plugin-driver.ts';

type RandomContext = Pick<Context, 'random' | 'normal' | 'shuffled'>;

export function randomOf(
  state: WorldState,
  bindings: Bindings,
  driver: PluginDriver,
  seed: number,
  plugin: string,
): Context['random'] {
  const { creatures } = state;
  const key = streamKey(seed, plugin);
  const pluginState = state.pluginStates.get(plugin)!;
  const column = drawsColumn(plugin);
  const counters = bindings.add({ draws: creatures.column<Int32Array>(column) }, creatures, [
    { key: 'draws', name: column },
  ]);
  const bitsOf = (slot: number | undefined): number => {
    driver.checkWritable('random');
    return slot === undefined
      ? drawBits(key, 0, pluginState.draws++)
      : drawBits(key, creatures.id[creatures.checked(slot)]!, counters.draws[slot]!++);
  };
  return (slot) => fractionOf(bitsOf(slot));
}

/** `random`, and all that is made from its draws. */
export function randomContext(random: Context['random'], creatures: { readonly count: number }): RandomContext {
  const order = new SlotList();
  const ofWorld = (): number => random();
  return {
    random,
    normal: (slot) => normalOf(random(slot), random(slot)),
    shuffled(slots) {
      const length = slots?.length ?? creatures.count;
      const list = order.reserve(length);
      for (let n = 0; n < length; n++) list[n] = slots ? slots[n]! : n;
      shuffle(list, length, ofWorld);
      return order.view(length);
    },
  };
}
