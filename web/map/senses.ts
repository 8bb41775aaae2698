// What a map shows of the selected creature's mind: its way, and with the overlay its sight.
import type { ReadonlySignal } from '@preact/signals-core';
import { watchSenses } from '../world/senses.ts';
import type { Scene, Session } from '../world/session.ts';
import { traitValues } from '../world/traits.ts';
import type { CreatureColumns } from './creature-columns.ts';
import { drawRoute } from './overlay.ts';
import { drawCone, drawSeen, type Eyes } from './sight.ts';
import type { Decoration, View } from './world-map.ts';

/** World units, in a world without stance. */
const EYE_HEIGHT = 1.6;

function eyesOf({ server }: Session, { config }: Scene, creatures: CreatureColumns, row: number): Eyes | undefined {
  const plugin = server.plugins.value.find(({ id, name }) => name === 'perception' && config.plugins.includes(id));
  const { scenario } = config;
  if (!plugin?.traits.range || !plugin.traits.fieldOfView || !scenario || creatures.moodOf(row) === 'asleep')
    return undefined;
  const personality = config.field('personality')?.labels?.[creatures.value('personality', row) ?? -1] ?? '';
  const trait = (name: string): number => {
    const { species, personalities } = traitValues(scenario, plugin, name);
    return personalities[personality] ?? species[config.species[creatures.species[row]!]!.name] ?? 0;
  };
  return {
    x: creatures.x[row]!,
    z: creatures.z[row]!,
    heading: creatures.heading[row]!,
    height: creatures.value('stance.eyeHeight', row) ?? EYE_HEIGHT,
    range: trait('range'),
    fieldOfView: trait('fieldOfView'),
  };
}

/** The answers are about the present, so a map of the past goes without them. */
export function sensesOn(session: Session, view: View, preview: ReadonlySignal<unknown>): Decoration {
  const { camera, selected, showsOverlay } = view;
  const sensed = watchSenses(session, selected, showsOverlay);
  return {
    state: () => sensed.value,
    under(ctx, shown) {
      const { scene, creatures } = shown;
      const row = creatures.rowOf(selected.value);
      if (row < 0) return;
      const { route = [], seen = [] } =
        (!preview.value && sensed.value?.creature === selected.value && sensed.value) || {};
      const eyes = showsOverlay.value && eyesOf(session, scene, creatures, row);
      if (eyes) drawCone(ctx, camera, scene, eyes);
      if (showsOverlay.value) drawSeen(ctx, camera, shown, { x: creatures.x[row]!, z: creatures.z[row]! }, seen);
      drawRoute(ctx, camera, creatures, row, route.slice(0, -1));
    },
  };
}
