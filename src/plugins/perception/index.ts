import { cos, definePlugin } from '../../core/plugin-api.ts';
import { declaration, type Cache } from './declaration.ts';
import { forgetAll, vanish, watch } from './memory.ts';
import { DEFAULT_RADIUS, rays } from './rays.ts';
import { seenBy, sees } from './sight.ts';

/** Lets creatures see each other, past solids and by their stance. */
export const perception = definePlugin(declaration, {
  prepare: ({ traits, uses }): Cache => ({
    narrowness: traits.fieldOfView.map((angle) => cos(Math.min(Math.PI, angle / 2))),
    largestRadius: uses.collision?.traits.radius.reduce((a, b) => Math.max(a, b), 0) ?? DEFAULT_RADIUS,
  }),
  step(context) {
    const { fields, where } = context;
    for (const i of where(fields.remembers)) if (!fields.watching[i]) forgetAll(context, i);
    for (const i of where(fields.watching)) watch(context, i);
  },
  remove: vanish,
  api: (context) => ({ sees: (i: number, j: number) => sees(context, i, j) }),
  queries: { sees: (context, { creature }) => ({ creatures: seenBy(context, creature) }), rays },
});
