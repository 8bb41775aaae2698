// Boids: each keeps apart from its neighbours, flies the way they fly, and makes for their middle.
// The plugin moves its creatures itself, so it runs in the place of movement.
//   wildtick serve examples/flocking.yaml --plugin examples/flocking.ts
import { Type, clamp, definePlugin, field } from 'wildtick';

const amount = (value: number, description: string) =>
  Type.Number({ default: value, minimum: 0, maximum: 100, description });

export const flocking = definePlugin(
  {
    name: 'flocking',
    description: 'Flies creatures in flocks.',
    fields: {
      neighbours: field.integer({ min: 0, description: 'How many others it sees.' }),
      steerX: field.number({ internal: true }),
      steerZ: field.number({ internal: true }),
    },
    traits: { speed: { default: 6, min: 0, max: 100, unit: 'units/s', species: { voltik: 7, glacira: 5 } } },
    settings: {
      sight: amount(4, 'How far a boid sees.'),
      separation: amount(2, 'How hard it turns away from a neighbour one unit off.'),
      alignment: amount(3, "How hard it turns to its neighbours' mean heading."),
      cohesion: amount(0.5, 'How hard it turns to their middle, for each unit of distance.'),
      homing: amount(0.5, 'How hard it turns back, for each unit that it is inside the edge zone.'),
    },
  },
  {
    step({ count, dt, x, z, facingX, facingZ, kind, fields, traits: { speed }, settings, terrain, near }) {
      const { neighbours, steerX, steerZ } = fields;
      const { sight, separation, alignment, cohesion, homing } = settings;
      const { halfSize } = terrain;
      const inner = halfSize - terrain.edgeZone;

      // Everyone looks before anyone moves, so the order of the boids does not matter.
      for (let i = 0; i < count; i++) {
        const seen = near(x[i]!, z[i]!, sight);
        const others = seen.length - 1;
        let turnX = homing * (clamp(x[i]!, -inner, inner) - x[i]!);
        let turnZ = homing * (clamp(z[i]!, -inner, inner) - z[i]!);
        for (let n = 0; n < seen.length; n++) {
          const j = seen[n]!;
          if (j === i) continue;
          const dx = x[j]! - x[i]!;
          const dz = z[j]! - z[i]!;
          // The 0.01 keeps the push finite when two boids are on one spot.
          const pull = cohesion / others - separation / (dx * dx + dz * dz + 0.01);
          turnX += dx * pull + (facingX[j]! * alignment) / others;
          turnZ += dz * pull + (facingZ[j]! * alignment) / others;
        }
        neighbours[i] = others;
        steerX[i] = turnX;
        steerZ[i] = turnZ;
      }

      for (let i = 0; i < count; i++) {
        const aheadX = facingX[i]! + steerX[i]! * dt;
        const aheadZ = facingZ[i]! + steerZ[i]! * dt;
        const length = Math.sqrt(aheadX * aheadX + aheadZ * aheadZ);
        if (length > 1e-9) {
          facingX[i] = aheadX / length;
          facingZ[i] = aheadZ / length;
        }
        const stride = speed[kind[i]!]! * dt;
        x[i] = clamp(x[i]! + facingX[i]! * stride, -halfSize, halfSize);
        z[i] = clamp(z[i]! + facingZ[i]! * stride, -halfSize, halfSize);
      }
    },
  },
);

export default flocking;
