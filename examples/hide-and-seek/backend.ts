// The game's backend. It alone has the full token, and hands each visitor a player's.
import { readFileSync } from 'node:fs';
import type { FastifyInstance } from 'fastify';
import { createServer } from 'wildtick/server';
import { tag } from './rules.ts';

const WORLD = '/v1/worlds/game';
const PAGE = readFileSync(new URL('index.html', import.meta.url));
const SEATS = [
  { role: 'hider', x: -14.5, z: -8 },
  { role: 'seeker', x: -14.5, z: -3 },
];

/** It answers its keys at once, and no fright, crowd or sleep takes it over. */
const runner = {
  color: '#e02d6d',
  maxHp: 100,
  movement: { speedStat: 12, acceleration: 100, deceleration: 100, turnRate: 50 },
  avoidance: { weight: 0 },
  flee: { fearless: 1 },
  energy: { drain: 0 },
  perception: { range: 30, fieldOfView: 6.3 },
};

/** `rules` are settings of the plugin `tag`. */
export async function createGame(token: string, rules: object = {}): Promise<FastifyInstance> {
  const app = await createServer({ token, catalog: [tag] });
  const call = async <Reply>(method: 'GET' | 'PUT' | 'POST' | 'PATCH', path: string, body?: object): Promise<Reply> => {
    const headers = { authorization: `Bearer ${token}` };
    const reply = await app.inject({ method, url: WORLD + path, headers, ...(body && { body }) });
    if (reply.statusCode >= 400) throw new Error(reply.body);
    return reply.json();
  };

  let taken = 0;
  async function join(): Promise<{ token: string; role: string }> {
    if (taken === SEATS.length) {
      const { status } = await call<{ status: string }>('GET', '');
      if (status === 'running') throw Object.assign(new Error('A round is under way.'), { statusCode: 409 });
      taken = 0;
    }
    // A new world ends the players of the last.
    if (taken === 0)
      await call('PUT', '', { extends: 'village', addPlugins: ['tag'], species: { runner }, settings: { tag: rules } });

    const { role, ...place } = SEATS[taken]!;
    const { ids } = await call<{ ids: number[] }>('POST', '/creatures', { species: 'runner', ...place, tag: { role } });
    await call('POST', '/commands', { commands: [{ type: 'movement.drive', creature: ids[0], x: 0, z: 0 }] });
    const player = await call<{ token: string }>('POST', '/players', {
      creatures: ids,
      commands: ['movement.drive', 'stance.key'],
      radius: runner.perception.range,
      visibleBy: 'perception.sees',
      fields: ['species', 'x', 'z', 'tag'],
      events: ['world.stopped'],
    });
    if (++taken === SEATS.length) await call('PATCH', '', { status: 'running' });
    return { token: player.token, role };
  }

  // One after another, so that two who come at once get different seats.
  let queue: Promise<unknown> = Promise.resolve();
  app.post('/join', () => (queue = queue.then(join, join)));
  app.get('/game', (_request, reply) => reply.type('text/html').send(PAGE));
  return app;
}
