// A world is typed by its plugins.
import { createWorld, defaultPlugins, energy, movement, restoreWorld, swap, type World } from 'wildtick';
import { thirst } from './plugin.ts';
import { typeOf } from './type-of.ts';

const tireless = energy.override({ step() {} });
export const world = createWorld({ extends: 'meadow', seed: 7, plugins: swap(defaultPlugins, tireless) });
const [id] = world.spawn({ species: 'voltik', x: 0, z: 0, energy: { level: 30 } });
const { scared } = world.creature(id).flee;
typeOf(id).is<number>(true);
typeOf(scared).is<boolean>(true);
world.send({ type: 'flee.scare', creature: id, x: -1, z: 0 });
world.on('sleep.started', (event) => typeOf(event).is<{ type: 'sleep.started'; tick: number; creature: number }>(true));
for (const event of world.step(120).events) if (event.type === 'movement.activityChanged') void event.to.length;
restoreWorld(world.snapshot(), { catalog: [tireless] })
  .creature(id)
  .energy.level.toFixed();
export const plain: World = world.fork({ settings: { sleep: { energyRegen: 8 } } });

// @ts-expect-error An unknown command.
world.send({ type: 'flee.scar', creature: id, x: -1, z: 0 });
// @ts-expect-error A command that lacks an argument.
world.send({ type: 'flee.scare', creature: id, x: -1 });
// @ts-expect-error An argument of another command.
world.send({ type: 'flee.scare', creature: id, x: -1, z: 0, seconds: 3 });
// @ts-expect-error An argument outside its choices.
world.send({ type: 'stance.key', creature: id, key: 'sit', action: 'tap' });
// @ts-expect-error A field that is not writable.
world.send({ type: 'world.update', creature: id, flee: { scared: true } });
// @ts-expect-error An unknown event.
world.on('sleep.begun', () => {});
// @ts-expect-error A hidden field.
void world.creature(id).movement.speedFactor;
// @ts-expect-error A plugin that this world lacks.
void world.creature(id).thirst;
// @ts-expect-error A misspelt key of a scenario.
createWorld({ seed: 1, creatrues: [] });
// @ts-expect-error Only the listed plugins are there.
void createWorld({ plugins: [movement] }).creature(id).energy;
// @ts-expect-error The same holds for names.
void createWorld({ plugins: ['movement', 'energy'] }).creature(id).sleep;

export const thirsty = createWorld({ addPlugins: [thirst] });
const { mood, friend } = thirsty.creature(id).thirst;
typeOf(mood).is<'calm' | 'frantic'>(true);
typeOf(friend).is<number | null>(true);
export const wells = thirsty.things().map((well) => well.depth.toFixed());
export const view = thirsty.creature(id);
export const events = thirsty.step().events;
export const result = thirsty.send({ type: 'thirst.drink', creature: id });
world.fork({ addPlugins: [thirst] }).send({ type: 'thirst.drink', creature: id });
createWorld({ addPlugins: ['thirst'] }, { catalog: [thirst] }).send({ type: 'thirst.drink', creature: id });
// @ts-expect-error An internal field.
void thirsty.creature(id).thirst.secret;

createWorld({ extends: 'wilds' }).creature(id).hunger.level.toFixed();
// @ts-expect-error The meadow has the default plugins alone.
void createWorld({ extends: 'meadow' }).creature(id).hunger;
