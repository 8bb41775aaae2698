// The header: choosing a world, and making one.
import { effect } from '@preact/signals-core';
import { dataOf, type Schemas } from 'wildtick/client';
import { element, byId, setText } from '../dom.ts';
import { attempt, messageOf } from '../toast.ts';
import type { Session } from '../world/session.ts';

/** The longest id that the server takes. */
const LONGEST_ID = 64;

/** An id for a new world. It ends at random, since creating replaces, and no list shows the worlds of other servers. */
export function freshId(stem: string, joint: string): string {
  const ending = joint + Array.from({ length: 5 }, () => Math.floor(36 * Math.random()).toString(36)).join('');
  return stem.slice(0, LONGEST_ID - ending.length) + ending;
}

export function mountWorldPicker(session: Session): void {
  const { server } = session;
  const picker = byId<HTMLSelectElement>('worlds');
  const dialog = byId<HTMLDialogElement>('creator');

  let listed: string | undefined;
  effect(() => {
    const ids = server.worlds.value.map(({ id }) => id);
    const chosen = ids.find((id) => id === session.world.value) ?? '';
    byId<HTMLButtonElement>('new-world').disabled = server.access.value !== 'full';
    picker.disabled = ids.length === 0 || server.access.value === 'locked';
    // Rebuilding an open list would close it.
    if (listed === (listed = [chosen, ...ids].join())) return;
    picker.replaceChildren(
      element('option', { value: '', disabled: true, hidden: true }, 'No world'),
      ...ids.map((id) => element('option', { value: id }, id)),
    );
    picker.value = chosen;
  });
  picker.onchange = () => session.open(picker.value);

  const offer = async (): Promise<void> => {
    const { scenarios } = await dataOf(server.api.GET('/v1/scenarios'));
    byId('scenarios').replaceChildren(
      ...scenarios.map(({ name, description }, n) =>
        element(
          'label',
          {},
          element('input', { type: 'radio', name: 'scenario', value: name, checked: n === 0 }),
          element('b', {}, name),
          element('span', { className: 'hint' }, description),
        ),
      ),
    );
    setText(byId('creator-problem'), '');
    dialog.showModal();
  };

  const create = async (): Promise<void> => {
    const name = new FormData(byId<HTMLFormElement>('creator-form')).get('scenario') as string;
    const body = { extends: name, seed: byId<HTMLInputElement>('seed').valueAsNumber } as Schemas['Scenario'];
    const params = { path: { id: freshId(name, '-') } };
    await session.adopt(dataOf(server.api.PUT('/v1/worlds/{id}', { params, body })), 'running');
    dialog.close();
    byId('map').focus();
  };

  byId('new-world').onclick = () => attempt(offer());
  byId('creator-cancel').onclick = () => dialog.close();
  byId('creator-form').onsubmit = (event) => {
    event.preventDefault();
    create().catch((error: unknown) => setText(byId('creator-problem'), messageOf(error)));
  };
}
