import type { Comparison } from '../compare/comparison.ts';
import { clearToast } from '../toast.ts';
import { readAddress, takeToken, writeAddress, type Address } from './address.ts';
import type { Selection } from './selection.ts';
import type { Session } from './session.ts';

/** Keeps what is on show and the browser's history in step, so that Back, Forward, links and reloads all work. */
export class Router {
  readonly #session: Session;
  readonly #selection: Selection;
  readonly #comparison: Comparison;

  constructor(session: Session, selection: Selection, comparison: Comparison) {
    this.#session = session;
    this.#selection = selection;
    this.#comparison = comparison;
    const { server } = session;
    server.onEnter = () => this.#show();
    selection.id.subscribe((creature) => session.world.value !== undefined && writeAddress({ creature }));
    session.world.subscribe((world) => (document.title = world === undefined ? 'Wildtick' : `${world} · Wildtick`));
    // A token that is added to the address of an open tab arrives here too.
    addEventListener('popstate', () => {
      const token = takeToken();
      if (token !== undefined) void server.enter(token);
      else if (server.access.value !== 'locked' && server.access.value !== 'unknown') this.#show();
    });
  }

  /** Without a world, it shows `default` or else the first. */
  go({ world, compare, creature }: Address, how: 'replaceState' | 'pushState' = 'pushState'): void {
    writeAddress({ world, compare, creature }, how);
    this.#show();
  }

  #show(): void {
    const { player } = this.#session.server;
    const asked = readAddress();
    const creature = player?.creatures.find((id) => id === asked.creature) ?? player?.creatures[0];
    const address: Address = player ? { world: player.world, creature } : asked;
    const ids = this.#session.server.worlds.value.map(({ id }) => id);
    const world = address.world ?? (ids.includes('default') ? 'default' : ids[0]);
    clearToast();
    // First, so that its creature is let go of while the socket is still open.
    this.#selection.select(undefined);
    writeAddress({ world, compare: address.compare });
    this.#session.open(world);
    this.#comparison.open(world === undefined || address.compare === world ? undefined : address.compare);
    if (world !== undefined) this.#selection.select(address.creature, true);
  }
}
