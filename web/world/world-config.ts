import type { FieldInfo, Hello } from 'wildtick/client';
import type { Context } from '../art/paint.ts';
import { skinsOf, type Skin } from '../art/skins.ts';
import { painterOf } from '../art/things.ts';

export type Terrain = Hello['terrain'];
export type Wall = NonNullable<Terrain['walls']>[number];
export type Tiles = NonNullable<Terrain['tiles']>;

/** The type of thing that is drawn, and edited, as a door. */
export const DOOR = 'collision.barrier';

/** Values by plugin and name. */
export type PluginValues = Readonly<Record<string, Readonly<Record<string, unknown>> | undefined>>;

/** What the page reads of a resolved scenario. */
export interface Scenario {
  readonly terrain: Terrain;
  readonly plugins: readonly string[];
  readonly settings: PluginValues;
  readonly species: Readonly<Record<string, PluginValues>>;
  readonly personalities: Readonly<Record<string, PluginValues>>;
  readonly things: readonly { readonly type: string }[];
}

/** For a player who may not see the species of others. */
const STRANGER = { name: 'stranger', color: '#999999', maxHp: 1 };

export interface Species {
  readonly name: string;
  readonly maxHp: number;
  readonly skin: Skin;
}

export interface ThingType {
  readonly type: string;
  readonly radius: number;
  readonly draw: (ctx: Context) => void;
}

/** All that the page knows of a world that holds for an epoch. */
export class WorldConfig {
  readonly epoch: number;
  readonly plugins: readonly string[];
  readonly terrain: Terrain;
  readonly walls: readonly Wall[];
  readonly tickRate: number;
  /** By code. */
  readonly species: readonly Species[];
  /** Those that are drawn at a point, which doors are not. */
  readonly things: readonly ThingType[];
  readonly hasDoors: boolean;
  /** The rights of the player whose token the page has. */
  readonly player: Hello['player'];
  /** It comes a moment after the rest, and until then is that of the epoch before. */
  readonly scenario: Scenario | undefined;
  readonly #fields: readonly FieldInfo[];

  constructor(hello: Hello, scenario: Scenario | undefined) {
    this.epoch = hello.world.epoch;
    this.plugins = hello.world.plugins;
    this.terrain = hello.terrain;
    this.walls = this.terrain.walls ?? [];
    this.tickRate = hello.world.tickRate;
    this.scenario = scenario;
    this.player = hello.player;
    this.#fields = hello.ownFields ?? hello.fields;
    const species = this.field('species')!.labels!.map((name) => ({ name, ...hello.species[name]! }));
    if (hello.player && !hello.fields.some(({ name }) => name === 'species')) species.push(STRANGER);
    this.species = skinsOf(species).map((skin, code) => ({ ...species[code]!, skin }));
    this.hasDoors = hello.things.some(({ type }) => type === DOOR);
    this.things = hello.things
      .filter(({ type }) => type !== DOOR)
      .map(({ type, color, radius }) => ({ type, radius, draw: painterOf(type, color) }));
  }

  /** Whether a plugin of this name is on, in any variant. */
  has(plugin: string): boolean {
    return this.plugins.some((id) => id.split(':')[0] === plugin);
  }

  field(name: string): FieldInfo | undefined {
    return this.#fields.find((field) => field.name === name);
  }

  /** A setting, or undefined while its plugin is off. */
  number(plugin: string, name: string): number | undefined {
    const value = this.scenario?.settings[plugin]?.[name];
    return typeof value === 'number' ? value : undefined;
  }
}
