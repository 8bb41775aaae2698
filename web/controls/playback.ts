// The bar under the map: play, pause, step, speed, reset, and the timeline.
import { effect, signal } from '@preact/signals-core';
import { dataOf } from 'wildtick/client';
import { element, byId, setText } from '../dom.ts';
import { attempt, toast } from '../toast.ts';
import { clockTime } from '../format.ts';
import type { Session } from '../world/session.ts';
import { freshId } from './world-picker.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];

export function mountPlayback(session: Session): void {
  const { server } = session;
  const timeline = byId<HTMLInputElement>('timeline');
  const speeds = byId<HTMLSelectElement>('speed');
  /** The moment picked on the timeline, which stands still meanwhile. */
  const chosen = signal<number | undefined>(undefined);
  let shownSpeed: number | undefined;

  const isRunning = (): boolean => session.frame.value?.status === 'running';
  const control = (body: { status: 'running' | 'paused' } | { speed: number }): Promise<unknown> =>
    dataOf(server.api.PATCH('/v1/worlds/{id}', { ...session.at, body }));

  const step = async (): Promise<void> => {
    if (isRunning()) await control({ status: 'paused' });
    await session.stream!.step();
  };

  const reset = async (): Promise<void> => {
    const wasRunning = session.frame.value?.status !== 'paused';
    await dataOf(server.api.POST('/v1/worlds/{id}/reset', { ...session.at, body: {} }));
    if (wasRunning) await control({ status: 'running' });
  };

  const rewind = async (tick: number): Promise<void> => {
    await dataOf(server.api.POST('/v1/worlds/{id}/rewind', { ...session.at, body: { tick } }));
    chosen.value = undefined;
  };

  const fork = async (tick: number | undefined): Promise<void> => {
    const source = session.world.value!;
    // A proxy keeps ids that are alike up to “--” on one server, which is where a fork is made.
    const id = freshId(source.replace(/--fork-\w+$/, ''), '--fork-');
    const body = { id, ...(tick !== undefined && { tick }) };
    await session.adopt(dataOf(server.api.POST('/v1/worlds/{id}/fork', { ...session.at, body })), 'paused');
    toast(`This is ${id}, a paused copy of ${source}. Change its rules, and press play.`);
  };

  byId('play').onclick = () => attempt(control({ status: isRunning() ? 'paused' : 'running' }));
  byId('step').onclick = () => attempt(step());
  byId('reset').onclick = () => attempt(reset());
  byId('rewind').onclick = () => attempt(rewind(chosen.value!));
  byId('fork').onclick = () => attempt(fork(chosen.value));
  byId('keep-present').onclick = () => (chosen.value = undefined);
  speeds.onchange = () => attempt(control({ speed: Number(speeds.value) }));
  timeline.oninput = () => (chosen.value = timeline.valueAsNumber);
  session.world.subscribe(() => (chosen.value = undefined));

  effect(() => void (byId<HTMLFieldSetElement>('playback').disabled = !session.mayWrite));

  effect(() => {
    byId('rewind').hidden = byId('keep-present').hidden = chosen.value === undefined;
    byId('reset').hidden = chosen.value !== undefined;
  });

  effect(() => {
    const { tick = 0, status, speed = 1 } = session.frame.value ?? {};
    const info = server.worlds.value.find(({ id }) => id === session.world.value);
    const shown = chosen.value ?? tick;
    const time = clockTime(shown / (session.config.value?.tickRate ?? 1));
    byId('play').ariaLabel = status === 'running' ? 'Pause' : 'Play';
    byId<HTMLButtonElement>('play').disabled = byId<HTMLButtonElement>('step').disabled = status === 'failed';
    setText(byId('time'), time);
    setText(byId('tick'), `tick ${shown.toLocaleString('en')}`);
    timeline.ariaValueText = time;
    if (chosen.value === undefined) {
      Object.assign(timeline, { min: Math.min(tick, info?.oldestTick ?? 0), max: info?.lastTick ?? tick, value: tick });
    }
    if (speed === shownSpeed) return;
    shownSpeed = speed;
    const offered = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    speeds.replaceChildren(
      ...offered.map((value) => element('option', { value: String(value), selected: value === speed }, `${value}×`)),
    );
  });
}
