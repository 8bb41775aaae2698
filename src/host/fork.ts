import { entriesOf } from '../core/scenario/parse.ts';
import { CHANGE_KEYS } from '../core/scenario/types.ts';
import type { Simulation } from '../core/simulation.ts';
import { Timeline } from '../history/timeline.ts';
import type { WorldInfo } from './contract.ts';
import { HostError } from './errors.ts';
import { newId, type WorldRegistry } from './registry.ts';
import { checkId, checkTick } from './contract.ts';

/** Makes a new world from the present or from a kept tick of another, which goes on undisturbed. */
export async function fork(worlds: WorldRegistry, sourceId: string, request: unknown): Promise<WorldInfo> {
  const { capacity } = worlds;
  const { id: wanted = newId(), tick, ...changes } = entriesOf(request, ['id', 'tick', ...CHANGE_KEYS]);
  const id = checkId(wanted, ['id']);
  const put = (source: Simulation): Promise<WorldInfo> => {
    checkFree(worlds, id);
    return worlds.put(id, () => Timeline.start(source.fork(changes, capacity.admit()), worlds));
  };
  if (tick === undefined) return worlds.read(sourceId, ({ simulation }) => put(simulation));

  const past = await worlds.read(sourceId, ({ loaded }) => {
    checkFree(worlds, id);
    return worlds.replay(sourceId, loaded.seek(checkTick(tick, ['tick'])));
  });
  return put(past.simulation);
}

function checkFree({ byId }: WorldRegistry, id: string): void {
  if (!byId.has(id)) return;
  throw new HostError('world_exists', `id: A world "${id}" exists. Delete it first, or choose another id.`, {
    path: ['id'],
  });
}
