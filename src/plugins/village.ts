import type { Scenario } from '../core/plugin-api.ts';
import type { Point } from './geometry.ts';

const line = (...pairs: [x: number, z: number][]): Point[] => pairs.map(([x, z]) => ({ x, z }));

/** As `wildtick import examples/village.tmx` gives it. */
const level: Scenario = {
  terrain: {
    halfSize: 40,
    edgeZone: 0,
    walls: [
      // The river, above and below the bridge.
      {
        points: line([8, -40], [13, -40], [11, -28], [13, -16], [12, -6], [7, -6], [8, -16], [6, -28]),
        filled: true,
        kind: 'water',
      },
      {
        points: line([7, -1], [12, -1], [14, 10], [11, 24], [15, 40], [9, 40], [6, 24], [9, 10]),
        filled: true,
        kind: 'water',
      },
      // The fence, and the rails of the bridge.
      { points: line([-8, -6], [-8, -22], [-35, -22], [-35, 13], [-8, 13], [-8, -1]), height: 1.25, thickness: 0.25 },
      { points: line([6, -6], [13, -6]), height: 1.25, thickness: 0.25 },
      { points: line([6, -1], [13, -1]), height: 1.25, thickness: 0.25 },
      // Three houses.
      { points: line([-28, -11], [-32, -11], [-32, -19], [-22, -19], [-22, -11], [-25, -11]) },
      { points: line([-16, -12], [-18, -12], [-18, -19], [-11, -19], [-11, -12], [-13, -12]) },
      { points: line([-23, 5], [-23, 2], [-32, 2], [-32, 10], [-23, 10], [-23, 8]) },
      // The cave.
      { points: line([24, -19], [22, -25], [25, -31], [31, -32], [35, -27], [34, -21], [30, -18]), thickness: 1.5 },
    ],
    obstacles: [
      { kind: 'rock', x: -21, z: -4, radius: 1 },
      { kind: 'tree', x: -14, z: 7, radius: 2 },
      { kind: 'tree', x: -26, z: -30, radius: 2.5 },
      { kind: 'tree', x: -15, z: -32, radius: 2 },
      { kind: 'tree', x: -2, z: -28, radius: 3 },
      { kind: 'tree', x: -28, z: 24, radius: 3 },
      { kind: 'tree', x: -18, z: 29, radius: 2 },
      { kind: 'tree', x: -6, z: 23, radius: 2.5 },
      { kind: 'tree', x: 20, z: -35, radius: 2 },
      { kind: 'tree', x: 35, z: -9, radius: 2.5 },
      { kind: 'tree', x: 35, z: 17, radius: 2 },
      { kind: 'tree', x: 19, z: 33, radius: 2 },
      { kind: 'rock', x: 18, z: -14, radius: 1.5 },
      { kind: 'rock', x: 25, z: 6, radius: 1.25 },
      { kind: 'rock', x: 1, z: 13, radius: 1 },
      { kind: 'bush', x: -12, z: 17, radius: 1 },
      { kind: 'bush', x: -33, z: -26, radius: 1 },
      { kind: 'bush', x: 2, z: -16, radius: 1 },
      { kind: 'bush', x: 17, z: 19, radius: 1 },
      { kind: 'bush', x: 33, z: 33, radius: 1 },
    ],
    ponds: [{ x: 27, z: 27, radius: 4 }],
    ceilings: [{ x: 28.5, z: -25, radius: 7, clearance: 1.25 }],
  },
  things: [{ type: 'collision.barrier', x: -8, z: -6, toX: -8, toZ: -1, open: true, height: 1.25, thickness: 0.25 }],
};

const [GUARD, RAM, HERMIT] = [1, 2, 3];
/** The place of each sheep behind the ram. */
const HERD = line([-1.5, -2], [1.5, -2], [0, -3.5], [-2.5, -4.5], [2.5, -4.5], [-1, -6], [1, -6]);

export const village: Scenario = {
  ...level,
  plugins: [
    'movement',
    'avoidance',
    'flee',
    'energy',
    'sleep',
    'stance',
    'collision',
    'navigation',
    'perception',
    'steering',
  ],
  species: {
    guard: { color: '#3a6fd8', maxHp: 130, movement: { speedStat: 7 }, flee: { fearless: 1 } },
    ram: { color: '#b08d57', maxHp: 100, movement: { speedStat: 4 } },
    sheep: { color: '#f2efe6', maxHp: 60, movement: { speedStat: 7, acceleration: 3 } },
    hermit: { color: '#9944cc', maxHp: 80, movement: { speedStat: 8 }, sleep: { minSeconds: 8, maxSeconds: 12 } },
    villager: { color: '#e0803a', maxHp: 100, movement: { wanderRange: 16 } },
  },
  settings: { flee: { extraSprintSeconds: 5 } },
  creatures: [
    { species: 'guard', personality: 'loyal', x: -16, z: -4, heading: 1.57, perception: { watching: true } },
    { species: 'ram', personality: 'bold', x: -2, z: 4, heading: 3.14 },
    { species: 'hermit', personality: 'timid', x: 24, z: -4, heading: 3.14, energy: { level: 11.4 } },
    ...HERD.map(({ x, z }) => ({ species: 'sheep', personality: 'gentle', x: -2 - x, z: 4 - z, heading: 3.14 })),
    ...line([-27, -15], [-14, -15], [-27, 6], [-28, -5], [-18, 2], [-20, -9]).map((at) => ({
      species: 'villager',
      ...at,
    })),
  ],
  commands: [
    { type: 'steering.patrol', creature: GUARD, points: line([-4, -14], [-4, 16], [-24, 17], [-26, -6]) },
    { type: 'steering.patrol', creature: RAM, points: line([1, -3.5], [20, -3], [31, 4], [24, 16], [17, -3], [-2, 6]) },
    ...HERD.map((offset, n) => ({ type: 'steering.follow', creature: HERMIT + 1 + n, target: RAM, offset })),
    // The hermit is tired, and afraid of something at the back of the cave. He drops off before he gets there.
    { type: 'steering.patrol', creature: HERMIT, points: line([29, -29], [33, -13], [24, -4]) },
    { type: 'flee.scare', creature: HERMIT, x: 29, z: -30, minDistance: 4, sprintSeconds: 0, scaredSeconds: 60 },
  ],
};
