import type { Scenario } from '../core/plugin-api.ts';
import { species } from './species.ts';

export const meadow: Scenario = {
  terrain: {
    ponds: [
      { x: 15, z: -5, radius: 10 },
      { x: -30, z: 25, radius: 6 },
    ],
    // A creature must crouch under 1.2, and crawl under 0.6.
    ceilings: [
      { x: -8, z: 3, radius: 4, clearance: 1.2 },
      { x: 42, z: 36, radius: 6, clearance: 1.2 },
      { x: -45, z: -38, radius: 4, clearance: 0.6 },
      { x: 30, z: -48, radius: 3, clearance: 0.6 },
    ],
    scatter: { tree: 72, rock: 43, bush: 81 },
  },
  creatures: Object.keys(species).map((name) => ({ species: name, count: 10 })),
};
