import { describe, expect, test } from 'vitest';
import { heatMapsOf } from '../../src/sweep/report/plots.ts';
import { seriesPlotsOf } from '../../src/sweep/report/series-plots.ts';
import { csvIn, DWINDLING, dwindle, plan, rowsOf, seriesIn, sweep, type Asked } from './fixtures.ts';

const run = (asked: Asked) => sweep(DWINDLING, { ticks: 8, ...asked }, [dwindle]);
const rowOf = (asked: Asked) => rowsOf(csvIn(run(asked)))[0]!;
const seriesOf = (asked: Asked) =>
  seriesIn(run({ series: 's.csv', ...asked }))
    .trimEnd()
    .split('\n');

describe('a measure of a world with 3, 2, 1 and 0 creatures after its first ticks', () => {
  test.each([
    ['dwindle.left', '0.75'],
    ['final:dwindle.left', '0'],
    ['MIN:dwindle.left', '0'],
    ['max:dwindle.left', '4'],
    ['final:creatureCount', '0'],
    ['dwindle.left>0', '0.375'],
    ['final:creatureCount=0', '1'],
    ['dwindle.phase=gone', '0.625'],
    ['final:dwindle.isEmpty', '1'],
    // It is 1 / left, and has no value once nobody is left.
    ['dwindle.share', `${(1 / 3 + 1 / 2 + 1) / 3}`],
    ['final:dwindle.share', ''],
    ['final:hp', ''],
    ['min:hp', '100'],
    ['max:world.removed', '1'],
    ['final:dwindle.grave', '4'],
    // Each grave has the tick at which it was dug.
    ['final:dwindle.grave.dug', '2.5'],
    ['final:dwindle.grave.dug>3', '0.25'],
    ['ticks', '8'],
  ])('%s is %j', (measure, value) => {
    expect(rowOf({ measure: [measure] })[measure]).toBe(value);
  });

  test('has columns for groups only if it is about creatures', () => {
    const row = rowOf({ measure: ['max:creatureCount', 'dwindle.left'], groupBy: 'species' });
    expect(Object.keys(row).join()).toBe('seed,max:creatureCount,max:creatureCount[elk],dwindle.left,hash,error');
  });
});

describe('a run ends early', () => {
  test.each([
    [{ until: ['dwindle.left<=2'] }, '2', 'dwindle.left<=2'],
    [{ until: ['dwindle.phase=gone', 'creatureCount=1'] }, '3', 'creatureCount=1'],
    [{ until: ['creatureCount>9'] }, '8', ''],
    [{ vary: ['settings.dwindle.stopAt=5'] }, '5', 'Enough.'],
    [{ vary: ['settings.dwindle.stopAt=2'], warmupTicks: 6 }, '2', 'Enough.'],
  ])('with %j', (asked, ticks, stopped) => {
    expect(rowOf({ ...asked, measure: ['ticks'] })).toMatchObject({ ticks, stopped, error: '' });
  });

  test('and that is counted by its reason', () => {
    const results = run({ vary: ['settings.dwindle.stopAt=1,7,9'], until: ['creatureCount=0'], seeds: 2 });
    expect(results.stops()).toEqual([
      ['creatureCount=0', 4],
      ['Enough.', 2],
    ]);
  });
});

describe('a series', () => {
  test('has the first tick, each nth and the last, and a row with 0 where there is nothing to count', () => {
    expect(seriesOf({ every: 3, measure: ['creatureCount', 'world.removed', 'hp', 'max:dwindle.left'] })).toEqual([
      'seed,tick,time,creatureCount,world.removed,hp,max:dwindle.left',
      '1,0,0,4,0,100,4',
      '1,3,1.5,1,3,100,4',
      '1,6,3,0,1,,4',
      '1,8,4,0,0,,4',
    ]);
  });

  test('starts after the warmup, ends where its run stops, and by default has a sample a second', () => {
    const lines = seriesOf({ warmupTicks: 1, until: ['creatureCount=0'], measure: ['dwindle.left'] });
    expect(lines.slice(1)).toEqual(['1,1,0.5,3', '1,3,1.5,1', '1,4,2,0']);
  });

  test('changes no value of its run', () => {
    const measure = ['hp', 'world.removed', 'min:creatureCount'];
    expect(rowOf({ measure, every: 1 })).toEqual(rowOf({ measure }));
  });

  test('is plotted as the mean of the seeds, in which a run that has stopped keeps its value', () => {
    const results = run({ seeds: 2, every: 1, measure: ['final:dwindle.left', 'dwindle.left', 'world.removed'] });
    const early = run({ vary: ['settings.dwindle.stopAt=1'], every: 1, measure: results.plan.measures });
    results.outcomes.set(results.plan.combinations[0].runs[1].key, [...early.outcomes.values()][0]);
    const [left, removed, ...others] = seriesPlotsOf(results).map(({ lines }) => lines[0].points.slice(0, 5));
    expect(left.map(({ mean }) => mean)).toEqual([4, 3, 2.5, 2, 1.5]);
    // Student's t for one degree of freedom, and the standard error of 0 and 3.
    expect(left[4].margin).toBeCloseTo(12.706 * 1.5, 2);
    expect([removed.map(({ mean }) => mean), others]).toEqual([[0, 1, 0.5, 0.5, 0.5], []]);
  });
});

test('a heat map has the first parameter across and the second down, in rising order', () => {
  const vary = ['settings.dwindle.stopAt=2,1', 'creatures.0.count=5,9,7'];
  const [map] = heatMapsOf(run({ vary, measure: ['final:dwindle.left'] }));
  expect(map).toMatchObject({ unit: 'elk', across: { labels: ['1', '2'] }, down: { labels: ['5', '7', '9'] } });
  expect(map.cells.map((row) => row.map(({ mean }) => mean))).toEqual([
    [4, 3],
    [6, 5],
    [8, 7],
  ]);
});

test.each<[Asked, RegExp]>([
  [{ until: ['hp<5'] }, /stops on a report or on creatureCount/],
  [{ until: ['dwindle.lift=0'] }, /Did you mean "dwindle.left"/],
  [{ until: ['dwindle.left'] }, /is no condition/],
  [{ until: ['dwindle.phase=lost'] }, /value of dwindle.phase/],
  [{ measure: ['final:dwindle.phase'] }, /has no mean.*dwindle.phase=gone/],
  [{ ticks: 5, warmupTicks: 5 }, /run's 5 ticks, and leaves nothing/],
  [{ warmup: 1, warmupTicks: 1 }, /warmup or warmupTicks/],
  [{ ticks: 500_000, every: 1, measure: ['hp'] }, /1000002 values.*--every/],
])('%j is refused before anything runs', (asked, message) => {
  expect(() => plan(DWINDLING, asked, [dwindle])).toThrow(message);
});
