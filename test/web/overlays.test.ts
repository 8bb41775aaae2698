import { expect, it } from 'vitest';
import { definePlugin, field, layer, query, Type } from 'wildtick';
import { startServer } from '../support/server.ts';
import { carefulVisitor, eventually } from './visit.ts';

const open = carefulVisitor();

it("shows a user's layers, reports, queries and JSON fields unasked", async (context) => {
  const farm = definePlugin(
    {
      name: 'farm',
      fields: { tools: field.json(Type.Array(Type.String()), { initial: ['hoe'] }) },
      layers: {
        yield: layer(field.number({ min: 0, unit: 'kg' }), { cell: 20 }),
        crop: layer(field.choice(['fallow', 'beans']), { cell: 20 }),
      },
      reports: { harvest: Type.Number() },
      queries: { double: query({ n: Type.Number() }, { returns: { twice: Type.Number() }, example: { n: 21 } }) },
    },
    {
      step({ layers }) {
        layers.yield.values[layers.yield.at(20, -20)]! += 1;
      },
      report: ({ layers }) => ({ harvest: layers.yield.values.reduce((sum, value) => sum + value) }),
      queries: { double: (_, { n }) => ({ twice: 2 * n }) },
    },
  );
  const { url, call } = await startServer({ catalog: [farm] });
  await call('PUT', '/v1/worlds/default', {
    plugins: ['farm'],
    terrain: { halfSize: 30 },
    creatures: [{ species: 'verdox', x: 0, z: 0 }],
  });
  await call('POST', '/v1/worlds/default/step', { ticks: 40 });
  const user = await open(context, `${url}/?creature=1`);
  const { page } = user;
  await user.shows('#layer-legend', /^0\s+40 kg$/);
  await user.shows('#trends', /farm harvest\s+40/);
  const at = await user.locate(30);
  const HIGHEST = '#4b1973';
  await eventually(async () => expect(await user.pixels('#heat-map', HIGHEST, at(20, -20))).toBe(32 * 32));
  expect(await user.pixels('#heat-map', HIGHEST, at(-20, 20))).toBe(0);

  await page.getByLabel('Timeline').fill('10');
  await user.shows('#layer-legend', /^0\s+10 kg$/);
  await user.press('Cancel');
  await page.getByLabel('Layer', { exact: true }).selectOption('farm.crop');
  await user.shows('#layer-legend', /^fallow\s+beans$/);
  await page.getByLabel('Layer', { exact: true }).selectOption('No layer');
  await eventually(async () => expect(await page.locator('#heat-map').isVisible()).toBe(false));

  await page.getByText('All fields').click();
  await user.shows('[data-field="farm.tools"]', '["hoe"]');
  await page.getByLabel('Rules').check();
  await page.getByLabel('Queries of farm').click();
  await page.getByLabel('farm.double').click();
  await page.getByLabel('Send farm.double').click();
  await user.shows('output', 'twice: 42');
});

it("shows the selected creature's path round a wall, its cone of sight, and whom it sees", async (context) => {
  const { url, call } = await startServer();
  await call('PUT', '/v1/worlds/default', {
    addPlugins: ['collision', 'navigation', 'perception'],
    settings: { perception: { range: 30 } },
    terrain: {
      halfSize: 30,
      edgeZone: 0,
      walls: [
        {
          points: [
            { x: 0, z: -30 },
            { x: 0, z: 12 },
          ],
        },
      ],
    },
    creatures: [
      { species: 'glacira', x: -15, z: 0, heading: Math.PI / 2 },
      { species: 'glacira', x: -8, z: -18 },
      { species: 'glacira', x: 8, z: -12 },
    ],
  });
  await call('POST', '/v1/worlds/default/step', { commands: [{ type: 'movement.goTo', creature: 1, x: 15, z: 0 }] });
  const user = await open(context, `${url}/?creature=1`);
  await user.shows('#creature-name', 'glacira 1');
  const at = await user.locate(30);
  const [TRAIL, SEEN, CONE] = ['#fffdf5', '#e09b00', '#fff39b'];
  await eventually(async () => expect(await user.pixels('#map', TRAIL, at(0, 12))).toBeGreaterThan(5));
  expect(await user.pixels('#map', TRAIL, at(0, 0))).toBe(0);

  await user.tap('KeyO');
  await eventually(async () => expect(await user.pixels('#map', SEEN, at(-8, -18))).toBeGreaterThan(20));
  expect(await user.pixels('#map', SEEN, at(8, -12))).toBe(0);
  expect(await user.pixels('#map', CONE, at(-5, -5))).toBeGreaterThan(500);
  for (const hidden of [at(6, -5), at(-24, 10)]) expect(await user.pixels('#map', CONE, hidden)).toBe(0);
});
