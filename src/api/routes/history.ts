import { closed, partial, whole } from '../../core/schema/builders.ts';
import { WorldId } from '../../protocol/requests.ts';
import { JSON_OR_YAML } from '../middleware/body-parsers.ts';
import { checkedByWorld } from '../middleware/validator-compiler.ts';
import { named } from '../schemas/parts.ts';
import { bytes, Bytes, BYTES_TYPE, NEW_WORLD, THE_WORLD } from '../schemas/replies.ts';
import { WorldParams } from '../schemas/requests.ts';
import type { App, RouteContext } from './context.ts';
import { created, newIdFor } from './worlds.ts';

const tags = ['History'];
const UPLOAD = { params: WorldParams, consumes: [BYTES_TYPE], body: checkedByWorld(Bytes), response: NEW_WORLD };

export function historyRoutes(app: App, { host, schemas }: RouteContext): void {
  const tick = whole('Lands where the world first reached this tick, before its commands.');
  const seed = whole('Another seed for all later draws. The terrain stays as it is.');
  const fork = partial({ id: { ...WorldId, description: 'A new one if not given.' }, tick, seed, ...schemas.changes });

  app.get('/v1/worlds/:id/snapshot', {
    schema: {
      operationId: 'getSnapshot',
      tags,
      summary: 'Save the present state',
      params: WorldParams,
      response: { 200: bytes('A snapshot, which every later release can load.') },
    },
    handler: ({ params }) => host.snapshot(params.id),
  });

  app.put('/v1/worlds/:id/snapshot', {
    schema: { operationId: 'restoreSnapshot', tags, summary: 'Create or replace a world from a snapshot', ...UPLOAD },
    handler: async ({ params, body }, reply) => created(reply, await host.restore(params.id, body)),
  });

  app.get('/v1/worlds/:id/recording', {
    schema: {
      operationId: 'getRecording',
      tags,
      summary: 'Save the kept history',
      params: WorldParams,
      response: { 200: bytes('A recording, with hashes along the way.') },
    },
    handler: ({ params }) => host.recording(params.id),
  });

  app.put('/v1/worlds/:id/recording', {
    schema: {
      operationId: 'openRecording',
      tags,
      summary: 'Create or replace a world from a recording',
      description: 'The world stands at the first tick. Running or stepping it plays the recording.',
      ...UPLOAD,
    },
    handler: async ({ params, body }, reply) => created(reply, await host.openRecording(params.id, body)),
  });

  app.post('/v1/worlds/:id/fork', {
    schema: {
      operationId: 'forkWorld',
      tags,
      summary: 'Copy a world, now or at an earlier tick, with changes to its scenario',
      params: WorldParams,
      consumes: JSON_OR_YAML,
      body: checkedByWorld(named('ForkRequest', fork)),
      'x-example': { id: 'what-if', tick: 0 },
      response: NEW_WORLD,
    },
    handler: async (request, reply) =>
      created(reply, await host.fork(request.params.id, request.body, newIdFor(request))),
  });

  app.post('/v1/worlds/:id/rewind', {
    schema: {
      operationId: 'rewindWorld',
      tags,
      summary: 'Go back to an earlier tick',
      description: 'What came after is discarded. The earliest tick is `oldestTick`.',
      params: WorldParams,
      body: named('RewindRequest', closed({ tick })),
      'x-example': { tick: 0 },
      response: THE_WORLD,
    },
    handler: ({ params, body }) => host.rewind(params.id, body.tick),
  });
}
