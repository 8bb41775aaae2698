import { catalogWith } from './built-ins.ts';
import type { AnyPlugin } from './core/declaration.ts';
import type { PluginRef, Scenario } from './core/scenario.ts';
import { Simulation } from './core/simulation.ts';
import type { NameIn, World as WorldOf } from './core/world.ts';
import type { builtInPlugins, defaultPlugins, ScenarioPlugins } from './plugins/index.ts';

export * from './core/plugin-api.ts';
export { WildtickError } from './core/errors.ts';
export type { CommandResult } from './core/context.ts';
export { avoidance } from './plugins/avoidance.ts';
export { energy } from './plugins/energy.ts';
export { flee } from './plugins/flee/index.ts';
export { defaultPlugins } from './plugins/index.ts';
export { movement } from './plugins/movement/index.ts';
export { sleep } from './plugins/sleep.ts';
export { stance } from './plugins/stance/index.ts';
export { combat } from './plugins/survival/combat/index.ts';
export { crafting } from './plugins/survival/crafting/index.ts';
export { gathering } from './plugins/survival/gathering/index.ts';
export { hunger } from './plugins/survival/hunger/index.ts';

type DefaultPlugin = (typeof defaultPlugins)[number];
type Named<Ref, Known> =
  Extract<Ref, AnyPlugin> | Extract<(typeof builtInPlugins)[number] | Known, { name: NameIn<Ref> }>;
type Inherited<Base> = [Base] extends [never]
  ? DefaultPlugin
  : Base extends keyof ScenarioPlugins
    ? ScenarioPlugins[Base]
    : DefaultPlugin;
type PluginsOf<Listed, Added, Base, Known> =
  ([Listed] extends [never] ? Inherited<Base> : Named<Listed, Known>) | Named<Added, Known>;

/** A simulation whose creatures, commands and events are typed by its plugins. */
export type World<P extends AnyPlugin = DefaultPlugin> = WorldOf<P>;

/** Plugins of your own, which a scenario or a snapshot can then name. */
export interface WorldOptions<Known extends AnyPlugin = AnyPlugin> {
  readonly catalog?: readonly Known[];
}

/** Makes a world at tick 0. Throws a `WildtickError` that names the place if the scenario is wrong. */
export function createWorld<
  const Listed extends PluginRef = never,
  const Added extends PluginRef = never,
  const Base extends string = never,
  Known extends AnyPlugin = never,
>(
  scenario: Scenario<Listed, Added, Base> = {},
  options: WorldOptions<Known> = {},
): World<NoInfer<PluginsOf<Listed, Added, Base, Known>>> {
  return Simulation.create(scenario, catalogWith(options.catalog)) as never;
}

/** Makes a world from the bytes of `world.snapshot()`. */
export function restoreWorld<Known extends AnyPlugin = never>(
  snapshot: Uint8Array,
  options: WorldOptions<Known> = {},
): World<DefaultPlugin | Known> {
  return Simulation.restore(snapshot, catalogWith(options.catalog)) as never;
}
