import {
  clamp,
  definePlugin,
  type CircleGrid,
  type Context,
  type PrepareContext,
  type Shore,
} from '../core/plugin-api.ts';
import { movement } from './movement/index.ts';
import { amount, demandOrder } from './settings.ts';

const declaration = {
  name: 'avoidance',
  description: 'Steers creatures around obstacles and ponds and away from the edge, and keeps them out of the water.',
  uses: { movement },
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

/** Obstacles and ponds repel alike, so one grid holds both. */
export interface Cache {
  readonly grid: CircleGrid;
  readonly centreX: Float64Array;
  readonly centreZ: Float64Array;
  readonly reach: Float64Array;
  readonly force: Float64Array;
  readonly margin: Shore;
  readonly clearance: Shore;
}

type Avoidance = Context<typeof declaration, Cache>;

function prepare(context: PrepareContext<typeof declaration>): Cache {
  const { terrain, settings, refuse } = context;
  demandOrder(context, 'pondMargin', 'pondClearance');
  const clearance = terrain.shore(settings.pondClearance);
  if (!clearance.hasDryLand()) refuse('no_dry_land', 'pondClearance leaves no dry land. Lower it, or shrink a pond.');
  const repellers = [
    ...terrain.obstacles.map(({ x, z, radius }) => ({
      x,
      z,
      radius: radius + settings.obstacleReach,
      force: settings.obstacleForce,
    })),
    ...terrain.ponds.map(({ x, z, radius }) => ({
      x,
      z,
      radius: radius + settings.pondReach,
      force: settings.pondForce,
    })),
  ];
  return {
    grid: terrain.grid(repellers),
    centreX: Float64Array.from(repellers, ({ x }) => x),
    centreZ: Float64Array.from(repellers, ({ z }) => z),
    reach: Float64Array.from(repellers, ({ radius }) => radius),
    force: Float64Array.from(repellers, ({ force }) => force),
    margin: terrain.shore(settings.pondMargin),
    clearance,
  };
}

function keepDry({ count, x, z, facingX, facingZ, cache: { margin, clearance } }: Avoidance): void {
  for (let i = 0; i < count; i++) {
    if (!margin.covers(x[i]!, z[i]!)) continue;
    const dry = clearance.nearestDry(x[i]!, z[i]!, facingX[i]!, facingZ[i]!);
    x[i] = dry.x;
    z[i] = dry.z;
  }
}

/** Only those who walk can be steered. */
function steer({ x, z, facingX, facingZ, where, terrain, settings, cache, uses }: Avoidance): void {
  const { moving, controlled, pushX, pushZ } = uses.movement.fields;
  const { grid, centreX, centreZ, reach, force } = cache;
  const { starts, items } = grid;
  const inner = terrain.halfSize - terrain.edgeZone;
  const edgeSlope = terrain.edgeZone > 0 ? settings.edgeForce / terrain.edgeZone : 0;
  const walking = where(moving);
  for (let n = 0; n < walking.length; n++) {
    const i = walking[n]!;
    const atX = x[i]!;
    const atZ = z[i]!;
    let awayX = 0;
    let awayZ = 0;
    const cell = grid.cellAt(atX, atZ);
    for (let entry = starts[cell]!, end = starts[cell + 1]!; entry < end; entry++) {
      const r = items[entry]!;
      const dx = atX - centreX[r]!;
      const dz = atZ - centreZ[r]!;
      const squared = dx * dx + dz * dz;
      if (squared >= reach[r]! * reach[r]!) continue;
      if (squared > 0) {
        const distance = Math.sqrt(squared);
        const scale = (force[r]! * (reach[r]! - distance)) / (reach[r]! * distance);
        awayX += dx * scale;
        awayZ += dz * scale;
      } else {
        awayX += facingX[i]! * force[r]!;
        awayZ += facingZ[i]! * force[r]!;
      }
    }
    if (!controlled[i]) {
      awayX += (clamp(atX, -inner, inner) - atX) * edgeSlope;
      awayZ += (clamp(atZ, -inner, inner) - atZ) * edgeSlope;
    }
    pushX[i]! += awayX;
    pushZ[i]! += awayZ;
  }
}

/** Obstacles steer; they are not solid. Ponds are both. */
export const avoidance = definePlugin(declaration, {
  prepare,
  step(context) {
    if (context.terrain.ponds.length > 0) keepDry(context);
    steer(context);
  },
});
