// What a click on the map does.
import { effect } from '@preact/signals-core';
import { clamp } from '../art/paint.ts';
import { element, byId } from '../dom.ts';
import type { Point } from '../map/camera.ts';
import { watchGestures } from '../map/gestures.ts';
import type { WorldMap } from '../map/world-map.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';
import type { InputController } from './input-controller.ts';

/** World units. */
const SCARE_RADIUS = 20;
const MARK_RADIUS = 2.5;

/** Each tool that changes the world, with the plugin that it needs. */
const NEEDS = { send: 'movement', spawn: undefined, scare: 'flee' };

/** Returns the function that uses the chosen tool at a point of the screen. */
export function mountTools(
  session: Session,
  selection: Selection,
  map: WorldMap,
  input: InputController,
): (x: number, y: number) => void {
  const { camera } = map;
  const species = byId<HTMLSelectElement>('spawn-species');
  const radio = (tool: string): HTMLInputElement => byId(`tool-${tool}`);
  const showSpecies = (): void => void (species.hidden = !radio('spawn').checked);

  const landAt = (screenX: number, screenY: number): Point => {
    const { x, z } = camera.pointAt(screenX, screenY);
    return { x: clamp(x, -camera.halfSize, camera.halfSize), z: clamp(z, -camera.halfSize, camera.halfSize) };
  };

  const send = (x: number, y: number): void => {
    if (input.sendTo(landAt(x, y))) map.ripple(landAt(x, y), MARK_RADIUS);
  };

  const use = (x: number, y: number): void => {
    const point = landAt(x, y);
    if (radio('spawn').checked) {
      void session.send({ type: 'world.spawn', species: species.value, ...point });
      map.ripple(point, MARK_RADIUS);
    } else if (radio('scare').checked) {
      void session.send({ type: 'flee.alarm', ...point, radius: SCARE_RADIUS });
      map.ripple(point, SCARE_RADIUS);
    } else if (radio('send').checked && selection.id.value !== undefined) send(x, y);
    else selection.select(map.creatureAt(x, y));
  };

  watchGestures(byId('map'), {
    pan(byX, byY) {
      selection.isFollowed.value = false;
      camera.pan(byX, byY);
    },
    zoom: (factor, x, y) => (selection.isFollowed.value ? camera.zoom(factor) : camera.zoom(factor, x, y)),
    tap: use,
    secondaryTap: send,
  });
  byId('map').addEventListener('mousemove', ({ offsetX, offsetY }) => {
    byId('map').dataset.over = map.creatureAt(offsetX, offsetY) === undefined ? 'land' : 'creature';
  });

  byId('tools').addEventListener('change', showSpecies);
  effect(() => {
    const config = session.config.value;
    for (const [tool, plugin] of Object.entries(NEEDS)) {
      radio(tool).disabled = !session.mayWrite || (plugin !== undefined && !config?.has(plugin));
      if (radio(tool).disabled && radio(tool).checked) radio('select').checked = true;
    }
    const chosen = species.value;
    const names = config?.species.map(({ name }) => name) ?? [];
    species.replaceChildren(
      ...names.map((name) => element('option', { value: name, selected: name === chosen }, name)),
    );
    showSpecies();
  });
  return use;
}
