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
