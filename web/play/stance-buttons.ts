// The stance buttons are keys for fingers: they too can be tapped or held.
import { byId } from '../dom.ts';
import type { KeyHandlers } from './keyboard.ts';

/** Milliseconds that a finger must rest before it counts, in which the browser may find that it scrolls. */
const TOUCH_DELAY = 160;

export function mountStanceButtons(keys: Pick<KeyHandlers, 'press' | 'release' | 'cancel'>): void {
  for (const control of ['crouch', 'prone', 'jump'] as const) {
    const button = byId(`key-${control}`);
    let down: { since: number; timer?: ReturnType<typeof setTimeout>; isPressed: boolean } | undefined;
    const press = (): void => {
      clearTimeout(down?.timer);
      if (!down || down.isPressed) return;
      down.isPressed = true;
      keys.press(control);
    };
    button.onpointerdown = ({ pointerId, pointerType, timeStamp, button: which }) => {
      if (which !== 0) return;
      button.setPointerCapture(pointerId);
      down = { since: timeStamp, isPressed: false };
      if (pointerType === 'touch') down.timer = setTimeout(press, TOUCH_DELAY);
      else press();
    };
    button.onpointerup = ({ timeStamp }) => {
      if (!down) return;
      press();
      keys.release(control, timeStamp - down.since);
    };
    button.onlostpointercapture = () => {
      clearTimeout(down?.timer);
      down = undefined;
      keys.cancel(control);
    };
    button.oncontextmenu = (event) => event.preventDefault();
    // A click from the keyboard or a screen reader comes without a pointer.
    button.onclick = ({ detail }) => {
      if (detail > 0) return;
      keys.press(control);
      keys.release(control, 0);
    };
  }
}
