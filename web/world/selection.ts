import { batch, signal } from '@preact/signals-core';
import { dataOf, openStream, type Frame, type Stream } from 'wildtick/client';
import { toast } from '../toast.ts';
import { withOwnFields } from './own-fields.ts';
import type { Session } from './session.ts';

/** The selected creature. It has a stream of its own, which goes on while the map looks elsewhere. */
export class Selection {
  readonly id = signal<number | undefined>(undefined);
  /** Holds that creature alone, with all its fields. */
  readonly frame = signal<Frame | undefined>(undefined);
  readonly isFollowed = signal(false);
  /** The creature that was selected until it left the world. Its history stays on show. */
  readonly departed = signal<number | undefined>(undefined);
  stream: Stream | undefined;
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
    session.connection.subscribe((connection) => connection === 'missing' && this.select(undefined));
  }

  select(id: number | undefined, isFollowed = false): void {
    this.isFollowed.value = id !== undefined && isFollowed;
    this.departed.value = undefined;
    if (id === this.id.value) return;
    this.id.value = id;
    this.stream?.close();
    this.stream = undefined;
    if (id === undefined) {
      this.frame.value = undefined;
      return;
    }
    const { server, world } = this.#session;
    // Binary frames leave out JSON fields.
    this.stream = openStream({ ...server.address, world: world.value!, ids: [id], things: [], format: 'json' });
    this.stream.on('frame', (frame) => {
      if (frame.creatures.count > 0) {
        this.frame.value = withOwnFields(frame, this.stream!.hello!);
        return;
      }
      const wasHere = this.frame.value?.creatures.ids[0] === id;
      toast(`Creature ${id} is not in ${server.player ? 'sight' : 'this world'}${wasHere ? ' any more' : ''}.`);
      batch(() => {
        this.select(undefined);
        if (wasHere) this.departed.value = id;
      });
    });
  }

  /** The creature with the next id, of one species or of any. After the last comes the first. */
  async selectNext(species?: string): Promise<void> {
    const { server, at, connection } = this.#session;
    if (connection.value !== 'open') return;
    const own = this.#session.config.value?.player?.creatures.filter((id) =>
      this.#session.frame.value?.creatures.get(id),
    );
    if (own?.length === 0) return toast('You have no creature in this world.');
    if (own) return this.select(own[(own.indexOf(this.id.value!) + 1) % own.length], true);
    const firstAfter = async (after: number): Promise<number | undefined> => {
      const query = { after, limit: 1, fields: ['id'], ...(species !== undefined && { species: [species] }) };
      const page = await dataOf(server.api.GET('/v1/worlds/{id}/creatures', { params: { ...at.params, query } }));
      return (page.creatures as { id: number }[])[0]?.id;
    };
    const id = (await firstAfter(this.id.value ?? 0)) ?? (await firstAfter(0));
    if (id === undefined) toast(`This world has no ${species ?? 'creature'}. Add one with the Spawn tool.`);
    else this.select(id, true);
  }
}
