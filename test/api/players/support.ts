import { onTestFinished } from 'vitest';
import { command, Creature, definePlugin, field, query, Type } from 'wildtick';
import { openStream, type StreamOptions } from 'wildtick/client';
import type { ServerOptions } from 'wildtick/server';
import { startServer } from '../../support/server.ts';
import { lawn } from '../plugins.ts';

export const W = '/v1/worlds/w';
export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** Names creatures and things in every place where a plugin can. */
const gossip = definePlugin(
  {
    name: 'gossip',
    fields: { friend: field.creature({ writable: true }), seat: field.thing('bench'), told: field.integer() },
    things: { bench: { fields: { owner: field.creature() } } },
    commands: {
      tell: command(
        { creature: Creature, about: Type.Array(Creature, { default: [] }), thing: Type.Optional(Type.Integer()) },
        { returns: { last: Creature } },
      ),
      trip: { creature: Creature },
    },
    queries: { odd: query({ creature: Creature }, { returns: { creatures: Type.Array(Creature) } }) },
    events: {
      told: { creature: Creature, about: Type.Array(Creature), thing: Type.Optional(Type.Integer()) },
      rumour: { about: Creature },
    },
  },
  {
    commands: {
      tell({ fields, things: { bench }, count, emit }, args) {
        const { creature, about, thing } = args;
        fields.told[creature]!++;
        emit('told', args);
        for (const other of about) emit('rumour', { about: (fields.friend[creature] = other) });
        const seat = thing === undefined ? -1 : bench.slotOf(thing);
        if (seat >= 0) [fields.seat[creature], bench.fields.owner[seat]] = [seat, creature];
        return { last: count - 1 };
      },
      trip({ fields }, { creature }) {
        fields.told[creature] = 99;
        throw new Error('Creature 3 is hiding at 70, 0.');
      },
    },
    queries: {
      odd: ({ id, count }) => ({
        creatures: Array.from({ length: count }, (_, n) => n).filter((n) => id[n]! % 2 === 1),
      }),
    },
  },
);

/** Creature 1 and bench 1 are at the origin, 2 is near, and 3 and bench 2 are far. */
export const PARK = {
  plugins: ['gossip', 'lawn'],
  creatures: [0, 10, 70].map((x) => ({ species: 'voltik', x, z: 0 })),
  things: [0, 70].map((x) => ({ type: 'gossip.bench', x, z: 0 })),
};
export const RIGHTS = { creatures: [1], commands: ['gossip.tell', 'gossip.trip'], queries: ['gossip.odd'] };
export const TELL = { type: 'gossip.tell', creature: 1 };

/** A server with tokens. `admin` calls it with the full one. */
export async function serveGame(options: ServerOptions = {}) {
  const server = await startServer({ catalog: [gossip, lawn], token: 'full', viewToken: 'view', ...options });
  const admin = (method: string, path: string, body?: unknown) => server.call(method, path, body, bearer('full'));
  const watch = (token: string, view: Partial<StreamOptions> = {}) => {
    const stream = openStream({ url: server.url, world: 'w', token, rate: 240, ...view });
    onTestFinished(() => stream.close());
    return stream;
  };
  const join = async (rights: object = RIGHTS, world = W) => {
    const { id, token } = (await admin('POST', `${world}/players`, rights)).body;
    const send = (...commands: object[]) => server.call('POST', `${world}/commands`, { commands }, bearer(token));
    return { id, token: token as string, path: `${world}/players/${id}`, send };
  };
  return { ...server, admin, watch, join };
}

export async function servePark(options: ServerOptions = {}, scenario: object = PARK) {
  const game = await serveGame(options);
  await game.host.create(scenario, 'w');
  return game;
}
