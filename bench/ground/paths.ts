// Building, and finding paths, on one map.
import { NavMeshQuery } from 'recast-navigation';
import { createWorld } from 'wildtick';
import { figure, median, table, timed, verdict } from '../measure.ts';
import type { Point, Task, TileMap } from './maps.ts';
import { floorOf, navMeshOf, vector } from './recast.ts';

const RADIUS = 0.4;
const ROUNDS = 9;

type Finder = (task: Task) => readonly Point[];

function ours({ rows }: TileMap): Finder {
  const world = createWorld({
    plugins: ['movement', 'collision', 'navigation'],
    terrain: { tiles: { x: 0, z: 0, rows } },
  });
  return ({ from, to }) => {
    const answer = world.query({ type: 'navigation.path', from, to, radius: RADIUS });
    return answer.ok ? answer.points : [];
  };
}

function theirs({ rows }: TileMap, isLean: boolean): Finder {
  const query = new NavMeshQuery(navMeshOf(floorOf(rows), RADIUS, isLean), { maxNodes: 8192 });
  const options = { maxPathPolys: 4096, maxStraightPathPoints: 512 };
  return ({ from, to }) => query.computePath(vector(from), vector(to), options).path;
}

/** Its length, or NaN if it stops short. */
function lengthOf(path: readonly Point[], { to }: Task): number {
  const between = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.z - b.z);
  if (path.length === 0 || between(path.at(-1)!, to) > 0.5) return NaN;
  return path.slice(1).reduce((sum, point, n) => sum + between(point, path[n]!), 0);
}

export function comparePaths(map: TileMap): string {
  const { tasks } = map;
  // Our graph grows as searches need it, so building is counted up to the end of a first round of all tasks.
  const sides = [() => ours(map), () => theirs(map, false), () => theirs(map, true)].map((build) => {
    let find!: Finder;
    let lengths!: number[];
    const building = timed(() => (find = build()));
    const firstRound = timed(() => (lengths = tasks.map((task) => lengthOf(find(task), task))));
    return { find, lengths, build: building + firstRound, rounds: [] as number[] };
  });
  for (let round = 0; round < ROUNDS; round++)
    for (const side of sides) side.rounds.push(timed(() => tasks.forEach(side.find)));

  const results = sides.map(({ build, rounds, lengths }) => ({
    build,
    query: (1000 * median(rounds)) / tasks.length,
    found: lengths.filter(Number.isFinite).length,
    ratios: lengths.map((length, n) => length / (tasks[n]!.optimum ?? sides[1]!.lengths[n]!)).filter(Number.isFinite),
  }));
  const [we, ...peers] = results as [Side, Side, Side];
  const timeRow = (name: string, key: 'build' | 'query', unit: string): string[] => [
    name,
    `${figure(we[key])} ${unit}`,
    ...peers.map((peer) => verdict(`${figure(peer[key])} ${unit}`, we[key] <= peer[key])),
  ];
  const spread = ({ ratios }: Side): string =>
    `${(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toFixed(3)}, ${Math.max(...ratios).toFixed(3)}`;
  return table(
    [
      `${map.rows[0]!.length} × ${map.rows.length} tiles, ${tasks.length} tasks`,
      'Wildtick',
      'Recast, its defaults',
      'Recast, `maxEdgeLen: 0`',
    ],
    [
      timeRow('building, and each task once', 'build', 'ms'),
      timeRow('a path', 'query', 'µs'),
      ['paths found', ...results.map(({ found }) => figure(found))],
      [
        `length against ${tasks[0]!.optimum === undefined ? "Detour's" : 'the optimum'}: mean, worst`,
        ...results.map(spread),
      ],
    ],
  );
}

interface Side {
  readonly build: number;
  readonly query: number;
  readonly found: number;
  readonly ratios: readonly number[];
}
