// Which key and which button does what.
import { effect, type Signal } from '@preact/signals-core';
import { byId } from '../dom.ts';
import type { WorldMap } from '../map/world-map.ts';
import { attempt } from '../toast.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';
import { DIRECTIONS, InputController } from './input-controller.ts';
import { labelKeyCaps, watchKeyboard, type Control } from './keyboard.ts';
import { mountTools } from './tools.ts';

/** Keys that press a button of the page, if it is enabled. */
const BUTTONS = new Map([
  ['1', 'tool-select'],
  ['2', 'tool-send'],
  ['3', 'tool-spawn'],
  ['4', 'tool-scare'],
  ['+', 'zoom-in'],
  ['=', 'zoom-in'],
  ['-', 'zoom-out'],
  ['0', 'show-all'],
  ['o', 'overlay'],
  ['f', 'follow'],
  ['n', 'next'],
  ['p', 'play'],
  ['.', 'step'],
  ['escape', 'let-go'],
]);

const ZOOM_STEP = 1.5;
/** How fast a direction key moves the map while nobody is selected, in pixels a millisecond. */
const PAN_SPEED = 0.7;

/** Returns the function that moves the map by the held keys, given the milliseconds since the last frame. */
export function mountPlay(session: Session, selection: Selection, map: WorldMap): (elapsed: number) => void {
  const { camera } = map;
  const input = new InputController(session, selection);
  const useTool = mountTools(session, selection, map, input);
  const held = new Set<Control>();
  const mark = (control: Control, isHeld: boolean): void => {
    held[isHeld ? 'add' : 'delete'](control);
    document.getElementById(`key-${control}`)?.toggleAttribute('data-held', isHeld);
  };
  const presses = {
    press(control: Control): void {
      mark(control, true);
      input.press(control);
    },
    release(control: Control, heldMs: number): void {
      mark(control, false);
      input.release(control, heldMs);
    },
    cancel(control: Control): void {
      mark(control, false);
      input.cancel(control);
    },
  };

  watchKeyboard({
    ...presses,
    shortcut(key) {
      if (key === 'enter') useTool(camera.width / 2, camera.height / 2);
      else if (BUTTONS.has(key)) byId(BUTTONS.get(key)!).click();
      else return false;
      return true;
    },
  });
  void labelKeyCaps();

  // The stance buttons are keys for fingers: they too can be tapped or held.
  for (const control of ['crouch', 'prone', 'jump'] as const) {
    const button = byId(`key-${control}`);
    let since = 0;
    button.onpointerdown = ({ pointerId, timeStamp, button: which }) => {
      if (which !== 0) return;
      button.setPointerCapture(pointerId);
      since = timeStamp;
      presses.press(control);
    };
    button.onpointerup = ({ timeStamp }) => presses.release(control, timeStamp - since);
    button.onlostpointercapture = () => presses.cancel(control);
    button.oncontextmenu = (event) => event.preventDefault();
    // A click from the keyboard or a screen reader comes without a pointer.
    button.onclick = ({ detail }) => {
      if (detail > 0) return;
      presses.press(control);
      presses.release(control, 0);
    };
  }

  byId('zoom-in').onclick = () => camera.zoom(ZOOM_STEP);
  byId('zoom-out').onclick = () => camera.zoom(1 / ZOOM_STEP);
  byId('show-all').onclick = () => {
    selection.isFollowed.value = false;
    camera.showAll();
  };
  byId('next').onclick = () => attempt(selection.selectNext());
  byId('let-go').onclick = () => input.letGo();
  bindToggle(byId('overlay'), map.showsOverlay, () => true);
  bindToggle(byId('follow'), selection.isFollowed, () => selection.id.value !== undefined);
  selection.id.subscribe((id) => byId('keys').toggleAttribute('data-playing', id !== undefined));
  returnFocusToMap();

  return (elapsed) => {
    if (selection.id.value !== undefined) return;
    for (const control of held) {
      const { x = 0, z = 0 } = DIRECTIONS[control] ?? {};
      camera.pan(-x * PAN_SPEED * elapsed, -z * PAN_SPEED * elapsed);
    }
  };
}

function bindToggle(button: HTMLElement, isOn: Signal<boolean>, mayBeOn: () => boolean): void {
  button.onclick = () => (isOn.value = !isOn.value && mayBeOn());
  effect(() => void (button.ariaPressed = String(isOn.value)));
}

/** After a click, Space and the arrows are meant for the creature, not for the control that was clicked. */
function returnFocusToMap(): void {
  const map = byId('map');
  let isPointing = false;
  addEventListener('pointerdown', () => map.toggleAttribute('data-pointer', (isPointing = true)), true);
  addEventListener(
    'keydown',
    ({ key }) => {
      isPointing = false;
      if (key === 'Tab') map.removeAttribute('data-pointer');
    },
    true,
  );
  const after = (type: string, selector: string): void =>
    addEventListener(type, ({ target }) => {
      const control = target instanceof Element ? target.closest(selector) : null;
      if (isPointing && control && !document.querySelector('dialog[open]')) map.focus({ preventScroll: true });
    });
  after('click', 'button, summary, [type=radio], [type=checkbox]');
  after('change', 'select');
}
