// Rewind, Reset, Fork and Compare.
import { effect } from '@preact/signals-core';
import { dataOf, type Schemas } from 'wildtick/client';
import type { Comparison } from '../compare/comparison.ts';
import { byId } from '../dom.ts';
import { keepingDoors } from '../edit/doors.ts';
import { clockTime } from '../format.ts';
import type { InputController } from '../play/input-controller.ts';
import { attempt, toast } from '../toast.ts';
import { copyId } from '../world/ids.ts';
import type { Router } from '../world/router.ts';
import type { Session } from '../world/session.ts';
import { once } from './clicks.ts';
import { confirm } from './confirm.ts';
import type { Timeline } from './timeline.ts';

export function mountHistory(
  session: Session,
  comparison: Comparison,
  timeline: Timeline,
  router: Router,
  input: InputController,
): void {
  const { server } = session;
  /** For each fork that this page has made, the world that it came from. */
  const sources = new Map<string, string>();
  const at = (id: string): Session['at'] => ({ params: { path: { id } } });
  const timeOf = (tick = 0): string => clockTime(tick / (session.config.value?.tickRate ?? 1));

  const reset = async (): Promise<void> => {
    const text = `It starts again at 0:00, with its present rules and terrain. All that has happened since is lost.`;
    if (!(await confirm({ title: `Reset ${session.world.value}?`, text, yes: 'Reset' }))) return;
    const wasRunning = session.frame.value?.status !== 'paused';
    await keepingDoors(session, () => dataOf(server.api.POST('/v1/worlds/{id}/reset', { ...session.at, body: {} })));
    if (wasRunning) await server.control(session.world.value!, { status: 'running' });
  };

  const rewind = async (): Promise<void> => {
    const tick = timeline.chosen.value!;
    const title = `Rewind ${comparison.isOn.value ? 'both worlds ' : ''}to ${timeOf(tick)}?`;
    const text = 'All that came after is lost, changes of rules and terrain too. Fork keeps both.';
    // A recording keeps what lies ahead.
    const isRecording = session.info.value?.lastTick !== undefined;
    if (!isRecording && !(await confirm({ title, text, yes: 'Rewind' }))) return;
    if (comparison.isOn.value) await comparison.clock.pause();
    for (const { at } of comparison.sessions) {
      await dataOf(server.api.POST('/v1/worlds/{id}/rewind', { ...at, body: { tick } }));
    }
    timeline.cancel();
  };

  const copy = async (source: string, tick: number | undefined): Promise<Schemas['World']> => {
    // Otherwise the copy would keep a creature under orders, which the source lets go of when the page leaves it.
    await input.leave();
    const body = { id: copyId(source, 'fork'), ...(tick !== undefined && { tick }) };
    const made = await dataOf(server.api.POST('/v1/worlds/{id}/fork', { ...at(source), body }));
    sources.set(made.id, source);
    return made;
  };

  const fork = async (): Promise<void> => {
    const source = session.world.value!;
    const { id } = await copy(source, timeline.chosen.value);
    router.go({ world: id });
    toast(`This is a paused copy of ${source}. Compare shows the two side by side.`);
  };

  /** The source itself if it stands still at that tick, and otherwise a copy that is brought there. */
  const sourceAt = async (source: string, tick: number): Promise<string> => {
    const info = await dataOf(server.api.GET('/v1/worlds/{id}', at(source)));
    if (info.tick === tick && info.status === 'paused') return source;
    const made = await copy(source, info.tick < tick ? undefined : tick);
    const body = { ticks: Math.max(0, tick - made.tick) };
    await dataOf(server.api.POST('/v1/worlds/{id}/step', { ...at(made.id), body }));
    sources.delete(made.id);
    return made.id;
  };

  const compare = async (): Promise<void> => {
    const shown = session.world.value!;
    if (comparison.isOn.value) return router.go({ world: shown });
    const chosen = timeline.chosen.value;
    const source = server.worlds.value.find(({ id }) => id === sources.get(shown))?.id;
    const paused = await server.control(shown, { status: 'paused' });
    const isFork = source !== undefined && chosen === undefined;
    const { id, tick } = isFork ? paused : await copy(shown, chosen);
    router.go({ world: id, compare: await sourceAt(isFork ? source : shown, tick) });
    byId<HTMLInputElement>('tab-rules').checked = true;
    attempt(comparison.clock.run());
  };

  byId('reset').onclick = once(reset);
  byId('rewind').onclick = once(rewind);
  byId('fork').onclick = once(fork);
  byId('compare').onclick = once(compare);
  byId('end-comparison').onclick = () => router.go({ world: session.world.value });
  effect(() => {
    byId('compare').ariaPressed = String(comparison.isOn.value);
    byId<HTMLButtonElement>('reset').disabled = comparison.isOn.value;
  });
}
