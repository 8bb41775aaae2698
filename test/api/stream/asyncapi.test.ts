import { Parser } from '@asyncapi/parser';
import { expect, test } from 'vitest';
import { ASYNCAPI, faultsOf } from './asyncapi.ts';
import { serveWorld, TestSocket } from './test-socket.ts';

test("asyncapi.yaml passes AsyncAPI's own parser without an error or a warning", async () => {
  const { document, diagnostics } = await new Parser().parse(ASYNCAPI);
  expect(diagnostics.filter(({ severity }) => severity <= 1)).toEqual([]);
  const names = document!.allMessages().map((message) => message.id());
  expect(names.sort()).toEqual([
    'ack',
    'binaryFrame',
    'command',
    'error',
    'hello',
    'lockstepError',
    'lockstepOpen',
    'lockstepReady',
    'lockstepReply',
    'lockstepStep',
    'query',
    'result',
    'step',
    'subscribe',
    'tick',
  ]);
});

test('all that the server sends fits it, and a frame without its tick would not', async () => {
  const client = await TestSocket.open(await serveWorld({ extends: 'meadow' }), 'every=300');
  await client.ask({ type: 'step', ticks: 300, observe: {} });
  await client.ask({ type: 'subscribe', layout: 'columns' });
  await client.ask({ type: 'step', ticks: 300 });
  await client.command({ type: 'world.remove', creature: 999 });
  await client.command({ type: 'nothing' });
  expect(new Set(client.messages.map(({ type }) => type))).toEqual(new Set(['hello', 'tick', 'result', 'error']));
  expect(client.messages.flatMap(faultsOf)).toEqual([]);
  expect(faultsOf({ ...client.messages[1], tick: undefined })).not.toEqual([]);
});
