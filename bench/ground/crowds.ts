// Two scenes in which bodies are in each other's way.
import { Crowd } from 'recast-navigation';
import { createWorld } from 'wildtick';
import { figure, table, timed, verdict } from '../measure.ts';
import type { Point, Task } from './maps.ts';
import { navMeshOf, vector, type Rectangle } from './recast.ts';

const [RADIUS, SPEED, ACCELERATION, TICK_RATE, HALF_SIZE] = [0.5, 3.2, 8, 60, 50];
/** A body of Detour has arrived once it comes this near to its goal. */
const ARRIVAL_DISTANCE = 1.5;
const LONGEST_SECONDS = 120;

export interface Scene {
  readonly name: string;
  readonly tasks: readonly Task[];
  readonly walls: readonly Rectangle[];
  readonly floor: readonly Rectangle[];
}

const H = HALF_SIZE;
export const SCENES: readonly Scene[] = [
  {
    name: '200 through a gate 4 wide',
    tasks: Array.from({ length: 200 }, (_, n) => {
      // Any closer, and Detour's last bodies never get past those that have arrived.
      const [x, z] = [2.5 * (n % 10), 2.5 * (Math.floor(n / 10) - 9.5)];
      return { from: { x: x - 32.5, z }, to: { x: x + 10, z } };
    }),
    walls: [
      [-0.5, -H, 0.5, -2],
      [-0.5, 2, 0.5, H],
    ],
    floor: [
      [-H, -H, -0.5, H],
      [0.5, -H, H, H],
      [-0.5, -2, 0.5, 2],
    ],
  },
  {
    name: '100 across a circle of radius 40',
    tasks: Array.from({ length: 100 }, (_, n) => {
      const [x, z] = [40 * Math.sin((n * Math.PI) / 50), 40 * Math.cos((n * Math.PI) / 50)];
      return { from: { x, z }, to: { x: -x, z: -z } };
    }),
    walls: [],
    floor: [[-H, -H, H, H]],
  },
];

interface Runner {
  step(): void;
  places(): readonly Point[];
  /** How many have arrived by now. */
  arrived(places: readonly Point[]): number;
}

function ours({ tasks, walls }: Scene): Runner {
  const outline = ([left, top, right, bottom]: Rectangle): Point[] => [
    { x: left, z: top },
    { x: right, z: top },
    { x: right, z: bottom },
    { x: left, z: bottom },
  ];
  const world = createWorld({
    plugins: ['movement', 'collision', 'navigation'],
    terrain: { halfSize: HALF_SIZE, walls: walls.map((wall) => ({ points: outline(wall), filled: true })) },
    settings: {
      movement: { speedStat: SPEED, speedScale: 1, acceleration: ACCELERATION },
      collision: { radius: RADIUS },
    },
    creatures: tasks.map(({ from }) => ({ species: 'embrix', ...from })),
  });
  tasks.forEach(({ to }, n) => world.send({ type: 'movement.goTo', creature: n + 1, ...to }));
  let arrived = 0;
  return {
    step() {
      for (const { type } of world.step().events) arrived += Number(type === 'movement.arrived');
    },
    places: () => world.creatures({ fields: ['x', 'z'] }),
    arrived: () => arrived,
  };
}

function theirs({ tasks, floor }: Scene): Runner {
  const crowd = new Crowd(navMeshOf(floor, RADIUS), { maxAgents: tasks.length, maxAgentRadius: RADIUS });
  const agents = tasks.map(({ from, to }) => {
    const agent = crowd.addAgent(vector(from), {
      radius: RADIUS,
      height: 2,
      maxSpeed: SPEED,
      maxAcceleration: ACCELERATION,
    });
    agent.requestMoveTarget(vector(to));
    return agent;
  });
  const arrived = new Set<number>();
  return {
    step: () => crowd.update(1 / TICK_RATE),
    places: () => agents.map((agent) => agent.position()),
    arrived(places) {
      tasks.forEach(
        ({ to }, n) => Math.hypot(places[n]!.x - to.x, places[n]!.z - to.z) < ARRIVAL_DISTANCE && arrived.add(n),
      );
      return arrived.size;
    },
  };
}

interface Result {
  arrived: number;
  ticks: number;
  nearest: number;
  ms: number;
}

/** Both take turns of a simulated second, so that a busy machine slows them alike. */
function race(scene: Scene): Result[] {
  const sides = [ours, theirs].map((make) => ({ runner: make(scene), arrived: 0, ticks: 0, nearest: Infinity, ms: 0 }));
  for (let second = 0; second < LONGEST_SECONDS; second++) {
    for (const side of sides) {
      for (let tick = 0; tick < TICK_RATE && side.arrived < scene.tasks.length; tick++, side.ticks++) {
        side.ms += timed(() => side.runner.step());
        const places = side.runner.places();
        side.arrived = side.runner.arrived(places);
        side.nearest = Math.min(side.nearest, nearestPair(places));
      }
    }
  }
  return sides;
}

function nearestPair(places: readonly Point[]): number {
  const sorted = places.toSorted((a, b) => a.x - b.x);
  let nearest = 2 * RADIUS;
  sorted.forEach((a, n) => {
    for (let k = n + 1; k < sorted.length && sorted[k]!.x - a.x < nearest; k++)
      nearest = Math.min(nearest, Math.hypot(sorted[k]!.x - a.x, sorted[k]!.z - a.z));
  });
  return nearest;
}

export function compareCrowds(scene: Scene): string {
  const count = scene.tasks.length;
  race(scene); // Lets both compilers warm up.
  const [we, they] = race(scene) as [Result, Result];
  const seconds = ({ ticks }: Result): string => `${figure(ticks / TICK_RATE)} s`;
  const cost = ({ ms, ticks }: Result): number => (1000 * ms) / ticks / count;
  return table(
    [scene.name, 'target', 'Wildtick', 'Detour'],
    [
      ['arrived', 'all', verdict(figure(we.arrived), we.arrived === count), figure(they.arrived)],
      ['simulated time', "1.5 × Detour's", verdict(seconds(we), we.ticks <= 1.5 * they.ticks), seconds(they)],
      ['nearest pair', '0.8', verdict(we.nearest.toFixed(2), we.nearest >= 0.8), they.nearest.toFixed(2)],
      [
        'a body and tick',
        "half of Detour's",
        verdict(`${figure(cost(we))} µs`, cost(we) <= cost(they) / 2),
        `${figure(cost(they))} µs`,
      ],
    ],
  );
}
