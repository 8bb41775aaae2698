import type { Frame } from 'wildtick/client';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';
import type { Species } from '../world/world-config.ts';

/** A world of short lives would fill the cache without end. */
const MAX_KNOWN = 10_000;

/** The species of creatures that events name, who may have gone, or be outside the map's area. */
export class CreatureNames {
  readonly #session: Session;
  readonly #known = new Map<number, Species | undefined>();
  /** The latest frame, and the one before, which still has whoever has just gone. */
  #frames: (Frame | undefined)[] = [];

  constructor(session: Session, selection: Selection) {
    this.#session = session;
    session.frame.subscribe((frame) => {
      // After a rewind, ids come again.
      if (!frame || frame.tick < (this.#frames[0]?.tick ?? 0) || this.#known.size > MAX_KNOWN) this.#known.clear();
      this.#frames = [frame, this.#frames[0]];
    });
    selection.frame.subscribe((frame) => frame && this.#find(frame.creatures.ids[0]!, [frame]));
  }

  /** Such as `embrix 3`. */
  nameOf(id: unknown): string {
    return typeof id === 'number' ? `${this.speciesOf(id)?.name ?? 'creature'} ${id}` : 'somebody';
  }

  /** Remembers the answer. */
  speciesOf(id: unknown): Species | undefined {
    return typeof id === 'number' ? (this.#known.get(id) ?? this.#find(id, this.#frames)) : undefined;
  }

  /** Asks the server about those that no frame has shown. Without an answer they stay “creature”. */
  async fetch(named: readonly unknown[]): Promise<void> {
    const { server, at, config, connection } = this.#session;
    // Names and times need the world's config, which can come after the first events.
    if (named.length > 0) await this.#session.stream?.until().catch(() => {});
    const isNew = (id: unknown): id is number => typeof id === 'number' && !this.speciesOf(id) && !this.#known.has(id);
    const ids = [...new Set(named.filter(isNew))];
    if (ids.length === 0 || connection.value !== 'open' || server.player) return;
    for (const id of ids) this.#known.set(id, undefined);
    const params = { ...at.params, query: { ids, fields: ['species'] } };
    const reply = await server.api.GET('/v1/worlds/{id}/creatures', { params }).catch(() => undefined);
    for (const { id, species } of (reply?.data?.creatures ?? []) as { id: number; species: string }[]) {
      if (this.#known.has(id))
        this.#known.set(
          id,
          config.value?.species.find(({ name }) => name === species),
        );
    }
  }

  #find(id: number, frames: readonly (Frame | undefined)[]): Species | undefined {
    for (const frame of frames) {
      const scene = this.#session.sceneOf(frame);
      const table = scene?.frame.creatures;
      const species = table && scene.config.species[table.columns.species![table.indexOf(id)] ?? -1];
      if (species) return this.#known.set(id, species).get(id);
    }
    return undefined;
  }
}
