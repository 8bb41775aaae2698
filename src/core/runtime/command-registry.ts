import type { TProperties, TSchema } from 'typebox';
import { Reason, ThingId } from '../plugin/core-events.ts';
import { optionsOf, type AnyPlugin, type CommandOptions, type QueryDeclaration } from '../plugin/declaration.ts';
import {
  newThingsSchema,
  spawnProperties,
  thingProperties,
  writableProperties,
  type Vocabulary,
} from '../scenario/schema.ts';
import { closed, Creature } from '../schema/builders.ts';
import type { Json } from '../schema/json.ts';
import { Type } from '../schema/typebox.ts';
import type { Layout } from '../storage/layout.ts';

/** A command as it comes from outside. */
export type AnyCommand = { readonly type: string } & Json;

export interface CommandInfo extends CommandOptions {
  /** `flee.scare` */
  readonly type: string;
  /** `flee`, or `world`. */
  readonly owner: string;
  /** `scare` */
  readonly name: string;
  readonly args: TProperties;
}

/** All that can be set on a thing of some type. */
export function anyThingProperties({ things }: Layout, vocabulary?: Vocabulary): TProperties {
  const choices = new Map<string, Map<string, TSchema>>();
  for (const [key, schema] of things.flatMap((spec) => Object.entries(thingProperties(spec, vocabulary)))) {
    choices.set(key, (choices.get(key) ?? new Map<string, TSchema>()).set(JSON.stringify(schema), schema));
  }
  const oneOrAny = ([first, ...rest]: TSchema[]): TSchema => (rest.length === 0 ? first! : { anyOf: [first, ...rest] });
  return Object.fromEntries(
    [...choices].map(([key, schemas]) => [key, Type.Optional(oneOrAny([...schemas.values()]))]),
  );
}

/** Removals that follow each other in a batch leave together, which keeps a large batch linear. */
export function leaveTogether({ type }: AnyCommand, next: AnyCommand | undefined): boolean {
  return type === next?.type && (type === 'world.remove' || type === 'world.removeThing');
}

/** Every command of a world with these plugins. */
export function commandsOf(plugins: readonly AnyPlugin[], layout: Layout, vocabulary?: Vocabulary): CommandInfo[] {
  const info = (owner: string, name: string, args: TProperties, options: CommandOptions): CommandInfo => {
    return { ...options, type: `${owner}.${name}`, owner, name, args };
  };
  return [
    info('world', 'spawn', spawnProperties(layout, vocabulary), {
      description: 'Adds creatures. What is left out is drawn by the seed.',
      returns: { ids: Type.Array(Type.Integer()) },
    }),
    info(
      'world',
      'update',
      { creature: Creature, ...writableProperties(layout, vocabulary) },
      {
        description: 'Sets writable fields of a creature.',
        example: { creature: 1, x: 10, z: -4 },
      },
    ),
    info(
      'world',
      'remove',
      { creature: Creature, reason: Reason },
      {
        description: 'Removes a creature. Its id is never used again.',
        example: { creature: 1 },
      },
    ),
    info(
      'world',
      'addThings',
      { things: newThingsSchema(layout, vocabulary) },
      {
        description: 'Adds things, each with its type, its place and any of its writable fields.',
        returns: { ids: Type.Array(Type.Integer()) },
      },
    ),
    info(
      'world',
      'updateThing',
      { ...anyThingProperties(layout, vocabulary), thing: ThingId },
      {
        description: 'Moves a thing, or sets its writable fields.',
        example: { thing: 1, x: 10, z: -4 },
      },
    ),
    info(
      'world',
      'removeThing',
      { thing: ThingId },
      { description: 'Removes a thing. Its id is never used again.', example: { thing: 1 } },
    ),
    ...plugins.flatMap(({ name: owner, declaration: { commands = {} } }) =>
      Object.entries(commands).map(([name, args]) => info(owner, name, args, optionsOf(args))),
    ),
  ];
}

export interface QueryInfo extends QueryDeclaration {
  /** `navigation.path` */
  readonly type: string;
  readonly owner: string;
  readonly name: string;
}

/** Every query of a world with these plugins. */
export function queriesOf(plugins: readonly AnyPlugin[]): QueryInfo[] {
  return plugins.flatMap(({ name: owner, declaration: { queries = {} } }) =>
    Object.entries(queries).map(([name, query]) => ({ ...query, type: `${owner}.${name}`, owner, name })),
  );
}

/** The schema of a command or a query with its `type`. */
export function commandSchema({ type, args }: Pick<CommandInfo, 'type' | 'args'>): TSchema {
  return closed({ type: Type.Literal(type), ...args });
}
