import { effect, signal, type ReadonlySignal } from '@preact/signals-core';
import type { Point } from '../map/camera.ts';
import type { Session } from './session.ts';

/** Milliseconds between two rounds of questions. */
const POLL_MS = 150;

export interface Sensed {
  readonly creature: number;
  /** The corners that lie ahead of it, and last its target. Empty unless navigation has planned a way. */
  readonly route: readonly Point[];
  /** The ids of the creatures that it sees. */
  readonly seen: readonly number[];
}

/** Keeps asking the world's plugins where the selected creature is going and, with the overlay on, whom it sees. */
export function watchSenses(
  session: Session,
  selected: ReadonlySignal<number | undefined>,
  showsOverlay: ReadonlySignal<boolean>,
): ReadonlySignal<Sensed | undefined> {
  const sensed = signal<Sensed | undefined>(undefined);
  let isStale = false;
  effect(() => {
    void [session.frame.value, selected.value, showsOverlay.value];
    isStale = true;
  });

  /** A refusal needs no word: the creature has gone, or the plugin has. */
  const ask = async <Item>(type: string, creature: number, key: string): Promise<Item[]> => {
    if (!session.mayAsk(type, creature)) return [];
    const result = await session.stream!.query({ type, creature }).catch(() => undefined);
    return result?.ok ? (result[key] as Item[]) : [];
  };

  const poll = async (): Promise<void> => {
    const creature = selected.value;
    if (creature === undefined) sensed.value = undefined;
    else if (isStale) {
      isStale = false;
      const [points, seen] = await Promise.all([
        ask<Point>('navigation.route', creature, 'points'),
        showsOverlay.value ? ask<number>('perception.sees', creature, 'creatures') : [],
      ]);
      sensed.value = { creature, route: points.slice(1), seen };
    }
    setTimeout(() => void poll(), POLL_MS);
  };
  void poll();
  return sensed;
}
