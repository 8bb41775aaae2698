import type { Catalog } from '../core/catalog.ts';
import type { DeclarationOf, Part } from '../core/context.ts';
import type { AnyPlugin } from '../core/declaration.ts';
import { errorAt } from '../core/errors.ts';
import { entriesOf } from '../core/given.ts';
import { SCENARIO_KEYS, type Scenario } from '../core/scenario.ts';
import { Simulation } from '../core/simulation.ts';
import { lineUp } from './line-up.ts';
import { demandPlugin } from './rehook.ts';
import { stub, type Stub } from './stub.ts';

/** A scenario that leaves the choice of plugins to a helper. */
export type TestScenario = Omit<Scenario, 'plugins' | 'addPlugins'>;

type UsedBy<P> = P extends AnyPlugin
  ? DeclarationOf<Part<P['declaration'], 'uses'>[keyof Part<P['declaration'], 'uses'>]>
  : never;

/** Some plugins, and stubs of the others that they use. */
export type WithStubs<P extends AnyPlugin> = P | Stub<Exclude<UsedBy<P>, { name: P['name'] }>>;

/** A world of these plugins alone, in which whatever else they use is a stub. */
export function isolate(plugins: AnyPlugin | readonly AnyPlugin[], scenario: unknown, catalog: Catalog): Simulation {
  const listed = [plugins].flat();
  listed.forEach((plugin, n) => demandPlugin(plugin, Array.isArray(plugins) ? ['plugins', n] : ['plugin']));
  const entries = entriesOf(scenario, SCENARIO_KEYS);
  const stray = ['plugins', 'addPlugins'].find((key) => key in entries);
  if (stray) throw errorAt('invalid_scenario', [stray], 'testWorld takes its plugins as its first argument.');
  const order = lineUp(listed, ({ plugin, isOptional }, user) =>
    isOptional && !listed.includes(user) ? undefined : stub(plugin),
  );
  return Simulation.create({ ...entries, plugins: order }, catalog);
}
