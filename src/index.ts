import { catalogWith } from './built-ins.ts';
import type { Catalog } from './core/plugin/catalog.ts';
import type { AnyPlugin } from './core/plugin/declaration.ts';
import type { PluginRef, Scenario } from './core/scenario/types.ts';
import { oneOf } from './core/schema/builders.ts';
import { validator } from './core/schema/validate.ts';
import { Simulation } from './core/simulation.ts';
import { typed, type NameIn, type World as WorldOf } from './core/world.ts';
import type { BuiltInsNamed, defaultPlugins } from './named-plugins.ts';
import type { ScenarioPlugins } from './plugins/index.ts';

export * from './core/plugin-api.ts';
export { WildtickError } from './core/errors.ts';
export type { CommandResult } from './core/plugin/context.ts';
export type { Optional } from './core/plugin/declaration.ts';
export type { WorldEvent } from './core/world.ts';
export {
  avoidance,
  collision,
  combat,
  crafting,
  defaultPlugins,
  energy,
  flee,
  gathering,
  hunger,
  movement,
  navigation,
  perception,
  sleep,
  stance,
  steering,
  type BuiltIn,
} from './named-plugins.ts';

type DefaultPlugin = (typeof defaultPlugins)[number];
type Named<Ref, Known extends AnyPlugin> =
  Extract<Ref, AnyPlugin> | Extract<Known, { name: NameIn<Ref> }> | BuiltInsNamed<Exclude<NameIn<Ref>, Known['name']>>;
type Inherited<Base> = [Base] extends [never]
  ? DefaultPlugin
  : Base extends keyof ScenarioPlugins
    ? BuiltInsNamed<ScenarioPlugins[Base]['name']>
    : DefaultPlugin;
type PluginsOf<Listed, Added, Base, Known extends AnyPlugin> =
  ([Listed] extends [never] ? Inherited<Base> : Named<Listed, Known>) | Named<Added, Known>;

/** A simulation whose creatures, commands and events are typed by its plugins. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- An alias would lose its name.
export interface World<P extends AnyPlugin = DefaultPlugin> extends WorldOf<P> {}

/** Keeps `P` from being inferred from where the world is put. `NoInfer` would too, but makes one member of a union. */
type Settled<P> = [P] extends [infer Plugins extends AnyPlugin] ? World<Plugins> : never;

/** What a world needs besides its scenario or its snapshot. */
export interface WorldOptions<Known extends AnyPlugin = AnyPlugin> {
  /** Plugins of your own, which a scenario or a snapshot can then name. */
  readonly catalog?: readonly Known[];
  /** Large worlds run WebAssembly kernels, with the same bits. `false` turns them off, and `true` on at any size. */
  readonly kernels?: boolean;
}

interface RestoreOptions {
  /** With `saved`, it runs under the rules that wrote the snapshot, as a replay must. */
  readonly versions?: 'newest' | 'saved';
}

const checkVersions = validator<'newest' | 'saved'>(oneOf(['newest', 'saved']), { code: 'invalid_argument' });

const checkKernels = validator<boolean>({ type: 'boolean' }, { code: 'invalid_argument' });

function catalogOf(options: WorldOptions | undefined): Catalog {
  const catalog = catalogWith(options?.catalog);
  return options?.kernels === undefined ? catalog : { ...catalog, kernels: checkKernels(options.kernels, ['kernels']) };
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
): Settled<PluginsOf<Listed, Added, Base, Known>> {
  return typed(Simulation.create(scenario, catalogOf(options)));
}

/** Makes a world from the bytes of `world.snapshot()`. */
export function restoreWorld<Known extends AnyPlugin = never>(
  snapshot: Uint8Array,
  options: WorldOptions<Known> & RestoreOptions = {},
): World<DefaultPlugin | Known> {
  const versions = checkVersions(options?.versions ?? 'newest', ['versions']);
  return typed(Simulation.restore(snapshot, catalogOf(options), undefined, versions));
}
