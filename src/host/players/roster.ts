import { quote } from '../../core/schema/messages.ts';
import type { PlayerInfo } from '../../protocol/players.ts';
import { HostError } from '../errors.ts';
import { playerEnded } from './errors.ts';

/** A player as it is stored. It never changes: another takes its place. */
export interface Player extends PlayerInfo {
  readonly tokenHash: string;
}

/** The players of one world, oldest first. */
export class Roster {
  readonly #byId: Map<string, Player>;
  readonly #idsByHash: Map<string, string>;
  readonly #revisions = new Map<string, number>();
  #all: readonly Player[] | undefined;

  constructor(players: readonly Player[] = []) {
    this.#byId = new Map(players.map((player) => [player.id, player]));
    this.#idsByHash = new Map(players.map(({ id, tokenHash }) => [tokenHash, id]));
  }

  /** The same list until something changes. */
  get all(): readonly Player[] {
    return (this.#all ??= [...this.#byId.values()]);
  }

  find(id: string | undefined): Player | undefined {
    return this.#byId.get(id ?? '');
  }

  get(id: string): Player {
    const player = this.find(id);
    if (player) return player;
    throw new HostError('player_not_found', `The world has no player with the id ${quote(id)}.`);
  }

  /** Differs whenever a player has been changed. */
  revisionOf(id: string | undefined): number {
    return this.#revisions.get(id ?? '') ?? 0;
  }

  withToken(tokenHash: string): Player | undefined {
    return this.find(this.#idsByHash.get(tokenHash));
  }

  /** The player for whom a request or a socket acts. Throws if it has ended since its token was checked. */
  acting(id: string): Player {
    const player = this.find(id);
    if (player) return player;
    throw playerEnded();
  }

  put(player: Player): void {
    this.#byId.set(player.id, player);
    this.#revisions.set(player.id, this.revisionOf(player.id) + 1);
    this.#idsByHash.set(player.tokenHash, player.id);
    this.#all = undefined;
  }

  delete({ id, tokenHash }: Player): void {
    this.#byId.delete(id);
    this.#revisions.delete(id);
    this.#idsByHash.delete(tokenHash);
    this.#all = undefined;
  }

  /** Takes away the creatures that have not been born, as after a rewind. Others will get their ids. */
  dropCreaturesFrom(nextId: number): void {
    for (const player of this.all) {
      const creatures = player.creatures.filter((id) => id < nextId);
      if (creatures.length < player.creatures.length) this.put({ ...player, creatures });
    }
  }
}

export function playerInfoOf(player: Player): PlayerInfo {
  const { id, creatures, commands, queries, radius, fields, visibleBy, events, suspended } = player;
  return { id, creatures, commands, queries, radius, fields, visibleBy, events, suspended };
}
