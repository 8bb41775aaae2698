// A hunter sees its prey, stalks it in a crouch, runs it down, and if it loses it, searches where it last saw it.
//   wildtick serve examples/predator.yaml --plugin examples/predator.ts
import { definePlugin, field, movement, perception, stance, steering, type Context } from 'wildtick';

const declaration = {
  name: 'predator',
  uses: { movement, stance, perception, steering },
  fields: { mood: field.choice(['prowling', 'stalking', 'chasing', 'searching']) },
  traits: { pounce: { default: 0, min: 0, description: 'It stands up and runs at this distance. With 0 it is prey.' } },
} as const;
type Hunt = Context<typeof declaration>;

function become({ fields, codes, uses }: Hunt, creature: number, mood: keyof Hunt['codes']['mood']): void {
  fields.mood[creature] = codes.mood[mood];
  uses.stance.send('key', { creature, key: 'crouch', action: mood === 'stalking' ? 'down' : 'cancel' });
  if (mood === 'prowling') uses.movement.send('release', { creature });
}

function endHunt(hunt: Hunt, { creature, target }: { creature: number; target?: number | undefined }): void {
  if (hunt.fields.mood[creature] === hunt.codes.mood.prowling) return;
  if (target !== undefined) hunt.remove(target, 'eaten');
  become(hunt, creature, 'prowling');
}

export default definePlugin(declaration, {
  step(hunt) {
    const { x, z, kind, fields, codes, traits, where, near, uses } = hunt;
    for (const i of where(fields.mood, codes.mood.stalking))
      if (near(x[i]!, z[i]!, traits.pounce[kind[i]!]!).includes(uses.steering.fields.target[i]!))
        become(hunt, i, 'chasing');
  },
  on: {
    'perception.spotted'(hunt, { creature, other }) {
      const { kind, fields, codes, traits, uses } = hunt;
      const isPrey = traits.pounce[kind[creature]!]! > 0 && traits.pounce[kind[other]!] === 0;
      if (!isPrey || uses.steering.fields.order[creature]) return;
      uses.steering.send('pursue', { creature, target: other });
      // A crouch behind a low wall hides the prey, so crouching again would lose it again.
      become(hunt, creature, fields.mood[creature] === codes.mood.searching ? 'chasing' : 'stalking');
    },
    'perception.lost'(hunt, { creature, other, x, z }) {
      if (hunt.uses.steering.fields.target[creature] !== other) return;
      hunt.uses.movement.send('goTo', { creature, x, z });
      become(hunt, creature, 'searching');
    },
    'steering.reached': endHunt,
    'movement.arrived': endHunt,
    'movement.gaveUp': endHunt,
  },
});
