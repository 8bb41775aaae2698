import { unknownName } from '../core/schema/messages.ts';
import { foldCase } from '../core/schema/validate.ts';
import { CIRCLE_ROLES, MapError, type Role } from './level.ts';

/** The names of layers and classes that stand for walls and water, unless others are given. */
export const DEFAULT_NAMES = {
  solid: ['solid', 'wall', 'walls', 'collision', 'collisions'],
  water: ['water'],
} as const;

export interface RoleNames {
  readonly solid?: readonly string[] | undefined;
  readonly water?: readonly string[] | undefined;
  readonly species: readonly string[];
}

/** A role, and the name that gave it. */
export interface NamedRole {
  readonly role: Role;
  readonly name: string;
}

const fold = (name: string): string => foldCase(name.trim());

/** Says what the name of a layer or a class stands for, in any letter case. */
export class Roles {
  readonly #roles = new Map<string, Role>();
  readonly #given: readonly string[];
  readonly #seen = new Map<string, string>();

  constructor({ solid, water, species }: RoleNames) {
    this.#given = [...(solid ?? []), ...(water ?? [])];
    for (const name of species) this.#roles.set(name, 'creature');
    for (const role of [...CIRCLE_ROLES, 'door'] as const) this.#roles.set(role, role);
    for (const name of solid ? [] : DEFAULT_NAMES.solid) this.#roles.set(name, 'solid');
    for (const name of water ?? DEFAULT_NAMES.water) this.#roles.set(fold(name), 'water');
    for (const name of solid ?? []) this.#roles.set(fold(name), 'solid');
    const twice = water?.find((name) => this.#roles.get(fold(name)) === 'solid');
    if (twice !== undefined) throw new MapError(`"${twice}" is named as solid and as water. Keep one.`);
  }

  /** The role of the first of these names that has one. */
  of(...names: readonly string[]): NamedRole | undefined {
    for (const name of names) if (name !== '') this.#seen.set(fold(name), name);
    const name = names.map(fold).find((folded) => this.#roles.has(folded));
    return name === undefined ? undefined : { role: this.#roles.get(name)!, name };
  }

  /** Refuses a given name that the map never asked about, since it is most likely misspelt. */
  checkAllUsed(): void {
    const unused = this.#given.find((name) => !this.#seen.has(fold(name)));
    if (unused !== undefined) throw new MapError(unknownName('layer or class', unused, this.#seen.values()));
  }
}
