import { definePlugin, NONE } from '../../../core/plugin-api.ts';
import { requireOrder } from '../../settings.ts';
import { checkTask, checkTasks, countStuck, requireFree, requireTask, NO_TASK, think } from '../task.ts';
import { declaration, MATERIALS, SOURCES, type Gathering } from './declaration.ts';
import { hasRoom, returnOrphans } from './inventory.ts';
import { gather, nearestSource, rest, seek, setOut, sourceStands, stop } from './trip.ts';

function consider(context: Gathering, i: number): void {
  const { tick, kind, fields, traits } = context;
  if (tick < fields.restUntil[i]! || !hasRoom(context, i)) return;
  const wanted = MATERIALS.filter((material) => fields[material][i]! < traits[`${material}Wanted`][kind[i]!]!);
  const source = wanted.length > 0 ? nearestSource(context, i, wanted) : NONE;
  if (source === NONE) rest(context, i);
  else setOut(context, i, source, false);
}

function step(context: Gathering): void {
  const { where, fields, codes } = context;
  for (const i of where(fields.task, codes.task.gathering)) gather(context, i);
  for (const i of where(fields.task, codes.task.seekingResource)) seek(context, i);
  think(context, consider);
}

/** Leads creatures to trees, rocks and bushes, where they gather wood, stone and herbs. */
export const gathering = definePlugin(declaration, {
  prepare: (context) => requireOrder(context, 'minSeconds', 'maxSeconds'),
  spawn: rest,
  step,
  update(context, i) {
    if (context.fields.task[i] !== NO_TASK && !sourceStands(context, i)) stop(context, i);
  },
  commands: {
    start(context, { creature, material }) {
      const { settings, refuse } = context;
      requireFree(context, creature, 'seekingResource');
      if (!hasRoom(context, creature)) refuse('inventory_full', `It can carry no more than ${settings.capacity}.`);
      const source = nearestSource(context, creature, material ? [material] : MATERIALS);
      const sought = material ? SOURCES[material] : 'tree, rock or bush';
      if (source === NONE) refuse('no_source', `There is no ${sought} within its searchRadius.`);
      setOut(context, creature, source, true);
    },
    stop(context, { creature }) {
      requireTask(context, creature);
      stop(context, creature);
    },
  },
  on: {
    'movement.activityChanged': (context, { creature }) => checkTask(context, creature, stop),
    'movement.stuck': countStuck,
    'world.pluginsChanged'(context, { replaced }) {
      checkTasks(context, stop);
      returnOrphans(context, replaced);
    },
  },
});
