// Queries, reports, layers, shared state and births: what is inferred, and what is a compile error.
import {
  createWorld,
  Creature,
  definePlugin,
  event,
  field,
  layer,
  optional,
  query,
  restoreWorld,
  Type,
  type ReadContext,
} from 'wildtick';
import { stub } from 'wildtick/testing';
import { typeOf } from './type-of.ts';

const declaration = {
  name: 'eco',
  version: 2,
  oldestVersion: 1,
  fields: {
    speed: field.number({ since: 2 }),
    friend: field.creature({ writable: true }),
    route: field.json(Type.Array(Type.Number()), { writable: true, initial: [1] }),
  },
  settings: { cell: Type.Number({ default: 1 }) },
  state: { seasons: Type.Array(Type.String(), { default: [] }) },
  things: { den: { fields: { open: field.flag({ writable: true }), name: field.json(Type.String()) } } },
  layers: {
    grass: layer(field.number(), { cell: 'cell' }),
    soil: layer(field.choice(['sand', 'clay'])),
    spare: layer(field.flag({ internal: true })),
  },
  reports: { wolves: Type.Integer() },
  queries: { prey: query({ creature: Creature }, { returns: { others: Type.Array(Creature) } }) },
  events: { howled: event({ creature: Creature }, { hidden: true }) },
} as const;

const countOf = ({ count }: ReadContext<typeof declaration>) => count;

export const eco = definePlugin(declaration, {
  api: (context) => ({ speedOf: (i: number) => context.fields.speed[i]! }),
  step(context) {
    const { fields, layers, things, spawnFrom, moveTo, stop } = context;
    typeOf(fields.route).is<number[][]>(true);
    typeOf(layers.grass.values).is<Float64Array>(true);
    typeOf(things.den.spawn({ x: 0, z: 0, name: 'home' })).is<number>(true);
    layers.soil.values[countOf(context)] = layers.soil.codes.clay;
    spawnFrom(0, { x: 1, eco: { speed: 2, route: [3] } });
    // @ts-expect-error An unknown field of a child.
    spawnFrom(0, { eco: { sped: 2 } });
    // @ts-expect-error A value of the wrong type in a child.
    spawnFrom(0, { eco: { route: ['north'] } });
    // @ts-expect-error An unknown layer.
    void layers.gras;
    // @ts-expect-error An unknown label of a layer.
    void layers.soil.codes.loam;
    // @ts-expect-error An unknown option of a neighbourhood.
    layers.grass.neighbours(0, 1, { wraps: true });
    // @ts-expect-error A JSON value that does not fit.
    fields.route[0] = 'north';
    // @ts-expect-error A move without its second coordinate.
    moveTo(0, 1);
    // @ts-expect-error A stop without a reason.
    stop();
  },
  report: (context) => ({ wolves: countOf(context) }),
  queries: {
    prey(context, args) {
      typeOf(args).is<{ creature: number }>(true);
      // @ts-expect-error A query cannot draw.
      context.random();
      // @ts-expect-error A query cannot change state.
      context.state.seasons.push('winter');
      // @ts-expect-error A query cannot add a thing.
      context.things.den.spawn({ x: 0, z: 0 });
      return { others: [] };
    },
  },
});

// @ts-expect-error A report that lacks a key.
definePlugin(declaration, { report: () => ({}) });
// @ts-expect-error An answer of the wrong type.
definePlugin(declaration, { queries: { prey: () => ({ others: 1 }) } });
// @ts-expect-error A handler for an unknown query.
definePlugin(declaration, { queries: { pray: () => ({ others: [] }) } });
// @ts-expect-error A cell that names no setting.
definePlugin({ name: 'odd', layers: { grass: layer(field.number(), { cell: 'size' }) } });
// @ts-expect-error A layer of references.
layer(field.creature());
// @ts-expect-error A query that does not say what it returns.
query({ creature: Creature }, {});
// @ts-expect-error An initial value that does not fit.
field.json(Type.String(), { initial: 3 });
// @ts-expect-error A version is a number.
field.flag({ since: '2' });

definePlugin(
  { name: 'user', uses: { eco, far: optional(eco, { anywhere: true }) } },
  {
    step({ uses }) {
      const answer = uses.eco.query('prey', { creature: 0 });
      if (answer.ok) typeOf(answer.others).is<number[]>(true);
      typeOf(uses.eco.api.speedOf(0)).is<number>(true);
      typeOf(uses.far?.api.speedOf(0)).is<number | undefined>(true);
      // @ts-expect-error An answer may be a refusal.
      void answer.others;
      // @ts-expect-error An unknown query.
      uses.eco.query('pray', { creature: 0 });
      // @ts-expect-error An unknown function.
      uses.eco.api.sizeOf(0);
      // @ts-expect-error Another plugin's state is read-only, however deep.
      uses.eco.state.seasons[0] = 'winter';
      // @ts-expect-error Another plugin's internal layer.
      void uses.eco.layers.spare;
      // @ts-expect-error A plugin from anywhere gives only its api.
      void uses.far?.fields;
    },
  },
);

stub(eco, { api: () => ({ speedOf: () => 1 }) });
// @ts-expect-error A stub's function of another type.
stub(eco, { api: () => ({ speedOf: () => 'fast' }) });

const world = createWorld({ plugins: [eco], builtInSpecies: false });
const answer = world.query({ type: 'eco.prey', creature: 1 });
if (answer.ok) typeOf(answer.others).is<number[]>(true);
typeOf(world.report()).is<{ eco: { wolves: number } }>(true);
typeOf(world.layer('eco.soil').values).is<('sand' | 'clay')[]>(true);
typeOf(world.creature(1).eco.route).is<number[]>(true);
typeOf(world.fork({ seed: 2 }).step().stopped).is<string | undefined>(true);
world.send({ type: 'world.update', creature: 1, eco: { friend: null, route: [2] } });
world.send({ type: 'world.addThings', things: [{ type: 'eco.den', x: 0, z: 0, open: true }] });
world.send({ type: 'world.updateThing', thing: 1, open: false });
// @ts-expect-error An unknown query.
world.query({ type: 'eco.pray', creature: 1 });
// @ts-expect-error A query that lacks an argument.
world.query({ type: 'eco.prey' });
// @ts-expect-error An internal layer.
world.layer('eco.spare');
// @ts-expect-error An unknown type of thing.
world.send({ type: 'world.addThings', things: [{ type: 'eco.nest', x: 0, z: 0 }] });
// @ts-expect-error A field of a thing that is not writable.
world.send({ type: 'world.updateThing', thing: 1, name: 'lair' });
// @ts-expect-error An unknown choice of versions.
restoreWorld(world.snapshot(), { versions: 'old' });
