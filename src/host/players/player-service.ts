import { randomBytes } from 'node:crypto';
import type { Path } from '../../core/errors.ts';
import type { CommandResult } from '../../core/plugin/context.ts';
import type { AnyCommand } from '../../core/runtime/command-registry.ts';
import { isObject } from '../../core/schema/json.ts';
import { quote } from '../../core/schema/messages.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { Work } from '../../history/work.ts';
import { DEFAULT_RIGHTS, type PlayerInfo } from '../../protocol/players.ts';
import type { Results, Sender } from '../contract.ts';
import { HostError, isCoded } from '../errors.ts';
import { checkLimit } from '../limits.ts';
import type { LiveWorld } from '../world/live-world.ts';
import { answererOf, checkQueries } from '../world/queries.ts';
import type { WorldSet } from '../world/world-set.ts';
import { forPlayer, FULL } from './errors.ts';
import { changedRights } from './rights.ts';
import { playerInfoOf, type Player } from './roster.ts';
import { Sight } from './sight.ts';

function forbidden(problem: string, at: Path): HostError {
  return new HostError('forbidden', problem).at(at);
}

/** Makes and changes the players of one thread's worlds, and carries out what they send. */
export class PlayerService {
  readonly #worlds: WorldSet;

  constructor(worlds: WorldSet) {
    this.#worlds = worlds;
  }

  add(id: string, request: unknown, tokenHash: string): Promise<PlayerInfo> {
    return this.#worlds.write(id, (world) => {
      checkLimit(this.#worlds.limits, 'maxPlayers', world.players.all.length + 1, 'players in a world');
      const rights = changedRights(world.simulation, DEFAULT_RIGHTS, request);
      return put(world, { id: randomBytes(6).toString('hex'), ...rights, suspended: [], tokenHash });
    });
  }

  change(id: string, playerId: string, request: unknown): Promise<PlayerInfo> {
    const worlds = this.#worlds;
    function* changing(world: LiveWorld): Work<PlayerInfo> {
      const old = world.players.get(playerId);
      const player = { ...old, ...changedRights(world.simulation, old, request), suspended: [] };
      const hasLost = (key: 'creatures' | 'commands'): boolean =>
        old[key].some((item) => !(player[key] as unknown[]).includes(item));
      // It could no longer let go by itself.
      if ((hasLost('creatures') || hasLost('commands')) && world.status !== 'failed') {
        yield* world.release(world.heldInputs.release((sender) => !sender.startsWith(`${playerId} `)));
      }
      return put(world, player);
    }
    return worlds.write(id, (world) => worlds.atomically(world, changing(world)));
  }

  remove(id: string, playerId: string): Promise<void> {
    return this.#worlds.write(id, (world) => {
      world.players.delete(world.players.get(playerId));
      world.playersChanged();
    });
  }

  /** A socket's `sender` must start with its player's id and a space. */
  send(id: string, playerId: string, commands: unknown, sender?: Sender): Promise<Results> {
    return this.#worlds.write(id, (world) => this.#sending(world, playerId, commands, sender), sender).catch(rethrow);
  }

  query(id: string, playerId: string, queries: unknown): Promise<Results> {
    const ask = ({ players, simulation }: LiveWorld): Results => {
      const player = players.acting(playerId);
      checkTypes(queries, 'queries', player);
      const checked = checkQueries(simulation, queries, this.#worlds.limits, ['queries']);
      const sight = this.#checkNamed(simulation, player, checked, 'query');
      const references = this.#worlds.references.of(simulation);
      const answer = answererOf(simulation, this.#worlds.limits);
      const results = checked.map((query) => references.censor('answer', query.type)(answer(query), sight));
      return { tick: simulation.tick, results };
    };
    return this.#worlds.read(id, ask).catch(rethrow);
  }

  *#sending(world: LiveWorld, playerId: string, commands: unknown, sender: Sender | undefined): Work<Results> {
    const { simulation } = world;
    const player = world.players.acting(playerId);
    checkTypes(commands, 'commands', player);
    const batch = this.#worlds.quotas.checkBatch(world, simulation, commands);
    this.#checkNamed(simulation, player, batch, 'command');
    const results = yield* world.applyOrRecover(batch, sender, (error) => {
      const types = batch.map(({ type }) => type);
      const blamed = types.filter((type) => isCoded(error) && error.details.hook === type);
      put(world, {
        ...player,
        suspended: [...new Set([...player.suspended, ...(blamed.length > 0 ? blamed : types)])],
      });
    });
    const sight = new Sight(simulation, player);
    const references = this.#worlds.references.of(simulation);
    const shown = (result: CommandResult, n: number): CommandResult => {
      if (result.ok) return references.censor('result', batch[n]!.type)(result, sight);
      return result.code === 'creature_limit' ? { ...result, message: FULL } : result;
    };
    return { tick: simulation.tick, results: results.map(shown) };
  }

  /** Whoever is out of view and whoever does not exist get the same words. */
  #checkNamed(simulation: Simulation, player: Player, batch: readonly AnyCommand[], part: 'command' | 'query'): Sight {
    const sight = new Sight(simulation, player);
    const references = this.#worlds.references.of(simulation);
    batch.forEach((message, n) => {
      const at = [part === 'query' ? 'queries' : 'commands', n];
      const { creature } = message;
      if (creature !== undefined && !(typeof creature === 'number' && sight.owns(creature))) {
        throw forbidden("That is not one of this player's creatures.", [...at, 'creature']);
      }
      references.censor(part, message.type)(message, sight, (what) => {
        throw forbidden(`It names a ${what} that is not in this player's view.`, at);
      });
    });
    return sight;
  }
}

function put(world: LiveWorld, player: Player): PlayerInfo {
  world.players.put(player);
  world.playersChanged();
  return playerInfoOf(player);
}

/** Comes before the world's own checks, which deal with all that has no type. */
function checkTypes(batch: unknown, list: 'commands' | 'queries', player: Player): void {
  for (const [n, message] of Array.isArray(batch) ? batch.entries() : []) {
    const type = isObject(message) ? message.type : undefined;
    if (typeof type !== 'string') continue;
    if (!player[list].includes(type)) {
      throw forbidden(`${quote(type)} is not among this player's ${list}.`, [list, n, 'type']);
    }
    if (list === 'commands' && player.suspended.includes(type)) {
      throw forbidden(`This player's last ${type} made a plugin fail, so it may send no more.`, [list, n, 'type']);
    }
  }
}

function rethrow(error: unknown): never {
  throw forPlayer(error);
}
