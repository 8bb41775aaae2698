import { describe, expect, test } from 'vitest';
import { createWorld, defaultPlugins, definePlugin, energy, swap } from 'wildtick';
import { parameterInFlag, parametersInFile } from '../../src/sweep/parameters.ts';
import { csvIn, plan, rowsOf, sweep, type Asked } from './fixtures.ts';

const SMALL = { creatures: [{ species: 'voltik', count: 3 }] };

function hashOf(scenario: object): string {
  const world = createWorld(scenario);
  world.step(30);
  return world.hash();
}

function hashesOf(scenario: object, vary: string[], plugins?: Parameters<typeof sweep>[2]): string[] {
  return rowsOf(csvIn(sweep(scenario, { vary, ticks: 30 }, plugins))).map(({ hash }) => hash!);
}

describe('the values of a parameter', () => {
  test.each([
    ['10,50,90', [10, 50, 90]],
    [' 1.5 , -2, 1e3', [1.5, -2, 1000]],
    ['1..4', [1, 2, 3, 4]],
    ['10..95:20', [10, 30, 50, 70, 90]],
    ['0.1..0.3:0.1', [0.1, 0.2, 0.3]],
    ['-1..1:0.5,7', [-1, -0.5, 0, 0.5, 1, 7]],
    ['TRUE,false', [true, false]],
    ['energy,energy:tireless', ['energy', 'energy:tireless']],
    ['[movement], [movement, flee]', [['movement'], ['movement', 'flee']]],
  ])('%s are read', (text, values) => {
    expect(parameterInFlag(`a=${text}`).values).toEqual(values);
  });

  test.each([
    ['a', /no values/],
    ['a=1,,2', /missing/],
    ['a=0,5,1,5', /5 is given twice.*point/],
    ['a=1,000', /"000" is unclear/],
    ['a=0,5;1,5', /"5;1" is unclear/],
    ['a=10-90', /range as 10..90:20/],
    ['a=10:90:20', /range as 10..90:20/],
    ['a=9..1', /goes up/],
    ['a=1..2:0', /above 0/],
    ['a=0..10000', /at most 10000 values/],
  ])('%s is refused', (text, message) => {
    expect(() => parameterInFlag(text)).toThrow(message);
  });

  test('in a file are a list, a range or one value, and never text with a comma', () => {
    expect(parametersInFile({ a: [1, '3..4'], 'b.c': { d: 2 } })).toEqual([
      { name: 'a', values: [1, 3, 4] },
      { name: 'b.c.d', values: [2] },
    ]);
    expect(() => parametersInFile({ a: '0,5' })).toThrow(/one value or several/);
  });
});

describe('a plan', () => {
  test('has every combination in order, each with the same seeds', () => {
    const vary = ['settings.sleep.threshold=10,50', 'tickRate=20,30'];
    const rows = rowsOf(csvIn(sweep({ ...SMALL, seed: 7 }, { vary, seeds: 2, ticks: 1 })));
    expect(rows.map((row) => Object.values(row).slice(0, 3).join())).toEqual(
      ['10,20', '10,30', '50,20', '50,30'].flatMap((values) => [`${values},7`, `${values},8`]),
    );
  });

  test('gives ten replicates ten recorded seeds and ten different worlds', () => {
    const rows = rowsOf(csvIn(sweep(SMALL, { seed: 0, seeds: 10, ticks: 30 })));
    expect(rows.map(({ seed }) => seed).join()).toBe('0,1,2,3,4,5,6,7,8,9');
    expect(new Set(rows.map(({ hash }) => hash)).size).toBe(10);
    expect(rows[4]!.hash).toBe(hashOf({ ...SMALL, seed: 4 }));
  });

  test('counts seconds at the tick rate of each combination', () => {
    const { combinations } = plan({}, { vary: ['tickRate=20,30'], seconds: 2, warmup: 1 });
    expect(combinations.map(({ runs }) => runs[0]!.job)).toMatchObject([
      { ticks: 40, warmupTicks: 20 },
      { ticks: 60, warmupTicks: 30 },
    ]);
  });

  test('sets a value in any letter case, and leaves its neighbours', () => {
    const scenario = { ...SMALL, species: { voltik: { maxHp: 7, energy: { drain: 1 } } } };
    expect(hashesOf(scenario, ['Species.VOLTIK.energy.Drain=9', 'creatures[0].count=2', 'creatures.0.x=4'])).toEqual([
      hashOf({
        creatures: [{ species: 'voltik', count: 2, x: 4 }],
        species: { voltik: { maxHp: 7, energy: { drain: 9 } } },
      }),
    ]);
  });

  test('swaps, drops and adds a plugin as a value', () => {
    const tireless = energy.override({ step() {} }, { variant: 'tireless' });
    const withoutStance = defaultPlugins.slice(0, -1);
    expect(hashesOf(SMALL, ['plugins.energy=energy:tireless', 'plugins.stance=stance,none'], [tireless])).toEqual([
      hashOf({ ...SMALL, plugins: swap(defaultPlugins, tireless) }),
      hashOf({ ...SMALL, plugins: swap(withoutStance, tireless) }),
    ]);
    expect(hashesOf({ ...SMALL, plugins: withoutStance }, ['plugins.stance=stance'])).toEqual([hashOf(SMALL)]);
  });

  test.each([
    ['throws', () => JSON.parse('') as void],
    [
      'hangs',
      () => {
        for (;;);
      },
    ],
  ])('leaves a plugin that %s as its world starts for the runs to report', (_, start) => {
    const stuck = definePlugin({ name: 'stuck' }, { start });
    expect(plan({ addPlugins: ['stuck'] }, { timeout: 0.05, measure: ['x'] }, [stuck]).combinations).toHaveLength(1);
  });

  test('keys a run by all that decides its result, and by nothing else', () => {
    const keyOf = (scenario: object, asked: Asked): string => plan(scenario, asked).combinations[0]!.runs[0]!.key;
    const changes: Asked[] = [
      {},
      { seed: 2 },
      { seconds: 2 },
      { warmup: 1 },
      { measure: ['x'] },
      { where: ['x>0'] },
      { groupBy: 'species' },
      { vary: ['tickRate=60'] },
    ];
    expect(new Set([keyOf({}, {}), ...changes.map((asked) => keyOf(SMALL, asked))]).size).toBe(9);
    expect(keyOf(SMALL, { seeds: 5, timeout: 1 })).toBe(keyOf(SMALL, {}));
  });

  test.each<[Asked, RegExp]>([
    [{ vary: ['settings.sleep.treshold=1'] }, /Did you mean "threshold"/],
    [{ vary: ['setings.sleep.threshold=1'] }, /Did you mean "settings"/],
    [{ vary: ['species.voltic.maxHp=1'] }, /Did you mean "voltik"/],
    [{ vary: ['personalities.lazi.sleep.threshold=1'] }, /Did you mean "lazy"/],
    [{ vary: ['plugins.enrgy=none'] }, /Did you mean "energy"/],
    [{ vary: ['plugins.energy=energy:tireless'] }, /Unknown plugin "energy:tireless"/],
    [{ vary: ['plugins.energy=none'] }, /sleep.*energy/],
    [{ vary: ['plugins.stance=flee'] }, /"flee" is not a variant of stance/],
    [{ vary: ['settings.sleep.threshold=10,500'] }, /threshold=500.*from 0 to 100/],
    [{ vary: ['settings.sleep.minSeconds=1,99'] }, /minSeconds=99.*maxSeconds/],
    [{ vary: ['creatures.1.count=1'] }, /list of 1/],
    [{ vary: ['settings.__proto__.x=1'] }, /Unknown key/],
    [{ vary: ['seed=1,2'] }, /--seeds/],
    [{ vary: ['tickRate=20', 'tickrate=30'] }, /set the same value/],
    [{ vary: ['tickRate=10..110', 'maxCreatures=10..109'] }, /10100 combinations/],
    [{ vary: ['tickRate=10,20'], seeds: 50_001 }, /100002 runs/],
    [{ measure: ['sleep.aslep'] }, /Did you mean "sleep.asleep"/],
    [{ measure: ['count:sleep.asleep'] }, /Unknown event/],
    [{ measure: ['stance.current'] }, /no mean.*stance.current=/],
    [{ measure: ['x', 'x'] }, /given twice/],
    [{ where: ['species=voltic'] }, /Did you mean "voltik"/],
    [{ where: ['species<voltik'] }, /no number/],
    [{ where: ['energy.level<1,5'] }, /point/],
    [{ where: ['voltik'] }, /no condition/],
    [{ seconds: 10, warmup: 10 }, /nothing to measure/],
    [{ seconds: 0 }, /at least one tick/],
  ])('refuses %j before anything runs', (asked, message) => {
    expect(() => plan(SMALL, asked)).toThrow(message);
  });
});
