import { definePlugin } from '../../core/plugin-api.ts';
import { TINY } from '../settings.ts';
import { declaration, prepare, type Avoidance } from './declaration.ts';
import { forgetDetour, giveUpIfBlocked, guideRoundPonds } from './detour.ts';
import kernel from './push.generated.ts';

/** The value, or 0 if it is negative. Unlike `Math.max`, it has no branch to mispredict. */
function positive(value: number): number {
  return (value + Math.abs(value)) * 0.5;
}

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

function avoidRepellers(context: Avoidance, walking: Int32Array): void {
  const { x, z, facingX, facingZ, kind } = context;
  const { weight } = context.traits;
  const { pushX, pushZ } = context.uses.movement.fields;
  const { grid, repellers } = context.cache;
  const { starts, items, centreX, centreZ, fading, force } = repellers;
  for (let n = 0; n < walking.length; n++) {
    const i = walking[n]!;
    const atX = x[i]!;
    const atZ = z[i]!;
    const cell = grid.cellAt(atX, atZ);
    for (let entry = starts[cell]!, end = starts[cell + 1]!; entry < end; entry++) {
      const r = items[entry]!;
      const dx = atX - centreX[r]!;
      const dz = atZ - centreZ[r]!;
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

function push(context: Avoidance, pushed: Int32Array): void {
  const { cache, traits, settings, terrain, uses } = context;
  const list = { pushed, pushedCount: pushed.length };
  const left =
    context.runKernel(kernel, cache.repellers, context, uses.movement.fields, list, terrain, traits, settings) ??
    pushed;
  avoidRepellers(context, left);
  if (terrain.edgeZone > 0) avoidEdge(context, left);
}

/** Obstacles steer; they are not solid. Ponds are both. */
export const avoidance = definePlugin(declaration, {
  prepare,
  step(context) {
    keepDry(context);
    // Only those who walk can be steered.
    const walking = context.where(context.uses.movement.fields.moving);
    const pushed = context.version < 2 ? walking : guideRoundPonds(context, walking);
    push(context, pushed);
  },
  update: forgetDetour,
  on: { 'movement.ordered': (context, { creature }) => forgetDetour(context, creature) },
});
