import type { TProperties } from 'typebox';
import type { Path } from '../errors.ts';
import { memoize } from '../memoize.ts';
import { CORE_EVENTS } from '../plugin/core-events.ts';
import { optionsOf, type AnyPlugin } from '../plugin/declaration.ts';
import { closed, type JsonSchema } from '../schema/builders.ts';
import { copyOf, type Json } from '../schema/json.ts';
import { unknownName } from '../schema/messages.ts';
import { validator, type Validator } from '../schema/validate.ts';
import type { Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import { refMapperOf, type RefMapper } from './creature-refs.ts';
import type { AnyEvent, EventOutbox } from './event-outbox.ts';
import type { Hook, PluginDriver, PluginInstance } from './plugin-driver.ts';

/** How often events may answer events before the chain counts as endless. */
const LONGEST_CHAIN = 1000;
/** Bounds a chain that also grows wider: a fixed allowance, and one for each creature. */
const MAX_QUEUED = 1_000_000;
const MAX_QUEUED_PER_CREATURE = 16;

/** The payload of each event that the outside of a world with these plugins can hear, by type. */
export function eventsOf(plugins: readonly AnyPlugin[]): Map<string, TProperties> {
  return new Map([...allEventsOf(plugins)].filter(([, payload]) => !optionsOf(payload).hidden));
}

/** The same, with those that only plugins hear. */
export function allEventsOf(plugins: readonly AnyPlugin[]): Map<string, TProperties> {
  return new Map<string, TProperties>([
    ...CORE_EVENTS,
    ...plugins.flatMap(({ name, declaration: { events = {} } }) =>
      Object.entries(events).map(([event, payload]) => [`${name}.${event}`, payload] as const),
    ),
  ]);
}

interface Rules {
  readonly check: Validator<Json>;
  readonly mapRefs: RefMapper | undefined;
  /** It holds no list or object that a listener could keep, and so share with the outside. */
  readonly isFlat: boolean;
  readonly isHidden: boolean;
}

function rulesOf(payload: TProperties, isLegacy: boolean): Rules {
  const schema = closed(payload);
  return {
    check: validator(schema, { code: 'invalid_argument', isLegacy }),
    mapRefs: refMapperOf(schema),
    isFlat: Object.values<JsonSchema>(payload).every(({ type = 'object' }) => type !== 'object' && type !== 'array'),
    isHidden: optionsOf(payload).hidden ?? false,
  };
}

const payloadsOf = memoize(allEventsOf);
const strictRulesOf = memoize((payload: TProperties) => rulesOf(payload, false));

interface Topic extends Rules {
  readonly type: string;
  readonly path: Path;
  readonly listeners: readonly { readonly instance: PluginInstance; readonly hook: Hook }[];
}

export type Emit = (name: string, payload: unknown) => void;

/** Sends the events of one type that the core makes itself, and so need no check. */
export interface Announcer {
  /** With ids. */
  readonly toOutside: (event: AnyEvent) => void;
  /** With slots. It is missing if no plugin listens. */
  readonly toPlugins: ((payload: Json) => void) | undefined;
}

/** Carries events to the plugins that listen, with slots, and to the outbox, with ids. */
export class EventBus {
  readonly #payloads: ReadonlyMap<string, TProperties>;
  readonly #instances: readonly PluginInstance[];
  readonly #driver: PluginDriver;
  readonly #outbox: EventOutbox;
  readonly #state: WorldState;
  readonly #creatures: Table;
  readonly #queue: { readonly topic: Topic; readonly payload: Json }[] = [];

  constructor(
    plugins: readonly AnyPlugin[],
    instances: readonly PluginInstance[],
    state: WorldState,
    driver: PluginDriver,
    outbox: EventOutbox,
  ) {
    this.#payloads = payloadsOf(plugins);
    this.#instances = instances;
    this.#state = state;
    this.#creatures = state.creatures;
    this.#driver = driver;
    this.#outbox = outbox;
  }

  /** The `emit` of a plugin, or of `world`. */
  emitter(owner: string): Emit {
    const topics = new Map<string, Topic>();
    return (name, given) => {
      this.#driver.checkWritable('emit');
      let topic = topics.get(name);
      if (topic === undefined) topics.set(name, (topic = this.#open(`${owner}.${name}`)));
      const payload = topic.check(given, topic.path);
      const outside = topic.mapRefs?.(payload, this.idOf) ?? payload;
      if (!topic.isHidden) this.#outbox.add({ type: topic.type, tick: this.#driver.now, ...outside });
      if (topic.listeners.length > 0) this.#queue.push({ topic, payload: topic.isFlat ? payload : copyOf(payload) });
    };
  }

  announcer(type: string): Announcer {
    const topic = this.#open(type);
    return {
      toOutside: (event) => this.#outbox.add(event),
      toPlugins: topic.listeners.length > 0 ? (payload) => this.#queue.push({ topic, payload }) : undefined,
    };
  }

  readonly idOf = (slot: number): number => this.#creatures.id[this.#creatures.checked(slot)]!;

  /** Tells the listeners of all that is queued, and of all that they emit in turn. Returns whether there was any. */
  deliver(): boolean {
    const queue = this.#queue;
    if (queue.length === 0) return false;
    const most = queue.length + MAX_QUEUED + MAX_QUEUED_PER_CREATURE * this.#creatures.count;
    for (let next = 0, links = 0, linkEnd = 0; next < queue.length; next++) {
      if (next === linkEnd) [links, linkEnd] = [links + 1, queue.length];
      const { topic, payload } = queue[next]!;
      for (const { instance, hook } of topic.listeners) {
        if (links > LONGEST_CHAIN || queue.length > most) {
          throw this.#driver.fail(instance.name, topic.type, 'Events keep causing each other in an endless chain.');
        }
        this.#driver.call(instance, topic.type, hook, payload);
      }
    }
    queue.length = 0;
    return true;
  }

  #open(type: string): Topic {
    const payload = this.#payloads.get(type);
    if (!payload) throw new Error(unknownName('event', type, this.#payloads.keys()));
    const { check, mapRefs, isFlat, isHidden } = this.#state.isStrict ? strictRulesOf(payload) : rulesOf(payload, true);
    const listeners = this.#instances
      .filter(({ hooks }) => hooks.on?.[type])
      .map((instance) => ({ instance, hook: instance.hooks.on![type]! }));
    return { type, path: [type], check, mapRefs, isFlat, isHidden, listeners };
  }
}
