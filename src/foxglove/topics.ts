// The topics of a world, the same on a socket and in an MCAP file.
import { Log, SceneUpdate } from '@foxglove/schemas/jsonschema.js';
import { aggregate, isSummable } from '../core/read/aggregate.ts';
import type { ColumnBatch } from '../core/read/column-batch.ts';
import type { AnyEvent } from '../core/runtime/event-outbox.ts';
import { isObject, mapValues, type Json } from '../core/schema/json.ts';
import { creatureEntities, terrainEntities, thingEntities, type SceneView, type WorldDescription } from './scene.ts';
import { stampOf } from './shapes.ts';

export type Topic = '/terrain' | '/creatures' | '/things' | '/events' | '/stats';

export interface Channel {
  readonly topic: Topic;
  readonly schemaName: string;
  /** JSON Schema as text. */
  readonly schema: string;
}

/** One tick of a world. */
export interface TickView {
  readonly description: WorldDescription;
  readonly view: SceneView;
  readonly tick: number;
  readonly nanoseconds: bigint;
  /** Nothing of this epoch has been sent yet, and what is left of another must go. */
  readonly isFirst: boolean;
}

const DELETE_ALL = 1;
const LOG_INFO = 2;

/** `{ 'energy.level': 5 }` as `{ energy: { level: 5 } }`, which is how a viewer's message paths reach it. */
function nested(entries: readonly (readonly [string, unknown])[]): Json {
  const tree: Json = {};
  for (const [name, value] of entries) {
    const [first, key] = name.split('.') as [string, string?];
    if (key === undefined) tree[first] = value;
    else ((tree[first] ??= {}) as Json)[key] = value;
  }
  return tree;
}

/** Viewers take no `$ref` and no unions, so the schema spells out every number. */
function schemaOf(sample: unknown): Json {
  return isObject(sample) ? { type: 'object', properties: mapValues(sample, schemaOf) } : { type: 'number' };
}

export function channelsOf({ fields }: WorldDescription): Channel[] {
  const zeros = (labels: readonly string[]): Json => Object.fromEntries(labels.map((label) => [label, 0]));
  const sample = nested(fields.filter(isSummable).map(({ name, labels }) => [name, labels ? zeros(labels) : 0]));
  const scene = { schemaName: 'foxglove.SceneUpdate', schema: JSON.stringify(SceneUpdate) };
  return [
    { topic: '/terrain', ...scene },
    { topic: '/creatures', ...scene },
    { topic: '/things', ...scene },
    { topic: '/events', schemaName: 'foxglove.Log', schema: JSON.stringify(Log) },
    {
      topic: '/stats',
      schemaName: 'wildtick.Stats',
      schema: JSON.stringify(schemaOf({ tick: 0, creatureCount: 0, fields: sample })),
    },
  ];
}

function statsOf(tick: number, batch: ColumnBatch): Json {
  const figures = Object.entries(aggregate(batch)).flatMap(([name, figure]): [string, unknown][] => {
    if ('counts' in figure) return [[name, figure.counts]];
    return Number.isFinite(figure.mean) ? [[name, figure.mean]] : [];
  });
  return { tick, creatureCount: batch.columns[0]!.length, fields: nested(figures) };
}

/** The message of each wanted topic at one tick, but for the events. Terrain is sent once for each epoch. */
export function messagesOf(
  { description, view, tick, nanoseconds, isFirst }: TickView,
  wants: (topic: Topic) => boolean,
): [Topic, Json][] {
  const timestamp = stampOf(nanoseconds);
  const scene = (entities: Json[]): Json => ({
    deletions: isFirst ? [{ timestamp, type: DELETE_ALL, id: '' }] : [],
    entities,
  });
  let creatures: ColumnBatch | undefined;
  const makers: [Topic, () => Json][] = [
    ['/terrain', () => scene(terrainEntities(description, timestamp))],
    ['/creatures', () => scene(creatureEntities(description, (creatures ??= view.creatures()), timestamp))],
    ['/things', () => scene(thingEntities(description, view, timestamp))],
    ['/stats', () => statsOf(tick, (creatures ??= view.creatures()))],
  ];
  return makers
    .filter(([topic]) => wants(topic) && (isFirst || topic !== '/terrain'))
    .map(([topic, make]) => [topic, make()]);
}

/** An event as a line of the log, named by its type. */
export function logOf({ type, ...rest }: AnyEvent, nanoseconds: bigint): Json {
  return {
    timestamp: stampOf(nanoseconds),
    level: LOG_INFO,
    name: type,
    message: JSON.stringify(rest),
    file: '',
    line: 0,
  };
}
