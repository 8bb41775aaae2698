import { errorAt } from '../../core/errors.ts';
import { findPlugin, type Catalog } from '../../core/plugin/catalog.ts';
import { ignoredOptions } from '../../core/plugin/check-fields.ts';
import { checkError } from './check-error.ts';
import type { AnyPlugin } from '../../core/plugin/declaration.ts';
import { amend, entriesOf, parseScenario } from '../../core/scenario/parse.ts';
import { SCENARIO_KEYS, type Scenario } from '../../core/scenario/types.ts';
import { closed } from '../../core/schema/builders.ts';
import { isObject, type Json } from '../../core/schema/json.ts';
import { quote } from '../../core/schema/messages.ts';
import { Type } from '../../core/schema/typebox.ts';
import { validator } from '../../core/schema/validate.ts';
import { runOrderOf } from '../run-order.ts';
import { assertPlugin } from '../wrap-hooks.ts';
import { PlatformWatcher } from './platform-calls.ts';
import { DeterminismCheck } from './determinism.ts';

export interface CheckOptions {
  /** Where the check runs; the meadow by default. Plugins that it lists run beside the one under check. */
  readonly scenario?: Scenario;
  /** How long worlds are compared, under made-up commands. 600 by default. */
  readonly ticks?: number;
  /** How long one of them then runs on alone. 18,000 by default: five minutes at 60 Hz. */
  readonly soakTicks?: number;
  /** Lets hooks call `Math.sin`, `Math.pow` and their kin, whose last bits differ between JavaScript engines. */
  readonly allowPlatformMath?: boolean;
}

/** How many creatures may join, beyond as many again as there were. It keeps the check of a breeder short. */
const ROOM = 200;
const EMPTY_TICKS = 40;

const checkOptions = validator<Required<Omit<CheckOptions, 'scenario'>>>(
  closed({
    scenario: Type.Optional(Type.Unknown()),
    ticks: Type.Integer({ minimum: 1, default: 600 }),
    soakTicks: Type.Integer({ minimum: 0, default: 18_000 }),
    allowPlatformMath: Type.Boolean({ default: false }),
  }),
  { code: 'invalid_argument' },
);

/** The plugins that a scenario lists, with `plugin` in the place of its namesake, or else last. */
function pluginListOf(plugin: AnyPlugin, scenario: Json, catalog: Catalog): AnyPlugin[] {
  const listed = ['plugins', 'addPlugins'].flatMap((key) => {
    const list = scenario[key] ?? [];
    if (!Array.isArray(list)) throw errorAt('invalid_scenario', [key], `Expected a list, got ${quote(list)}.`);
    return list.map((entry: unknown, n) => {
      if (typeof entry === 'string') return entry === plugin.name ? plugin : findPlugin(catalog, entry, [key, n]);
      assertPlugin(entry, [key, n]);
      return entry as AnyPlugin;
    });
  });
  return [...new Set([...listed.map((other) => (other.name === plugin.name ? plugin : other)), plugin])];
}

/** Throws `check_failed` at the first sign that a plugin breaks the rules of the simulation. */
export function check(plugin: AnyPlugin, options: CheckOptions, catalog: Catalog, usual: Scenario): void {
  assertPlugin(plugin, ['plugin']);
  const { ticks, soakTicks, allowPlatformMath } = checkOptions(
    isObject(options) ? { ...options, scenario: undefined } : options,
    ['options'],
  );
  const [ignored] = ignoredOptions(plugin.declaration);
  if (ignored) throw checkError({ plugin: plugin.name, tick: 0 }, ignored);
  const entries = entriesOf(options.scenario ?? usual, SCENARIO_KEYS);
  const listed = pluginListOf(plugin, entries, catalog);
  const whole = runOrderOf(listed, (used) => used.plugin);
  const least = runOrderOf(listed, (used) => (used.isOptional ? undefined : used.plugin));
  const { given } = parseScenario({ ...entries, plugins: whole, addPlugins: [] }, catalog);
  const creatures = (given.creatures ?? []).reduce((sum, { count = 1 }) => sum + count, 0);
  const scenario = { maxCreatures: 2 * creatures + ROOM, ...given };

  const platform = new PlatformWatcher();
  const attempt = (plugins: readonly AnyPlugin[], changes: Json, compared: number, soaked: number): void => {
    // Laying the shorter list over the whole scenario drops the keys of the plugins that it lacks.
    const fitted = amend(scenario, { ...changes, plugins: plugins.map((each) => platform.watch(each)) }, catalog);
    const worlds = new DeterminismCheck({
      plugin: plugin.name,
      scenario: { ...fitted.given },
      catalog: { ...fitted.catalog, kernels: false },
      platform,
    });
    worlds.run(compared);
    worlds.rerun();
    worlds.rerunWithKernels();
    worlds.soak(soaked);
  };
  platform.during(plugin.name, allowPlatformMath, () => {
    attempt(whole, {}, ticks, soakTicks);
    noting('in a world that starts without creatures', () =>
      attempt(whole, { creatures: [] }, Math.min(ticks, EMPTY_TICKS), 0),
    );
    const absent = whole.filter((each) => !least.includes(each)).map(({ name }) => name);
    if (absent.length > 0) noting(`without the optional ${absent.join(' and ')}`, () => attempt(least, {}, ticks, 0));
  });
}

/** Adds the circumstance to a fault that shows only there. */
function noting(circumstance: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (error instanceof Error) error.message += `\nThis is ${circumstance}.`;
    throw error;
  }
}
