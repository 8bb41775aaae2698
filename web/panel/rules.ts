// A switch, a cost and the settings of each plugin that the server offers.
import { effect } from '@preact/signals-core';
import { dataOf, type Schemas } from 'wildtick/client';
import { element, byId, setText } from '../dom.ts';
import { attempt, messageOf, toast } from '../toast.ts';
import type { Session } from '../world/session.ts';
import type { PluginSettings } from '../world/world-config.ts';
import { switched } from './plugin-list.ts';
import { inputFor, type JsonSchema } from './setting-input.ts';

type Plugin = Schemas['Plugin'];
type Settings = NonNullable<Schemas['ScenarioChanges']['settings']>;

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

function patchScenario({ server, at }: Session, body: Schemas['ScenarioChanges']): Promise<unknown> {
  return dataOf(server.api.PATCH('/v1/worlds/{id}/scenario', { ...at, body }));
}

/** `path` starts with the plugin. An object with declared keys gets a row for each, since a change merges into it. */
function settingRows(session: Session, path: readonly string[], shape: JsonSchema): Row[] {
  if (shape.properties) {
    return Object.entries(shape.properties).flatMap(([key, inner]) => settingRows(session, [...path, key], inner));
  }
  const name = path.slice(1).join('.');
  const input = inputFor(shape);
  const show = (): void => {
    const settings: unknown = session.config.value?.settings;
    input.show(path.reduce((value, key) => (value as PluginSettings | undefined)?.[key], settings));
    input.control.disabled = !session.mayWrite;
  };
  input.control.onchange = async () => {
    try {
      await patchScenario(session, {
        settings: path.reduceRight((value, key) => ({ [key]: value }), input.read()) as Settings,
      });
    } catch (error) {
      toast(`${name} is unchanged. ${messageOf(error)}`);
      show();
    }
  };
  const title = typeof shape.description === 'string' ? shape.description : '';
  const node = element('label', { className: 'setting', title }, name, input.control);
  // What the user is typing stays.
  return [{ node, show: () => document.activeElement !== input.control && show() }];
}

/** A plugin's traits and settings, which share one namespace. */
function shapeOf({ settings, traits }: Plugin): JsonSchema {
  const numbers = Object.entries(traits).map(([name, { min, max, unit, description, species, personalities }]) => {
    const varies = (species ?? personalities) && 'A value here replaces those of species and personalities.';
    const help = [description, unit && `In ${unit}.`, varies].filter(Boolean).join(' ');
    return [name, { type: 'number', minimum: min, maximum: max, description: help }] as const;
  });
  return { properties: { ...Object.fromEntries(numbers), ...settings } };
}

function pluginRow(session: Session, plugin: Plugin): Row {
  const toggle = element('input', { id: `switch-${plugin.id}`, type: 'checkbox', role: 'switch' });
  const [amount, bar] = [element('span'), element('span', { className: 'bar' })];
  const cost = element('div', { className: 'cost', title: 'Its mean time a tick' }, amount, bar);
  const settings = settingRows(session, [plugin.name], shapeOf(plugin));
  const summary = element('summary', { ariaLabel: `Settings of ${plugin.id}` }, 'Settings');
  const details = element('details', {}, summary, ...settings.map(({ node }) => node));
  let isSwitching = false;

  const show = (): void => {
    const isOn = session.config.value?.plugins.includes(plugin.id) ?? false;
    const { tickMs, pluginMs } = session.stats.value?.timing ?? {};
    const spent = pluginMs?.[plugin.name];
    if (!isSwitching) toggle.checked = isOn;
    toggle.disabled = !session.mayWrite;
    details.hidden = !isOn || settings.length === 0;
    cost.hidden = !isOn || !tickMs || spent === undefined;
    if (cost.hidden) return;
    setText(amount, duration(spent!));
    bar.style.setProperty('--share', `${(100 * spent!) / tickMs!}%`);
  };

  const flip = async (isOn: boolean): Promise<void> => {
    isSwitching = true;
    try {
      // The list on the server, since that of a switch flipped a moment ago may not have reached the stream.
      const { plugins: before } = await dataOf(session.server.api.GET('/v1/worlds/{id}', session.at));
      const plugins = switched(before, session.server.plugins.value, plugin, isOn);
      await patchScenario(session, { plugins });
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
  const { plugins } = session.server;
  let rows: Row[] = [];
  let offered = '';
  effect(() => {
    if (offered !== (offered = plugins.value.map(({ id, version }) => `${id} ${version}`).join())) {
      rows = plugins.value.map((plugin) => pluginRow(session, plugin));
      byId('plugins').replaceChildren(...rows.map(({ node }) => node));
    }
    for (const row of rows) row.show();
    const tickMs = session.stats.value?.timing.tickMs;
    setText(byId('tick-cost'), tickMs ? `${duration(tickMs)} a tick` : '');
  });
}
