// What state the page is in, and what to do next.
import { effect } from '@preact/signals-core';
import { element, byId, setText } from '../dom.ts';
import type { Comparison } from '../compare/comparison.ts';
import { clearToast } from '../toast.ts';
import type { Session } from '../world/session.ts';

interface Notice {
  readonly title: string;
  readonly lines: readonly (string | undefined)[];
  /** Labels, each with the id of the control that it presses. */
  readonly actions?: readonly (readonly [label: string, control: string])[];
  readonly asksForToken?: boolean;
}

/** A word for the header, and what to say over the map. */
function describe(session: Session, comparison: Comparison): [state: string, notice?: Notice] {
  const { server, stream } = session;
  const error = session.error.value;
  const [access, connection, world] = [server.access.value, session.connection.value, session.world.value];
  const info = session.info.value;
  const mayWrite = access === 'full';
  const offer = (...actions: [string, string][]): Pick<Notice, 'actions'> => ({ actions: mayWrite ? actions : [] });
  if (access === 'locked') {
    const lines = [
      server.problem.value,
      'Enter the token that the server was started with, its view token, or a player’s.',
    ];
    return ['token needed', { title: 'This server needs a token', lines, asksForToken: true }];
  }
  if (access === 'unknown' || connection === 'connecting') {
    return [
      'connecting',
      { title: 'Connecting…', lines: [server.problem.value ?? 'The world will appear in a moment.'] },
    ];
  }
  if (connection !== 'open' && error?.code === 'world_failed') {
    const lines = [
      error.message,
      'Its data is untouched. Fix the cause and restart the server, or pick another world.',
    ];
    return ['failed', { title: 'This world cannot be loaded', lines }];
  }
  if (connection === 'reconnecting') {
    const lines = ['The page keeps trying. If the server has stopped, start it again with “wildtick serve”.'];
    return ['reconnecting', { title: 'Reconnecting…', lines }];
  }
  if (connection === 'refused') {
    return ['failed', { title: 'The server refused the stream', lines: [error?.message, 'Reload to try again.'] }];
  }
  if (connection === 'missing' && access === 'player') {
    return ['no world', { title: 'Your world has ended', lines: ['Ask for a new token.'] }];
  }
  if (connection === 'missing') {
    const gone = stream?.hello ? `The world “${world}” was deleted` : `There is no world “${world}”`;
    const others = server.worlds.value.length > 0 ? 'Pick another from the list above. ' : '';
    const lines = [others + (mayWrite ? 'A new one takes a click.' : 'Only a full token can create one.')];
    const title = world === undefined ? 'No worlds yet' : gone;
    return ['no world', { title, lines, ...offer(['Create a world', 'new-world']) }];
  }
  if (session.isSilent.value) {
    const lines = ['It may be busy or stuck. The map shows the last that it sent, and goes on once it answers.'];
    return ['no answer', { title: 'The server does not answer', lines }];
  }
  const status = comparison.status.value ?? stream?.hello?.world.status ?? 'connecting';
  if (status === 'failed') {
    const { plugin, message } = info?.error ?? {};
    const failed = info?.plugins.find((id) => id.split(':')[0] === plugin);
    const title = plugin ? `The ${plugin} plugin failed` : 'This world failed';
    const lines = [message, mayWrite ? 'Go on without it, rewind on the timeline, or reset.' : 'Pick another world.'];
    const fixes: [string, string][] = failed ? [[`Switch off ${failed}`, `switch-${failed}`]] : [];
    return [status, { title, lines, ...offer(...fixes, ['Reset', 'reset']) }];
  }
  const isEmpty = session.stats.value?.creatureCount === 0 && session.frame.value?.creatures.count === 0;
  const isBuilding = !byId<HTMLInputElement>('tool-select').checked;
  if (!isEmpty || isBuilding || session.layers.length > 0) return [status];
  const lines = [mayWrite ? 'Pick the Spawn tool, then click the map.' : 'Pick another world, or wait for creatures.'];
  return [
    status,
    { title: 'Nobody lives here', lines, ...offer(['Spawn creatures', 'tool-spawn'], ['Build a level', 'tool-edit']) },
  ];
}

export function mountNotice(session: Session, comparison: Comparison): void {
  const { server } = session;
  const [status, box] = [byId('status'), byId('notice')];
  let shown: string | undefined;

  const formOf = ({ actions = [], asksForToken }: Notice): HTMLFormElement => {
    const buttons = actions.map(([label, control]) =>
      element('button', { type: 'button', className: 'primary', onclick: () => byId(control).click() }, label),
    );
    if (!asksForToken) return element('form', {}, ...buttons);
    const input = element('input', { type: 'password', ariaLabel: 'Token', required: true, autocomplete: 'off' });
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      void server.enter(input.value.trim());
    };
    const onclick = (): void => void server.enter();
    const back = session.connection.value === 'open' && element('button', { type: 'button', onclick }, 'Keep watching');
    return element('form', { onsubmit }, input, element('button', { className: 'primary' }, 'Connect'), back);
  };

  const show = (): void => {
    const [state, notice] = describe(session, comparison);
    const isViewer = server.access.value === 'view';
    const isPlayer = server.access.value === 'player';
    const text = JSON.stringify([state, notice, isViewer, isPlayer]);
    if (text === shown) return;
    shown = text;
    status.dataset.state = state;
    setText(status, state + (isViewer ? ' · view only' : isPlayer ? ' · player' : ''));
    document.body.toggleAttribute('data-player', isPlayer);
    byId('change-token').hidden = !isViewer;
    byId('stage').toggleAttribute('data-stale', state !== 'running' && state !== 'paused');
    box.hidden = !notice;
    if (!notice) return;
    const lines = notice.lines.map((line) => line !== undefined && element('p', {}, line));
    box.replaceChildren(element('h2', {}, notice.title), ...lines.filter((line) => line !== false), formOf(notice));
    box.querySelector('input')?.focus();
  };

  effect(show);
  // What a toast said of a lost connection no longer holds once it is back.
  let connection = session.connection.value;
  session.connection.subscribe((now) => {
    if (connection === 'reconnecting') clearToast();
    connection = now;
  });
  byId('tools').addEventListener('change', show);
  byId('change-token').onclick = () => (server.access.value = 'locked');
}
