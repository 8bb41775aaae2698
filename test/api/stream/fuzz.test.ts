// Messages drawn from asyncapi.yaml, valid and nearly valid, with each kind of token.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawn, nearly, RIGHTS, SEEDS, valuesOf, YARD } from '../../support/fuzz.ts';
import { garden, lawn } from '../plugins.ts';
import { faultsOf, payloadOf } from './asyncapi.ts';
import { serveWorld, TestSocket, WORLD } from './test-socket.ts';

const LIMITS = { maxTicksPerStep: 100, maxCreatures: 50, maxPlayerMessagesPerSecond: 20_000 };
const SCENARIO = {
  ...YARD,
  addPlugins: ['hunger', 'gathering', 'crafting', 'combat', ...YARD.addPlugins],
  // The document knows only the built-in things.
  things: YARD.things.filter(({ type }) => type === 'collision.barrier'),
};
const TYPES = ['command', 'command', 'command', 'query', 'step', 'subscribe', 'ack'];
const messages = nearly(fc.oneof(...TYPES.map((type) => valuesOf(payloadOf(type)))));

/** For each kind of token: how many messages it sends, those that may change the world, and codes that it must meet. */
const KINDS = {
  full: { count: 800, writes: ['command', 'step'], codes: ['invalid_command', 'invalid_query', 'creature_not_found'] },
  player: { count: 400, writes: ['command'], codes: ['forbidden'] },
  view: { count: 150, writes: [], codes: ['view_only'] },
};

test.for(SEEDS.flatMap((seed) => Object.entries(KINDS).map(([kind, rest]) => ({ seed, kind, ...rest }))))(
  'each message gets an answer that fits asyncapi.yaml, and a refusal changes nothing ($kind token, seed $seed)',
  async ({ seed, kind, count, writes, codes }) => {
    const server = await serveWorld(SCENARIO, {
      catalog: [garden, lawn],
      limits: LIMITS,
      token: 'full',
      viewToken: 'view',
    });
    const { body: player } = await server.call('POST', `${WORLD}/players`, RIGHTS, { authorization: 'Bearer full' });
    const client = await TestSocket.open(server, `token=${kind === 'player' ? player.token : kind}`);
    const outcomes = new Set<string>();
    let before = await server.host.hash('w');
    for (const message of drawn(messages, seed, count)) {
      const text = JSON.stringify(message);
      client.socket.send(text);
      const answer = await client.next(({ type }) => type === 'result' || type === 'error');
      outcomes.add(answer.code ?? 'ok');
      expect(['internal_error', 'plugin_failed'], `${text} ${answer.message}`).not.toContain(answer.code);
      const after = await server.host.hash('w');
      if (!answer.ok || !writes.includes(message.type)) expect(after, text).toEqual(before);
      // So that what a player has ordered is also carried out.
      if (kind === 'player' && answer.ok) await server.host.step('w');
      before = await server.host.hash('w');
    }
    expect(client.messages.flatMap(faultsOf)).toEqual([]);
    expect([...outcomes]).toEqual(expect.arrayContaining(['ok', 'invalid_message', 'invalid_filter', ...codes]));
  },
);
