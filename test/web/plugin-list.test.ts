import { expect, it } from 'vitest';
import { switched, type Offered } from '../../web/panel/plugin-list.ts';

const offer = (id: string, ...uses: string[]): Offered => ({
  id,
  name: id.split(':')[0]!,
  uses: uses.map((name) => ({ name: name.replace('?', ''), optional: name.endsWith('?') })),
});

const catalog = [
  offer('movement'),
  offer('energy', 'movement'),
  offer('sleep', 'movement', 'energy'),
  offer('stance', 'movement'),
  offer('dreams', 'sleep?'),
  offer('energy:tireless', 'movement'),
];

const flip = (ids: string, id: string, isOn: boolean): string =>
  switched(
    ids.split(' '),
    catalog,
    catalog.find((plugin) => plugin.id === id)!,
    isOn,
  ).join(' ');

it('switches off what needs a plugin, but not what can do without it', () => {
  expect(flip('movement energy sleep stance dreams', 'energy', false)).toBe('movement stance dreams');
});

it('switches on what a plugin needs, each in its usual place', () => {
  expect(flip('movement stance', 'sleep', true)).toBe('movement energy sleep stance');
});

it('keeps a plugin after what it uses in a world with an order of its own', () => {
  expect(flip('movement stance energy', 'sleep', true)).toBe('movement stance energy sleep');
});

it('puts a variant in the place of its original', () => {
  expect(flip('movement energy sleep', 'energy:tireless', true)).toBe('movement energy:tireless sleep');
});
