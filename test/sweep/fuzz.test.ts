// Sweep files with a fault in one place.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { catalogWith } from '../../src/built-ins.ts';
import { CliError } from '../../src/cli/failure.ts';
import { loadSweep } from '../../src/cli/loaders/sweep-file.ts';
import { WildtickError } from '../../src/core/errors.ts';
import { codeVersionsOf } from '../../src/sweep/code-versions.ts';
import { reportOf } from '../../src/sweep/report/page.ts';
import { Results } from '../../src/sweep/results.ts';
import { runJob } from '../../src/sweep/run-job.ts';
import { garden, lawn } from '../api/plugins.ts';
import { folderWith } from '../support/cli.ts';
import { drawn, SEEDS, spoilt, YARD } from '../support/fuzz.ts';
import { csvIn, seriesIn } from './fixtures.ts';

/** A longer run is only planned. */
const MOST_TICKS = 100;

/** A few of some texts. Now and then one has a mark in place of a character. */
function textsOf(...texts: string[]): fc.Arbitrary<string[]> {
  const whole = fc.constantFrom(...texts);
  const mistyped = fc
    .tuple(whole, fc.nat(99), fc.constantFrom(...' .,:=<>![]-e9', '', '..', '\n'))
    .map(([text, at, mark]) => text.slice(0, at % text.length) + mark + text.slice((at % text.length) + 1));
  return fc.uniqueArray(fc.oneof({ weight: 8, arbitrary: whole }, mistyped), { minLength: 1, maxLength: 2 });
}

const VARIED = ['settings.lawn.patch=10..20:10', 'creatures[0].count=1..2', 'terrain.walls.0.thickness=0.5..1:0.5'];
const sweeps = fc.record(
  {
    scenario: fc.constant(YARD),
    vary: textsOf(...VARIED, 'plugins.sleep=none', 'species.voltik.collision.radius=1..1').map((texts) =>
      Object.fromEntries(texts.map((text) => text.split('='))),
    ),
    measure: textsOf(
      'x',
      'final:lawn.tallest',
      'max:garden.picked',
      'garden.mood',
      'perception.spotted',
      'hp>=9',
      'ticks',
    ),
    ticks: fc.integer({ min: 1, max: 8 }),
    series: fc.constant('series.csv'),
    seeds: fc.integer({ min: 1, max: 2 }),
    warmupTicks: fc.nat(2),
    every: fc.integer({ min: 1, max: 3 }),
    where: textsOf('species=voltik', 'x<0', 'garden.mood!=glad'),
    until: textsOf('lawn.tallest>2', 'lawn.isLong=true'),
    groupBy: fc.constantFrom('species', 'personality'),
  },
  { requiredKeys: ['scenario', 'vary', 'measure', 'ticks', 'series'] },
);

test.for(SEEDS)('a sweep file is refused in words, or its runs give tables and a report (seed %i)', (seed) => {
  const catalog = catalogWith([garden, lawn]);
  const code = codeVersionsOf(catalog, '1.0.0', new Map());
  const path = join(folderWith(), 'sweep.json');
  const outcomes = { taken: 0, refused: 0 };
  for (const sweep of drawn(fc.oneof(sweeps, { weight: 2, arbitrary: spoilt(sweeps) }), seed, 120)) {
    const text = JSON.stringify(sweep);
    writeFileSync(path, text);
    try {
      const { plan } = loadSweep(path, {}, catalog, code);
      const runs = plan.combinations.flatMap((combination) => combination.runs);
      if (runs.some(({ job }) => job.ticks > MOST_TICKS)) continue;
      const results = new Results(plan, (key) => results.outcomes.get(key).series);
      for (const { key, job } of runs)
        results.outcomes.set(key, runJob({ job, progress: new Float64Array(1) }, catalog));
      expect(results.failures()).toEqual([]);
      expect(csvIn(results) + seriesIn(results)).not.toMatch(/undefined|NaN/);
      expect(reportOf(results, 'yard').split('<script>')[0]).not.toMatch(/undefined|NaN/);
      outcomes.taken++;
    } catch (error) {
      const isRefusal = error instanceof CliError || (error instanceof WildtickError && error.code !== 'plugin_failed');
      if (!isRefusal) throw new Error(text, { cause: error });
      outcomes.refused++;
    }
  }
  expect(Math.min(outcomes.taken, outcomes.refused)).toBeGreaterThan(10);
});
