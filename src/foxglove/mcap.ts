import { McapWriter } from '@mcap/core';
import type { AnyEvent } from '../core/runtime/event-outbox.ts';
import type { Json } from '../core/schema/json.ts';
import { nanosecondsAt } from './shapes.ts';
import { channelsOf, logOf, messagesOf, type TickView, type Topic } from './topics.ts';

export type McapTick = TickView & { readonly events: readonly AnyEvent[]; readonly tickRate: number };

/** The bytes of a chunked and indexed MCAP file, a chunk at a time. */
export async function* mcapOf(ticks: Iterable<McapTick>): AsyncGenerator<Uint8Array> {
  const written: Uint8Array[] = [];
  let position = 0n;
  const write = (bytes: Uint8Array): Promise<void> => {
    // The writer goes on to reuse its buffer.
    written.push(bytes.slice());
    position += BigInt(bytes.length);
    return Promise.resolve();
  };
  const writer = new McapWriter({ writable: { write, position: () => position } });
  const encoder = new TextEncoder();
  const channels = new Map<Topic, { readonly id: number; readonly schema: string }>();
  let sequence = 0;
  const add = (topic: Topic, message: Json, logTime: bigint): Promise<void> => {
    const data = encoder.encode(JSON.stringify(message));
    return writer.addMessage({
      channelId: channels.get(topic)!.id,
      sequence: sequence++ >>> 0,
      logTime,
      publishTime: logTime,
      data,
    });
  };

  await writer.start({ profile: '', library: 'wildtick' });
  for (const current of ticks) {
    for (const { topic, schemaName, schema } of current.isFirst ? channelsOf(current.description) : []) {
      if (channels.get(topic)?.schema === schema) continue;
      const schemaId = await writer.registerSchema({
        name: schemaName,
        encoding: 'jsonschema',
        data: encoder.encode(schema),
      });
      channels.set(topic, {
        schema,
        id: await writer.registerChannel({ topic, schemaId, messageEncoding: 'json', metadata: new Map() }),
      });
    }
    for (const event of current.events) {
      const nanoseconds = nanosecondsAt(event.tick, current.tickRate);
      await add('/events', logOf(event, nanoseconds), nanoseconds);
    }
    for (const [topic, message] of messagesOf(current, () => true)) await add(topic, message, current.nanoseconds);
    yield* written.splice(0);
  }
  await writer.end();
  yield* written;
}
