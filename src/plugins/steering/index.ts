import { definePlugin, NONE } from '../../core/plugin-api.ts';
import { evade, follow, interpose, pursue } from './aims.ts';
import { declaration, type Cache, type Order, type Steering } from './declaration.ts';
import { flock } from './flock.ts';
import { begin, end, hearOrder, isFree, NEVER, orderOf, retryLater } from './orders.ts';
import { passPoint, patrol, skipPoint } from './patrol.ts';
import { catchUp, track } from './tracking.ts';

/** An aim lies at least this far from a pond, as does a creature that has been put back on land. */
const BANK = 2;

/** What a free creature does in each tick, by its order. */
const BEHAVIOURS: Record<Exclude<Order, 'none'>, (context: Steering, i: number) => void> = {
  pursue(context, i) {
    if (!catchUp(context, i, context.fields.distance[i]!)) track(context, i, pursue(context, i));
  },
  evade(context, i) {
    const aim = evade(context, i);
    if (aim) track(context, i, aim);
  },
  follow: (context, i) => track(context, i, follow(context, i)),
  interpose: (context, i) => track(context, i, interpose(context, i)),
  patrol,
  flock,
};

function hasLostTarget({ fields: { target, second } }: Steering, i: number, order: string): boolean {
  if (order === 'patrol' || order === 'flock') return false;
  return target[i] === NONE || (order === 'interpose' && second[i] === NONE);
}

function step(context: Steering): void {
  const { fields, codes, where, emit } = context;
  for (const [order, behave] of Object.entries(BEHAVIOURS)) {
    for (const i of where(fields.order, codes.order[order as Order])) {
      if (hasLostTarget(context, i, order)) {
        end(context, i);
        emit('lostTarget', { creature: i });
      } else if (isFree(context, i)) behave(context, i);
    }
  }
}

/** The order whose goTo has just ended, if the event is about that. */
function endedFor(context: Steering, i: number): Order {
  const isOwn = context.fields.dueAt[i] === NEVER && isFree(context, i) && !context.uses.movement.fields.moving[i];
  return isOwn ? orderOf(context, i) : 'none';
}

/** It starts afresh from where it is, as after a sleep, a flight or a teleport. */
function resume({ fields, codes }: Steering, i: number): void {
  if (fields.order[i] !== codes.order.none) fields.dueAt[i] = 0;
}

/** Gives creatures orders that last: to pursue, evade, follow, interpose, patrol and flock. */
export const steering = definePlugin(declaration, {
  prepare: ({ terrain }): Cache => ({ water: terrain.shore(BANK) }),
  step,
  update: resume,
  commands: {
    pursue(context, { creature, target, distance = context.settings.reach }) {
      begin(context, creature, 'pursue', target);
      context.fields.distance[creature] = distance;
    },
    evade(context, { creature, target, distance = context.settings.evadeDistance }) {
      begin(context, creature, 'evade', target);
      context.fields.distance[creature] = distance;
    },
    follow(context, { creature, target, offset = { x: 0, z: -3 } }) {
      begin(context, creature, 'follow', target);
      context.fields.offsetX[creature] = offset.x;
      context.fields.offsetZ[creature] = offset.z;
    },
    interpose: (context, { creature, a, b }) => begin(context, creature, 'interpose', a, b),
    patrol(context, { creature, points, loop = true }) {
      begin(context, creature, 'patrol');
      context.fields.points[creature] = points.map(({ x, z }) => ({ x, z }));
      context.fields.loop[creature] = Number(loop && points.length > 1);
    },
    flock: (context, { creature }) => begin(context, creature, 'flock'),
    stop(context, { creature }) {
      if (orderOf(context, creature) === 'none') context.refuse('not_active', 'It has no order to stop.');
      end(context, creature);
    },
  },
  on: {
    'movement.ordered': hearOrder,
    'movement.activityChanged': (context, { creature }) => resume(context, creature),
    'movement.arrived'(context, { creature }) {
      const order = endedFor(context, creature);
      if (order === 'patrol') passPoint(context, creature);
      else if (order === 'evade') resume(context, creature);
      else if (order === 'follow' || order === 'interpose') context.emit('reached', { creature });
      else if (order === 'pursue' && !catchUp(context, creature, context.uses.movement.settings.arrivalDistance))
        retryLater(context, creature);
    },
    'movement.gaveUp'(context, { creature }) {
      const order = endedFor(context, creature);
      if (order === 'patrol') skipPoint(context, creature);
      else if (order !== 'none') retryLater(context, creature);
    },
  },
});
