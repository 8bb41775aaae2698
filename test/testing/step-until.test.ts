import { expect, it } from 'vitest';
import { createWorld, definePlugin } from 'wildtick';
import { stepUntil } from 'wildtick/testing';

function withSleeper() {
  const world = createWorld({ creatures: [{ species: 'embrix', count: 4 }] });
  const [id] = world.spawn({ species: 'voltik', personality: 'lazy', x: 1, z: 2, heading: 0 });
  world.send({ type: 'sleep.start', creature: id, seconds: 2 });
  return { world, id };
}

it('stops at the first tick at which the condition holds, and returns the events so far', () => {
  const { world, id } = withSleeper();
  const { tick, events } = stepUntil(world, () => !world.creature(id).sleep.asleep, 120);
  expect([tick, world.tick]).toEqual([120, 120]);
  expect(events.filter(({ type }) => type.startsWith('sleep.'))).toEqual([
    { type: 'sleep.started', tick: 0, creature: id },
    { type: 'sleep.ended', tick: 120, creature: id },
  ]);
});

it('takes no step if the condition holds already', () => {
  const { world, id } = withSleeper();
  expect(stepUntil(world, (now) => now.creature(id).sleep.asleep).tick).toBe(0);
});

it('shows the condition the events of the latest tick alone', () => {
  const { world } = withSleeper();
  stepUntil(world, (_, events) => {
    expect(events.every(({ tick }) => tick === world.tick)).toBe(true);
    return events.some(({ type }) => type === 'sleep.ended');
  });
  expect(world.tick).toBe(120);
});

it('says what the creature in question was doing when the limit is reached', () => {
  const { world, id } = withSleeper();
  const wait = () => stepUntil(world, () => !world.creature(id).sleep.asleep, 60);
  const message = expect.stringMatching(
    /^The condition is still false after 60 ticks, at tick 60\.\nCreature 5 \(lazy voltik\): x 1, z 2, heading 0, hp 70\n.*activity sleeping[^]*asleep true.*remaining 1\n[^]*sleep.started at tick 0$/,
  );
  expect(wait).toThrow(expect.objectContaining({ code: 'check_failed', message }));
  expect(Object.hasOwn(world, 'creature')).toBe(false);
});

it('describes the first few creatures if the condition names none', () => {
  expect(() => stepUntil(withSleeper().world, () => false, 1)).toThrow(/Creature 1 [^]*Creature 3 [^]*And 2 more\.$/);
  expect(() => stepUntil(createWorld(), () => false, 1)).toThrow('The world has no creatures.');
});

it.for([
  [{}, () => true, 1, 'world: Expected a world'],
  [createWorld(), true, 1, 'predicate: Expected a function, got true.'],
  [createWorld(), async () => false, 1, 'predicate: It cannot be async.'],
  [createWorld(), () => false, Infinity, 'limit: Expected a whole number'],
] as const)('says what is wrong with bad input (%#)', ([world, predicate, limit, message]) => {
  expect(() => stepUntil(world as never, predicate as never, limit)).toThrow(message);
});

it("steps on past a plugin's stop, and returns the first reason", () => {
  const judge = definePlugin({ name: 'judge' }, { step: ({ tick, stop }) => void (tick >= 2 && stop(`at ${tick}`)) });
  const world = createWorld({ plugins: [judge] });
  expect(stepUntil(world, ({ tick }) => tick === 1)).not.toHaveProperty('stopped');
  expect(stepUntil(world, ({ tick }) => tick === 4)).toMatchObject({ tick: 4, stopped: 'at 2' });
});
