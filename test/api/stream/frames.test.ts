import { describe, expect, test } from 'vitest';
import { createWorld } from 'wildtick';
import { refusalOf, serveWorld, TestSocket, TRIO, WORLD, type Message } from './test-socket.ts';

const idsOf = ({ creatures }: Message): number[] => creatures.map(({ id }: Message) => id);
const spawn = (count = 1): object => ({ type: 'world.spawn', species: 'embrix', count });

describe('a new socket', () => {
  test('gets hello, and at once a frame that equals REST', async () => {
    const server = await serveWorld({ extends: 'meadow', addPlugins: ['sparks'] });
    await server.host.step('w', { ticks: 200 });
    const [hello, frame] = (await TestSocket.open(server)).messages;
    const get = async (path: string): Promise<Message> => (await server.call('GET', WORLD + path)).body;
    expect(hello).toMatchObject({ type: 'hello', world: await get(''), terrain: (await get('/scenario')).terrain });
    expect(hello.species.embrix).toEqual({ color: expect.stringMatching(/^#/), maxHp: 80 });
    expect(hello.fields).toContainEqual({ name: 'sparks.heat', type: 'number', writable: false, precision: 0.25 });
    expect(hello.things).toMatchObject([{ type: 'sparks.ember', color: '#ff8800', radius: 0.3 }]);
    expect(frame).toEqual({
      type: 'tick',
      tick: 200,
      time: 200 / 60,
      status: 'paused',
      speed: 1,
      seq: (await get('/events')).seq,
      events: [],
      missed: 0,
      creatures: (await get('/creatures')).creatures,
      things: (await get('/things')).things,
    });
    expect(frame.things).not.toEqual([]);
  });

  test('sees the present even if it joins others between two of their frames', async () => {
    const server = await serveWorld();
    const early = await TestSocket.open(server, 'rate=0.01');
    await server.host.step('w', { ticks: 7 });
    const late = await TestSocket.open(server, 'rate=0.01');
    expect(late.ofType('tick')).toMatchObject([{ tick: 7 }]);
    await early.ask({ type: 'subscribe' });
    expect(early.ofType('tick')).toMatchObject([{ tick: 0 }]);
  });

  test.each([
    ['format=xml', 'invalid_argument', 'format:'],
    ['rate=0', 'invalid_argument', 'rate:'],
    ['rate=fast', 'invalid_argument', 'rate:'],
    ['every=1.5', 'invalid_argument', 'every:'],
    ['rate=5&every=5', 'invalid_argument', 'either rate or every'],
    ['feilds=x', 'invalid_argument', 'Did you mean "fields"?'],
    ['fields=energy.levl', 'invalid_filter', 'energy.level'],
    ['follow=1', 'invalid_filter', 'follow and radius go together'],
    ['area=5,0,0,5', 'invalid_filter', 'minimum is above its maximum'],
  ])('is refused before the upgrade for %s', async (query, code, detail) => {
    const problem = await refusalOf(await serveWorld(), query);
    expect(problem).toMatchObject({ status: 400, code, detail: expect.stringContaining(detail) });
  });

  test('is refused for an unknown world, and a plain GET is told to upgrade', async () => {
    const server = await serveWorld();
    expect(await server.call('GET', `${WORLD}/stream`)).toMatchObject({
      status: 426,
      body: { code: 'upgrade_required' },
    });
    await server.host.delete('w');
    expect(await refusalOf(server)).toMatchObject({ status: 404, code: 'world_not_found' });
  });
});

describe('filters', () => {
  test.each([
    ['ids=3,1,99', [1, 3]],
    ['ids=', []],
    ['species=voltik', [2, 3]],
    ['species=voltik&personality=bold', [3]],
    ['area=5,-5,50,5', [2]],
    ['follow=1&radius=10', [1, 2]],
  ])('%s shows creatures %j', async (query, ids) => {
    expect(idsOf((await TestSocket.open(await serveWorld(), query)).messages[1])).toEqual(ids);
  });

  test('choose fields and layout', async () => {
    const [hello, frame] = (await TestSocket.open(await serveWorld(), 'fields=x,energy&layout=columns')).messages;
    expect(hello.fields.map(({ name }: Message) => name)).toEqual(['id', 'x', 'energy.level']);
    expect(frame.creatures).toEqual({ id: [1, 2, 3], x: [0, 10, 40], 'energy.level': [100, 100, 100] });
  });

  test('are replaced by subscribe, with a new hello only if the fields change', async () => {
    const client = await TestSocket.open(await serveWorld(), 'ids=1');
    expect(await client.ask({ type: 'subscribe', species: ['voltik'] })).toEqual({ type: 'result', id: 1, ok: true });
    expect(idsOf(await client.next('tick'))).toEqual([2, 3]);
    expect(client.ofType('hello')).toHaveLength(1);
    await client.ask({ type: 'subscribe', fields: ['z'], ids: [3] });
    expect((await client.next('hello')).fields).toMatchObject([{ name: 'id' }, { name: 'z' }]);
    expect((await client.next('tick')).creatures).toEqual([{ id: 3, z: 40 }]);
  });

  test('stay as they were after a bad subscribe', async () => {
    const server = await serveWorld();
    const client = await TestSocket.open(server, 'ids=1');
    expect(await client.ask({ type: 'subscribe', species: ['voltic'] })).toMatchObject({
      type: 'error',
      code: 'invalid_filter',
      message: expect.stringContaining('voltik'),
    });
    await server.host.step('w', {});
    expect(idsOf(await client.frameAt(1))).toEqual([1]);
  });

  test('pass over the fields of a plugin while the world lacks it', async () => {
    const server = await serveWorld({ ...TRIO, addPlugins: ['sparks'] });
    const client = await TestSocket.open(server, 'ids=1&fields=x,sparks.lit&things=sparks.ember');
    await server.host.amend('w', { plugins: ['movement'] });
    expect((await client.next('tick')).creatures).toEqual([{ id: 1, x: 0 }]);
    await server.host.amend('w', { addPlugins: ['sparks'] });
    expect((await client.next('tick')).creatures).toEqual([{ id: 1, x: 0, sparks: { lit: false } }]);
  });
});

describe('frames', () => {
  test('follow commands and changes of status and speed while no tick passes', async () => {
    const server = await serveWorld();
    const client = await TestSocket.open(server);
    await server.host.send('w', [{ type: 'world.remove', creature: 2 }]);
    expect(idsOf(await client.next('tick'))).toEqual([1, 3]);
    await server.host.control('w', { status: 'running', speed: 0.001 });
    expect(await client.next('tick')).toMatchObject({ status: 'running', speed: 0.001 });
  });

  test('come at most rate times a second, and end on the last change', async () => {
    const server = await serveWorld();
    const start = performance.now();
    const client = await TestSocket.open(server, 'rate=10');
    for (let n = 0; n < 200; n++) await client.ask({ type: 'step' });
    await client.frameAt(200);
    // The first frame, and one that may be a little early.
    expect(client.ofType('tick').length).toBeLessThanOrEqual(2 + (performance.now() - start) / 100);
  });

  test('with every=N show exactly each Nth tick, even inside one long step', async () => {
    const server = await serveWorld();
    await server.host.step('w', { ticks: 3 });
    const client = await TestSocket.open(server, 'every=50');
    await server.host.step('w', { ticks: 249, commands: [{ type: 'flee.scare', creature: 1, x: 1, z: 0 }] });
    await client.frameAt(250);
    expect(client.ofType('tick').map(({ tick }) => tick)).toEqual([3, 50, 100, 150, 200, 250]);
    const twin = createWorld(TRIO);
    twin.step(3);
    twin.send({ type: 'flee.scare', creature: 1, x: 1, z: 0 });
    twin.step(97);
    expect(client.ofType('tick')[2].creatures).toEqual(twin.creatures());
  });

  test.each(['rate=100', 'every=10'])('start again with hello after a reset (%s)', async (query) => {
    const server = await serveWorld();
    const client = await TestSocket.open(server, query);
    await server.host.step('w', { ticks: 10, commands: [{ type: 'world.remove', creature: 1 }] });
    await client.frameAt(10);
    const { epoch } = await server.host.reset('w');
    expect((await client.next('hello')).world).toMatchObject({ epoch, tick: 0 });
    expect(idsOf(await client.frameAt(0))).toEqual([1, 2, 3]);
  });

  test.each(['rate=100', 'every=10'])('tell of a failure, to old and new sockets (%s)', async (query) => {
    const server = await serveWorld({ ...TRIO, addPlugins: ['sparks'] });
    const client = await TestSocket.open(server, query);
    await server.host.step('w', { ticks: 5 });
    expect(await client.command({ type: 'sparks.explode' })).toMatchObject({ type: 'error', code: 'plugin_failed' });
    for (const viewer of [client, new TestSocket(server, query)]) {
      expect((await viewer.next('hello')).world.error).toMatchObject({ plugin: 'sparks' });
      expect(await viewer.next('tick')).toMatchObject({ status: 'failed', tick: 5 });
    }
  });

  test('end with an error and code 4404 when the world is deleted', async () => {
    const server = await serveWorld();
    const client = await TestSocket.open(server);
    await server.host.delete('w');
    expect(await client.closed).toBe(4404);
    expect(client.messages.at(-1)).toMatchObject({ type: 'error', code: 'world_not_found' });
    await server.host.create({}, 'w');
    expect((await TestSocket.open(server)).messages[1].creatures).toEqual([]);
  });

  test('are not made as JSON for more than maxCreaturesPerReply, but still as binary', async () => {
    const server = await serveWorld(TRIO, { limits: { maxCreaturesPerReply: 3 } });
    const [json, binary] = await Promise.all([TestSocket.open(server), TestSocket.open(server, 'format=binary')]);
    await server.host.send('w', [spawn()]);
    expect(await json.closed).toBe(1008);
    expect(json.messages.at(-1)).toMatchObject({ code: 'limit_exceeded' });
    await binary.next('binary');
  });

  test('are the same bytes for all sockets with one view, and a newcomer costs the others no keyframe', async () => {
    const server = await serveWorld({ extends: 'meadow' });
    const first = await TestSocket.open(server, 'format=binary&every=2&fields=x,z');
    await server.host.step('w', { ticks: 5 });
    const second = await TestSocket.open(server, 'format=binary&every=2&fields=z,x');
    await server.host.step('w', { ticks: 5 });
    await Promise.all([first, second].map((client) => client.ask({ type: 'step', ticks: 0 })));
    const [ofFirst, ofSecond] = [first, second].map((client) => client.ofType('binary').map(({ bytes }) => bytes));
    expect(ofFirst!.map((bytes) => bytes[1])).toEqual([0, 1, 1, 1, 1, 1]);
    expect(ofSecond!.map((bytes) => bytes[1])).toEqual([0, 0, 1, 1]);
    expect(ofSecond!.slice(2)).toEqual(ofFirst!.slice(4));
  });

  test('do not change the run that they show', async () => {
    const server = await serveWorld({ extends: 'meadow' });
    const twin = createWorld({ extends: 'meadow' });
    const queries = ['every=1&format=binary', 'rate=240', 'follow=3&radius=20&every=7'];
    await Promise.all(queries.map((query) => TestSocket.open(server, query)));
    for (let tick = 0; tick < 100; tick++) {
      await server.host.step('w', {});
      twin.step();
      expect((await server.host.hash('w')).hash).toBe(twin.hash());
    }
  });
});

describe('events', () => {
  const eventsOf = (client: TestSocket): Message[] => client.ofType('tick').flatMap(({ events }) => events);

  test('all arrive once and in order, though ticks are passed over', async () => {
    const server = await serveWorld({ extends: 'meadow' });
    const [all, some] = await Promise.all([
      TestSocket.open(server, 'ids='),
      TestSocket.open(server, 'ids=&events=movement.arrived'),
    ]);
    for (let n = 0; n < 10; n++) await server.host.step('w', { ticks: 100 });
    await Promise.all([all.frameAt(1000), some.frameAt(1000)]);
    const { events } = await server.host.events('w', { after: 0 });
    expect(eventsOf(all)).toEqual(events);
    expect(eventsOf(some)).toEqual(events.filter(({ type }) => type === 'movement.arrived'));
    expect(eventsOf(some)).not.toEqual([]);
  });

  test('resume with after, and count as missed when they are no longer kept', async () => {
    const server = await serveWorld({}, { limits: { maxKeptEvents: 4 } });
    await server.host.send('w', [spawn(10)]);
    const firstFrame = async (query: string): Promise<Message> => (await TestSocket.open(server, query)).messages[1];
    expect(await firstFrame('after=8')).toMatchObject({ missed: 0, seq: 10, events: [{ seq: 9 }, { seq: 10 }] });
    const { missed, events } = await firstFrame('after=1');
    expect([missed, events.map(({ seq }: Message) => seq)]).toEqual([5, [7, 8, 9, 10]]);
    expect(await firstFrame('after=999')).toMatchObject({ missed: 0, seq: 10, events: [] });
  });
});
