// Two standard agent-based models, beside Mesa. WILDTICK_PYTHON names a Python that has Mesa.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createWorld, type AnyPlugin, type Scenario } from 'wildtick';
import { parse } from 'yaml';
import town from '../../examples/models/schelling/plugin.ts';
import eco from '../../examples/models/wolf-sheep/plugin.ts';
import { figure, median, table, timed, verdict } from '../measure.ts';

const PYTHON = process.env.WILDTICK_PYTHON ?? 'python3';
const ROUNDS = 3;
/** Ours run this many times as often as Mesa's, so that both take a while in each round. */
const MORE_RUNS = 15;

interface Case {
  readonly model: 'WolfSheep' | 'Schelling';
  readonly size: string;
  readonly target: number;
  /** Mesa's runs in a round. */
  readonly runs: number;
  readonly parameters: object;
  /** Makes a world and runs it. What it returns works out the outcome, which is not timed. */
  readonly run: (seed: number) => () => number[];
}

interface Run {
  readonly seconds: number;
  readonly outcome: readonly number[];
}

const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

function scenarioOf(folder: string, plugin: AnyPlugin, side: number): Scenario {
  const scenario = parse(readFileSync(`examples/models/${folder}/scenario.yaml`, 'utf8')) as Scenario;
  return { ...scenario, plugins: [plugin], terrain: { halfSize: side / 2, edgeZone: 0 } };
}

function wolfSheep(parameters: {
  side: number;
  sheep: number;
  wolves: number;
  regrowth: number;
  births: [number, number];
}): Pick<Case, 'model' | 'parameters' | 'run'> {
  const { side, sheep, wolves, regrowth, births } = parameters;
  const scenario = {
    ...scenarioOf('wolf-sheep', eco, side),
    plugins: [eco],
    settings: { eco: { regrowthTicks: regrowth } },
    species: {
      sheep: { eco: { gain: 5, birthRate: births[0], starvesBelow: 1 } },
      wolf: { eco: { hunts: 1, gain: 13, birthRate: births[1] } },
    },
    creatures: [
      { species: 'sheep', count: sheep },
      { species: 'wolf', count: wolves },
    ],
  };
  const run: Case['run'] = (seed) => {
    const world = createWorld({ ...scenario, seed });
    world.step(100);
    return () => [world.report().eco.sheep!, world.report().eco.wolves!];
  };
  return { model: 'WolfSheep', parameters, run };
}

function schelling(parameters: {
  side: number;
  residents: number;
  radius: number;
  wanted: number;
}): Pick<Case, 'model' | 'parameters' | 'run'> {
  const { side, residents, radius, wanted } = parameters;
  const scenario = {
    ...scenarioOf('schelling', town, side),
    plugins: [town],
    settings: { town: { radius, wanted } },
    creatures: ['blue', 'orange'].map((species) => ({ species, count: residents / 2 })),
  };
  const run: Case['run'] = (seed) => {
    const world = createWorld({ ...scenario, seed });
    world.step(20);
    return () => [mean(world.creatures().map((creature) => creature.town.alike))];
  };
  return { model: 'Schelling', parameters, run };
}

const CASES: readonly Case[] = [
  {
    size: 'small',
    target: 15,
    runs: 10,
    ...wolfSheep({ side: 25, sheep: 60, wolves: 40, regrowth: 20, births: [0.2, 0.1] }),
  },
  {
    size: 'large',
    target: 25,
    runs: 1,
    ...wolfSheep({ side: 100, sheep: 1000, wolves: 500, regrowth: 10, births: [0.4, 0.2] }),
  },
  { size: 'small', target: 40, runs: 8, ...schelling({ side: 40, residents: 1000, radius: 1, wanted: 3 }) },
  { size: 'large', target: 60, runs: 1, ...schelling({ side: 100, residents: 8000, radius: 2, wanted: 8 }) },
];

let mesaVersion = '';

function inMesa({ model, parameters, runs }: Case, round: number): Run[] {
  const args = ['bench/models/mesa_models.py', model, JSON.stringify(parameters), `${1 + round * runs}`, `${runs}`];
  const printed = JSON.parse(execFileSync(PYTHON, args, { encoding: 'utf8' })) as { version: string; runs: Run[] };
  mesaVersion = printed.version;
  return printed.runs;
}

function inWildtick({ run, runs }: Case, round: number): Run[] {
  return Array.from({ length: runs * MORE_RUNS }, (_, n) => {
    let outcomeOf = (): number[] => [];
    const seconds = timed(() => (outcomeOf = run(1 + round * runs * MORE_RUNS + n))) / 1000;
    return { seconds, outcome: outcomeOf() };
  });
}

const rows = CASES.map((each) => {
  console.error(`${each.model}, ${each.size}…`);
  const rounds = Array.from({ length: ROUNDS }, (_, round) => [inWildtick(each, round), inMesa(each, round)] as const);
  const [ours, theirs] = [rounds.flatMap(([runs]) => runs), rounds.flatMap(([, runs]) => runs)];
  const time = (runs: readonly Run[]): number => median(runs.map(({ seconds }) => 1000 * seconds));
  const outcome = (runs: readonly Run[]): string =>
    runs[0]!.outcome.map((_, n) => figure(mean(runs.map((run) => run.outcome[n]!)))).join(' and ');
  const gain = median(rounds.map(([a, b]) => time(b) / time(a)));
  return [
    `${each.model}, ${each.size}`,
    `${figure(time(ours))} ms`,
    `${figure(time(theirs))} ms`,
    `${each.target}×`,
    verdict(`${figure(gain)}×`, gain >= each.target),
    outcome(ours),
    outcome(theirs),
  ];
});

console.log(
  table(['model', 'Wildtick', `Mesa ${mesaVersion}`, 'target', 'as fast', 'our outcome', "Mesa's outcome"], rows),
);
console.log(
  `\nThe median time of a run, from making the world to its last step, over other seeds in each of ${ROUNDS} rounds that take turns. An outcome is the mean number of sheep and wolves, or the mean share of neighbours alike.`,
);
