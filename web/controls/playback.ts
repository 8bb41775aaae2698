// The bar under the map: play, pause, step, speed, reset, and the timeline.
import { dataOf } from 'wildtick/client';
import { element, part, setText } from '../dom.ts';
import { follow, Signal } from '../signal.ts';
import { attempt, toast } from '../toast.ts';
import { clockTime } from '../format.ts';
import type { Session } from '../world/session.ts';
import { freshId } from './world-picker.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];

export function mountTransport(session: Session): void {
  const { server } = session;
  const timeline = part<HTMLInputElement>('timeline');
  const speeds = part<HTMLSelectElement>('speed');
  /** The moment picked on the timeline, which stands still meanwhile. */
  const chosen = new Signal<number | undefined>(undefined);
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
    chosen.set(undefined);
  };

  const fork = async (tick: number | undefined): Promise<void> => {
    const source = session.world.value!;
    // A proxy keeps ids that are alike up to “--” on one server, which is where a fork is made.
    const id = freshId(source.replace(/--fork-\w+$/, ''), '--fork-');
    const body = { id, ...(tick !== undefined && { tick }) };
    await session.adopt(dataOf(server.api.POST('/v1/worlds/{id}/fork', { ...session.at, body })), 'paused');
    toast(`This is ${id}, a paused copy of ${source}. Change its rules, and press play.`);
  };

  part('play').onclick = () => attempt(control({ status: isRunning() ? 'paused' : 'running' }));
  part('step').onclick = () => attempt(step());
  part('reset').onclick = () => attempt(reset());
  part('rewind').onclick = () => attempt(rewind(chosen.value!));
  part('fork').onclick = () => attempt(fork(chosen.value));
  part('keep-present').onclick = () => chosen.set(undefined);
  speeds.onchange = () => attempt(control({ speed: Number(speeds.value) }));
  timeline.oninput = () => chosen.set(timeline.valueAsNumber);
  session.world.listen(() => chosen.set(undefined));

  follow([session.link, server.access], () => (part<HTMLFieldSetElement>('transport').disabled = !session.mayWrite));

  follow([chosen], () => {
    part('rewind').hidden = part('keep-present').hidden = chosen.value === undefined;
    part('reset').hidden = chosen.value !== undefined;
  });

  follow([session.frame, server.worlds, chosen], () => {
    const { tick = 0, status, speed = 1 } = session.frame.value ?? {};
    const info = server.worlds.value.find(({ id }) => id === session.world.value);
    const shown = chosen.value ?? tick;
    const time = clockTime(shown / (session.setting.value?.tickRate ?? 1));
    part('play').ariaLabel = status === 'running' ? 'Pause' : 'Play';
    part<HTMLButtonElement>('play').disabled = part<HTMLButtonElement>('step').disabled = status === 'failed';
    setText(part('time'), time);
    setText(part('tick'), `tick ${shown.toLocaleString('en')}`);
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
