import {
  definePlugin,
  type CircleGrid,
  type Context,
  type KeepOutZone,
  type Pairs,
  type PrepareContext,
} from '../core/plugin-api.ts';
import { positive } from './branchless.ts';
import { movement } from './movement/index.ts';
import { amount, requireOrder, TINY } from './settings.ts';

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
  /** The share of the force that is lost with each unit from the centre: 1 / reach. */
  readonly fading: Float64Array;
  readonly force: Float64Array;
  readonly margin: KeepOutZone;
  readonly clearance: KeepOutZone;
}

type Avoidance = Context<typeof declaration, Cache>;

function prepare(context: PrepareContext<typeof declaration>): Cache {
  const { terrain, settings, refuse } = context;
  requireOrder(context, 'pondMargin', 'pondClearance');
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
  ].filter(({ radius }) => radius > TINY);
  return {
    grid: terrain.grid(repellers),
    centreX: Float64Array.from(repellers, ({ x }) => x),
    centreZ: Float64Array.from(repellers, ({ z }) => z),
    fading: Float64Array.from(repellers, ({ radius }) => 1 / radius),
    force: Float64Array.from(repellers, ({ force }) => force),
    margin: terrain.shore(settings.pondMargin),
    clearance,
  };
}

function keepDry(context: Avoidance): void {
  const { x, z, facingX, facingZ, cache } = context;
  const wet = cache.margin.covered(context);
  for (let n = 0; n < wet.length; n++) {
    const i = wet[n]!;
    const dry = cache.clearance.nearestDry(x[i]!, z[i]!, facingX[i]!, facingZ[i]!);
    x[i] = dry.x;
    z[i] = dry.z;
  }
}

function avoidRepellers(context: Avoidance, { count, slots, circles }: Pairs): void {
  const { x, z, facingX, facingZ } = context;
  const { pushX, pushZ } = context.uses.movement.fields;
  const { centreX, centreZ, fading, force } = context.cache;
  for (let n = 0; n < count; n++) {
    const i = slots[n]!;
    const r = circles[n]!;
    const dx = x[i]! - centreX[r]!;
    const dz = z[i]! - centreZ[r]!;
    const distance = Math.sqrt(dx * dx + dz * dz);
    if (distance > TINY) {
      const scale = force[r]! * positive(1 / distance - fading[r]!);
      pushX[i]! += dx * scale;
      pushZ[i]! += dz * scale;
    } else {
      pushX[i]! += facingX[i]! * force[r]!;
      pushZ[i]! += facingZ[i]! * force[r]!;
    }
  }
}

/** Controlled creatures may go where they are told. */
function avoidEdge({ x, z, terrain, settings, uses }: Avoidance, walking: Int32Array): void {
  const { controlled, pushX, pushZ } = uses.movement.fields;
  const inner = terrain.halfSize - terrain.edgeZone;
  const slope = settings.edgeForce / terrain.edgeZone;
  for (let n = 0; n < walking.length; n++) {
    const i = walking[n]!;
    const atX = x[i]!;
    const atZ = z[i]!;
    if ((Math.abs(atX) <= inner && Math.abs(atZ) <= inner) || controlled[i]) continue;
    pushX[i]! += (positive(-inner - atX) - positive(atX - inner)) * slope;
    pushZ[i]! += (positive(-inner - atZ) - positive(atZ - inner)) * slope;
  }
}

/** Obstacles steer; they are not solid. Ponds are both. */
export const avoidance = definePlugin(declaration, {
  prepare,
  step(context) {
    keepDry(context);
    // Only those who walk can be steered.
    const walking = context.where(context.uses.movement.fields.moving);
    for (const pairs of context.cache.grid.pairs(context, walking)) avoidRepellers(context, pairs);
    if (context.terrain.edgeZone > 0) avoidEdge(context, walking);
  },
});
