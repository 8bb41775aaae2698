import type { FieldInfo, Hello } from 'wildtick/client';
import type { Context } from '../art/paint.ts';
import { skinsOf, type Skin } from '../art/skins.ts';
import { painterOf } from '../art/things.ts';

export type Terrain = Hello['terrain'];

/** A scenario's `settings`: values by plugin and name. */
export type PluginSettings = Readonly<Record<string, Readonly<Record<string, unknown>> | undefined>>;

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
  readonly plugins: readonly string[];
  readonly terrain: Terrain;
  readonly tickRate: number;
  /** By code. */
  readonly species: readonly Species[];
  readonly things: readonly ThingType[];
  readonly settings: PluginSettings;
  readonly #fields: readonly FieldInfo[];

  constructor(hello: Hello, settings: PluginSettings) {
    this.plugins = hello.world.plugins;
    this.terrain = hello.terrain;
    this.tickRate = hello.world.tickRate;
    this.settings = settings;
    this.#fields = hello.fields;
    const species = this.field('species')!.labels!.map((name) => ({ name, ...hello.species[name]! }));
    this.species = skinsOf(species).map((skin, code) => ({ ...species[code]!, skin }));
    this.things = hello.things.map(({ type, color, radius }) => ({ type, radius, draw: painterOf(type, color) }));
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
    const value = this.settings[plugin]?.[name];
    return typeof value === 'number' ? value : undefined;
  }
}
