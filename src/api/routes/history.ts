import { closed, partial } from '../../core/schema/builders.ts';
import type { Route } from '../route.ts';
import { named, whole } from '../schemas/parts.ts';
import { WorldId } from '../schemas/requests.ts';
import type { RouteContext } from './context.ts';
import { NEW_WORLD, THE_WORLD } from './worlds.ts';

export function historyRoutes({ host, schemas }: RouteContext): Route[] {
  const tick = whole('Lands where the world first reached this tick, before its commands.');
  const fork = partial({ id: { ...WorldId, description: 'A new one if not given.' }, tick, ...schemas.changes });
  return [
    {
      method: 'GET',
      path: '/v1/worlds/{id}/snapshot',
      name: 'getSnapshot',
      summary: 'Save the present state',
      answer: { description: 'A snapshot, which every later release can load.', schema: 'bytes' },
      handle: ({ id }) => host.snapshot(id),
    },
    {
      method: 'PUT',
      path: '/v1/worlds/{id}/snapshot',
      name: 'restoreSnapshot',
      summary: 'Create or replace a world from a snapshot',
      body: { format: 'bytes' },
      answer: NEW_WORLD,
      handle: ({ id, body }) => host.restore(id, body as Uint8Array),
    },
    {
      method: 'GET',
      path: '/v1/worlds/{id}/recording',
      name: 'getRecording',
      summary: 'Save the kept history',
      answer: { description: 'A recording, with hashes along the way.', schema: 'bytes' },
      handle: ({ id }) => host.recording(id),
    },
    {
      method: 'PUT',
      path: '/v1/worlds/{id}/recording',
      name: 'openRecording',
      summary: 'Create or replace a world from a recording',
      description: 'The world stands at the first tick. Running or stepping it plays the recording.',
      body: { format: 'bytes' },
      answer: NEW_WORLD,
      handle: ({ id, body }) => host.openRecording(id, body as Uint8Array),
    },
    {
      method: 'POST',
      path: '/v1/worlds/{id}/fork',
      name: 'forkWorld',
      summary: 'Copy a world, now or at an earlier tick, with changes to its scenario',
      body: { format: 'scenario', schema: named('ForkRequest', fork), example: { id: 'what-if', tick: 0 } },
      answer: NEW_WORLD,
      handle: ({ id, body }) => host.fork(id, body),
    },
    {
      method: 'POST',
      path: '/v1/worlds/{id}/rewind',
      name: 'rewindWorld',
      summary: 'Go back to an earlier tick',
      description: 'What came after is discarded. The earliest tick is `oldestTick`.',
      body: { format: 'json', schema: named('RewindRequest', closed({ tick })), example: { tick: 0 } },
      answer: THE_WORLD,
      handle: ({ id, body }) => host.rewind(id, (body as { tick: number }).tick),
    },
  ];
}
