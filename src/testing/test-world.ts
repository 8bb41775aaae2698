import { errorAt } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import type { Part } from '../core/plugin/context.ts';
import type { AnyPlugin, Anywhere, Optional } from '../core/plugin/declaration.ts';
import { entriesOf } from '../core/scenario/parse.ts';
import { SCENARIO_KEYS, type Scenario } from '../core/scenario/types.ts';
import { Simulation } from '../core/simulation.ts';
import { runOrderOf } from './run-order.ts';
import { assertPlugin } from './wrap-hooks.ts';
import { stub, type Stub } from './stub.ts';

/** A scenario that leaves the choice of plugins to a helper. */
export type TestScenario = Omit<Scenario, 'plugins' | 'addPlugins'>;

type Unwrapped<Used> = Used extends Anywhere ? never : Used extends Optional<infer P> ? P : Used;
type UsedBy<P> = P extends AnyPlugin
  ? Unwrapped<Part<P['declaration'], 'uses'>[keyof Part<P['declaration'], 'uses'>]>
  : never;
type Stubs<P> = P extends AnyPlugin ? Stub<P> : never;

/** A stub of each other plugin that these use. */
export type StubsFor<P extends AnyPlugin> = Stubs<Exclude<UsedBy<P>, { name: P['name'] }>>;

/** A world of these plugins alone, in which whatever else they use is a stub. */
export function isolate(plugins: AnyPlugin | readonly AnyPlugin[], scenario: unknown, catalog: Catalog): Simulation {
  const listed = [plugins].flat();
  listed.forEach((plugin, n) => assertPlugin(plugin, Array.isArray(plugins) ? ['plugins', n] : ['plugin']));
  const entries = entriesOf(scenario, SCENARIO_KEYS);
  const stray = ['plugins', 'addPlugins'].find((key) => key in entries);
  if (stray) throw errorAt('invalid_scenario', [stray], 'testWorld takes its plugins as its first argument.');
  const order = runOrderOf(listed, ({ plugin, isOptional }, user) =>
    isOptional && !listed.includes(user) ? undefined : stub(plugin),
  );
  return Simulation.create({ ...entries, plugins: order }, catalog);
}
