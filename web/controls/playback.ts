// Play, pause, step and speed: of one world by the server's clock, or of two compared worlds by the page's.
import { computed, effect } from '@preact/signals-core';
import type { Comparison } from '../compare/comparison.ts';
import { byId, element } from '../dom.ts';
import { attempt } from '../toast.ts';
import type { Session } from '../world/session.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];

export function mountPlayback(session: Session, comparison: Comparison): void {
  const { server } = session;
  const { clock } = comparison;
  const speeds = byId<HTMLSelectElement>('speed');
  const status = computed(() => comparison.status.value);
  const speed = computed(() => (comparison.isOn.value ? clock.speed.value : (session.frame.value?.speed ?? 1)));

  const setRunning = async (isRunning: boolean): Promise<void> => {
    if (comparison.isOn.value) await (isRunning ? clock.run() : clock.pause());
    else await server.control(session.world.value!, { status: isRunning ? 'running' : 'paused' });
  };

  const step = async (): Promise<void> => {
    if (comparison.isOn.value) return clock.step();
    if (status.value === 'running') await setRunning(false);
    await session.stream!.step();
  };

  const showSpeed = (): void => {
    const offered = [...new Set([...SPEEDS, speed.value])].sort((a, b) => a - b);
    speeds.replaceChildren(
      ...offered.map((value) => element('option', { value: `${value}`, selected: value === speed.value }, `${value}×`)),
    );
  };

  const setSpeed = async (value: number): Promise<void> => {
    try {
      if (comparison.isOn.value) clock.speed.value = value;
      else await server.control(session.world.value!, { speed: value });
    } catch (error) {
      showSpeed();
      throw error;
    }
  };

  byId('play').onclick = () => attempt(setRunning(status.value !== 'running'));
  byId('step').onclick = () => attempt(step());
  speeds.onchange = () => attempt(setSpeed(Number(speeds.value)));

  effect(showSpeed);
  effect(() => {
    byId<HTMLFieldSetElement>('playback').disabled = !session.mayWrite;
    byId('play').ariaLabel = status.value === 'running' ? 'Pause' : 'Play';
    byId<HTMLButtonElement>('play').disabled = byId<HTMLButtonElement>('step').disabled = status.value === 'failed';
  });
}
