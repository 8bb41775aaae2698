// wildtick/testing: helpers for those who write plugins. They only return and throw, so any test runner will do.
import { catalogWith } from './built-ins.ts';
import type { AnyPlugin } from './core/plugin/declaration.ts';
import { typed } from './core/world.ts';
import type { World } from './index.ts';
import { check, type CheckOptions } from './testing/check/index.ts';
import { isolate, type StubsFor, type TestScenario } from './testing/test-world.ts';

export type { CheckOptions } from './testing/check/index.ts';
export { firstDifference, type Difference } from './testing/difference.ts';
export { spy, type Call, type Spy } from './testing/spy.ts';
export { stepUntil } from './testing/step-until.ts';
export { stub, type Stub } from './testing/stub.ts';
export { withRandom } from './testing/with-random.ts';

/** A world of one plugin, or of a few, in which whatever else they use is a `stub`. */
export function testWorld<P extends AnyPlugin>(
  plugin: P | readonly P[],
  scenario: TestScenario = {},
): [P | StubsFor<P>] extends [infer Plugins extends AnyPlugin] ? World<Plugins> : never {
  return typed(isolate(plugin, scenario, catalogWith()));
}

/**
 * Runs a plugin with those that it uses, under made-up commands, restores and reruns. Throws `check_failed`, naming
 * plugin, field and tick, if it keeps state outside the world, uses the platform's random numbers or clocks, leaves a value
 * out of range, crashes, or changes something before it refuses.
 */
export function checkPlugin(plugin: AnyPlugin, options: CheckOptions = {}): void {
  check(plugin, options, catalogWith(), { extends: 'meadow' });
}
