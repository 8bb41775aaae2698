import type { Table } from 'wildtick/client';
import { poseOf, type Mood, type Pose } from '../art/creature.ts';
import { phaseOf } from '../art/skins.ts';
import type { WorldConfig } from '../world/world-config.ts';
import type { Area } from './camera.ts';

/** The fields that are drawn. Those of a plugin are there only while it is on. */
export const CORE_FIELDS = ['species', 'personality', 'x', 'z', 'heading', 'hp'];
export const PLUGIN_FIELDS = [
  'movement.speed',
  'movement.moving',
  'movement.controlled',
  'movement.activity',
  'movement.targetX',
  'movement.targetZ',
  'flee.scared',
  'energy.level',
  'sleep.asleep',
  'stance.crouchFraction',
  'stance.proneFraction',
];

/** What is blended between frames. */
export const INTERPOLATED = {
  fields: ['x', 'z', 'heading', 'stance.crouchFraction', 'stance.proneFraction', 'stance.eyeHeight'],
};

/** For creatures in their thousands, whose sprites show neither a turn nor a crouch under way. */
export const INTERPOLATED_PLACES = { fields: ['x', 'z'] };

const STEPS_A_SECOND = 2.2;

/** The creatures of one frame, by row, as the drawings want them. The column of a plugin that is off is undefined. */
export class CreatureColumns {
  readonly count: number;
  readonly id: Float64Array;
  readonly species: Float64Array;
  readonly x: Float64Array;
  readonly z: Float64Array;
  readonly heading: Float64Array;
  readonly crouch: Float64Array | undefined;
  readonly prone: Float64Array | undefined;
  readonly controlled: Float64Array | undefined;
  readonly #table: Table;
  readonly #activity: Float64Array | undefined;
  readonly #energy: Float64Array | undefined;
  readonly #asleep: Float64Array | undefined;
  readonly #scared: Float64Array | undefined;
  readonly #activities: readonly string[];
  readonly #fighting: number;
  readonly #fatigueBelow: number;

  constructor(table: Table, config: WorldConfig) {
    const { columns } = table;
    this.#table = table;
    this.id = table.ids;
    this.count = table.count;
    this.species = columns.species!;
    this.x = columns.x!;
    this.z = columns.z!;
    this.heading = columns.heading!;
    this.crouch = columns['stance.crouchFraction'];
    this.prone = columns['stance.proneFraction'];
    this.controlled = columns['movement.controlled'];
    this.#activity = columns['movement.activity'];
    this.#energy = columns['energy.level'];
    this.#asleep = columns['sleep.asleep'];
    this.#scared = columns['flee.scared'];
    this.#activities = config.field('movement.activity')?.labels ?? [];
    this.#fighting = this.#activities.indexOf('fighting');
    this.#fatigueBelow = config.number('energy', 'fatigueBelow') ?? 0;
  }

  /** −1 if no creature here has the id. */
  rowOf(id: number | undefined): number {
    return id === undefined ? -1 : this.#table.indexOf(id);
  }

  rowsIn([minX, minZ, maxX, maxZ]: Area): number[] {
    const { x, z, count } = this;
    const rows: number[] = [];
    for (let row = 0; row < count; row++) {
      if (x[row]! >= minX && x[row]! <= maxX && z[row]! >= minZ && z[row]! <= maxZ) rows.push(row);
    }
    return rows;
  }

  value(field: string, row: number): number | undefined {
    return this.#table.columns[field]?.[row];
  }

  activityOf(row: number): string {
    return this.#activities[this.#activity?.[row] ?? 0] ?? 'none';
  }

  moodOf(row: number): Mood {
    if (this.#asleep?.[row]) return 'asleep';
    if (this.#activity?.[row] === this.#fighting) return 'fierce';
    if (this.#scared?.[row]) return 'scared';
    return this.#energy && this.#energy[row]! < this.#fatigueBelow ? 'tired' : 'calm';
  }

  /** `time` is in seconds, and swings the legs. */
  poseOf(row: number, time: number): Pose {
    const mood = this.moodOf(row);
    const vigour = mood === 'fierce' ? 1 : Math.min(1, this.value('movement.speed', row) ?? 0);
    const pace = STEPS_A_SECOND * (mood === 'scared' || mood === 'fierce' ? 2 : 1);
    const stride = vigour * Math.sin(2 * Math.PI * (time * pace + phaseOf(this.id[row]!)));
    return poseOf(this.heading[row]!, this.crouch?.[row] ?? 0, this.prone?.[row] ?? 0, mood, stride);
  }
}
