// Which key and which button does what.
import { effect, type Signal } from '@preact/signals-core';
import { byId } from '../dom.ts';
import { attempt } from '../toast.ts';
import { DIRECTIONS, type InputController } from './input-controller.ts';
import { labelKeyCaps, watchKeyboard, type Control } from './keyboard.ts';
import { mountStanceButtons } from './stance-buttons.ts';
import { mountTools, type PlayParts } from './tools.ts';

/** Keys that press a button of the page, if it is enabled. */
const BUTTONS = new Map([
  ['1', 'tool-select'],
  ['2', 'tool-send'],
  ['3', 'tool-spawn'],
  ['4', 'tool-scare'],
  ['5', 'tool-edit'],
  ['mod+z', 'undo'],
  ['mod+shift+z', 'redo'],
  ['mod+y', 'redo'],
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
export function mountPlay(parts: PlayParts, input: InputController): (elapsed: number) => void {
  const { session, selection, stage, editor, timeline } = parts;
  const { camera } = stage;
  const useTool = mountTools(parts, input);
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
      if (key === 'enter') useTool({ x: camera.width / 2, y: camera.height / 2 });
      // Escape ends one thing at a time, the most passing first.
      else if (key === 'escape' && (byId('menu').matches(':popover-open') || editor.cancel())) return false;
      else if (key === 'escape' && timeline.chosen.value !== undefined) timeline.cancel();
      else if (BUTTONS.has(key)) byId(BUTTONS.get(key)!).click();
      else return false;
      return true;
    },
  });
  void labelKeyCaps();

  mountStanceButtons(presses);

  byId('zoom-in').onclick = () => camera.zoom(ZOOM_STEP);
  byId('zoom-out').onclick = () => camera.zoom(1 / ZOOM_STEP);
  byId('show-all').onclick = () => {
    selection.isFollowed.value = false;
    camera.showAll();
  };
  byId('next').onclick = () => attempt(selection.selectNext());
  byId('let-go').onclick = () => input.letGo();
  byId('release').onclick = () => input.free();
  bindToggle(byId('overlay'), stage.showsOverlay, () => true);
  bindToggle(byId('follow'), selection.isFollowed, () => selection.id.value !== undefined);
  selection.id.subscribe((id) => byId('keys').toggleAttribute('data-playing', id !== undefined));
  effect(() => {
    for (const hint of byId('keys').querySelectorAll<HTMLElement>('[data-sends]'))
      hint.hidden = !session.maySend(hint.dataset.sends!);
  });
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
      if (isPointing && control && !document.querySelector('dialog[open]') && !control.closest('#open-menu, .command'))
        map.focus({ preventScroll: true });
    });
  after('click', 'button, summary, [type=radio], [type=checkbox]');
  after('change', 'select');
  // A list that is closed without a change tells nobody, so its keys are taken back when the next is pressed.
  let picked: Element | null = null;
  addEventListener('pointerdown', ({ target }) => (picked = (target as Element).closest('select')), true);
  addEventListener('focusout', ({ target }) => target === picked && (picked = null));
  addEventListener('keydown', ({ target, key }) => target === picked && key !== 'Tab' && map.focus(), true);
}
