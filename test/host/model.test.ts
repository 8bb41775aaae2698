// The model of a world is the list of what was done to it. Its state is what the library makes of that in one run.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createWorld, defaultPlugins } from 'wildtick';
import { folderWith } from '../support/cli.ts';
import { crashed, GLADE, hashOf, openHost, tireless, TIRELESS } from './support.ts';

type Deed = 'tick' | { commands: object[] } | { changes: object };

function straightRun(deeds: readonly Deed[]) {
  let world = createWorld(GLADE, { catalog: [tireless] });
  for (const deed of deeds) {
    if (deed === 'tick') world.step();
    else if ('commands' in deed) world.sendAll(deed.commands as never);
    else world = world.fork(deed.changes) as never;
  }
  return { tick: world.tick, hash: world.hash() };
}

const creature = fc.integer({ min: 1, max: 9 });
const place = fc.double({ min: -30, max: 30, noNaN: true });
const command = fc.oneof(
  fc.record({ type: fc.constantFrom('flee.scare', 'movement.goTo'), creature, x: place, z: place }),
  fc.record({ type: fc.constantFrom('sleep.start', 'world.remove', 'movement.release'), creature }),
  fc.record({ type: fc.constant('world.spawn'), species: fc.constantFrom('embrix', 'voltik') }),
  fc.record({
    type: fc.constant('stance.key'),
    creature,
    key: fc.constantFrom('crouch', 'prone'),
    action: fc.constantFrom('down', 'up'),
  }),
);
const changes = fc.constantFrom<object>(
  {},
  { plugins: TIRELESS },
  { plugins: defaultPlugins.map(({ name }) => name) },
  { plugins: TIRELESS.filter((name) => name !== 'avoidance') },
  { settings: { sleep: { energyRegen: 9 } } },
  { terrain: { ponds: [{ x: -5, z: 5, radius: 9 }] } },
);
const share = fc.integer({ min: 0, max: 8 }).map((eighths) => eighths / 8);
const act = fc.record({
  kind: fc.constantFrom(
    'step',
    'step',
    'step',
    'send',
    'swap',
    'fork',
    'forkPast',
    'rewind',
    'restart',
    'crash',
    'record',
  ),
  world: fc.nat(3),
  ticks: fc.constantFrom(0, 1, 5, 16, 32, 70),
  commands: fc.array(command, { maxLength: 3 }),
  changes,
  share,
});

it('any mix of steps, commands, swaps, forks, rewinds and restarts equals a straight run', async () => {
  const limits = { checkpointTicks: 16, maxHistoryBytes: 120_000 };
  const property = fc.asyncProperty(fc.array(act, { minLength: 10, maxLength: 25 }), async (acts) => {
    let data = folderWith();
    let host = await openHost({ data, limits });
    await host.create(GLADE, 'w0');
    const models: Deed[][] = [[]];
    // A fork's history starts after the deeds that made it.
    const starts = [0];
    for (const { kind, world, ticks, commands, changes, share } of acts) {
      const n = world % models.length;
      const [id, deeds] = [`w${n}`, models[n]!];
      const info = await host.info(id);
      const tick = Math.round(info.oldestTick + share * (info.tick - info.oldestTick));
      const arrival = deeds.flatMap((deed, at) => (deed === 'tick' ? [at + 1] : []))[tick - 1] ?? 0;
      const past = deeds.slice(0, Math.max(arrival, starts[n]!));
      if (kind === 'step') {
        await host.step(id, { commands, ticks });
        deeds.push({ commands }, ...Array<Deed>(ticks).fill('tick'));
      } else if (kind === 'send') {
        await host.send(id, commands);
        deeds.push({ commands });
      } else if (kind === 'swap') {
        await host.amend(id, changes);
        deeds.push({ changes });
      } else if (kind === 'fork' || kind === 'forkPast') {
        await host.fork(id, { id: `w${models.length}`, ...changes, ...(kind === 'forkPast' && { tick }) });
        const fork = [...(kind === 'fork' ? deeds : past), { changes }];
        starts.push(fork.length);
        models.push(fork);
      } else if (kind === 'rewind') {
        await host.rewind(id, tick);
        deeds.length = past.length;
      } else if (kind === 'record') {
        const opened = await host.openRecording('copy', await host.recording(id));
        await host.step('copy', { ticks: info.tick - opened.tick });
        expect(await hashOf(host, 'copy')).toBe(await hashOf(host, id));
      } else {
        if (kind === 'crash') data = crashed(data);
        await host.close();
        host = await openHost({ data, limits });
      }
      if (['rewind', 'restart', 'crash'].includes(kind)) expect(await host.hash(id)).toEqual(straightRun(deeds));
    }
    for (const [n, deeds] of models.entries()) expect(await host.hash(`w${n}`)).toEqual(straightRun(deeds));
    await host.close();
  });
  await fc.assert(property, { seed: 6, numRuns: 15 });
});
