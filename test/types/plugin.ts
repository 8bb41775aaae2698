// What a plugin's author may write, and what is a compile error.
import { command, Creature, definePlugin, field, movement, optional, sleep, Type, type Context } from 'wildtick';
import { typeOf } from './type-of.ts';

const declaration = {
  name: 'thirst',
  uses: { movement, sleep: optional(sleep) },
  fields: {
    level: field.number({ min: 0, max: 100, writable: true }),
    sips: field.integer(),
    parched: field.flag(),
    mood: field.choice(['calm', 'frantic'], { initial: 'calm' }),
    friend: field.creature(),
    secret: field.number({ internal: true }),
  },
  traits: { rate: { default: 0.5 } },
  settings: { limit: Type.Number({ default: 80 }) },
  state: { drunk: Type.Number({ default: 0 }) },
  things: { well: { fields: { depth: field.number() } } },
  commands: {
    drink: command({ creature: Creature, amount: Type.Optional(Type.Number()) }, { example: { creature: 1 } }),
  },
  events: { parched: { creature: Creature } },
} as const;

function levelOf({ fields }: Context<typeof declaration>, slot: number) {
  return fields.level[slot]!;
}

export const thirst = definePlugin(declaration, {
  prepare: ({ settings }) => ({ half: settings.limit / 2 }),
  step(context) {
    const { fields, traits, settings, state, cache, things, codes, uses, emit } = context;
    typeOf(fields.level).is<Float64Array>(true);
    typeOf(fields.sips).is<Int32Array>(true);
    typeOf(fields.parched).is<Uint8Array>(true);
    typeOf(traits.rate).is<Readonly<Float64Array>>(true);
    typeOf(cache).is<{ half: number }>(true);
    typeOf(things.well.fields.depth).is<Float64Array>(true);
    state.drunk += levelOf(context, 0) + codes.mood.frantic;
    emit('parched', { creature: 0 });
    uses.movement.send('goTo', { creature: 0, x: 1, z: 2 });
    uses.sleep?.send('interrupt', { creature: 0 });

    // @ts-expect-error An unknown field.
    void fields.levle;
    // @ts-expect-error An unknown trait.
    void traits.speed;
    // @ts-expect-error An unknown label.
    void codes.mood.happy;
    // @ts-expect-error Settings never change.
    settings.limit = 1;
    // @ts-expect-error State keeps its type.
    state.drunk = 'a lot';
    // @ts-expect-error A plugin that is not in uses.
    void uses.energy;
    // @ts-expect-error An optional plugin may be absent.
    void uses.sleep.fields;
    // @ts-expect-error Another plugin's internal field.
    void uses.movement.fields.pauseTicks;
    // @ts-expect-error An unknown event.
    emit('quenched', { creature: 0 });
    // @ts-expect-error A payload that lacks a key.
    emit('parched', {});
    // @ts-expect-error A payload with a key too many.
    emit('parched', { creature: 0, level: 1 });
    // @ts-expect-error An argument of the wrong type.
    uses.movement.send('goTo', { creature: 0, x: '1', z: 2 });
    // @ts-expect-error An unknown field of a thing.
    things.well.spawn({ x: 0, z: 0, width: 1 });
  },
  commands: {
    drink(_, args) {
      typeOf(args).is<{ creature: number; amount?: number | undefined }>(true);
    },
  },
  on: {
    'movement.activityChanged'(_, event) {
      typeOf(event).is<{ creature: number; from: string; to: string }>(true);
    },
  },
});

// @ts-expect-error A misspelt hook.
definePlugin(declaration, { spawn() {}, stpe() {} });
// @ts-expect-error A misspelt hook in an override.
thirst.override({ spawn() {}, stpe() {} });
// @ts-expect-error A handler for an unknown command.
definePlugin(declaration, { commands: { drink() {}, eat() {} } });
// @ts-expect-error A handler, where no command is declared.
definePlugin({ name: 'idle' }, { commands: { drink() {} } });
// @ts-expect-error A listener for a plugin that is not in uses.
definePlugin(declaration, { on: { 'flee.scared'() {} } });
// @ts-expect-error A misspelt part of a declaration.
definePlugin({ name: 'idle', feilds: { level: field.number() } });
// @ts-expect-error A trait without a default.
definePlugin({ name: 'idle', traits: { rate: { min: 0 } } });
// @ts-expect-error A misspelt key of a trait.
definePlugin({ name: 'idle', traits: { rate: { default: 1, speceis: { voltik: 2 } } } });
// @ts-expect-error A misspelt key of a thing.
definePlugin({ name: 'idle', things: { well: { radius: 1, colour: '#0000ff' } } });
// @ts-expect-error A misspelt option of a field.
field.number({ min: 0, writeable: true });
// @ts-expect-error An option of another type of field.
field.flag({ initial: true, max: 1 });
// @ts-expect-error A reference to a thing cannot be writable.
field.thing('well', { hidden: true, writable: true });
// @ts-expect-error An initial label that the choice lacks.
field.choice(['calm', 'frantic'], { initial: 'happy' });
// @ts-expect-error An example that does not fit.
command({ amount: Type.Number() }, { example: { amount: 'all' } });

export const doubled = thirst.override((original) => ({
  step(context) {
    original.step(context);
    original.commands.drink({ ...context, sender: 'thirst' }, { creature: context.cache.half });
  },
}));
