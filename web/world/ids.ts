// Ids for the worlds that the page makes.

/** The longest id that the server takes. */
const MAX_LENGTH = 64;

/** It ends at random, since creating replaces, and no list shows the worlds of other servers. */
function withEnding(stem: string, joint: string): string {
  const ending = joint + Array.from({ length: 5 }, () => Math.floor(36 * Math.random()).toString(36)).join('');
  return stem.slice(0, MAX_LENGTH - ending.length) + ending;
}

/** After a scenario or a file, whatever characters its name has. */
export function newWorldId(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return withEnding(words?.join('-') ?? 'world', '-');
}

/** A proxy keeps ids that are alike up to “--” on one server, which is where a fork is made. */
export function copyId(source: string, purpose: 'fork' | 'peek'): string {
  return withEnding(source.replace(/--fork-\w+$/, ''), `--${purpose}-`);
}

/** Whether a world is one of the copies through which a page looks at the past, and which last an instant. */
export function isPeek(id: string): boolean {
  return /--peek-\w{5}$/.test(id);
}
