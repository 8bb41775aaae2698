import fc from 'fast-check';
import { expect, test } from 'vitest';
import { faultsOf } from '../stream/asyncapi.ts';
import { TestSocket, type Message } from '../stream/test-socket.ts';
import { PARK, RIGHTS, serveGame, servePark, TELL } from './support.ts';

const COUNT = 14;
const id = fc.integer({ min: 1, max: COUNT });
const thing = fc.integer({ min: 1, max: 3 });
// Whole numbers, so that binary frames are exact and some lie right on the radius.
const place = fc.record({ x: fc.integer({ min: -12, max: 12 }), z: fc.integer({ min: -12, max: 12 }) });
const optional = <T>(values: fc.Arbitrary<T>) => fc.option(values, { nil: undefined, freq: 2 });
const FIELDS = ['species', 'x', 'z', 'hp', 'gossip', 'gossip.friend', 'gossip.seat'];

const games = fc.record({
  creatures: fc.array(fc.tuple(place, fc.constantFrom('voltik', 'embrix')), { minLength: COUNT, maxLength: COUNT }),
  things: fc.array(place, { minLength: 3, maxLength: 3 }),
  rights: fc.record({
    creatures: fc.uniqueArray(id, { maxLength: 11 }),
    radius: fc.constantFrom(0, 5, 10, 13),
    fields: fc.subarray(FIELDS),
    visibleBy: fc.constantFrom(null, null, 'gossip.odd'),
    events: fc.subarray(['gossip.rumour']),
  }),
  filters: fc.record({
    ids: optional(fc.uniqueArray(id, { minLength: 6 })),
    species: optional(fc.constant(['voltik'])),
    area: optional(fc.constant([-12, -8, 6, 12])),
    fields: optional(fc.subarray(FIELDS)),
  }),
  ticks: fc.array(
    fc.array(
      fc.oneof(
        fc.record({ type: fc.constant('gossip.tell'), creature: id, about: fc.array(id, { maxLength: 2 }), thing }),
        fc.tuple(id, place).map(([creature, at]) => ({ type: 'world.update', creature, ...at })),
        { arbitrary: fc.record({ type: fc.constant('world.remove'), creature: id }), weight: 1 },
      ),
      { maxLength: 5 },
    ),
    { minLength: 2, maxLength: 4 },
  ),
});

/** The rules of docs/players.md, applied to everything. */
function cutDown(all: Message, rights: Message, filters: Message): Message {
  const owns = (id: number): boolean => rights.creatures.includes(id);
  const own = all.creatures.filter(({ id }: Message) => owns(id));
  const isNear = ({ x, z }: Message): boolean =>
    own.some((c: Message) => (c.x - x) ** 2 + (c.z - z) ** 2 <= rights.radius ** 2);
  const creatures = all.creatures.filter(
    (c: Message) => owns(c.id) || (isNear(c) && (!rights.visibleBy || c.id % 2 === 1)),
  );
  const things = all.things.filter(isNear);
  const seen = (id: number): number | null => (owns(id) || creatures.some((c: Message) => c.id === id) ? id : null);
  const seenThing = (id: number): number | null => (things.some((t: Message) => t.id === id) ? id : null);

  const rowOf = (c: Message): Message => {
    const names = (list: string[] | undefined, name: string): boolean =>
      !list || list.includes(name) || list.includes(name.split('.')[0]!);
    const shows = (name: string): boolean =>
      name === 'id' || (names(filters.fields, name) && (owns(c.id) || names(rights.fields, name)));
    const { gossip, ...core } = c;
    const masked = { ...gossip, friend: seen(gossip.friend), seat: seenThing(gossip.seat) };
    const inner = Object.entries(masked).filter(([key]) => shows(`gossip.${key}`));
    const outer = Object.entries(core).filter(([key]) => shows(key));
    return { ...Object.fromEntries(outer), ...(inner.length > 0 && { gossip: Object.fromEntries(inner) }) };
  };
  const isInArea = ({ x, z }: Message): boolean => !filters.area || (x <= 6 && z >= -8);
  const knowsPlace = ['x', 'z'].every((name) => rights.fields.includes(name));
  const passes = (c: Message): boolean =>
    (!filters.area || (isInArea(c) && (owns(c.id) || knowsPlace))) &&
    filters.ids?.includes(c.id) !== false &&
    (!filters.species || (c.species === 'voltik' && (owns(c.id) || rights.fields.includes('species'))));
  const heard = (event: Message): Message[] => {
    if (event.type === 'gossip.rumour') return rights.events.length > 0 ? [{ ...event, about: seen(event.about) }] : [];
    if (!event.creature || !seen(event.creature)) return [];
    return [
      event.type === 'gossip.told' ? { ...event, about: event.about.map(seen), thing: seenThing(event.thing) } : event,
    ];
  };
  return {
    creatures: creatures.filter(passes).map(rowOf),
    things: things.filter(isInArea).map((t: Message) => ({ ...t, owner: seen(t.owner) })),
    events: all.events.flatMap(heard),
  };
}

test("a player's frames and events, live and resumed, are the full ones cut down by the rules", async () => {
  const { host, join, watch } = await serveGame();
  const property = fc.asyncProperty(games, async ({ creatures, things, rights, filters, ticks }) => {
    await host.create(
      {
        plugins: ['gossip'],
        creatures: creatures.map(([at, species]) => ({ species, ...at })),
        things: things.map((at) => ({ type: 'gossip.bench', ...at })),
      },
      'w',
    );
    const { token } = await join(rights);
    const start = (await host.events('w')).seq;
    const open = (format: 'json' | 'binary', after?: number) =>
      watch(token, { ...filters, format, after, rate: undefined, every: 1 } as object);
    const expectFrames = async (streams: ReturnType<typeof open>[], all: Message): Promise<void> => {
      for (const stream of streams) {
        const frame = await stream.until(({ tick }) => tick === all.tick);
        const shown = {
          creatures: frame.creatures.rows(),
          things: frame.things['gossip.bench']!.rows(),
          events: frame.events,
        };
        // An own creature's heading is rounded in binary frames.
        const rounded = (value: unknown): unknown =>
          JSON.parse(JSON.stringify(value, (key, v) => (key === 'heading' ? 0 : v)));
        expect(rounded(shown)).toEqual(rounded(cutDown(all, rights, filters)));
      }
    };

    const live = [open('json'), open('binary')];
    await Promise.all(live.map((stream) => stream.until()));
    let last: Message;
    for (const commands of ticks) {
      last = await host.step('w', { commands, observe: {} });
      await expectFrames(live, { ...last, events: last.events.filter(({ seq }: Message) => seq > start) });
    }
    const resumed = [open('json', start), open('binary', start)];
    await expectFrames(resumed, { ...last!, events: (await host.events('w', { after: start })).events });
    for (const stream of [...live, ...resumed]) stream.close();
  });
  await fc.assert(property, { seed: 19, numRuns: 40 });
});

test('a hello has the terrain, but not the seed, the number of creatures or the words of a failure', async () => {
  const game = await servePark();
  const { token } = await game.join();
  const socket = await TestSocket.open(game, `token=${token}&fields=x,hp&layout=columns&things=`);
  const [hello, frame] = socket.messages;
  expect(hello!.terrain.halfSize).toBe(95);
  expect(hello!.fields.map(({ name }: Message) => name)).toEqual(['id', 'x']);
  expect(frame).toMatchObject({
    creatures: { id: [1, 2], x: [0, 10] },
    own: [{ id: 1, x: 0, hp: expect.any(Number) }],
  });
  await game.host.send('w', [{ type: 'gossip.trip', creature: 1 }]).catch(() => {});
  await socket.next(({ world }) => world?.status === 'failed');
  expect(JSON.stringify(socket.messages)).not.toMatch(/seed|creatureCount|hiding/);
  expect(socket.messages.flatMap(faultsOf)).toEqual([]);
});

test('reports and layers come only if they are listed', async () => {
  const { join, watch } = await servePark();
  const view = { reports: ['lawn'], layers: ['lawn'] };
  const plain = await watch((await join()).token, view).until();
  expect([plain.reports, plain.layers]).toEqual([{}, {}]);
  const listed = await watch((await join({ fields: ['lawn.isLong', 'lawn.soil'] })).token, view).until();
  expect([listed.reports, Object.keys(listed.layers!)]).toEqual([{ lawn: { isLong: false } }, ['lawn.soil']]);
});

test('no filter finds out what the player may not see', async () => {
  const { join, watch } = await servePark();
  const idsOf = async (rights: object, view: object) => {
    const { creatures, things } = await watch((await join({ ...RIGHTS, ...rights })).token, view).until();
    return [[...creatures.ids], [...things['gossip.bench']!.ids]];
  };
  expect(await idsOf({}, { follow: 2, radius: 1000 })).toEqual([[1, 2], [1]]);
  expect(await idsOf({}, { follow: 3, radius: 1000 })).toEqual([[], []]);
  expect(await idsOf({}, { area: [5, -1, 99, 1] })).toEqual([[2], []]);
  expect(await idsOf({ fields: ['species'] }, { area: [-1, -1, 99, 1] })).toEqual([[1], [1]]);
  expect(await idsOf({ fields: ['species'] }, { follow: 2, radius: 1000 })).toEqual([[], []]);
});

test('if the plugin of visibleBy leaves the world, the player sees only its own', async () => {
  const { join, watch, host } = await servePark({}, { ...PARK, things: [] });
  const stream = watch((await join({ creatures: [2], visibleBy: 'gossip.odd' })).token);
  expect([...(await stream.until()).creatures.ids]).toEqual([1, 2]);
  await host.send('w', [{ ...TELL, creature: 2, about: [3] }]);
  await host.amend('w', { plugins: [] });
  expect([...(await stream.until(({ epoch }) => epoch === 2)).creatures.ids]).toEqual([2]);
});
