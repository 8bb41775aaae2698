// Plain JavaScript on the built package, so that any Node and any browser can run it as it is.
import { createWorld } from '../../dist/index.js';

/** Ten rounds of a built-in scenario, with commands that reach every default plugin. */
function hashOf(name, more = {}, ticks = 1800) {
  const world = createWorld({ extends: name, seed: 2026, ...more });
  for (let round = 0; round < 10; round++) {
    const [a, b, c, d] = world
      .creatures()
      .slice(4 * round)
      .map(({ id }) => id);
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

const ground = {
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

console.log(
  JSON.stringify({ meadow: hashOf('meadow'), wilds: hashOf('wilds'), ground: hashOf('meadow', ground, 300) }),
);
