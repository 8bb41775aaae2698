import { definePlugin } from '../../core/plugin-api.ts';
import { declaration, prepare } from './declaration.ts';
import { press } from './keys.ts';
import { assume, placeEyes, settle, step } from './posture.ts';

/** Lets creatures crouch and lie prone, by key or under a ceiling. */
export const stance = definePlugin(declaration, {
  prepare,
  spawn: assume,
  step,
  update(context, i) {
    settle(context, i);
    placeEyes(context, i);
  },
  commands: { key: press },
});
