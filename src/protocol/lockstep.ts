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

const Count = Type.Integer({ minimum: 1 });

/** The options of a schema that has a name in asyncapi.yaml. */
const component = (name: string, description: string): Json => ({ 'x-component': name, description });

const Query = closed(
  {
    query: anyObject('Its creature is the agent.'),
    take: { ...Name, description: 'The key of its result: a number, a flag or a list of them.' },
    size: Type.Integer({ minimum: 1, maximum: MAX_OBSERVATION, default: 1, description: 'NaN fills what is missing.' }),
    name: Type.Optional(Name),
  },
  component('TaskQuery', 'A query whose result is part of an observation.'),
);

const Nearby = closed(
  {
    of: Type.Array(Type.Unsafe<NearbyKind>(oneOf(NEARBY_KINDS)), { maxItems: NEARBY_KINDS.length }),
    radius: NearbySchema.properties.radius,
    limit: NearbySchema.properties.limit,
  },
  component('TaskNearby', 'Each kind gives limit times dx, dz and distance, filled up with 0, 0 and radius.'),
);

const Observe = closed(
  {
    fields: Type.Array(Name, { maxItems: MAX_OBSERVATION, default: [], description: 'Dotted names.' }),
    queries: Type.Array(Query, { maxItems: 64, default: [] }),
    nearby: Type.Optional(Nearby),
  },
  component('TaskObserve', 'The numbers that each agent gets.'),
);

const Agents = partial(
  { ids: ids!, species: species!, personality: personality! },
  { default: {}, ...component('TaskAgents', 'Which creatures are agents. By default all are.') },
);

const Action = closed(
  { command: anyObject('Its creature is the agent.'), arguments: Type.Array(Name, { maxItems: 256 }) },
  component('TaskAction', "A command, and those of its arguments that an agent's numbers fill."),
);

const Task = closed(
  {
    scenario: anyObject('How each episode starts, apart from its seed.'),
    agents: Type.Unsafe<Json>(Agents),
    action: Action,
    observe: Observe,
    ticks: { ...Count, default: 1, description: 'In one step.' },
    onReset: { ...Commands, description: 'For the start of each episode.' },
    reward: Type.Optional({ ...Name, description: "A field. A step's reward is how much it rose." }),
    terminated: Type.Optional({ ...Name, description: "A field that ends an agent's episode when it is not 0." }),
    maxSteps: Type.Optional({ ...Count, description: 'After so many, an episode is truncated.' }),
  },
  component('Task', 'What agents do and see, and what they gain.'),
);
export type Task = Static<typeof Task>;

/** A client's first message. */
export const Open = closed(
  {
    type: Type.Literal('open'),
    task: Task,
    worlds: { ...Count, default: 1 },
    name: Type.String({
      pattern: '^[a-z0-9][a-z0-9_-]{0,39}$',
      default: 'task',
      description: "What the worlds' ids start with.",
      'x-expected': 'up to 40 lower-case letters, digits, "_" and "-"',
    }),
    keep: Type.Boolean({ default: false, description: 'The worlds stay when the socket closes.' }),
  },
  { description: "A client's first message. It makes the worlds of a task." },
);
export type Open = Static<typeof Open>;

/** The JSON that may follow the numbers of a step. */
export const Extras = Type.Array(
  closed(
    {
      world: Type.Integer({ minimum: 0, description: 'Its place among the worlds.' }),
      scenario: Type.Optional(anyObject("For an episode that starts: keys that replace those of the task's scenario.")),
      commands: Commands,
    },
    component('StepExtra', 'More for one world in one step.'),
  ),
);
export type Extra = Static<typeof Extras>[number];

const ActionInfo = Type.Object(
  {
    name: Type.String(),
    type: Type.Unsafe<'number' | 'integer' | 'flag' | 'choice'>(
      oneOf(['number', 'integer', 'flag', 'choice'], { description: 'For all but number, the number is rounded.' }),
    ),
    min: Type.Optional(Type.Number()),
    max: Type.Optional(Type.Number()),
    labels: Type.Optional(Type.Unsafe<readonly unknown[]>(Type.Array({}, { description: 'Of a choice.' }))),
  },
  component('ActionInfo', "An argument of the action's command, which one number fills."),
);
export type ActionInfo = Static<typeof ActionInfo>;

/** The answer to `open`. */
export const Ready = Type.Object(
  {
    type: Type.Literal('ready'),
    worlds: Type.Array(Type.String(), { description: 'Their ids.' }),
    actions: Type.Array(ActionInfo),
    observation: Type.Array(
      Type.Object({ name: Type.String(), size: Count }, component('ObservationPart', 'So many numbers in a row.')),
    ),
    species: Type.Array(Type.String(), { description: "A row's species is a place in this list." }),
  },
  { description: 'Answers open, and says what the numbers of the task mean.' },
);
export type Ready = Static<typeof Ready>;
export type TaskInfo = Omit<Ready, 'type' | 'worlds'>;

export const LockstepFailure = Type.Object(
  {
    type: Type.Literal('error'),
    code: Type.String({ description: 'Stable.' }),
    message: Type.String({ description: 'For people.' }),
    world: Type.Optional(
      Type.String({ description: 'The id of a world that could not step. All episodes have ended.' }),
    ),
  },
  { description: 'Answers a message that failed. Without a world, nothing has changed.' },
);
export type LockstepFailure = Static<typeof LockstepFailure>;
