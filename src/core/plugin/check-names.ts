// The small checks that every part of a declaration needs. They throw plain errors, which get the plugin's name later.
import { quote, unknownName } from '../schema/messages.ts';

const NAME = /^[A-Za-z][\w-]{0,63}$/;

export function ensure(holds: boolean, problem: string): void {
  if (!holds) throw new Error(problem);
}

export function checkKeys(what: string, record: object | undefined, known: readonly string[]): void {
  const stray = Object.keys(record ?? {}).find((key) => !known.includes(key));
  if (stray !== undefined) throw new Error(unknownName(what, stray, known));
}

export function checkNames(what: string, names: readonly string[], reserved = ''): void {
  const taken = new Set(reserved.toLowerCase().split(' '));
  for (const name of names) {
    const rule = 'must start with a letter, and have at most 64 letters, digits, _ and -';
    ensure(typeof name === 'string' && NAME.test(name), `The ${what} ${quote(name)} ${rule}.`);
    const isFree = !taken.has(name.toLowerCase()) && !(name in Object.prototype);
    ensure(isFree, `The ${what} "${name}" is reserved or already taken. Choose another.`);
    taken.add(name.toLowerCase());
  }
}
