// The newest events of the world, and the history of the selected creature.
import { computed } from '@preact/signals-core';
import { dataOf, type StreamEvent } from 'wildtick/client';
import { byId, element, setText } from '../dom.ts';
import { clockTime } from '../format.ts';
import { toast } from '../toast.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';
import { CreatureNames } from './creature-names.ts';
import { EventList } from './event-list.ts';
import { sentenceOf, type Context } from './event-words.ts';
import type { JsonSchema } from './setting-input.ts';

const WORLD_ROWS = 12;
const HISTORY_ROWS = 60;

/** These happen all the time, so they are only in a creature's own history. */
const ROUTINE = new Set([
  'movement.arrived',
  'movement.stuck',
  'movement.activityChanged',
  'combat.hit',
  'steering.waypoint',
]);

export function mountEvents(session: Session, selection: Selection): void {
  const names = new CreatureNames(session, selection);
  const subject = computed(() => selection.id.value ?? selection.departed.value);
  const nameOf = (id: unknown): string => names.nameOf(id);

  const references = computed(() => {
    const declared = session.server.plugins.value.flatMap(({ events }) => events);
    const keysOf = ({ properties = {} }: JsonSchema): string[] =>
      Object.keys(properties).filter((key) => properties[key]!['x-creature']);
    return new Map(declared.map(({ type, schema }) => [type, keysOf(schema)]));
  });
  const referencesOf = (type: string): readonly string[] => references.value.get(type) ?? ['creature'];
  const contextOf = (events: readonly StreamEvent[]): Context => ({ nameOf, referencesOf, events });

  const idsIn = (events: readonly StreamEvent[]): unknown[] =>
    events.flatMap((event) => referencesOf(event.type).map((key) => event[key]));
  const learnNames = (events: readonly StreamEvent[]): Promise<void> => names.fetch(idsIn(events));
  const world = new EventList(byId('events'), WORLD_ROWS, learnNames);
  const history = new EventList(byId('history-rows'), HISTORY_ROWS, learnNames);

  const rowOf = (event: StreamEvent, ...children: (HTMLElement | false)[]): HTMLElement => {
    const time = element('time', {}, clockTime(event.tick / (session.config.value?.tickRate ?? 1)));
    return element('li', { title: JSON.stringify(event) }, time, ...children);
  };

  const buttonFor = (id: number): HTMLElement => {
    const button = element('button', { onclick: () => selection.select(id, true) }, nameOf(id));
    button.style.setProperty('--color', names.speciesOf(id)?.skin.color ?? '#c9c5b0');
    return button;
  };

  /** Kept, since the two streams tell of a creature's end one after the other. */
  let removalNotice: { id: number; text: string } | undefined;
  /** The newest event that the history has been given. While its past is being fetched, live events wait. */
  let historyCursor: { seq: number; waiting?: StreamEvent[] } = { seq: 0 };
  const addToHistory = (events: readonly StreamEvent[]): void => {
    const id = subject.peek();
    if (id === undefined) return;
    const own = events.filter((event) => referencesOf(event.type).some((key) => event[key] === id));
    if (historyCursor.waiting) return void historyCursor.waiting.push(...own);
    const fresh = own.filter(({ seq }) => seq > historyCursor.seq);
    historyCursor.seq = fresh.at(-1)?.seq ?? historyCursor.seq;
    for (const named of idsIn(fresh)) names.speciesOf(named);
    history.add(fresh, (event) => rowOf(event, element('span', {}, sentenceOf(event, id, contextOf(own)))));
    const end = fresh.find(({ type, creature }) => type === 'world.removed' && creature === id);
    if (end) removalNotice = { id, text: `${nameOf(id)} ${sentenceOf(end, id, contextOf(own))}.` };
    if (end && selection.departed.peek() === id) toast(removalNotice!.text);
  };

  selection.departed.subscribe((id) => id !== undefined && id === removalNotice?.id && toast(removalNotice.text));

  subject.subscribe((id) => {
    history.clear();
    byId('history').hidden = id === undefined;
    if (id === undefined) return;
    const mine = (historyCursor = { seq: 0, waiting: [] } as typeof historyCursor);
    const catchUp = (past: readonly StreamEvent[]): void => {
      if (historyCursor !== mine) return;
      const live = mine.waiting!;
      delete mine.waiting;
      addToHistory(past);
      addToHistory(live);
    };
    if (session.server.player) return catchUp([]);
    const page = dataOf(session.server.api.GET('/v1/worlds/{id}/events', session.at));
    page.then(({ events }) => catchUp(events)).catch(() => catchUp([]));
  });
  selection.departed.subscribe((id) => {
    setText(byId('history-title'), id === undefined ? 'Its history' : `${nameOf(id)} is gone`);
    byId('close-history').hidden = id === undefined;
  });

  byId('close-history').onclick = () => selection.select(undefined);

  let lastTick = 0;
  session.frame.subscribe((frame) => {
    // Another world, or a past in which they have not happened.
    if (!frame || frame.tick < lastTick) {
      for (const list of [world, history]) list.clear(frame?.tick);
      historyCursor.seq = 0;
    }
    lastTick = frame?.tick ?? 0;
    const events = frame?.events ?? [];
    const notable = events.filter(({ type }) => !ROUTINE.has(type)).slice(-WORLD_ROWS);
    for (const named of idsIn(notable)) names.speciesOf(named);
    world.add(notable, (event) => {
      const words = element('span', {}, sentenceOf(event, event.creature, contextOf(events)));
      return rowOf(event, typeof event.creature === 'number' && buttonFor(event.creature), words);
    });
    addToHistory(events);
  });
}
