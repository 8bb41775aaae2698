import type { Frame, StreamEvent } from 'wildtick/client';
import { element, byId } from '../dom.ts';
import { clockTime, rounded, spaced } from '../format.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';

const KEPT = 12;
/** Often enough to seem live, and seldom enough to read. */
const REFRESH_MS = 300;
/** These happen all the time, so they are listed for the selected creature alone. */
const ROUTINE = new Set(['movement.arrived', 'movement.stuck', 'movement.activityChanged', 'combat.hit']);
/** Keys that stand elsewhere in the row, or only in its tooltip. */
const UNLISTED = new Set(['type', 'tick', 'seq', 'creature', 'from']);

/** The event's type, then its payload. */
function describe(event: StreamEvent): string {
  const details = Object.entries(event)
    .filter(([key, value]) => !UNLISTED.has(key) && value !== false)
    .map(([key, value]) => {
      if (value === true) return spaced(key);
      if (typeof value === 'string') return key === 'to' ? `→ ${value}` : value;
      const isFraction = typeof value === 'number' && !Number.isInteger(value);
      return `${spaced(key)} ${isFraction ? rounded(value, 0.1) : JSON.stringify(value)}`;
    });
  return [event.type, ...details].join(' ');
}

/** The newest events, each with a button that selects its creature. */
export function mountEvents(session: Session, selection: Selection): void {
  const list = byId('events');
  let waiting: StreamEvent[] = [];
  /** Tells the species of creatures that are out of sight, or have just gone. */
  let fullest: Frame | undefined;

  const buttonFor = (id: number): HTMLElement => {
    const table = [session.frame.value?.creatures, fullest?.creatures].find((table) => table && table.indexOf(id) >= 0);
    const species = table && session.config.value?.species[table.columns.species![table.indexOf(id)]!];
    const button = element(
      'button',
      { onclick: () => selection.select(id, true) },
      `${species?.name ?? 'creature'} ${id}`,
    );
    button.style.setProperty('--color', species?.skin.color ?? '#c9c5b0');
    return button;
  };

  const rowOf = (event: StreamEvent): HTMLElement =>
    element(
      'li',
      { title: JSON.stringify(event) },
      element('time', {}, clockTime(event.tick / (session.config.value?.tickRate ?? 1))),
      typeof event.creature === 'number' && buttonFor(event.creature),
      element('span', {}, describe(event)),
    );

  let lastTick = 0;
  session.frame.subscribe((frame) => {
    // Another world, or a past in which they have not happened.
    if (!frame || frame.tick < lastTick) {
      waiting = [];
      list.replaceChildren();
    }
    lastTick = frame?.tick ?? 0;
    if (!frame || frame.epoch !== fullest?.epoch || frame.creatures.count >= fullest.creatures.count) fullest = frame;
    const notable = frame?.events.filter(({ type, creature }) => !ROUTINE.has(type) || creature === selection.id.value);
    if (notable?.length) waiting = waiting.concat(notable).slice(-KEPT);
  });

  setInterval(() => {
    for (const event of waiting.splice(0)) list.prepend(rowOf(event));
    while (list.children.length > KEPT) list.lastChild!.remove();
  }, REFRESH_MS);
}
