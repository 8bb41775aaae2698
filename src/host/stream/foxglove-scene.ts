// What a Foxglove viewer is sent of one tick, written beside the world.
import type { Filters } from '../../core/read/filters.ts';
import type { Json } from '../../core/schema/json.ts';
import { MAX_DRAWN } from '../../foxglove/scene.ts';
import { nanosecondsAt } from '../../foxglove/shapes.ts';
import { channelsOf, logOf, messagesOf, type Channel, type Topic } from '../../foxglove/topics.ts';
import { encodeJson, type EncodedJson } from '../threads/encoded-json.ts';
import type { LiveWorld } from '../world/live-world.ts';
import { descriptionOf } from '../world/observe.ts';

export interface SceneRequest {
  readonly filters: Filters;
  readonly topics: readonly Topic[];
  /** Of the viewer's last scene, if it has had one. */
  readonly last: { readonly epoch: number; readonly seq: number } | undefined;
  /** It needs the terrain too. */
  readonly isFirst: boolean;
}

export interface Scene {
  readonly epoch: number;
  readonly seq: number;
  readonly nanoseconds: bigint;
  /** Only in an epoch that is new to the viewer. */
  readonly channels: Channel[] | undefined;
  readonly messages: [Topic, EncodedJson][];
  readonly warning: string | undefined;
}

export function sceneOf(world: LiveWorld, { filters, topics, last, isFirst }: SceneRequest): Scene {
  const { simulation, events } = world;
  const { epoch, tick, tickRate, error } = world.info();
  const description = descriptionOf(simulation);
  const view = simulation.select(filters);
  const isNewEpoch = epoch !== last?.epoch;
  const nanoseconds = nanosecondsAt(tick, tickRate);
  const logged = last && topics.includes('/events') ? events.read(last.seq).events : [];
  const messages: [Topic, Json][] = [
    ...logged.map((event): [Topic, Json] => ['/events', logOf(event, nanosecondsAt(event.tick, tickRate))]),
    ...messagesOf({ description, view, tick, nanoseconds, isFirst: isFirst || isNewEpoch }, (topic) =>
      topics.includes(topic),
    ),
  ];
  const isCut = simulation.creatureCount > MAX_DRAWN && view.slots().length > MAX_DRAWN;
  const advice = `At most ${MAX_DRAWN} creatures are drawn. Choose them with a filter in the URL.`;
  return {
    epoch,
    seq: events.seq,
    nanoseconds,
    channels: isNewEpoch ? channelsOf(description) : undefined,
    messages: messages.map(([topic, message]) => [topic, encodeJson(message)]),
    warning: error?.message ?? (isCut ? advice : undefined),
  };
}
