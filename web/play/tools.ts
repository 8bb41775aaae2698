// What a click on the map does.
import { effect } from '@preact/signals-core';
import { clamp } from '../art/paint.ts';
import type { Timeline } from '../controls/timeline.ts';
import { byId, element } from '../dom.ts';
import type { Editor } from '../edit/editor.ts';
import type { Point } from '../map/camera.ts';
import { doorAt, type ShownDoor } from '../map/doors.ts';
import { watchGestures, type GestureHandlers, type Place } from '../map/gestures.ts';
import type { Stage } from '../map/stage.ts';
import { toast } from '../toast.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';
import type { InputController } from './input-controller.ts';

/** World units. */
const SCARE_RADIUS = 20;
const MARK_RADIUS = 2.5;

/** Each tool that changes the world, with the command that it sends. */
const COMMANDS = { send: 'movement.goTo', spawn: 'world.spawn', scare: 'flee.alarm', edit: undefined };

export interface PlayParts {
  readonly session: Session;
  readonly selection: Selection;
  readonly stage: Stage;
  readonly editor: Editor;
  readonly timeline: Timeline;
}

const radio = (tool: string): HTMLInputElement => byId(`tool-${tool}`);

/** Returns the function that uses the chosen tool at a place on the map. */
export function mountTools(parts: PlayParts, input: InputController): (place: Place) => void {
  const { session, selection, stage, editor, timeline } = parts;
  const { camera, map, originalMap } = stage;
  const species = byId<HTMLSelectElement>('spawn-species');

  const landAt = (place: Place): Point => {
    const { x, z } = camera.pointAt(place.x, place.y);
    return { x: clamp(x, -camera.halfSize, camera.halfSize), z: clamp(z, -camera.halfSize, camera.halfSize) };
  };

  /** A tool would act on the present, where things are not as the preview shows them. */
  const isPast = (): boolean => {
    if (timeline.chosen.value !== undefined) toast('This is a preview. Rewind to it, or cancel, and then act.');
    return timeline.chosen.value !== undefined;
  };

  const doorUnder = (place: Place): ShownDoor | undefined =>
    session.maySend('world.updateThing') ? doorAt(session.frame.value, camera, landAt(place)) : undefined;

  const send = (place: Place): void => {
    if (!editor.cancel() && !isPast() && input.sendTo(landAt(place))) map.ripple(landAt(place), MARK_RADIUS);
  };

  const use = (place: Place): void => {
    const point = landAt(place);
    if (radio('select').checked || (radio('send').checked && selection.id.value === undefined)) {
      const [creature, door] = [map.creatureAt(place.x, place.y), doorUnder(place)];
      if (creature !== undefined || !door) selection.select(creature);
      else if (!isPast()) void session.send({ type: 'world.updateThing', thing: door.id, open: !door.isOpen });
    } else if (radio('send').checked) send(place);
    else if (isPast()) return;
    else if (radio('edit').checked) editor.tap(point);
    else if (radio('spawn').checked) {
      void session.send({ type: 'world.spawn', species: species.value, ...point });
      map.ripple(point, MARK_RADIUS);
    } else {
      void session.send({ type: 'flee.alarm', ...point, radius: SCARE_RADIUS });
      map.ripple(point, SCARE_RADIUS);
    }
  };

  const looking: Pick<GestureHandlers, 'pan' | 'zoom'> = {
    pan(byX, byY, isPinch) {
      if (isPinch && selection.isFollowed.value) return;
      selection.isFollowed.value = false;
      camera.pan(byX, byY);
    },
    zoom: (factor, x, y) => (selection.isFollowed.value ? camera.zoom(factor) : camera.zoom(factor, x, y)),
  };

  watchGestures(map.canvas, {
    ...looking,
    tap: use,
    secondaryTap: send,
    startDrag(from) {
      if (!radio('edit').checked || isPast()) return undefined;
      selection.isFollowed.value = false;
      const drag = editor.drag(landAt(from));
      return { ...drag, move: (to) => drag.move(landAt(to)) };
    },
  });

  const refuse = (): void => toast('The original stays as it is. Tools and rules act on the copy.');
  watchGestures(originalMap.canvas, {
    ...looking,
    tap: ({ x, y }) => (radio('select').checked ? selection.select(originalMap.creatureAt(x, y)) : refuse()),
    secondaryTap: refuse,
  });

  map.canvas.addEventListener('pointermove', ({ offsetX: x, offsetY: y, buttons }) => {
    if (buttons) return;
    if (radio('edit').checked) editor.hover(landAt({ x, y }));
    else map.canvas.dataset.over = (map.creatureAt(x, y) ?? doorUnder({ x, y })) ? 'target' : 'land';
  });
  map.canvas.addEventListener('mouseleave', () => editor.hover(undefined));

  effect(() => {
    const config = session.config.value;
    // A short loss of the connection must not put the tool down.
    if (!config) return;
    for (const [tool, type] of Object.entries(COMMANDS)) {
      const isAllowed = type ? session.maySend(type) : session.server.access.value === 'full';
      const plugin = type?.split('.')[0] ?? 'world';
      radio(tool).disabled = !isAllowed || (plugin !== 'world' && !config.has(plugin));
      radio(tool).parentElement!.hidden = config.player !== undefined && !isAllowed;
      if (radio(tool).disabled && radio(tool).checked) radio('select').checked = true;
    }
    const names = config.species.map(({ name }) => name);
    if (names.join() === [...species.options].map(({ value }) => value).join()) return;
    const chosen = species.value;
    species.replaceChildren(
      ...names.map((name) => element('option', { value: name, selected: name === chosen }, name)),
    );
  });
  return use;
}
