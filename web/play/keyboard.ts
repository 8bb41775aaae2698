// Turns key events into presses that always end: in a release with its duration, or in a cancellation.

export type Control = 'crouch' | 'prone' | 'jump' | 'up' | 'down' | 'left' | 'right';

export interface KeyHandlers {
  press(control: Control): void;
  release(control: Control, heldMs: number): void;
  cancel(control: Control): void;
  /** Any other key, by its character in lower case or its name, after `mod+` with Ctrl or Cmd. Returns whether it took the key. */
  shortcut(key: string): boolean;
}

/** By place on the keyboard, so that the cluster is the same under every layout. */
const BY_PLACE = new Map<string, Control>([
  ['KeyC', 'crouch'],
  ['KeyZ', 'prone'],
  ['Space', 'jump'],
  ['KeyW', 'up'],
  ['KeyA', 'left'],
  ['KeyS', 'down'],
  ['KeyD', 'right'],
  ['ArrowUp', 'up'],
  ['ArrowLeft', 'left'],
  ['ArrowDown', 'down'],
  ['ArrowRight', 'right'],
]);

/** A key that bears the letter works too, where its place has no other job: Z on QWERTZ, C and Z on Dvorak. */
const BY_LETTER = new Map<string, Control>([
  ['c', 'crouch'],
  ['z', 'prone'],
]);

/** Whether the focused element has its own use for the key. */
function isHandledByFocus({ code }: KeyboardEvent): boolean {
  const target = document.activeElement;
  if (!target) return false;
  // The list of species is picked from in mid-play, so it keeps only the keys that it cannot do without.
  if (target.id === 'spawn-species') return code.startsWith('Arrow') || code.endsWith('Enter');
  if (target.closest('dialog, select, textarea, input:not([type=checkbox], [type=radio], [type=range])')) return true;
  if (code.startsWith('Arrow')) return target.matches('input, [role=tab]');
  return (code === 'Space' || code.endsWith('Enter')) && target.matches('input, button, summary, a');
}

export function watchKeyboard(handlers: KeyHandlers): void {
  const held = new Map<string, { control: Control; since: number }>();
  const isHeld = (control: Control): boolean => [...held.values()].some((key) => key.control === control);

  const cancelAll = (): void => {
    const controls = new Set([...held.values()].map(({ control }) => control));
    held.clear();
    for (const control of controls) handlers.cancel(control);
  };

  addEventListener('keydown', (event) => {
    // macOS reports no key-up while Cmd is down.
    if (event.metaKey) cancelAll();
    // A browser that fills in a form sends key-downs without a key.
    if (!event.key || event.altKey || event.isComposing || isHandledByFocus(event)) return;
    const key = event.key.toLowerCase();
    if (event.metaKey || event.ctrlKey) {
      if (handlers.shortcut(`mod+${event.shiftKey ? 'shift+' : ''}${key}`)) event.preventDefault();
      return;
    }
    const control = BY_PLACE.get(event.code) ?? BY_LETTER.get(key);
    if (!control) {
      if ((!event.repeat || '+=-'.includes(key)) && handlers.shortcut(key)) event.preventDefault();
      return;
    }
    event.preventDefault();
    if (event.repeat || held.has(event.code)) return;
    if (!isHeld(control)) handlers.press(control);
    held.set(event.code, { control, since: event.timeStamp });
  });

  addEventListener('keyup', (event) => {
    const key = held.get(event.code);
    if (!key) return;
    held.delete(event.code);
    // The events' own times hold however late the page gets to them.
    if (!isHeld(key.control)) handlers.release(key.control, Math.max(0, event.timeStamp - key.since));
  });

  addEventListener('blur', cancelAll);
  document.addEventListener('visibilitychange', cancelAll);
}

/** Writes the letters of the user's layout on the key caps, in browsers that tell it. */
export async function labelKeyCaps(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const cap of document.querySelectorAll<HTMLElement>('kbd[data-code]')) {
    cap.textContent = layout?.get(cap.dataset.code!)?.toUpperCase() ?? cap.textContent;
  }
}
