// The same view in @colyseus/schema, with the narrowest integers that hold it at the same precisions.
import { Decoder, Encoder, schema, t } from '@colyseus/schema';
import type { ColumnBatch } from '../../src/core/read/column-batch.ts';

const Creature = schema(
  {
    x: t.int16(),
    z: t.int16(),
    heading: t.uint8(),
    hp: t.uint8(),
    speed: t.uint8(),
    activity: t.uint8(),
    energy: t.uint8(),
  },
  'Creature',
);
const State = schema({ creatures: t.array(Creature) }, 'State');

// Growing the buffer would be counted against it.
Encoder.BUFFER_SIZE = 1024 * 1024;

/** A room's state, and a client that follows it. */
export class ColyseusRoom {
  readonly #state = new State();
  readonly #encoder = new Encoder(this.#state);
  readonly #decoder = new Decoder(new State());
  readonly #creatures: InstanceType<typeof Creature>[];

  constructor(count: number) {
    this.#creatures = Array.from({ length: count }, () => new Creature());
    for (const creature of this.#creatures) this.#state.creatures.push(creature);
  }

  /** Colyseus finds what has changed as values are assigned. */
  assign({ columns: [, x, z, heading, hp, speed, activity, energy] }: ColumnBatch): void {
    const creatures = this.#creatures;
    for (let n = 0; n < creatures.length; n++) {
      const creature = creatures[n]!;
      creature.x = Math.floor(x![n]! * 100 + 0.5);
      creature.z = Math.floor(z![n]! * 100 + 0.5);
      creature.heading = Math.floor(heading![n]! * (128 / Math.PI) + 0.5) & 255;
      creature.hp = Math.floor(hp![n]! * 2 + 0.5);
      creature.speed = Math.floor(speed![n]! * 20 + 0.5);
      creature.activity = activity![n]!;
      creature.energy = Math.floor(energy![n]! * 2 + 0.5);
    }
  }

  encode(): Uint8Array {
    const patch = this.#encoder.encode();
    this.#encoder.discardChanges();
    return patch;
  }

  decode(patch: Uint8Array): void {
    this.#decoder.decode(patch);
  }

  /** Each creature's x, as the client has it. */
  decodedX(): number[] {
    return Array.from(this.#decoder.state.creatures, ({ x }) => x / 100);
  }
}
