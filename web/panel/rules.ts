// A switch, a cost, the settings and the commands of each plugin that the server offers.
import { effect, signal, untracked } from '@preact/signals-core';
import type { Schemas } from 'wildtick/client';
import { byId, element, setText } from '../dom.ts';
import { attempt, toast } from '../toast.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';
import { commandForm } from './command-form.ts';
import { switchPlugins } from './plugin-switch.ts';
import { rowsOf } from './setting-rows.ts';

type Plugin = Schemas['Plugin'];
/** Runs one switch after another, since each starts from the list that the last has left. */
type Queue = <Result>(work: () => Promise<Result>) => Promise<Result>;

function duration(milliseconds: number): string {
  return milliseconds < 1
    ? `${(milliseconds * 1000).toFixed(milliseconds < 0.01 ? 1 : 0)} µs`
    : `${milliseconds.toFixed(1)} ms`;
}

function section(title: string, plugin: Plugin, ...children: HTMLElement[]): HTMLDetailsElement {
  return element('details', {}, element('summary', { ariaLabel: `${title} of ${plugin.id}` }, title), ...children);
}

function pluginRow(
  session: Session,
  selection: Selection,
  plugin: Plugin,
  inTurn: Queue,
): { node: HTMLElement; show(): void } {
  const toggle = element('input', { id: `switch-${plugin.id}`, type: 'checkbox', role: 'switch' });
  const [amount, bar] = [element('span'), element('span', { className: 'bar' })];
  const cost = element('div', { className: 'cost', title: 'Its mean time a tick' }, amount, bar);
  const rows = rowsOf(session, plugin);
  const settings = section('Settings', plugin, ...rows.map(({ node }) => node));
  const forms = plugin.commands.map((command) =>
    commandForm(command, selection, (given) => session.stream!.send(given)),
  );
  const commands = section('Commands', plugin, ...forms);
  const questions = plugin.queries.map((query) =>
    commandForm(query, selection, (given) => session.stream!.query(given)),
  );
  const queries = section('Queries', plugin, ...questions);
  const isOpen = signal(false);
  settings.ontoggle = () => void (isOpen.value = settings.open);
  let switches = 0;

  const show = (): void => {
    const config = session.config.value;
    const isOn = config?.plugins.includes(plugin.id) ?? false;
    const { tickMs, pluginMs } = session.stats.value?.timing ?? {};
    const spent = pluginMs?.[plugin.name];
    if (switches === 0) toggle.checked = isOn;
    toggle.disabled = !session.mayWrite;
    settings.hidden = !isOn || rows.length === 0;
    plugin.commands.forEach(({ type }, n) => (forms[n]!.hidden = !session.maySend(type)));
    plugin.queries.forEach(({ type }, n) => (questions[n]!.hidden = !session.mayAsk(type)));
    commands.hidden = !isOn || forms.every(({ hidden }) => hidden);
    queries.hidden = !isOn || questions.every(({ hidden }) => hidden);
    // A player has no say in the rules, and sees only what it may send.
    const isPlayer = session.server.access.value === 'player';
    toggle.hidden = isPlayer;
    settings.hidden ||= isPlayer;
    node.hidden = isPlayer && commands.hidden && queries.hidden;
    if (isOn && isOpen.value && config?.scenario) for (const row of rows) row.show(config.scenario);
    cost.hidden = !isOn || !tickMs || spent === undefined;
    if (cost.hidden) return;
    setText(amount, duration(spent!));
    bar.style.setProperty('--share', `${(100 * spent!) / tickMs!}%`);
  };

  const flip = async (isOn: boolean): Promise<void> => {
    switches++;
    try {
      const others = (await inTurn(() => switchPlugins(session, [plugin.id], isOn))).join(', ');
      if (others)
        toast(isOn ? `${plugin.id} needs ${others}: now on too.` : `${others} cannot do without it: now off too.`);
    } catch (error) {
      toggle.checked = !isOn;
      throw error;
    } finally {
      switches--;
    }
  };
  toggle.onchange = () => attempt(flip(toggle.checked));

  const about = element('p', { className: 'hint' }, plugin.description);
  const label = element('label', {}, toggle, plugin.id);
  const node = element('div', { className: 'plugin' }, label, cost, about, settings, commands, queries);
  return { node, show };
}

export function mountRules(session: Session, selection: Selection): void {
  let last: Promise<unknown> = Promise.resolve();
  const inTurn: Queue = (work) => (last = last.then(work, work));
  effect(() => {
    const plugins = session.server.plugins.value;
    const rows = untracked(() => plugins.map((plugin) => pluginRow(session, selection, plugin, inTurn)));
    byId('plugins').replaceChildren(...rows.map(({ node }) => node));
    return effect(() => rows.forEach((row) => row.show()));
  });
  effect(() => {
    const tickMs = session.stats.value?.timing.tickMs;
    setText(byId('tick-cost'), tickMs ? `${duration(tickMs)} a tick` : '');
  });
}
