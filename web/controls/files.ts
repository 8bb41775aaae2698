// Saving a world to a file, and opening a file as a new world.
import { effect } from '@preact/signals-core';
import { dataOf } from 'wildtick/client';
import { byId, element } from '../dom.ts';
import { fetchDoors } from '../edit/doors.ts';
import { attempt, messageOf, toast } from '../toast.ts';
import { newWorldId } from '../world/ids.ts';
import type { Router } from '../world/router.ts';
import type { Server } from '../world/server.ts';
import type { Session } from '../world/session.ts';
import { DOOR } from '../world/world-config.ts';
import { once } from './clicks.ts';

/** The first eight bytes of each kind of file. Anything else is taken for a scenario, whatever its name. */
const ROUTES = new Map<string, '/v1/worlds/{id}/snapshot' | '/v1/worlds/{id}/recording'>([
  ['WILDTICK', '/v1/worlds/{id}/snapshot'],
  ['WILDTREC', '/v1/worlds/{id}/recording'],
]);
/** Milliseconds for the browser to begin a download. */
const DOWNLOAD_TIME = 60_000;

function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

async function saveScenario(session: Session): Promise<void> {
  const name = session.world.value!;
  const [scenario, doors, { toYaml }] = await Promise.all([
    session.fetchScenario(),
    fetchDoors(session),
    import('./yaml.ts'),
  ]);
  // Doors are part of a level, but the server keeps those that were drawn as state.
  const things = [...scenario.things.filter(({ type }) => type !== DOOR), ...doors.map(({ door }) => door)];
  const yaml = new Blob([toYaml({ ...scenario, things })]);
  if (yaml.size <= (session.server.limits.maxYamlBytes ?? Infinity)) return download(`${name}.yaml`, yaml);
  download(`${name}.json`, new Blob([JSON.stringify({ ...scenario, things })]));
  toast('It is saved as JSON, since the server does not read YAML of this size.');
}

async function saveBytes({ server, at, world }: Session, kind: 'snapshot' | 'recording'): Promise<void> {
  const name = `${world.value}.${kind}`;
  download(name, await dataOf(server.api.GET(`/v1/worlds/{id}/${kind}`, { ...at, parseAs: 'blob' })));
}

/** Returns the id of the new world. The server reads the bytes, so the page takes what the command line takes. */
async function upload(server: Server, file: File): Promise<string> {
  const route = ROUTES.get(await file.slice(0, 8).text());
  const limit = server.limits[route ? 'maxSnapshotBytes' : 'maxBodyBytes'] ?? Infinity;
  if (file.size > limit)
    throw new Error(`It has more than the ${limit.toLocaleString('en')} bytes that the server takes.`);
  if (file.size === 0) throw new Error('It is empty.');
  const id = newWorldId(file.name.replace(/\.[^.]*$/, ''));
  const request = {
    params: { path: { id } },
    headers: { 'content-type': route ? 'application/octet-stream' : 'application/yaml' },
    body: new Uint8Array(await file.arrayBuffer()) as never,
  };
  await dataOf(route ? server.api.PUT(route, request) : server.api.PUT('/v1/worlds/{id}', request));
  if (!route) await server.control(id, { status: 'running' });
  return id;
}

export function mountFiles(session: Session, router: Router): void {
  const { server } = session;
  const chooser = byId<HTMLInputElement>('file');

  const open = async (files: readonly File[]): Promise<void> => {
    if (server.access.value !== 'full') throw new Error('Only the full token can open a file.');
    for (const file of files) {
      const world = await upload(server, file).catch((error: unknown) => {
        throw new Error(`${file.name} was not opened. ${messageOf(error)}`);
      });
      router.go({ world });
    }
  };

  byId('save-scenario').onclick = once(() => saveScenario(session));
  byId('save-snapshot').onclick = once(() => saveBytes(session, 'snapshot'));
  byId('save-recording').onclick = once(() => saveBytes(session, 'recording'));
  byId('open-file').onclick = () => chooser.click();
  chooser.onchange = () => {
    attempt(open([...chooser.files!]));
    // So that the same file, once fixed, can be chosen again.
    chooser.value = '';
  };

  // Left to the browser, a dropped file would take the page's place.
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId('drop-zone').hidden = false;
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || (byId('drop-zone').hidden = true));
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId('drop-zone').hidden = true;
    attempt(open([...event.dataTransfer!.files]));
  });

  effect(() => {
    byId<HTMLButtonElement>('open-file').disabled = server.access.value !== 'full';
    for (const kind of ['scenario', 'snapshot', 'recording']) {
      byId<HTMLButtonElement>(`save-${kind}`).disabled = session.connection.value !== 'open';
    }
  });
}
