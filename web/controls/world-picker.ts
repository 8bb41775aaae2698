// The header: choosing a world, making one, deleting one, and the menu.
import { effect } from '@preact/signals-core';
import { dataOf, type Schemas } from 'wildtick/client';
import { byId, element, setText } from '../dom.ts';
import { messageOf } from '../toast.ts';
import { newWorldId } from '../world/ids.ts';
import type { Router } from '../world/router.ts';
import type { Session } from '../world/session.ts';
import { once } from './clicks.ts';
import { confirm } from './confirm.ts';

export function mountWorldPicker(session: Session, router: Router): void {
  const { server } = session;
  const picker = byId<HTMLSelectElement>('worlds');

  let listed: string | undefined;
  effect(() => {
    const ids = server.worlds.value.map(({ id }) => id);
    const chosen = session.info.value?.id ?? '';
    byId<HTMLButtonElement>('new-world').disabled = server.access.value !== 'full';
    byId<HTMLButtonElement>('delete-world').disabled = server.access.value !== 'full' || !chosen;
    picker.disabled = ids.length === 0 || server.access.value === 'locked';
    // Rebuilding an open list would close it.
    if (listed === (listed = [chosen, ...ids].join())) return;
    picker.replaceChildren(
      element('option', { value: '', disabled: true, hidden: true }, 'No world'),
      ...ids.map((id) => element('option', { value: id }, id)),
    );
    picker.value = chosen;
  });
  picker.onchange = () => router.go({ world: picker.value });

  byId('delete-world').onclick = once(async () => {
    const { at, world } = session;
    const text = 'Its creatures, terrain and history are lost, for everyone who watches it.';
    if (!(await confirm({ title: `Delete ${world.value}?`, text, yes: 'Delete' }))) return;
    await dataOf(server.api.DELETE('/v1/worlds/{id}', at));
    server.watched.delete(at.params.path.id);
    await server.listWorlds();
    router.go({}, 'replaceState');
  });

  mountCreator(session, router);
  mountMenu();
}

function mountCreator({ server }: Session, router: Router): void {
  const dialog = byId<HTMLDialogElement>('creator');

  byId('new-world').onclick = once(async () => {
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
  });

  const create = once(async () => {
    const name = new FormData(byId<HTMLFormElement>('creator-form')).get('scenario') as string;
    const body = { extends: name, seed: byId<HTMLInputElement>('seed').valueAsNumber } as Schemas['Scenario'];
    const id = newWorldId(name);
    try {
      await dataOf(server.api.PUT('/v1/worlds/{id}', { params: { path: { id } }, body }));
      await server.control(id, { status: 'running' });
    } catch (error) {
      return setText(byId('creator-problem'), messageOf(error));
    }
    router.go({ world: id });
    dialog.close();
    byId('map').focus();
  });

  byId('creator-cancel').onclick = () => dialog.close();
  byId('creator-form').onsubmit = (event) => {
    event.preventDefault();
    create();
  };
}

function mountMenu(): void {
  const menu = byId('menu');
  // On a phone, the menu stands in for buttons that the time bar has no room for.
  const standIns = [...menu.querySelectorAll<HTMLButtonElement>('[data-presses]')];
  for (const button of standIns) button.onclick = () => byId(button.dataset.presses!).click();
  menu.addEventListener('click', ({ target }) => target !== menu && menu.hidePopover(), true);
  menu.addEventListener('beforetoggle', () => {
    const { bottom, left } = byId('open-menu').getBoundingClientRect();
    menu.style.setProperty('--top', `${bottom}px`);
    menu.style.setProperty('--left', `${left}px`);
    for (const button of standIns) button.disabled = byId(button.dataset.presses!).matches(':disabled');
  });
}
