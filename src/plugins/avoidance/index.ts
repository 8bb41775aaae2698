import { definePlugin, type Pairs } from '../../core/plugin-api.ts';
import { positive } from '../branchless.ts';
import { TINY } from '../settings.ts';
import { declaration, prepare, type Avoidance } from './declaration.ts';
import { forgetDetour, giveUpIfBlocked, guideRoundPonds } from './detour.ts';

function keepDry(context: Avoidance): void {
  const { x, z, facingX, facingZ, cache } = context;
  const wet = cache.margin.covered(context);
  for (let n = 0; n < wet.length; n++) {
    const i = wet[n]!;
    const dry = cache.clearance.nearestDry(x[i]!, z[i]!, facingX[i]!, facingZ[i]!);
    x[i] = dry.x;
    z[i] = dry.z;
    giveUpIfBlocked(context, i);
  }
}

function avoidRepellers(context: Avoidance, { count, slots, circles }: Pairs): void {
  const { x, z, facingX, facingZ, kind } = context;
  const { weight } = context.traits;
  const { pushX, pushZ } = context.uses.movement.fields;
  const { centreX, centreZ, fading, force } = context.cache;
  for (let n = 0; n < count; n++) {
    const i = slots[n]!;
    const r = circles[n]!;
    const dx = x[i]! - centreX[r]!;
    const dz = z[i]! - centreZ[r]!;
    const distance = Math.sqrt(dx * dx + dz * dz);
    const felt = force[r]! * weight[kind[i]!]!;
    if (distance > TINY) {
      const scale = felt * positive(1 / distance - fading[r]!);
      pushX[i]! += dx * scale;
      pushZ[i]! += dz * scale;
    } else {
      pushX[i]! += facingX[i]! * felt;
      pushZ[i]! += facingZ[i]! * felt;
    }
  }
}

/** Controlled creatures may go where they are told. */
function avoidEdge({ x, z, kind, terrain, traits, settings, uses }: Avoidance, walking: Int32Array): void {
  const { controlled, pushX, pushZ } = uses.movement.fields;
  const inner = terrain.halfSize - terrain.edgeZone;
  const slope = settings.edgeForce / terrain.edgeZone;
  for (let n = 0; n < walking.length; n++) {
    const i = walking[n]!;
    const atX = x[i]!;
    const atZ = z[i]!;
    if ((Math.abs(atX) <= inner && Math.abs(atZ) <= inner) || controlled[i]) continue;
    const felt = slope * traits.weight[kind[i]!]!;
    pushX[i]! += (positive(-inner - atX) - positive(atX - inner)) * felt;
    pushZ[i]! += (positive(-inner - atZ) - positive(atZ - inner)) * felt;
  }
}

/** Obstacles steer; they are not solid. Ponds are both. */
export const avoidance = definePlugin(declaration, {
  prepare,
  step(context) {
    keepDry(context);
    // Only those who walk can be steered.
    const walking = context.where(context.uses.movement.fields.moving);
    const pushed = context.version < 2 ? walking : guideRoundPonds(context, walking);
    for (const pairs of context.cache.grid.pairs(context, pushed)) avoidRepellers(context, pairs);
    if (context.terrain.edgeZone > 0) avoidEdge(context, pushed);
  },
  update: forgetDetour,
  on: { 'movement.ordered': (context, { creature }) => forgetDetour(context, creature) },
});
