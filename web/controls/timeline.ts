import { effect, signal, type Signal } from '@preact/signals-core';
import type { Comparison } from '../compare/comparison.ts';
import { byId, setText } from '../dom.ts';
import { clockTime } from '../format.ts';
import { messageOf, toast } from '../toast.ts';
import { fetchMoment } from '../world/moment.ts';
import type { Scene, Session } from '../world/session.ts';

/** The slider under the map and the clock beside it. Dragging it picks a moment, and previews that. */
export class Timeline {
  /** The tick that is picked. The slider stands still meanwhile. */
  readonly chosen: Signal<number | undefined> = signal(undefined);
  /** What the maps show instead of the present: this world, and then the one that it is compared with. */
  readonly preview = signal<readonly Scene[] | undefined>(undefined);
  readonly #comparison: Comparison;
  #isFetching = false;

  constructor(session: Session, comparison: Comparison) {
    this.#comparison = comparison;
    const slider = byId<HTMLInputElement>('timeline');
    slider.oninput = () => {
      const isPresent = slider.valueAsNumber === session.frame.value?.tick || slider.value === slider.max;
      // The end of a recording lies ahead, and can be jumped to.
      const isAhead = slider.valueAsNumber > (session.frame.value?.tick ?? 0);
      this.chosen.value = isPresent && !isAhead ? undefined : slider.valueAsNumber;
    };
    byId('keep-present').onclick = () => this.cancel();

    // After a reset or a rewind, whoever made it, the picked moment may never have been.
    let epoch: number | undefined;
    session.config.subscribe((config) => epoch !== (epoch = config?.epoch) && this.cancel());

    this.chosen.subscribe((tick) => {
      byId('moment').hidden = tick === undefined;
      if (tick === undefined) this.preview.value = undefined;
      else void this.#fetchPreview();
    });

    effect(() => {
      const tick = session.frame.value?.tick ?? 0;
      const shown = this.chosen.value ?? tick;
      const time = clockTime(shown / (session.config.value?.tickRate ?? 1));
      setText(byId('time'), time);
      setText(byId('tick'), `tick ${shown.toLocaleString('en')}`);
      slider.ariaValueText = time;
      if (this.chosen.value !== undefined) return setText(byId('moment-time'), time);
      const oldest = Math.max(...comparison.sessions.map(({ info }) => info.value?.oldestTick ?? 0));
      Object.assign(slider, { min: Math.min(tick, oldest), max: session.info.value?.lastTick ?? tick, value: tick });
    });
  }

  /** Returns to the present. The focus leaves the buttons that vanish. */
  cancel(): void {
    if (byId('moment').contains(document.activeElement)) byId('timeline').focus();
    this.chosen.value = undefined;
  }

  /** One request at a time, each for wherever the slider has got to. */
  async #fetchPreview(): Promise<void> {
    if (this.#isFetching) return;
    this.#isFetching = true;
    for (let tick; tick !== (tick = this.chosen.value) && tick !== undefined;) {
      const wanted = tick;
      try {
        const scenes = await Promise.all(this.#comparison.sessions.map((session) => fetchMoment(session, wanted)));
        if (this.chosen.value !== undefined) this.preview.value = scenes;
      } catch (error) {
        if (this.chosen.value === tick) toast(`There is no preview of that moment. ${messageOf(error)}`);
      }
    }
    this.#isFetching = false;
  }
}
