import type { Schemas } from 'wildtick/client';
import { drawCritter, poseOf } from '../art/creature.ts';
import { fillOval, freshPen, SHADOW } from '../art/paint.ts';
import type { Skin } from '../art/skins.ts';
import { element, part, setText } from '../dom.ts';
import { follow } from '../signal.ts';
import { attempt } from '../toast.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';

/** CSS pixels. */
const PORTRAIT = 56;

/** How many creatures have each label of a choice. */
export function countsOf(stats: Schemas['Stats'] | undefined, field: string): Map<string, number> {
  const aggregate = stats?.fields[field];
  return new Map(Object.entries(aggregate && 'counts' in aggregate ? aggregate.counts : {}));
}

function portraitOf(skin: Skin): HTMLCanvasElement {
  const canvas = element('canvas');
  const pen = freshPen(canvas, PORTRAIT, PORTRAIT);
  pen.transform(0.32, 0, 0, 0.32, PORTRAIT / 2, PORTRAIT - 4);
  fillOval(pen, SHADOW, 0, 2, 42, 9);
  drawCritter(pen, skin, poseOf(0.3, 0, 0, 'calm'));
  return canvas;
}

/** The species, as a key to the map. A click selects one of its creatures. */
export function mountRoster(session: Session, selection: Selection): void {
  let figures = new Map<string, HTMLElement>();
  follow([session.setting], () => {
    const species = session.setting.value?.species ?? [];
    figures = new Map(species.map(({ name }) => [name, element('small')]));
    part('species').replaceChildren(
      ...species.map(({ name, skin }) =>
        element(
          'button',
          { title: `Select the first ${name}`, onclick: () => attempt(selection.selectNext(name)) },
          portraitOf(skin),
          element('span', {}, `${name} `, figures.get(name)),
        ),
      ),
    );
  });
  follow([session.setting, session.stats], () => {
    const stats = session.stats.value;
    const counts = countsOf(stats, 'species');
    for (const [name, figure] of figures) setText(figure, stats ? (counts.get(name) ?? 0).toLocaleString('en') : '');
    setText(part('population'), stats?.creatureCount.toLocaleString('en') ?? '');
  });
}
