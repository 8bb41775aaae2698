import { describe, expect, test } from 'vitest';
import { Creature, definePlugin, field, Type } from 'wildtick';
import { estimateOf } from '../../src/sweep/statistics.ts';
import { csvIn, rowsOf, sweep, type Asked } from './fixtures.ts';

/** `age` is the tick times the id. Everybody rings in even ticks, and creature 3 goes in the tick `leave`. */
const clock = definePlugin(
  {
    name: 'clock',
    fields: { age: field.number(), rang: field.flag() },
    settings: { leave: Type.Number({ default: 0 }), scale: Type.Number({ default: 1 }) },
    events: { rang: { creature: Creature }, struck: {} },
  },
  {
    step({ count, tick, id, fields, settings, emit, remove }) {
      emit('struck', {});
      for (let i = 0; i < count; i++) {
        fields.age[i] = (tick * id[i]!) / settings.scale;
        fields.rang[i] = 1 - (tick % 2);
        if (tick % 2 === 0) emit('rang', { creature: i });
        if (tick === settings.leave && id[i] === 3) remove(i);
      }
    },
  },
);

const SCENARIO = {
  tickRate: 10,
  plugins: ['clock'],
  creatures: [
    { species: 'voltik', count: 2, personality: 'bold' },
    { species: 'embrix', personality: 'lazy' },
  ],
};

/** The one row of four ticks. */
function measured(asked: Asked): Record<string, string> {
  return rowsOf(csvIn(sweep(SCENARIO, { ticks: 4, ...asked }, [clock])))[0]!;
}

describe('a measure', () => {
  test('of a field is its mean over creatures and ticks, under the name that was given', () => {
    expect(measured({ measure: ['Clock.Age', 'clock.rang'] })).toMatchObject({ 'Clock.Age': '5', 'clock.rang': '0.5' });
  });

  test('of an event is its count', () => {
    expect(measured({ measure: ['count:clock.rang', 'clock.struck'] })).toMatchObject({
      'count:clock.rang': '6',
      'clock.struck': '4',
    });
  });

  test('of a condition is the share for which it holds', () => {
    // The ages are 1 2 3, 2 4 6, 3 6 9 and 4 8 12.
    const shares = { '<4': 5, '<=4': 7, '>8': 2, '>=8': 3, '=6': 2, '!=6': 10 };
    const row = measured({ measure: Object.keys(shares).map((test) => `clock.age${test}`) });
    for (const [test, count] of Object.entries(shares)) expect(Number(row[`clock.age${test}`])).toBe(count / 12);
  });

  test('leaves the warmup out, which changes no hash', () => {
    const row = measured({ warmup: 0.2, measure: ['clock.age', 'count:clock.rang'] });
    expect(row).toMatchObject({ 'clock.age': '7', 'count:clock.rang': '3', hash: measured({}).hash });
  });

  test('takes only the creatures that pass every condition in that tick', () => {
    const where = ['species=aqualis|voltik', 'clock.age>3'];
    const row = measured({ where, measure: ['clock.age', 'count:clock.rang', 'clock.struck', 'creatureCount'] });
    expect(row).toMatchObject({ 'clock.age': '5.5', 'count:clock.rang': '3', 'clock.struck': '0', creatureCount: '1' });
  });

  test('has a column for each group, which is empty where there was nobody', () => {
    expect(measured({ groupBy: 'species', measure: ['clock.age'] })).toMatchObject({
      'clock.age': '5',
      'clock.age[voltik]': '3.75',
      'clock.age[embrix]': '7.5',
      'clock.age[aqualis]': '',
    });
    expect(measured({ groupBy: 'personality', measure: ['count:clock.rang'] })).toMatchObject({
      'count:clock.rang[bold]': '4',
      'count:clock.rang[lazy]': '2',
    });
  });

  test('counts the last events of a creature that goes in its group', () => {
    const measure = ['world.removed', 'creatureCount', 'clock.age'];
    expect(measured({ vary: ['settings.clock.leave=1'], groupBy: 'species', measure })).toMatchObject({
      'world.removed[embrix]': '1',
      'world.removed[voltik]': '0',
      creatureCount: '2',
      'clock.age': '3.75',
    });
  });

  test('is empty in a combination that lacks its plugin', () => {
    const results = sweep(SCENARIO, { ticks: 4, vary: ['plugins.clock=none,clock'], measure: ['clock.age'] }, [clock]);
    expect(rowsOf(csvIn(results)).map((row) => row['clock.age'])).toEqual(['', '5']);
  });

  test('that is not finite fails its run', () => {
    const row = measured({ vary: ['settings.clock.scale=0'], measure: ['clock.age'] });
    expect(row).toMatchObject({ 'clock.age': '', hash: '', error: 'The mean of clock.age is Infinity.' });
  });
});

describe('the summary', () => {
  test('has a row for each group that had a creature', () => {
    const results = sweep(SCENARIO, { ticks: 4, seeds: 3, groupBy: 'species', measure: ['clock.age'] }, [clock]);
    expect(results.summary()).toEqual([
      ['species', 'runs', 'clock.age'],
      ['(all)', '3', '5 ± 0'],
      ['embrix', '3', '7.5 ± 0'],
      ['voltik', '3', '3.75 ± 0'],
    ]);
  });

  test.each([
    [1, 12.706],
    [3, 3.182],
    [7, 2.365],
    [9, 2.262],
    [29, 2.045],
    [999, 1.962],
  ])("has Student's interval for %i degrees of freedom", (degrees, t) => {
    // Samples of 1 and 3 in turn have a mean of 2, and a standard error of 1 / √degrees.
    const { mean, margin } = estimateOf(Array.from({ length: degrees + 1 }, (_, n) => 1 + 2 * (n % 2)))!;
    expect(mean).toBe(2);
    expect(margin! * Math.sqrt(degrees)).toBeCloseTo(t, 3);
  });

  test('has no interval for one seed', () => {
    expect(estimateOf([4])).toEqual({ mean: 4, margin: undefined });
  });
});
