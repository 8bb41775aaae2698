import { createWorld, defaultPlugins, definePlugin, field, movement } from 'wildtick';

export const DT = 1 / 60;

/** Shows what the plugins before it have written into movement's inputs for the next tick. */
const inputs = definePlugin(
  {
    name: 'inputs',
    uses: { movement },
    fields: { speedFactor: field.number(), turnFactor: field.number(), pushX: field.number(), pushZ: field.number() },
  },
  {
    step({ fields, uses }) {
      for (const name of ['speedFactor', 'turnFactor', 'pushX', 'pushZ'] as const)
        fields[name].set(uses.movement.fields[name]);
    },
  },
);

/** A world with creature 1, a bold embrix at the origin that faces +Z unless `creature` says otherwise. */
export function lone(creature = {}, scenario = {}) {
  const { plugins = defaultPlugins, ...rest } = scenario as { plugins?: typeof defaultPlugins };
  const world = createWorld({
    plugins: [...plugins, inputs],
    creatures: [{ species: 'embrix', personality: 'bold', x: 0, z: 0, heading: 0, ...creature }],
    ...rest,
  });
  const me = () => world.creature(1);
  const send = (type: string, args = {}) => world.send({ type, creature: 1, ...args } as never);
  /** Steps until an event of this type, and returns the number of ticks that took. */
  const until = (type: string, limit = 10_000) => {
    for (let ticks = 1; ticks <= limit; ticks++) if (typesOf(world.step()).includes(type)) return ticks;
    throw new Error(`No ${type} in ${limit} ticks.`);
  };
  return { world, me, send, until };
}

export function typesOf({ events }: { events: readonly { type: string }[] }) {
  return events.map(({ type }) => type);
}

/** What a call throws. */
export function thrownBy(call: () => unknown) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}
