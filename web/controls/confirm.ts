import { byId, setText } from '../dom.ts';

interface Question {
  readonly title: string;
  readonly text: string;
  /** The labels of the two buttons. */
  readonly yes: string;
  readonly no?: string;
  /** Whether a yes loses nothing. */
  readonly isSafe?: boolean;
}

/** Asks in a dialog. The focus starts on no, which Escape and Back also mean. */
export function confirm({ title, text, yes, no = 'Cancel', isSafe = false }: Question): Promise<boolean> {
  const dialog = byId<HTMLDialogElement>('confirm');
  setText(byId('confirm-title'), title);
  setText(byId('confirm-text'), text);
  setText(byId('confirm-yes'), yes);
  setText(byId('confirm-no'), no);
  byId('confirm-yes').classList.toggle('danger', !isSafe);
  dialog.returnValue = '';
  dialog.showModal();
  // After Back, a yes would be about another world.
  const dismiss = (): void => dialog.close();
  addEventListener('popstate', dismiss);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      removeEventListener('popstate', dismiss);
      resolve(dialog.returnValue === 'yes');
    };
  });
}
