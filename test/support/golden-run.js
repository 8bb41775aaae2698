// Plain JavaScript on the built package, so that any engine can run it, as it is or bundled.
import { createWorld, definePlugin, exp, field, layer } from '../../dist/index.js';

/** Ten rounds of a built-in scenario, with commands that reach every default plugin. */
function play(scenario, ticks, options) {
  const world = createWorld({ seed: 2026, ...scenario }, options);
  for (let round = 0; round < 10; round++) {
    const creatures = world.creatures();
    const [a, b, c, d] = [0, 1, 2, 3].map((n) => creatures[(4 * round + n) % creatures.length].id);
    world.sendAll([
      { type: 'flee.alarm', x: 9 * round - 40, z: 0, radius: 25 },
      { type: 'movement.goTo', creature: a, x: 15, z: -5 },
      { type: 'movement.drive', creature: b, x: 0.3, z: -0.6 },
      { type: 'stance.key', creature: c, key: round % 2 ? 'prone' : 'crouch', action: 'tap' },
      { type: 'world.update', creature: d, heading: 1, energy: { level: 11 } },
    ]);
    world.step(ticks);
  }
  return world.hash();
}

const GROUND = {
  extends: 'meadow',
  addPlugins: ['collision', 'navigation'],
  terrain: {
    walls: [
      {
        points: [
          { x: -90, z: 12 },
          { x: -5, z: 30 },
          { x: 40, z: 15 },
        ],
      },
    ],
  },
  things: [{ type: 'collision.barrier', x: 40, z: 15, toX: 60, toZ: -9 }],
};

/** Creatures wear a path into a layer, in a random order. One that shares its cell may jump to an empty one. */
const tracks = definePlugin(
  { name: 'tracks', layers: { wear: layer(field.number(), { cell: 8 }) } },
  {
    step({ x, z, layers: { wear }, shuffled, random, moveTo }) {
      for (const i of shuffled()) {
        const here = wear.at(x[i], z[i]);
        for (const cell of wear.neighbours(here)) wear.values[cell] += exp(-wear.values[here]) * random(i);
        if (wear.creaturesAt(here).length < 2 || random(i) > 0.01) continue;
        const to = wear.centre(wear.emptyCell(random));
        moveTo(i, to.x, to.z);
      }
    },
  },
);

/** Throws if the run made no WebAssembly instance, since an engine without SIMD would quietly take the TypeScript. */
function onKernels(run) {
  const { Instance } = WebAssembly;
  let instances = 0;
  WebAssembly.Instance = new Proxy(Instance, { construct: (_, args) => (instances++, new Instance(...args)) });
  const hash = run();
  WebAssembly.Instance = Instance;
  if (instances === 0) throw new Error('No kernel ran.');
  return hash;
}

const hashes = {
  meadow: play({ extends: 'meadow' }, 1800),
  kernels: onKernels(() => play({ extends: 'meadow' }, 1800, { kernels: true })),
  wilds: play({ extends: 'wilds' }, 1800),
  ground: play(GROUND, 300),
  village: play({ extends: 'village' }, 360),
  layers: play({ extends: 'meadow', addPlugins: [tracks] }, 60),
};
console.log(JSON.stringify(hashes));
