// A double click on a button must do no more than a single one.
import { attempt } from '../toast.ts';

/** Two presses this close, in milliseconds and pixels, are a double click. */
const DOUBLE_CLICK_MS = 450;
const DOUBLE_CLICK_PIXELS = 6;

/** A handler that passes over the second half of a double click, and any call while the last is still at work. */
export function once(work: () => Promise<unknown>): (event?: Event) => void {
  let isBusy = false;
  return (event) => {
    if (isBusy || (event instanceof MouseEvent && event.detail > 1)) return;
    isBusy = true;
    attempt(work().finally(() => (isBusy = false)));
  };
}

/** When a click takes its button away or opens a dialog, a second would land on whatever has come to be there. */
export function dropStrayClicks(): void {
  let last: { button: Element; event: MouseEvent } | undefined;
  let isStray = false;
  const guard = (event: MouseEvent): void => {
    const button = event.target instanceof Element ? event.target.closest('button') : null;
    if (event.type === 'pointerdown') {
      isStray =
        last !== undefined &&
        last.button !== button &&
        event.timeStamp - last.event.timeStamp < DOUBLE_CLICK_MS &&
        Math.hypot(event.x - last.event.x, event.y - last.event.y) < DOUBLE_CLICK_PIXELS;
    }
    // A click from the keyboard or from a script has no `detail`.
    if (event.type === 'click' && event.detail === 0) return;
    if (isStray) {
      event.stopPropagation();
      event.preventDefault();
    } else if (event.type === 'click') last = button ? { button, event } : undefined;
  };
  addEventListener('pointerdown', guard, true);
  addEventListener('click', guard, true);
  // Whoever types in between means the second click.
  addEventListener('input', () => (last = undefined), true);
}
