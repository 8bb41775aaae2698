// The testing helpers keep a plugin's types.
import { createWorld, defaultPlugins, energy, movement, sleep, swap } from 'wildtick';
import { checkPlugin, firstDifference, spy, stepUntil, stub, testWorld, withRandom } from 'wildtick/testing';
import { thirst } from './plugin.ts';
import { typeOf } from './type-of.ts';

export const alone = testWorld(withRandom(thirst, [0, 0.5]), { seed: 2 });
const [id] = alone.spawn({ species: 'voltik', thirst: { level: 90 }, movement: { speed: 2, moving: true } });
const { speedFactor } = alone.creature(id).movement;
typeOf(speedFactor).is<number>(true);
alone.send({ type: 'thirst.drink', creature: id, amount: 1 });
// @ts-expect-error A plugin that is neither under test nor used by it.
void alone.creature(id).flee;
// @ts-expect-error A stub keeps its internal fields to itself.
void alone.creature(id).movement.pauseTicks;
// @ts-expect-error A plugin that is listed is no stub.
testWorld([movement, energy]).spawn({ species: 'voltik', movement: { speed: 2 } });
// @ts-expect-error The plugins are the first argument.
testWorld(thirst, { plugins: [movement] });

export const still = stub(movement, { step: ({ count, fields }) => void fields.speed.fill(2, 0, count) });
export const swapped = createWorld({ plugins: swap(defaultPlugins, still) });
swapped.creature(id).movement.pushX.toFixed();
stub(movement).override({ commands: { goTo: ({ x }, args) => void (x[args.creature] = args.x) } });
// @ts-expect-error A misspelt hook.
stub(movement, { spawn() {}, stpe() {} });
// @ts-expect-error A stub has no cache.
stub(movement, { step: ({ cache }) => void cache.modeOf });

export const watched = spy([stub(movement), stub(energy), sleep]);
testWorld(watched.plugins).creature(id).sleep.remaining.toFixed();

stepUntil(alone, (world) => world.creature(id).thirst.level > 80, 100);
const { events } = stepUntil(alone, (_, latest) => latest.some(({ type }) => type === 'thirst.parched'));
events.some(({ type }) => type === 'movement.arrived');
// @ts-expect-error An unknown field.
stepUntil(alone, (world) => world.creature(id).thirst.levle > 80);
// @ts-expect-error An unknown event.
stepUntil(alone, (_, latest) => latest.some(({ type }) => type === 'thirst.quenched'));

export const difference = firstDifference(alone, swapped, 10);
checkPlugin(thirst, { scenario: { extends: 'meadow' }, ticks: 100 });
// @ts-expect-error A misspelt option.
checkPlugin(thirst, { tick: 100 });
