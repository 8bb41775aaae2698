// The creatures and things that a message names.
import type { TProperties } from 'typebox';
import { commandsOf, queriesOf } from '../../core/runtime/command-registry.ts';
import { refMapperOf } from '../../core/runtime/creature-refs.ts';
import { eventsOf } from '../../core/runtime/event-bus.ts';
import type { WorldConfig } from '../../core/scenario/world-config.ts';
import type { JsonSchema } from '../../core/schema/builders.ts';
import { isObject } from '../../core/schema/json.ts';
import type { Sight } from './sight.ts';

/** Copies a message with `hide`'s value in place of each creature and thing that is not in view. */
type Censor = <Message>(message: Message, sight: Sight, hide?: (what: string, id: number) => number) => Message;
type Part = 'command' | 'result' | 'query' | 'answer' | 'event';

interface Entry {
  readonly schema: TProperties | undefined;
  censor?: Censor;
}

/** The same schema, with its things marked as creatures are. Plugins have no mark for them, so the key `thing` counts. */
function markingThings(schema: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (key, node: unknown) =>
    isObject(node) && node.type === 'integer'
      ? { ...node, 'x-creature': !node['x-creature'] && (key === 'thing' || node['x-thing']) }
      : node,
  ) as JsonSchema;
}

function censorOf(properties: TProperties = {}): Censor {
  const [mapCreatures, mapThings] = [refMapperOf({ properties }), refMapperOf(markingThings({ properties }))];
  // NaN, because the mappers pass over null. JSON writes it as null.
  return (message, sight, hide = () => NaN) => {
    const partly = mapCreatures?.(message, (id) => (sight.seesCreature(id) ? id : hide('creature', id))) ?? message;
    return (mapThings?.(partly, (id) => (sight.seesThing(id) ? id : hide('thing', id))) ?? partly) as typeof message;
  };
}

/** Finds the references in the messages of one world, by their schemas. */
export class References {
  /** By part and type. Each censor is made at its first use. */
  readonly #entries = new Map<Part, Map<string, Entry>>();

  constructor({ plugins, layout, vocabulary }: WorldConfig) {
    const add = (part: Part, type: string, schema: TProperties | undefined): void =>
      void this.#entries.set(part, (this.#entries.get(part) ?? new Map<string, Entry>()).set(type, { schema }));
    for (const { type, args, returns } of commandsOf(plugins, layout, vocabulary)) {
      add('command', type, args);
      add('result', type, returns);
    }
    for (const { type, args, returns } of queriesOf(plugins)) {
      add('query', type, args);
      add('answer', type, returns);
    }
    for (const [type, payload] of eventsOf(plugins)) add('event', type, payload);
  }

  /** False for a type that the world does not have, or no longer. */
  knows(part: Part, type: string): boolean {
    return this.#entries.get(part)?.has(type) ?? false;
  }

  /** For a type that it `knows`. */
  censor(part: Part, type: string): Censor {
    const entry = this.#entries.get(part)!.get(type)!;
    return (entry.censor ??= censorOf(entry.schema));
  }
}

/** The references of each world's present plugins, which all of its players share. */
export class ReferenceCache {
  readonly #known = new WeakMap<WorldConfig, References>();

  of({ config }: { readonly config: WorldConfig }): References {
    if (!this.#known.has(config)) this.#known.set(config, new References(config));
    return this.#known.get(config)!;
  }
}
