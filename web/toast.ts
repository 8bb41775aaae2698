import { byId } from './dom.ts';

/** Milliseconds: enough to notice it, and then to read each character. */
const MIN_TIME = 2500;
const TIME_A_CHARACTER = 45;

/** Says something over the map for a moment. */
export function toast(message: string): void {
  const text = new Text(message);
  byId('toast').replaceChildren(text);
  setTimeout(() => text.remove(), MIN_TIME + TIME_A_CHARACTER * message.length);
}

/** For when what it said no longer holds. */
export function clearToast(): void {
  byId('toast').replaceChildren();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Lets something that the user asked for run, and says so if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => toast(messageOf(error)));
}
