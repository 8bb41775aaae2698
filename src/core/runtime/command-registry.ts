import type { TProperties, TSchema } from 'typebox';
import { optionsOf, type AnyPlugin, type CommandOptions } from '../plugin/declaration.ts';
import { spawnProperties, writableProperties, type Vocabulary } from '../scenario/schema.ts';
import { closed, Creature } from '../schema/builders.ts';
import type { Json } from '../schema/json.ts';
import { Type } from '../schema/typebox.ts';
import type { Layout } from '../storage/layout.ts';
import { Reason } from './event-bus.ts';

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
    ...plugins.flatMap(({ name: owner, declaration: { commands = {} } }) =>
      Object.entries(commands).map(([name, args]) => info(owner, name, args, optionsOf(args))),
    ),
  ];
}

/** The schema of a command with its `type`. */
export function commandSchema({ type, args }: CommandInfo): TSchema {
  return closed({ type: Type.Literal(type), ...args });
}
