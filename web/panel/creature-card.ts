import { effect } from '@preact/signals-core';
import type { Frame } from 'wildtick/client';
import { byId, prefersReducedMotion, setText } from '../dom.ts';
import { CreatureColumns, INTERPOLATED } from '../map/creature-columns.ts';
import { spaced } from '../format.ts';
import { withOwnFields } from '../world/own-fields.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';
import type { WorldConfig } from '../world/world-config.ts';
import { buildGauges, buildInspector, textOf, type Readout } from './inspector.ts';
import { drawSideView } from './side-view.ts';

function doingOf(creatures: CreatureColumns): string {
  const activity = creatures.activityOf(0);
  if (activity !== 'none') return spaced(activity);
  const isMoving = creatures.value('movement.moving', 0);
  if (isMoving === undefined) return '';
  const doing = creatures.value('movement.controlled', 0) ? (isMoving ? 'obeying' : 'awaiting orders') : undefined;
  const mood = creatures.moodOf(0);
  return (doing ?? (isMoving ? 'wandering' : 'resting')) + (mood === 'calm' ? '' : `, ${mood}`);
}

/** The card of the selected creature. Returns the function that draws its side view on each frame. */
export function mountCreatureCard(session: Session, selection: Selection): (now: number) => void {
  const canvas = byId<HTMLCanvasElement>('side-view');
  let built: { hello: unknown; readouts: Readout[] } | undefined;
  let drawn: Frame | undefined;

  /** The two streams learn of a new epoch one after the other. */
  const configFor = (frame: Frame | undefined): WorldConfig | undefined => session.sceneOf(frame)?.config;

  effect(() => {
    const frame = selection.frame.value;
    const config = configFor(frame);
    byId('creature').hidden = !frame;
    byId('species-list').hidden = !!frame;
    drawn = undefined;
    if (!frame || !config) return;
    const { fields, columns, ids } = frame.creatures;
    const species = config.species[columns.species![0]!];
    if (!species) return;
    const hello = selection.stream?.hello;
    if (built?.hello !== hello || !built) {
      built = {
        hello,
        readouts: [
          buildInspector(fields, selection.stream?.hello?.jsonFields ?? []),
          buildGauges(fields, species.maxHp),
        ],
      };
    }
    for (const show of built.readouts) show(frame.creatures);
    const text = (name: string): string => {
      const field = fields.find((field) => field.name === name);
      return field ? textOf(field, columns[name]![0]!) : '';
    };
    setText(byId('creature-name'), `${species.name} ${ids[0]}`);
    setText(
      byId('creature-doing'),
      [text('personality'), doingOf(new CreatureColumns(frame.creatures, config))]
        .filter((part) => part && part !== 'none')
        .join(' · '),
    );
    const isSet = (name: string): boolean => !!columns[name]?.[0];
    const isHeld = isSet('stance.crouchHeld') || isSet('stance.proneHeld');
    byId('orders').hidden = !session.maySend('movement.release', ids[0]) || !(isSet('movement.controlled') || isHeld);
    byId('stance').hidden = !columns['stance.base'];
    for (const button of byId('stance').querySelectorAll('button'))
      button.hidden = !session.maySend('stance.key', ids[0]);
    setText(byId('stance-base'), text('stance.base'));
    setText(byId('stance-current'), text('stance.current'));
  });

  // Measuring it on each frame would force a layout each time.
  let size = new DOMRectReadOnly();
  new ResizeObserver(([entry]) => {
    size = entry!.contentRect;
    drawn = undefined;
  }).observe(canvas);
  selection.id.subscribe((id) => {
    // An open form is waiting for the creature's id.
    if (id === undefined || document.querySelector('#rules .command[open]')?.checkVisibility()) return;
    byId<HTMLInputElement>('tab-watch').checked = true;
    byId('panel').scrollTop = 0;
  });

  return (now) => {
    const frame = selection.stream?.sample(now, INTERPOLATED);
    const config = configFor(frame);
    if (!frame || !config || frame === drawn || frame.creatures.count === 0 || size.width === 0) return;
    drawn = frame;
    const creatures = new CreatureColumns(withOwnFields(frame, selection.stream!.hello!).creatures, config);
    if (config.species[creatures.species[0]!])
      drawSideView(canvas, size, config, creatures, prefersReducedMotion() ? 0 : frame.time);
  };
}
