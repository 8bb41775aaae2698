// A switch, a cost and the settings of each plugin that the server offers.
import { dataOf, type Schemas } from 'wildtick/client';
import { element, part, setText } from '../dom.ts';
import { follow } from '../signal.ts';
import { attempt, messageOf, toast } from '../toast.ts';
import type { Session } from '../world/session.ts';
import { switched } from './plugin-list.ts';
import { inputFor, type Shape } from './setting-input.ts';

type Plugin = Schemas['Plugin'];

interface Row {
  readonly node: HTMLElement;
  /** Brings it up to date with the world. */
  show(): void;
}

function duration(milliseconds: number): string {
  return milliseconds < 1
    ? `${(milliseconds * 1000).toFixed(milliseconds < 0.01 ? 1 : 0)} µs`
    : `${milliseconds.toFixed(1)} ms`;
}

function amend({ server, at }: Session, body: Schemas['ScenarioChanges']): Promise<unknown> {
  return dataOf(server.api.PATCH('/v1/worlds/{id}/scenario', { ...at, body }));
}

function settingRow(session: Session, plugin: string, name: string, shape: Shape, help: string): Row {
  const input = inputFor(shape);
  const show = (): void => {
    input.show(session.setting.value?.tuning[plugin]?.[name]);
    input.control.disabled = !session.mayWrite;
  };
  input.control.onchange = async () => {
    try {
      await amend(session, { settings: { [plugin]: { [name]: input.read() } } });
    } catch (error) {
      toast(`${name} is unchanged. ${messageOf(error)}`);
      show();
    }
  };
  return {
    node: element('label', { className: 'setting', title: help }, name, input.control),
    // What the user is typing stays.
    show: () => document.activeElement !== input.control && show(),
  };
}

function settingRows(session: Session, { name: plugin, settings, traits }: Plugin): Row[] {
  const helpOf = (...parts: unknown[]): string => parts.filter((text) => typeof text === 'string').join(' ');
  return [
    ...Object.entries(traits).map(([name, { min, max, unit, description, species, personalities }]) => {
      const varies = (species ?? personalities) && 'A value here replaces those of species and personalities.';
      const help = helpOf(description, unit && `In ${unit}.`, varies);
      return settingRow(session, plugin, name, { type: 'number', minimum: min, maximum: max }, help);
    }),
    ...Object.entries(settings).map(([name, schema]) =>
      settingRow(session, plugin, name, schema, helpOf(schema.description)),
    ),
  ];
}

function pluginRow(session: Session, plugin: Plugin): Row {
  const toggle = element('input', { id: `switch-${plugin.id}`, type: 'checkbox', role: 'switch' });
  const [figure, bar] = [element('span'), element('span', { className: 'bar' })];
  const cost = element('div', { className: 'cost', title: 'Its mean time a tick' }, figure, bar);
  const settings = settingRows(session, plugin);
  const summary = element('summary', { ariaLabel: `Settings of ${plugin.id}` }, 'Settings');
  const details = element('details', {}, summary, ...settings.map(({ node }) => node));
  let isSwitching = false;

  const show = (): void => {
    const isOn = session.setting.value?.plugins.includes(plugin.id) ?? false;
    const { tickMs, pluginMs } = session.stats.value?.timing ?? {};
    const spent = pluginMs?.[plugin.name];
    if (!isSwitching) toggle.checked = isOn;
    toggle.disabled = !session.mayWrite;
    details.hidden = !isOn || settings.length === 0;
    cost.hidden = !isOn || !tickMs || spent === undefined;
    if (cost.hidden) return;
    setText(figure, duration(spent!));
    bar.style.setProperty('--share', `${(100 * spent!) / tickMs!}%`);
  };

  const flip = async (isOn: boolean): Promise<void> => {
    isSwitching = true;
    try {
      // The list on the server, since that of a switch flipped a moment ago may not have reached the stream.
      const { plugins: before } = await dataOf(session.server.api.GET('/v1/worlds/{id}', session.at));
      const plugins = switched(before, session.server.plugins.value, plugin, isOn);
      await amend(session, { plugins });
      const [fewer, more] = isOn ? [before, plugins] : [plugins, before];
      const others = more.filter((id) => id !== plugin.id && !fewer.includes(id)).join(', ');
      if (others)
        toast(isOn ? `${plugin.id} needs ${others}: now on too.` : `${others} cannot do without it: now off too.`);
    } catch (error) {
      toggle.checked = !isOn;
      throw error;
    } finally {
      isSwitching = false;
    }
  };
  toggle.onchange = () => attempt(flip(toggle.checked));

  const about = element('p', { className: 'hint' }, plugin.description);
  const node = element('div', { className: 'plugin' }, element('label', {}, toggle, plugin.id), cost, about, details);
  return { node, show: () => [{ show }, ...settings].forEach((row) => row.show()) };
}

export function mountRules(session: Session): void {
  const { plugins, access } = session.server;
  let rows: Row[] = [];
  let offered = '';
  follow([plugins, access, session.link, session.setting, session.stats], () => {
    if (offered !== (offered = plugins.value.map(({ id, version }) => `${id} ${version}`).join())) {
      rows = plugins.value.map((plugin) => pluginRow(session, plugin));
      part('plugins').replaceChildren(...rows.map(({ node }) => node));
    }
    for (const row of rows) row.show();
    const tickMs = session.stats.value?.timing.tickMs;
    setText(part('tick-cost'), tickMs ? `${duration(tickMs)} a tick` : '');
  });
}
