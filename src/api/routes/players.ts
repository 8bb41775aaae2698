import { Type } from '../../core/schema/typebox.ts';
import { PlayerInfo, PlayerRequest } from '../../protocol/players.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import { named } from '../schemas/parts.ts';
import { empty, json } from '../schemas/replies.ts';
import { WorldParams } from '../schemas/requests.ts';
import type { App, RouteContext } from './context.ts';

const tags = ['Players'];
const Player = named('Player', PlayerInfo);
const Rights = checkedByWorld(named('PlayerRequest', PlayerRequest));
const PlayerParams = Type.Object({
  ...WorldParams.properties,
  player: Type.String({ description: 'The id of a player.' }),
});
const NewPlayer = named('NewPlayer', Type.Object({ id: Type.String(), token: Type.String() }));

export function playerRoutes(app: App, { host, newPlayerToken }: RouteContext): void {
  app.post('/v1/worlds/:id/players', {
    schema: {
      operationId: 'addPlayer',
      tags,
      summary: 'Add a player',
      description: 'The server must have a token. By default a player may do nothing, and sees 25 units far.',
      params: WorldParams,
      body: Rights,
      'x-example': { creatures: [1], commands: ['world.update'] },
      response: { 201: json('Its id, and its token, which is not shown again.', NewPlayer) },
    },
    async handler({ params, body }, reply) {
      const { token, hash } = newPlayerToken(params.id);
      const { id } = await host.addPlayer(params.id, body, hash);
      reply.code(201);
      return { id, token };
    },
  });

  app.get('/v1/worlds/:id/players', {
    config: { wildtick: { isRead: false } },
    schema: {
      operationId: 'listPlayers',
      tags,
      summary: 'List the players',
      description: 'It needs the full token.',
      params: WorldParams,
      response: { 200: json('The players, oldest first.', Type.Object({ players: Type.Array(Player) })) },
    },
    handler: async ({ params }) => ({ players: await host.players(params.id) }),
  });

  app.patch('/v1/worlds/:id/players/:player', {
    schema: {
      operationId: 'changePlayer',
      tags,
      summary: 'Change what a player may do and see',
      description: 'Its open sockets follow at once.',
      params: PlayerParams,
      body: Rights,
      'x-example': { creatures: [2], radius: 40 },
      response: { 200: json('The player.', Player) },
    },
    handler: ({ params, body }) => host.changePlayer(params.id, params.player, body),
  });

  app.delete('/v1/worlds/:id/players/:player', {
    schema: {
      operationId: 'removePlayer',
      tags,
      summary: 'Remove a player',
      params: PlayerParams,
      response: { 204: empty('Its token no longer works, and its sockets are closed.') },
    },
    async handler({ params }, reply) {
      await host.removePlayer(params.id, params.player);
      reply.code(204);
    },
  });
}
