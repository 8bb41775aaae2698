// The built-in plugins, under a type that has a name. Without one, a user's plugin that uses them could not be compiled
// with `declaration`, and each of the compiler's messages would spell out their whole declarations.
import type { ApiOf } from './core/plugin/context.ts';
import type { Plugin } from './core/plugin/define-plugin.ts';
import { avoidance as avoidancePlugin } from './plugins/avoidance/index.ts';
import { collision as collisionPlugin } from './plugins/collision/index.ts';
import { energy as energyPlugin } from './plugins/energy.ts';
import { flee as fleePlugin } from './plugins/flee/index.ts';
import { defaultPlugins as defaults } from './plugins/index.ts';
import { movement as movementPlugin } from './plugins/movement/index.ts';
import { navigation as navigationPlugin } from './plugins/navigation/index.ts';
import { perception as perceptionPlugin } from './plugins/perception/index.ts';
import { sleep as sleepPlugin } from './plugins/sleep.ts';
import { stance as stancePlugin } from './plugins/stance/index.ts';
import { steering as steeringPlugin } from './plugins/steering/index.ts';
import { combat as combatPlugin } from './plugins/survival/combat/index.ts';
import { crafting as craftingPlugin } from './plugins/survival/crafting/index.ts';
import { gathering as gatheringPlugin } from './plugins/survival/gathering/index.ts';
import { hunger as hungerPlugin } from './plugins/survival/hunger/index.ts';

interface Definitions {
  movement: typeof movementPlugin;
  avoidance: typeof avoidancePlugin;
  flee: typeof fleePlugin;
  energy: typeof energyPlugin;
  sleep: typeof sleepPlugin;
  stance: typeof stancePlugin;
  hunger: typeof hungerPlugin;
  gathering: typeof gatheringPlugin;
  crafting: typeof craftingPlugin;
  combat: typeof combatPlugin;
  collision: typeof collisionPlugin;
  navigation: typeof navigationPlugin;
  perception: typeof perceptionPlugin;
  steering: typeof steeringPlugin;
}

export type BuiltInName = keyof Definitions;

type CacheOf<P extends { hooks: { prepare?: (context: never) => unknown } }> = ReturnType<
  NonNullable<P['hooks']['prepare']>
>;

/** The plugin of this name that comes with the package, or an override of it. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- An alias would lose its name.
export interface BuiltIn<Name extends BuiltInName> extends Plugin<
  Definitions[Name]['declaration'],
  CacheOf<Definitions[Name]>,
  ApiOf<Definitions[Name]>
> {}

/** The union of the built-in plugins that have these names. */
export type BuiltInsNamed<Name> = Name extends BuiltInName ? BuiltIn<Name> : never;

/** Moves creatures. The other plugins steer through its inputs and its activities; it knows none of them. */
export const movement: BuiltIn<'movement'> = movementPlugin;
/** Obstacles steer; they are not solid. Ponds are both. */
export const avoidance: BuiltIn<'avoidance'> = avoidancePlugin;
/** Makes scared creatures run. */
export const flee: BuiltIn<'flee'> = fleePlugin;
/** Drains energy, faster on the move, and slows the tired. */
export const energy: BuiltIn<'energy'> = energyPlugin;
/** Puts tired creatures to sleep. They wake by their timer, or when something more urgent starts. */
export const sleep: BuiltIn<'sleep'> = sleepPlugin;
/** Lets creatures crouch and lie prone, by key or under a ceiling. */
export const stance: BuiltIn<'stance'> = stancePlugin;
/** Makes creatures hungry, leads them to food that grows back, and lets them starve without it. */
export const hunger: BuiltIn<'hunger'> = hungerPlugin;
/** Leads creatures to trees, rocks and bushes, where they gather wood, stone and herbs. */
export const gathering: BuiltIn<'gathering'> = gatheringPlugin;
/** Lets creatures make blades, shields and potions from what they gather, and drink a potion when hurt. */
export const crafting: BuiltIn<'crafting'> = craftingPlugin;
/** Makes creatures of different species chase, fight and run from each other, and brings back the dead. */
export const combat: BuiltIn<'combat'> = combatPlugin;
/** Gives creatures bodies, which slide along solids and give way to each other. */
export const collision: BuiltIn<'collision'> = collisionPlugin;
/** Walks creatures to their targets along paths that their bodies fit through. */
export const navigation: BuiltIn<'navigation'> = navigationPlugin;
/** Lets creatures see each other, past solids and by their stance. */
export const perception: BuiltIn<'perception'> = perceptionPlugin;
/** Gives creatures orders that last: to pursue, evade, follow, interpose, patrol and flock. */
export const steering: BuiltIn<'steering'> = steeringPlugin;

/** The plugins of a scenario that lists none, in run order. This list never grows. */
export const defaultPlugins: readonly [
  BuiltIn<'movement'>,
  BuiltIn<'avoidance'>,
  BuiltIn<'flee'>,
  BuiltIn<'energy'>,
  BuiltIn<'sleep'>,
  BuiltIn<'stance'>,
] = defaults;
