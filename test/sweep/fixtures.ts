import { catalogWith } from '../../src/built-ins.ts';
import type { AnyPlugin } from '../../src/core/plugin/declaration.ts';
import { parseScenario } from '../../src/core/scenario/parse.ts';
import { codeVersionsOf } from '../../src/sweep/code-versions.ts';
import { runJob } from '../../src/sweep/run-job.ts';
import { planSweep } from '../../src/sweep/plan.ts';
import { Results } from '../../src/sweep/results.ts';
import type { SweepSpec } from '../../src/sweep/spec.ts';
import { parameterInFlag } from '../../src/sweep/parameters.ts';
import { csvOf } from '../../src/text/table.ts';

export { default as dwindle } from './dwindle.ts';

/** Four creatures for the plugin `dwindle`, at two ticks a second. */
export const DWINDLING = {
  builtInSpecies: false,
  plugins: ['dwindle'],
  tickRate: 2,
  species: { elk: { maxHp: 100 } },
  creatures: [{ species: 'elk', count: 4 }],
};

export type Asked = Omit<SweepSpec, 'vary'> & { vary?: string[] };

/** Plans a sweep as its flags would. */
export function plan(scenario: object, { vary = [], ...spec }: Asked, plugins: AnyPlugin[] = []) {
  const catalog = catalogWith(plugins);
  const code = codeVersionsOf(catalog, '1.0.0', {});
  return planSweep({ ...spec, vary: vary.map(parameterInFlag) }, parseScenario(scenario, catalog), code);
}

/** Does a whole sweep on this thread. */
export function sweep(scenario: object, asked: Asked, plugins: AnyPlugin[] = []): Results {
  const results = new Results(plan(scenario, asked, plugins), (key) => results.outcomes.get(key).series);
  for (const { key, job } of results.plan.combinations.flatMap(({ runs }) => runs)) {
    results.outcomes.set(key, runJob({ job, progress: new Float64Array(1) }, catalogWith(plugins)));
  }
  return results;
}

export const csvIn = (results: Results): string => [...csvOf(results.runTable())].join('');
export const seriesIn = (results: Results): string => [...csvOf(results.seriesTable())].join('');

/** The rows of a CSV without line ends in its cells, by column. */
export function rowsOf(csv: string): Record<string, string>[] {
  const cellsOf = (line: string): string[] =>
    [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map(
      ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare!,
    );
  const [head, ...rows] = csv.trimEnd().split('\n').map(cellsOf);
  return rows.map((cells) => Object.fromEntries(head!.map((name, n) => [name, cells[n]!])));
}

/**
 * A plugin file whose `mode` decides what happens in tick 3. In mode 5, a process with GATE in its environment
 * says so, and waits until that file exists.
 */
const TROUBLE = `
import { existsSync, writeSync } from 'node:fs';
import { definePlugin, Type } from 'wildtick';

export default definePlugin({ name: 'trouble', settings: { mode: Type.Number({ default: 0 }) } }, {
  step({ tick, settings: { mode } }) {
    if (tick !== 3) return;
    if (mode === 1) throw new Error('=1+1');
    while (mode === 2);
    if (mode === 3) process.exit(7);
    const gate = process.env.GATE;
    if (mode !== 5 || !gate) return;
    writeSync(1, 'at the gate\\n');
    while (!existsSync(gate)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  },
});
`;

/** A folder's files for sweeps with {@link TROUBLE}. */
export const TROUBLE_FILES = {
  'trouble.ts': TROUBLE,
  'world.yaml': 'addPlugins: [trouble]\ncreatures: [{ species: voltik, count: 5 }]\n',
};

/** The arguments of a short sweep over those files. */
export function troubleSweep(modes: string, ...more: string[]): string[] {
  const flags = ['--plugin', 'trouble.ts', '--ticks', '200', '--measure', 'energy.level,x'];
  return ['sweep', 'world.yaml', '--vary', `settings.trouble.mode=${modes}`, ...flags, ...more];
}
