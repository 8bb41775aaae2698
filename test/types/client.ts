import { Creature, definePlugin, field, layer, query, Type } from 'wildtick';
import { createClient, dataOf, openStream, type Schemas } from 'wildtick/client';

const api = createClient({ url: 'http://localhost:8080' });
const params = { path: { id: 'default' } };

export const world: Schemas['World'] = await dataOf(
  api.PUT('/v1/worlds/{id}', { params, body: { extends: 'meadow' } }),
);
export const { results } = await dataOf(
  api.POST('/v1/worlds/{id}/step', { params, body: { commands: [{ type: 'flee.scare', creature: 1, x: 0, z: 0 }] } }),
);
await api.PUT('/v1/worlds/{id}/snapshot', { params, body: new Uint8Array() });
// @ts-expect-error -- there is no such route
await api.GET('/v1/world');
// @ts-expect-error -- a scare needs a place
await api.POST('/v1/worlds/{id}/commands', { params, body: { commands: [{ type: 'flee.scare', creature: 1 }] } });

export const stream = openStream({ url: '.', world: 'default', fields: ['x'] });
stream.on('frame', ({ creatures }) => creatures.columns.x?.length);
export const step = await stream.step({ ticks: 2, observe: { fields: ['x'] } });
// @ts-expect-error -- a hello has no creatures
stream.on('hello', ({ creatures }) => creatures);

const eco = definePlugin(
  {
    name: 'eco',
    fields: { age: field.integer({ writable: true }), nickname: field.json(Type.String()) },
    things: { bush: { fields: { berries: field.integer({ writable: true }) } } },
    layers: { grass: layer(field.number()) },
    reports: { wolves: Type.Integer() },
    commands: { graze: { creature: Creature, bites: Type.Integer() } },
    queries: { grassAt: query({ x: Type.Number() }, { returns: { height: Type.Number() } }) },
    events: { ate: { creature: Creature, bites: Type.Integer() } },
  },
  {},
);
export const plugins = [eco];

const address = { url: '.', world: 'default' };
export const untyped: ReturnType<typeof openStream> = stream;
await untyped.send({ type: 'any.thing', at: 'all' });
export const typed = openStream<typeof plugins>({
  ...address,
  fields: ['x', 'eco.age', 'energy'],
  layers: ['eco.grass'],
});
await typed.send({ type: 'eco.graze', creature: 1, bites: 2 });
await typed.send({ type: 'flee.scare', creature: 1, x: 0, z: 0 });
await typed.send({ type: 'world.update', creature: 1, eco: { age: 3 } });
await typed.subscribe({ reports: ['eco.wolves'], events: ['eco.ate', 'flee.scared'], things: ['eco.bush'] });
const answer = await typed.query({ type: 'eco.grassAt', x: 1 });
export const height: number = answer.ok ? answer.height : 0;
typed.on('event', (event) => event.type === 'eco.ate' && event.bites + event.seq);
const frame = await typed.until();
export const seen: (number | undefined)[] = [
  frame.creatures.columns['eco.age']?.[0],
  frame.creatures.get(1)?.eco?.nickname?.length,
  frame.creatures.get(1)?.energy?.level,
  frame.things['eco.bush']?.get(1)?.berries,
  frame.reports?.eco?.wolves,
  frame.layers?.['eco.grass']?.values[0],
  (await typed.step({ observe: { reports: ['eco'], queries: [{ type: 'eco.grassAt', x: 0 }] } })).reports?.eco?.wolves,
];
// @ts-expect-error -- a misspelt command
await typed.send({ type: 'eco.grase', creature: 1, bites: 2 });
// @ts-expect-error -- a misspelt argument
await typed.send({ type: 'eco.graze', creature: 1, bytes: 2 });
// @ts-expect-error -- a misspelt query
await typed.query({ type: 'eco.grasAt', x: 1 });
// @ts-expect-error -- a query without its argument
await typed.query({ type: 'eco.grassAt' });
// @ts-expect-error -- a misspelt key of an answer
export const hieght = answer.ok && answer.hieght;
// @ts-expect-error -- a misspelt event
typed.on('event', (event) => event.type === 'eco.eat');
// @ts-expect-error -- a misspelt field in the options
openStream<typeof eco>({ ...address, fields: ['eco.aeg'] });
// @ts-expect-error -- a misspelt layer
await typed.subscribe({ layers: ['eco.gras'] });
// @ts-expect-error -- a misspelt column
export const column = frame.creatures.columns['eco.aeg'];
// @ts-expect-error -- a misspelt field of a row
export const aeg = frame.creatures.get(1)?.eco?.aeg;
// @ts-expect-error -- a misspelt report
export const wolfs = frame.reports?.eco?.wolfs;

export const typedApi = createClient<typeof eco>({ url: '.' });
const graze = { type: 'eco.graze', creature: 1, bites: 2 } as const;
const stepped = await dataOf(
  typedApi.POST('/v1/worlds/{id}/step', { params, body: { commands: [graze], observe: { fields: ['eco.age'] } } }),
);
export const bites: number[] = stepped.events.map((event) => (event.type === 'eco.ate' ? event.bites : 0));
await typedApi.PUT('/v1/worlds/{id}', {
  params,
  body: { addPlugins: ['eco'], creatures: [{ species: 'voltik', eco: { age: 2 } }] },
});
await typedApi.POST('/v1/worlds/{id}/query', { params, body: { queries: [{ type: 'eco.grassAt', x: 1 }] } });
const one = { params: { path: { id: 'default', creature: 1 } } };
export const age: number | undefined = (await dataOf(typedApi.GET('/v1/worlds/{id}/creatures/{creature}', one))).eco
  ?.age;
// @ts-expect-error -- without the plugin, its command is unknown
await api.POST('/v1/worlds/{id}/commands', { params, body: { commands: [graze] } });
// @ts-expect-error -- a misspelt command
await typedApi.POST('/v1/worlds/{id}/commands', { params, body: { commands: [{ ...graze, type: 'eco.grase' }] } });
// @ts-expect-error -- a misspelt query
await typedApi.POST('/v1/worlds/{id}/query', { params, body: { queries: [{ type: 'eco.grasAt', x: 1 }] } });
// @ts-expect-error -- a misspelt field
await typedApi.GET('/v1/worlds/{id}/creatures', { params: { ...params, query: { fields: ['eco.aeg'] } } });
