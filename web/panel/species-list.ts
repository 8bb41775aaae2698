import { effect, signal } from '@preact/signals-core';
import type { Schemas } from 'wildtick/client';
import { drawCreature, poseOf } from '../art/creature.ts';
import { fillOval, clearCanvas, SHADOW } from '../art/paint.ts';
import type { Skin } from '../art/skins.ts';
import { element, byId, setText } from '../dom.ts';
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
  const ctx = clearCanvas(canvas, PORTRAIT, PORTRAIT);
  ctx.transform(0.32, 0, 0, 0.32, PORTRAIT / 2, PORTRAIT - 4);
  fillOval(ctx, SHADOW, 0, 2, 42, 9);
  drawCreature(ctx, skin, poseOf(0.3, 0, 0, 'calm'));
  return canvas;
}

/** The species, as a key to the map. A click selects one of its creatures. */
export function mountSpeciesList(session: Session, selection: Selection): void {
  const met = new Set<string>();
  session.world.subscribe(() => met.clear());
  const listed = signal(new Map<string, HTMLElement>());
  effect(() => {
    const species = session.config.value?.species ?? [];
    const labels = new Map(species.map(({ name }) => [name, element('small')]));
    byId('species').replaceChildren(
      ...species.map(({ name, skin }) =>
        element(
          'button',
          { title: `Select the first ${name}`, onclick: () => attempt(selection.selectNext(name)) },
          portraitOf(skin),
          element('span', {}, `${name} `, labels.get(name)),
        ),
      ),
    );
    listed.value = labels;
  });
  effect(() => {
    const stats = session.stats.value;
    const labels = listed.value;
    const counts = countsOf(stats, 'species');
    for (const [name, amount] of labels) {
      setText(amount, stats ? (counts.get(name) ?? 0).toLocaleString('en') : '');
      if (counts.get(name)) met.add(name);
    }
    // A species that has died out stays listed, but one that never lived here would only be in the way.
    for (const [name, amount] of labels) amount.closest('button')!.hidden = met.size > 0 && !met.has(name);
    setText(byId('population'), stats?.creatureCount.toLocaleString('en') ?? '');
  });
}
