// What the survival plugins share. Each gives a creature one task at a time: an activity of movement's, with a timer.
import { field, optional, Type, type Context } from '../../core/plugin-api.ts';
import { collision } from '../collision/index.ts';
import { startCountdown } from '../countdown.ts';
import { flee } from '../flee/index.ts';
import { movement } from '../movement/index.ts';
import { navigation } from '../navigation/index.ts';
import { amount, LARGEST } from '../settings.ts';

export const taskUses = {
  movement,
  flee: optional(flee),
  collision: optional(collision, { anywhere: true }),
  navigation: optional(navigation, { anywhere: true }),
};

/** Beside these, a plugin declares `task`: a choice of `none` and the activities that it starts. */
export const taskFields = {
  remaining: field.number({ min: 0, precision: 0.1, unit: 's', description: 'How long its task lasts at most.' }),
  /** A command started the task, so it goes on while the creature is controlled. */
  ordered: field.flag({ internal: true }),
};

export const taskSettings = {
  thinkSeconds: amount(1, 'How often an idle creature considers starting by itself.'),
};

/** For the plugins whose creatures walk to their work. */
export const seekFields = { timesStuck: field.integer({ internal: true }) };

export const seekSettings = {
  seekSeconds: amount(45, 'It gives up on a walk that takes longer than this.'),
  giveUpAfter: Type.Integer({
    default: 3,
    minimum: 1,
    maximum: LARGEST,
    description: 'It gives up on a walk on which it is stuck this often.',
  }),
};

/** The code of `none` in every `task`. */
export const NO_TASK = 0;

interface Shared {
  readonly name: string;
  readonly uses: typeof taskUses;
  readonly fields: typeof taskFields;
  readonly settings: typeof taskSettings;
}

type Read = 'count' | 'id' | 'x' | 'z' | 'tick' | 'tickRate' | 'ticks' | 'fields' | 'settings' | 'uses' | 'refuse';

/** The part of a survival plugin's context that tasks need. */
export type Tasks<Name extends string = never> = Pick<Context<Shared>, Read> & {
  readonly fields: { readonly task: Uint8Array };
  readonly codes: { readonly task: Readonly<Record<Name, number>> };
  readonly labels: { readonly task: readonly { readonly name: string; readonly owner: string }[] };
};

/** Whether the creature's activity is one that this plugin started. */
function isOwn({ labels, uses: { movement } }: Tasks, i: number): boolean {
  return movement.labels.startedBy[movement.fields.startedBy[i]!]!.name === labels.task[NO_TASK]!.owner;
}

/** Calls `stop` if somebody else has ended or replaced the activity of a creature's task. */
export function checkTask<C extends Tasks>(context: C, i: number, stop: (context: C, i: number) => void): void {
  if (context.fields.task[i] !== NO_TASK && !isOwn(context, i)) stop(context, i);
}

/** After a change of plugins: a stand-in that had this plugin's place may have left its tasks unattended. */
export function checkTasks<C extends Tasks>(context: C, stop: (context: C, i: number) => void): void {
  for (let i = 0; i < context.count; i++) checkTask(context, i, stop);
}

/** Whether a player has taken control of a creature that chose its task by itself. */
export function isOverruled({ fields, uses }: Tasks, i: number): boolean {
  return uses.movement.fields.controlled[i] === 1 && !fields.ordered[i];
}

/** Whether an activity outranks the one that the creature has. */
export function outranks({ uses: { movement } }: Tasks, i: number, activity: string): boolean {
  const { fields, labels, codes } = movement;
  return labels.activity[codes.activity[activity]!]!.priority > labels.activity[fields.activity[i]!]!.priority;
}

/** For a command's handler: refuses unless the creature can take up this task. */
export function requireFree<Name extends string>(context: Tasks<Name>, i: number, task: NoInfer<Name>): void {
  const { fields, labels } = context.uses.movement;
  if (context.fields.task[i] !== NO_TASK || !outranks(context, i, task))
    context.refuse('busy', `It is busy with ${labels.activity[fields.activity[i]!]!.name}.`);
}

/** For the handler of `stop`: refuses if there is nothing to stop. */
export function requireTask({ fields, labels, refuse }: Tasks, i: number): void {
  const tasks = (): string[] => labels.task.slice(1).map(({ name }) => name);
  if (fields.task[i] === NO_TASK) refuse('not_active', `It has no task to stop: neither ${tasks().join(' nor ')}.`);
}

/** Starts a task, or goes on to the next one. False if movement turns the activity down. */
export function begin<Name extends string>(
  context: Tasks<Name>,
  i: number,
  task: NoInfer<Name>,
  seconds: number,
): boolean {
  const { fields, codes, uses } = context;
  if (!uses.movement.send('startActivity', { creature: i, activity: task }).ok) return false;
  fields.task[i] = codes.task[task];
  startCountdown(context, i, seconds);
  return true;
}

/** Ends a task, and its activity unless that has been replaced. */
export function end(context: Tasks, i: number): void {
  const { fields, labels, uses } = context;
  if (isOwn(context, i))
    uses.movement.send('endActivity', { creature: i, activity: labels.task[fields.task[i]!]!.name });
  fields.task[i] = NO_TASK;
  fields.remaining[i] = 0;
  fields.ordered[i] = 0;
}

/**
 * Lets each creature that is free to choose do so, once in `thinkSeconds`. Their turns are spread over the ticks by id,
 * and fall on the same tick in all four plugins, so that the earlier plugin has the first say.
 */
export function think<C extends Tasks>(context: C, consider: (context: C, i: number) => void): void {
  const { count, id, tick, ticks, settings, uses } = context;
  const { activity, controlled } = uses.movement.fields;
  const { none } = uses.movement.codes.activity;
  const period = Math.max(1, ticks(settings.thinkSeconds)) | 0;
  const phase = (tick % period) | 0;
  for (let i = 0; i < count; i++) {
    if (id[i]! % period !== phase) continue;
    if (activity[i] === none && !controlled[i] && !uses.flee?.fields.scared[i]) consider(context, i);
  }
}

type Seeking = Tasks &
  Pick<Context<{ name: string; fields: typeof seekFields; settings: typeof seekSettings }>, 'fields' | 'settings'>;

/** Listens for `movement.stuck`. */
export function countStuck({ fields }: Seeking, { creature }: { creature: number }): void {
  if (fields.task[creature] !== NO_TASK) fields.timesStuck[creature]!++;
}

/** For a walker that is not within reach yet: whether it keeps getting stuck, or has gone as far as it can. */
export function isBlocked({ fields, settings, uses }: Seeking, i: number): boolean {
  return fields.timesStuck[i]! >= settings.giveUpAfter || !uses.movement.fields.moving[i];
}

/** From a creature to a point. */
export function distanceTo({ x, z }: Tasks, i: number, toX: number, toZ: number): number {
  const dx = toX - x[i]!;
  const dz = toZ - z[i]!;
  return Math.sqrt(dx * dx + dz * dz);
}
