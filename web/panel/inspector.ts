// Every field that the world declares, whichever plugin it comes from.
import type { FieldInfo, Hello, Row, Table } from 'wildtick/client';
import { element, byId, setText } from '../dom.ts';
import { rounded, spaced } from '../format.ts';

/** Shows the first row of a table. */
export type Readout = (creature: Table) => void;

const GAUGE_COLORS = new Map([
  ['hp', '#e5655a'],
  ['energy.level', '#e9b130'],
]);

/** A value of a field, as text. */
export function textOf({ type, labels, precision, unit }: FieldInfo, value: number): string {
  if (labels) return labels[value] ?? 'unknown';
  if (type === 'flag') return value ? 'yes' : 'no';
  if (type === 'creature' || type === 'thing') return value ? `#${value}` : 'none';
  return rounded(value, type === 'integer' ? 1 : precision) + (unit ? ` ${unit}` : '');
}

/** Builds a list for each plugin. */
export function buildInspector(fields: readonly FieldInfo[], jsonFields: NonNullable<Hello['jsonFields']>): Readout {
  const lists = new Map<string, HTMLElement>();
  const cells = [...fields, ...jsonFields].map(({ name, description }) => {
    const [group, key] = name.includes('.') ? (name.split('.') as [string, string]) : ['', name];
    const cell = element('dd');
    cell.dataset.field = name;
    if (!lists.has(group)) lists.set(group, element('dl'));
    lists.get(group)!.append(element('dt', { title: description ?? '' }, key), cell);
    return cell;
  });
  byId('fields').replaceChildren(...[...lists].flatMap(([group, list]) => [element('h3', {}, group), list]));
  return (table) => {
    fields.forEach((field, n) => setText(cells[n]!, textOf(field, table.columns[field.name]![0]!)));
    const row = jsonFields.length > 0 ? table.get(table.ids[0]!) : undefined;
    jsonFields.forEach(({ name }, n) => {
      const [plugin, key] = name.split('.') as [string, string];
      setText(cells[fields.length + n]!, JSON.stringify((row?.[plugin] as Row | undefined)?.[key]) ?? '');
    });
  };
}

/** Builds a bar for HP, and for each number with both bounds that can be set from outside, as vital levels can. */
export function buildGauges(fields: readonly FieldInfo[], maxHp: number): Readout {
  const isLevel = ({ name, type, writable, min, max }: FieldInfo): boolean =>
    name.includes('.') && type === 'number' && writable && min !== undefined && max !== undefined;
  const gauges = fields
    .filter((field) => field.name === 'hp' || isLevel(field))
    .map(({ name, min = 0, max = maxHp }) => {
      const label = name === 'hp' ? 'HP' : spaced(name.replace(/\.level$/, '').replace('.', ' '));
      const bar = element('div', { className: 'bar' });
      bar.style.setProperty('--color', GAUGE_COLORS.get(name) ?? '#5aa6c9');
      return { name, min, max, label: element('span', {}, label), bar, amount: element('span') };
    });
  byId('gauges').replaceChildren(...gauges.flatMap(({ label, bar, amount }) => [label, bar, amount]));
  return ({ columns }) => {
    for (const { name, min, max, bar, amount } of gauges) {
      const value = columns[name]![0]!;
      bar.style.setProperty('--share', `${(100 * (value - min)) / (max - min || 1)}%`);
      setText(amount, rounded(value, max - min > 10 ? 1 : 0.1));
    }
  };
}
