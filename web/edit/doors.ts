// Doors are things of the collision plugin. So they are state, where the rest of a level is in the scenario.
import { dataOf } from 'wildtick/client';
import type { Session } from '../world/session.ts';
import { DOOR } from '../world/world-config.ts';

/** As a scenario lists it. */
export interface Door {
  readonly type: typeof DOOR;
  readonly x: number;
  readonly z: number;
  readonly toX: number;
  readonly toZ: number;
  readonly open?: boolean;
  readonly thickness?: number;
  readonly height?: number;
}

export function isSameDoor(a: Door, b: Door): boolean {
  return a.x === b.x && a.z === b.z && a.toX === b.toX && a.toZ === b.toZ;
}

/** With exact values, which the stream rounds. */
export async function fetchDoors({ server, at, config }: Session): Promise<{ id: number; door: Door }[]> {
  if (!config.value?.hasDoors) return [];
  const params = { ...at.params, query: { things: [DOOR] } };
  const { things } = await dataOf(server.api.GET('/v1/worlds/{id}/things', { params }));
  return (things as unknown as (Door & { id: number })[]).map(({ id, ...door }) => ({ id, door }));
}

/** In one batch. Throws the first refusal. */
export async function changeDoors(
  { server, at }: Session,
  add: readonly Door[],
  remove: readonly number[],
): Promise<void> {
  const commands: object[] = remove.map((thing) => ({ type: 'world.removeThing', thing }));
  if (add.length > 0) commands.push({ type: 'world.addThings', things: add });
  if (commands.length === 0) return;
  const { results } = await dataOf(server.api.POST('/v1/worlds/{id}/commands', { ...at, body: { commands } as never }));
  for (const result of results) if (!result.ok) throw new Error(result.message);
}

/** A reset keeps the walls that were drawn, so it must keep their doors too. */
export async function keepingDoors(session: Session, reset: () => Promise<unknown>): Promise<void> {
  const before = await fetchDoors(session);
  await reset();
  const after = await fetchDoors(session);
  const missingFrom = (list: typeof before) => (entry: (typeof before)[number]) =>
    !list.some(({ door }) => isSameDoor(door, entry.door));
  await changeDoors(
    session,
    before.filter(missingFrom(after)).map(({ door }) => door),
    after.filter(missingFrom(before)).map(({ id }) => id),
  );
}
