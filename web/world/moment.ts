import { dataOf, openStream } from 'wildtick/client';
import { copyId } from './ids.ts';
import type { Scene, Session } from './session.ts';
import { WorldConfig } from './world-config.ts';

/** A world as it was at a kept tick, read from a fork that is deleted at once. `json` gives exact values. */
export async function fetchMoment(
  session: Session,
  tick: number,
  format: 'binary' | 'json' = 'binary',
): Promise<Scene> {
  const { api, address } = session.server;
  const id = copyId(session.world.value!, 'peek');
  const discard = (): Promise<unknown> => api.DELETE('/v1/worlds/{id}', { params: { path: { id } }, keepalive: true });
  const onLeave = (): void => void discard();
  addEventListener('pagehide', onLeave);
  try {
    const { plugins } = await dataOf(api.POST('/v1/worlds/{id}/fork', { ...session.at, body: { id, tick } }));
    // The layer that is on show, if the world had it then.
    const declared = session.plugins.filter(({ id }) => plugins.includes(id)).flatMap(({ layers }) => layers);
    const layers = declared
      .map(({ name }) => name)
      .filter((name) => format === 'binary' && session.frame.value?.layers?.[name]);
    const stream = openStream({
      ...address,
      world: id,
      format,
      reconnect: false,
      ...(layers.length > 0 && { layers }),
    });
    try {
      const frame = await stream.until();
      return { frame, config: new WorldConfig(stream.hello!, session.config.value?.scenario) };
    } finally {
      stream.close();
      await discard();
    }
  } finally {
    removeEventListener('pagehide', onLeave);
  }
}
