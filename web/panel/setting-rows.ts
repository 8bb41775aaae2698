// The rows that show and change one plugin's settings and traits.
import type { Schemas } from 'wildtick/client';
import { byId, element, icon, setText } from '../dom.ts';
import { attempt, messageOf, toast } from '../toast.ts';
import type { Session } from '../world/session.ts';
import { tabStorage } from '../world/storage.ts';
import { traitValues, type TraitValues } from '../world/traits.ts';
import type { Scenario } from '../world/world-config.ts';
import { inputFor, type JsonSchema } from './setting-input.ts';

type Plugin = Schemas['Plugin'];

export interface Row {
  readonly node: HTMLElement;
  /** Brings it up to date with the world. */
  show(scenario: Scenario): void;
}

/** A value in a scenario: how to read it, and the changes that set it. */
interface Lens<Value> {
  readonly name: string;
  get(scenario: Scenario): Value;
  changes(value: Value, scenario: Scenario): object;
}

async function write<Value>(session: Session, lens: Lens<Value>, read: () => Value): Promise<boolean> {
  try {
    const value = read();
    await session.changeScenario(lens.changes(value, await session.fetchScenario()));
    return true;
  } catch (error) {
    toast(`${lens.name} is unchanged. ${messageOf(error)}`);
    return false;
  }
}

/** A control that is bound to a value. `onEdit` is called before each change that the user makes. */
function boundInput(session: Session, lens: Lens<unknown>, schema: JsonSchema, onEdit: () => void): Row {
  const input = inputFor(schema);
  const { control } = input;
  /** What the user is typing stays, but a box that merely has the focus follows the server. */
  let isDirty = false;
  let writes = Promise.resolve();
  const show = (scenario: Scenario | undefined): void => {
    if (scenario && !isDirty) input.show(lens.get(scenario));
    control.disabled = !session.mayWrite;
  };
  control.ariaLabel = lens.name;
  control.oninput = () => (isDirty = true);
  control.onblur = () => (isDirty = false);
  control.onchange = () => {
    onEdit();
    const turn: Promise<void> = writes.then(async () => {
      const isWritten = await write(session, lens, () => input.read());
      if (turn !== writes) return;
      isDirty = false;
      if (!isWritten) show(session.config.value?.scenario);
    });
    writes = turn;
  };
  return { node: control, show };
}

/** A button that puts back what a value was before this tab first changed it. */
function putBack<Value>(session: Session, plugin: string, lens: Lens<Value>): Row & { remember: () => void } {
  const key = (): string => `before.${session.world.value}.${plugin}.${lens.name}`;
  const label = `Put ${lens.name} back`;
  const node = element('button', { className: 'icon put-back', title: label, ariaLabel: label }, icon('reset'));
  node.onclick = () => {
    // It is about to vanish.
    (node.parentElement!.querySelector<HTMLElement>('.spread') ?? byId('map')).focus({ preventScroll: true });
    attempt(write(session, lens, () => tabStorage.get<Value>(key())!));
  };
  return {
    node,
    remember() {
      const scenario = session.config.value?.scenario;
      if (scenario && tabStorage.get(key()) === undefined) tabStorage.set(key(), lens.get(scenario));
    },
    show(scenario) {
      const before = tabStorage.get(key());
      node.hidden =
        !session.mayWrite || before === undefined || JSON.stringify(before) === JSON.stringify(lens.get(scenario));
    },
  };
}

/** `path` starts with the plugin. An object with declared keys gets a row for each, since a change merges into it. */
function settingRows(session: Session, path: readonly string[], schema: JsonSchema): Row[] {
  if (schema.properties) {
    return Object.entries(schema.properties).flatMap(([key, inner]) => settingRows(session, [...path, key], inner));
  }
  const lens: Lens<unknown> = {
    name: path.slice(1).join('.'),
    get: ({ settings }) =>
      path.reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], settings),
    changes: (value) => ({ settings: path.reduceRight((inner, key) => ({ [key]: inner }), value) }),
  };
  const back = putBack(session, path[0]!, lens);
  const input = boundInput(session, lens, schema, back.remember);
  const title = typeof schema.description === 'string' ? schema.description : '';
  const node = element('div', { className: 'setting', title }, element('span', {}, lens.name), back.node, input.node);
  return [{ node, show: (scenario) => [back, input].forEach((row) => row.show(scenario)) }];
}

/** Its range over the species, which opens into a box for each, and for each personality that has its own value. */
function traitRow(session: Session, plugin: Plugin, name: string): Row {
  const trait = plugin.traits[name]!;
  const tableOf = (values: TraitValues['species']): object =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, { [plugin.name]: { [name]: value } }]));
  // All are written each time, since a value given for a species would outrank one declared for a personality.
  const whole: Lens<TraitValues> = {
    name,
    get: (scenario) => traitValues(scenario, plugin, name),
    changes: ({ species, personalities }) => ({ species: tableOf(species), personalities: tableOf(personalities) }),
  };
  const back = putBack(session, plugin.name, whole);
  const schema = { type: 'number', minimum: trait.min, maximum: trait.max };

  const lineOf = (label: string, level: keyof TraitValues, keys: readonly string[]): Row => {
    const lens: Lens<unknown> = {
      name: `${name} of ${label}`,
      get(scenario) {
        const values = new Set(keys.map((key) => whole.get(scenario)[level][key]));
        return values.size === 1 ? [...values][0] : undefined;
      },
      changes(value, scenario) {
        const values = whole.get(scenario);
        const changed = Object.fromEntries(keys.map((key) => [key, value as number]));
        return whole.changes({ ...values, [level]: { ...values[level], ...changed } }, scenario);
      },
    };
    // The box for all is plain text, since one press of an arrow key in a number box would make them all alike.
    const input = boundInput(session, lens, keys.length > 1 ? {} : schema, back.remember);
    input.node.setAttribute('placeholder', 'mixed');
    return { ...input, node: element('label', { className: 'setting' }, element('span', {}, label), input.node) };
  };

  const range = element('span');
  const spread = element(
    'button',
    { className: 'spread', ariaLabel: `${name} by species`, ariaExpanded: 'false' },
    range,
  );
  const list = element('div', { className: 'by-species', hidden: true });
  const title = [trait.description, trait.unit && `In ${trait.unit}.`].filter(Boolean).join(' ');
  let lines: { key: string; rows: Row[] } | undefined;

  const show = (scenario: Scenario): void => {
    const { species, personalities } = whole.get(scenario);
    const values = [...Object.values(species), ...Object.values(personalities)];
    const [min, max] = [Math.min(...values), Math.max(...values)];
    setText(range, min === max ? `${min}` : `${min} to ${max}`);
    back.show(scenario);
    if (list.hidden) return;
    const key = JSON.stringify([Object.keys(species), Object.keys(personalities)]);
    if (lines?.key !== key) {
      const rows = [
        lineOf('every species', 'species', Object.keys(species)),
        ...Object.keys(species).map((one) => lineOf(one, 'species', [one])),
        ...Object.keys(personalities).map((one) => lineOf(`the ${one}`, 'personalities', [one])),
      ];
      list.replaceChildren(...rows.map(({ node }) => node));
      lines = { key, rows };
    }
    for (const row of lines.rows) row.show(scenario);
  };

  spread.onclick = () => {
    list.hidden = !list.hidden;
    spread.ariaExpanded = String(!list.hidden);
    show(session.config.value!.scenario!);
  };
  const head = element('div', { className: 'setting', title }, element('span', {}, name), back.node, spread);
  return { node: element('div', {}, head, list), show };
}

/** Its traits, and then its settings. */
export function rowsOf(session: Session, plugin: Plugin): Row[] {
  return [
    ...Object.keys(plugin.traits).map((name) => traitRow(session, plugin, name)),
    ...settingRows(session, [plugin.name], { properties: plugin.settings }),
  ];
}
