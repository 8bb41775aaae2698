import { command, Creature, field, NONE, Type, type Context } from '../../../core/plugin-api.ts';
import { amount, LARGEST } from '../../settings.ts';
import { seekFields, seekSettings, taskFields, taskSettings, taskUses } from '../task.ts';

export const MATERIALS = ['wood', 'stone', 'herbs'] as const;
export type Material = (typeof MATERIALS)[number];

/** The kind of obstacle that yields each material. */
export const SOURCES = { wood: 'tree', stone: 'rock', herbs: 'bush' } as const;

const MaterialName = Type.Enum(MATERIALS, { type: 'string' });
const carried = { min: 0, max: LARGEST, writable: true } as const;
const pledged = { hidden: true, description: 'Taken from its inventory for work that may yet be called off.' } as const;
const wanted = { min: 0, max: LARGEST, description: 'It gathers by itself until it has this much.' };

export const declaration = {
  name: 'gathering',
  description: 'Leads creatures to trees, rocks and bushes, where they gather wood, stone and herbs.',
  uses: taskUses,
  fields: {
    wood: field.integer({ ...carried, description: 'The wood that it carries.' }),
    stone: field.integer({ ...carried, description: 'The stone that it carries.' }),
    herbs: field.integer({ ...carried, description: 'The herbs that it carries.' }),
    task: field.choice(['none', 'seekingResource', 'gathering'], { description: 'Its part of a trip for material.' }),
    material: field.choice(['none', ...MATERIALS], { description: 'What the trip is for.' }),
    ...taskFields,
    ...seekFields,

    woodPledged: field.integer(pledged),
    stonePledged: field.integer(pledged),
    herbsPledged: field.integer(pledged),
    pledgedTo: field.sender({
      hidden: true,
      description: 'A pledge comes back if a fork removes or replaces this plugin.',
    }),

    /** Places in `terrain.obstacles`: where it gathers, and the last that it could not reach. */
    source: field.integer({ initial: NONE, internal: true }),
    shunned: field.integer({ initial: NONE, internal: true }),
    /** A copy of the source's circle: quick to read on each tick, and it tells when a fork has changed the terrain. */
    sourceX: field.number({ internal: true }),
    sourceZ: field.number({ internal: true }),
    sourceRadius: field.number({ internal: true }),
    /** The first tick at which it sets out by itself. */
    restUntil: field.number({ internal: true }),
  },
  traits: {
    woodWanted: { default: 3, ...wanted },
    stoneWanted: { default: 3, ...wanted },
    herbsWanted: { default: 2, ...wanted },
    searchRadius: { default: 30, min: 0, max: LARGEST, unit: 'units', description: 'How far away it finds a source.' },
    restSeconds: {
      default: 30,
      min: 0,
      max: LARGEST,
      unit: 's',
      description: 'Its mean pause between trips. Each is drawn from 0 to twice this.',
      personalities: { curious: 15, lazy: 60 },
    },
  },
  settings: {
    capacity: Type.Integer({
      default: 8,
      minimum: 0,
      maximum: LARGEST,
      description: 'A creature that carries this much in all gathers no more.',
    }),
    reach: amount(3.5, 'It gathers once it is this near to the rim of a source.'),
    minSeconds: amount(3, 'The shortest time that gathering one piece takes.'),
    maxSeconds: amount(5, 'The longest time that gathering one piece takes.'),
    ...seekSettings,
    ...taskSettings,
  },
  commands: {
    start: command(
      { creature: Creature, material: Type.Optional(MaterialName) },
      {
        description: 'Sends a creature to gather one piece of a material, or of whichever is nearest.',
        example: { creature: 1, material: 'wood' },
      },
    ),
    stop: command({ creature: Creature }, { description: 'Ends its trip, empty-handed.', example: { creature: 1 } }),
  },
  events: {
    gathered: { creature: Creature, material: MaterialName },
    gaveUp: { creature: Creature, material: MaterialName },
  },
} as const;

export type Gathering = Context<typeof declaration, void>;
