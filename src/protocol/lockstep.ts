// The wire of /v1/lockstep, which docs/lockstep.md lays out.
import type { Static } from 'typebox';
import { filterProperties } from '../core/read/filters.ts';
import { NearbySchema } from '../core/read/nearest.ts';
import { closed, oneOf, partial } from '../core/schema/builders.ts';
import type { Json } from '../core/schema/json.ts';
import { Type } from '../core/schema/typebox.ts';

/** The most numbers in one agent's observation. */
export const MAX_OBSERVATION = 4096;

/** In place of a seed: step this world, or start its next episode if the last has ended. */
export const GO_ON = -1;
/** In place of a seed: leave this world as it is. Its part of the reply is the same as before. */
export const HOLD = -2;

/** What a reply says of a world's episode. */
export const EPISODE = { going: 0, started: 1, terminated: 2, truncated: 3 } as const;

/** The bits of what a reply says of an agent. As in Gymnasium, both may be set. After either it has no more rows. */
export const AGENT = { going: 0, terminated: 1, truncated: 2 } as const;

const NEARBY_KINDS = ['creatures', 'things', 'obstacles', 'walls'] as const;
export type NearbyKind = (typeof NEARBY_KINDS)[number];

/** The world checks what is in it. */
const anyObject = (description: string): ReturnType<typeof Type.Unsafe<Json>> =>
  Type.Unsafe<Json>({ type: 'object', additionalProperties: { 'x-unchecked': true }, description });
const Commands = Type.Array(anyObject('A command.'), { default: [] });
const Name = Type.String({ maxLength: 200 });
const { ids, species, personality } = filterProperties();

const Observe = closed(
  {
    fields: Type.Array(Name, { maxItems: MAX_OBSERVATION, default: [], description: 'Dotted names.' }),
    queries: Type.Array(
      closed({
        query: anyObject('A query, whose creature is the agent.'),
        take: Name,
        size: Type.Integer({ minimum: 1, maximum: MAX_OBSERVATION, default: 1 }),
        name: Type.Optional(Name),
      }),
      { maxItems: 64, default: [] },
    ),
    nearby: Type.Optional(
      closed({
        of: Type.Array(Type.Unsafe<NearbyKind>(oneOf(NEARBY_KINDS)), { maxItems: NEARBY_KINDS.length }),
        radius: NearbySchema.properties.radius,
        limit: NearbySchema.properties.limit,
      }),
    ),
  },
  { description: 'The numbers that each agent gets.' },
);

const Task = closed({
  scenario: anyObject('How each episode starts, apart from its seed.'),
  agents: Type.Unsafe<Json>(partial({ ids: ids!, species: species!, personality: personality! }, { default: {} })),
  action: closed({ command: anyObject('Its creature is the agent.'), arguments: Type.Array(Name, { maxItems: 256 }) }),
  observe: Observe,
  ticks: Type.Integer({ minimum: 1, default: 1, description: 'In one step.' }),
  onReset: Commands,
  reward: Type.Optional(Name),
  terminated: Type.Optional(Name),
  maxSteps: Type.Optional(Type.Integer({ minimum: 1 })),
});
export type Task = Static<typeof Task>;

/** A client's first message. */
export const Open = closed({
  type: Type.Literal('open'),
  task: Task,
  worlds: Type.Integer({ minimum: 1, default: 1 }),
  name: Type.String({
    pattern: '^[a-z0-9][a-z0-9_-]{0,39}$',
    default: 'task',
    description: "What the worlds' ids start with.",
    'x-expected': 'up to 40 lower-case letters, digits, "_" and "-"',
  }),
  keep: Type.Boolean({ default: false, description: 'The worlds stay when the socket closes.' }),
});
export type Open = Static<typeof Open>;

/** The JSON that may follow the numbers of a step. */
export const Extras = Type.Array(
  closed({
    world: Type.Integer({ minimum: 0, description: 'Its place among the worlds.' }),
    scenario: Type.Optional(anyObject("For an episode that starts: keys that replace those of the task's scenario.")),
    commands: Commands,
  }),
);
export type Extra = Static<typeof Extras>[number];

/** An argument of the action's command, which one number fills. */
export interface ActionInfo {
  readonly name: string;
  /** For all but `number`, the number is rounded. */
  readonly type: 'number' | 'integer' | 'flag' | 'choice';
  readonly min?: number;
  readonly max?: number;
  readonly labels?: readonly unknown[];
}

/** What the numbers of a task mean. */
export interface TaskInfo {
  readonly actions: readonly ActionInfo[];
  /** The parts of an observation, in order. */
  readonly observation: readonly { readonly name: string; readonly size: number }[];
  readonly species: readonly string[];
}
