import type { Frame } from 'wildtick/client';
import { part, prefersStillness, setText } from '../dom.ts';
import { CreatureColumns, GLIDING } from '../map/creature-columns.ts';
import { follow } from '../signal.ts';
import { spaced } from '../format.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';
import type { Setting } from '../world/world-config.ts';
import { buildGauges, buildInspector, textOf, type Readout } from './inspector.ts';
import { drawSideView } from './side-view.ts';

function doingOf(herd: CreatureColumns): string {
  const activity = herd.activityOf(0);
  if (activity !== 'none') return spaced(activity);
  const isMoving = herd.value('movement.moving', 0);
  const doing = herd.value('movement.controlled', 0) ? (isMoving ? 'obeying' : 'awaiting orders') : undefined;
  const mood = herd.moodOf(0);
  return (doing ?? (isMoving ? 'wandering' : 'resting')) + (mood === 'calm' ? '' : `, ${mood}`);
}

/** The card of the selected creature. Returns the function that draws its side view on each frame. */
export function mountCreature(session: Session, selection: Selection): (now: number) => void {
  const canvas = part<HTMLCanvasElement>('side-view');
  let built: { fields: unknown; readouts: Readout[] } | undefined;
  let drawn: Frame | undefined;

  /** The two streams learn of a new epoch one after the other, and codes differ between epochs. */
  const settingFor = (frame: Frame | undefined): Setting | undefined =>
    frame?.epoch === session.stream?.hello?.world.epoch ? session.setting.value : undefined;

  follow([selection.frame, session.setting], () => {
    const frame = selection.frame.value;
    const setting = settingFor(frame);
    part('creature').hidden = !frame;
    part('roster').hidden = !!frame;
    drawn = undefined;
    if (!frame || !setting) return;
    const { fields, columns, ids } = frame.creatures;
    const species = setting.species[columns.species![0]!];
    if (!species) return;
    if (built?.fields !== fields) {
      built = { fields, readouts: [buildInspector(fields), buildGauges(fields, species.maxHp)] };
    }
    for (const show of built.readouts) show(frame.creatures);
    const text = (name: string): string => {
      const field = fields.find((field) => field.name === name);
      return field ? textOf(field, columns[name]![0]!) : '';
    };
    setText(part('creature-name'), `${species.name} ${ids[0]}`);
    setText(
      part('creature-doing'),
      `${text('personality')} · ${doingOf(new CreatureColumns(frame.creatures, setting))}`,
    );
    part('stance').hidden = !columns['stance.base'];
    setText(part('stance-base'), text('stance.base'));
    setText(part('stance-current'), text('stance.current'));
  });

  // Measuring it on each frame would force a layout each time.
  let size = new DOMRectReadOnly();
  new ResizeObserver(([entry]) => {
    size = entry!.contentRect;
    drawn = undefined;
  }).observe(canvas);
  selection.id.listen((id) => id !== undefined && (part<HTMLInputElement>('tab-watch').checked = true));

  return (now) => {
    const frame = selection.stream?.sample(now, GLIDING);
    const setting = settingFor(frame);
    if (!frame || !setting || frame === drawn || frame.creatures.count === 0 || size.width === 0) return;
    drawn = frame;
    const herd = new CreatureColumns(frame.creatures, setting);
    if (setting.species[herd.species[0]!])
      drawSideView(canvas, size, setting, herd, prefersStillness() ? 0 : frame.time);
  };
}
