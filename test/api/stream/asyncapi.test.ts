import { Parser } from '@asyncapi/parser';
import { expect, test } from 'vitest';
import { ASYNCAPI, faultsOf } from './asyncapi.ts';
import { serveWorld, Tap } from './tap.ts';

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
    'result',
    'step',
    'subscribe',
    'tick',
  ]);
});

test('all that the server sends fits it, and a frame without its tick would not', async () => {
  const tap = await Tap.open(await serveWorld({ extends: 'meadow' }), 'every=300');
  await tap.ask({ type: 'step', ticks: 300, observe: {} });
  await tap.ask({ type: 'subscribe', layout: 'columns' });
  await tap.ask({ type: 'step', ticks: 300 });
  await tap.command({ type: 'world.remove', creature: 999 });
  await tap.command({ type: 'nothing' });
  expect(new Set(tap.messages.map(({ type }) => type))).toEqual(new Set(['hello', 'tick', 'result', 'error']));
  expect(tap.messages.flatMap(faultsOf)).toEqual([]);
  expect(faultsOf({ ...tap.messages[1], tick: undefined })).not.toEqual([]);
});
