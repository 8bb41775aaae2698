// The one activity that a creature has at a time, and who may change it.
import { clamp } from '../../core/plugin-api.ts';
import { FREE, LED, type MovementCommand, type Movement } from './declaration.ts';
import { obey } from './orders.ts';
import { dropTarget, headFor } from './target.ts';

interface Named {
  readonly creature: number;
  readonly activity: string;
}

/** The code of a label that the sender may start and end: one of movement's, or one of its own. */
function codeFor({ labels, sender, refuse }: MovementCommand, activity: string): number {
  const isOpen = ({ name, owner }: (typeof labels.activity)[number]): boolean =>
    name !== 'none' && (owner === 'movement' || owner === sender);
  const code = labels.activity.findIndex((label) => label.name === activity && isOpen(label));
  if (code >= 0) return code;
  const open = labels.activity.filter(isOpen).map(({ name }) => name);
  return refuse(
    'unknown_activity',
    `${JSON.stringify(activity)} is no activity that you can start or end. Use one of: ${open.join(', ')}.`,
  );
}

/** The old activity's target goes with it. */
function change(context: Movement, i: number, code: number, starter: number): void {
  const {
    fields: { activity, startedBy, busy },
    labels,
    codes,
    cache,
    emit,
  } = context;
  const from = activity[i]!;
  activity[i] = code;
  startedBy[i] = starter;
  busy[i] = Number(code !== codes.activity.none);
  dropTarget(context, i);
  if (cache.modeOf[code] === FREE) obey(context, i);
  if (from !== code)
    emit('activityChanged', { creature: i, from: labels.activity[from]!.name, to: labels.activity[code]!.name });
}

export function startActivity(context: MovementCommand, { creature: i, activity: name }: Named): void {
  const {
    fields: { activity, startedBy },
    labels,
    codes,
    sender,
    refuse,
  } = context;
  const code = codeFor(context, name);
  const current = labels.activity[activity[i]!]!;
  const { priority } = labels.activity[code]!;
  const starter = codes.startedBy[sender]!;
  if (priority < current.priority || (priority === current.priority && startedBy[i] !== starter)) {
    refuse('busy', `It is busy with ${current.name}, which ${name} does not outrank.`);
  }
  if (code !== activity[i]) change(context, i, code, starter);
}

export function endActivity(context: MovementCommand, { creature: i, activity: name }: Named): void {
  const {
    fields: { activity },
    labels,
    codes,
    refuse,
  } = context;
  if (codeFor(context, name) !== activity[i]) {
    refuse('not_active', `Its activity is ${labels.activity[activity[i]!]!.name}, not ${name}.`);
  }
  change(context, i, codes.activity.none, codes.startedBy.none);
}

export function lead(
  context: MovementCommand,
  { creature: i, x, z }: { creature: number; x: number; z: number },
): void {
  const {
    fields: { activity, startedBy },
    labels,
    codes,
    cache,
    terrain: { halfSize },
    sender,
    refuse,
  } = context;
  if (cache.modeOf[activity[i]!] !== LED)
    refuse('not_led', 'It is not being led. Start an activity such as seekingFood first.');
  if (startedBy[i] !== codes.startedBy[sender])
    refuse('busy', `It is led by ${labels.startedBy[startedBy[i]!]!.name}.`);
  headFor(context, i, clamp(x, -halfSize, halfSize), clamp(z, -halfSize, halfSize));
}

/**
 * Ends the activities of plugins that were removed or replaced, which nobody would end otherwise. After another movement,
 * it ends them all, because that one may have let an end go by.
 */
export function endOrphans(context: Movement, { replaced }: { replaced: string[] }): void {
  const {
    count,
    fields: { activity, startedBy, busy },
    labels,
    codes,
  } = context;
  const isGone = labels.startedBy.map(
    ({ name }) => name === 'none' || replaced.includes(name) || replaced.includes('movement'),
  );
  for (let i = 0; i < count; i++) {
    // A label that went with its plugin has already become none.
    const isOrphan = busy[i] && (activity[i] === codes.activity.none || isGone[startedBy[i]!]);
    if (isOrphan) change(context, i, codes.activity.none, codes.startedBy.none);
  }
}
