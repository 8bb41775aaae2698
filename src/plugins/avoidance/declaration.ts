import {
  field,
  type Circle,
  type CircleGrid,
  type Context,
  type KeepOutZone,
  type PrepareContext,
} from '../../core/plugin-api.ts';
import { movement } from '../movement/index.ts';
import { amount, LARGEST, requireOrder, TINY } from '../settings.ts';
import { Shores } from './shores.ts';

export const declaration = {
  name: 'avoidance',
  version: 2,
  oldestVersion: 1,
  description: 'Steers creatures around obstacles and ponds and away from the edge, and keeps them out of the water.',
  uses: { movement },
  fields: {
    /** How its goTo gets past the ponds: straight, by way of a corner, or not at all. */
    detour: field.choice(['none', 'round', 'blocked'], { internal: true, since: 2 }),
    cornerX: field.number({ internal: true, since: 2 }),
    cornerZ: field.number({ internal: true, since: 2 }),
    /** The way from that corner to the target. */
    beyond: field.number({ internal: true, since: 2 }),
  },
  traits: {
    weight: {
      default: 1,
      min: 0,
      max: LARGEST,
      since: 2,
      description: 'How much it feels the pushes. 0 is not at all.',
    },
  },
  settings: {
    obstacleReach: amount(3, 'How far beyond its radius an obstacle repels.'),
    obstacleForce: amount(3, "The push at an obstacle's centre. It fades evenly to nothing at its reach."),
    pondReach: amount(4, 'How far beyond its radius a pond repels.'),
    pondForce: amount(5, "The push at a pond's centre."),
    edgeForce: amount(4, "The push at the world's edge. It fades evenly to nothing across the edge zone."),
    pondMargin: amount(1.5, 'A creature nearer to a pond than this is put back on land.'),
    pondClearance: amount(2, 'How far from the pond it is put.'),
  },
} as const;

/** Obstacles and ponds repel alike, so one grid holds both. It is frozen, so that the kernel copies it only once. */
interface Repellers extends Pick<CircleGrid, 'starts' | 'items'> {
  /** Of the grid. */
  readonly columns: number;
  readonly centreX: Float64Array;
  readonly centreZ: Float64Array;
  /** The share of the force that is lost with each unit from the centre: 1 / reach. */
  readonly fading: Float64Array;
  readonly force: Float64Array;
}

export interface Cache {
  readonly grid: CircleGrid;
  readonly repellers: Repellers;
  readonly margin: KeepOutZone;
  readonly clearance: KeepOutZone;
  readonly reach: KeepOutZone;
  readonly shores: Shores;
}

export type Avoidance = Context<typeof declaration, Cache>;

type Repeller = Circle & { readonly force: number };

function repellerOf({ x, z, radius }: Circle, reach: number, force: number): Repeller {
  return { x, z, radius: radius + reach, force };
}

function columnsOf(repellers: readonly Repeller[], { starts, items }: CircleGrid): Repellers {
  const column = (): Float64Array => new Float64Array(repellers.length);
  const [centreX, centreZ, fading, force] = [column(), column(), column(), column()];
  repellers.forEach((repeller, n) => {
    centreX[n] = repeller.x;
    centreZ[n] = repeller.z;
    fading[n] = 1 / repeller.radius;
    force[n] = repeller.force;
  });
  return Object.freeze({ starts, items, columns: Math.sqrt(starts.length - 1), centreX, centreZ, fading, force });
}

export function prepare(context: PrepareContext<typeof declaration>): Cache {
  const { terrain, settings, refuse } = context;
  requireOrder(context, 'pondMargin', 'pondClearance');
  const clearance = terrain.shore(settings.pondClearance);
  if (!clearance.hasDryLand()) refuse('no_dry_land', 'pondClearance leaves no dry land. Lower it, or shrink a pond.');
  const repellers = terrain.obstacles
    .map((obstacle) => repellerOf(obstacle, settings.obstacleReach, settings.obstacleForce))
    .concat(terrain.ponds.map((pond) => repellerOf(pond, settings.pondReach, settings.pondForce)))
    .filter(({ radius }) => radius > TINY);
  const grid = terrain.grid(repellers);
  return {
    grid,
    repellers: columnsOf(repellers, grid),
    margin: terrain.shore(settings.pondMargin),
    clearance,
    reach: terrain.shore(Math.max(settings.pondReach, settings.pondMargin + 1)),
    shores: new Shores(terrain, settings.pondMargin),
  };
}
