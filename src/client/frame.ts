import { FrameDecoder } from '../protocol/decoder.ts';
import type { ColumnBatch, FieldInfo, FrameHeader, Hello, Json, Tick } from '../protocol/messages.ts';
import { Table } from './table.ts';

/** A view of a world at one tick, the same in both formats. */
export interface Frame extends FrameHeader {
  readonly epoch: number;
  readonly creatures: Table;
  /** A table for each type of thing. */
  readonly things: Readonly<Record<string, Table>>;
}

/** Reads the frames that follow one `hello`. */
export class FrameReader {
  readonly #hello: Hello;
  readonly #decoder: FrameDecoder;

  constructor(hello: Hello) {
    this.#hello = hello;
    this.#decoder = new FrameDecoder([hello.fields, ...hello.things.map(({ fields }) => fields)]);
  }

  readBinary(bytes: Uint8Array): Frame {
    const { header, batches } = this.#decoder.decode(bytes);
    return this.#frameOf(header, batches);
  }

  /** The frame must be laid out in rows. */
  readJson(tick: Tick): Frame {
    const { fields, things } = this.#hello;
    const thingBatches = things.map((info) =>
      batchOf(
        info.fields,
        tick.things.filter(({ type }) => type === info.type),
      ),
    );
    return this.#frameOf(tick, [batchOf(fields, tick.creatures as Json[]), ...thingBatches]);
  }

  #frameOf({ tick, time, status, speed, seq, events, missed }: FrameHeader, batches: readonly ColumnBatch[]): Frame {
    const { world, things: types } = this.#hello;
    const things = Object.fromEntries(types.map(({ type }, n) => [type, new Table(batches[n + 1]!, type)]));
    const creatures = new Table(batches[0]!);
    return { epoch: world.epoch, tick, time, status, speed, seq, events, missed, creatures, things };
  }
}

function batchOf(fields: readonly FieldInfo[], rows: readonly Json[]): ColumnBatch {
  const columns = fields.map((field) => {
    const [first, key] = field.name.split('.') as [string, string?];
    const encode = encoderOf(field);
    const column = new Float64Array(rows.length);
    rows.forEach((row, n) => (column[n] = encode(key === undefined ? row[first] : (row[first] as Json)[key])));
    return column;
  });
  return { fields, columns };
}

function encoderOf({ type, labels }: FieldInfo): (value: unknown) => number {
  if (labels) return (label) => labels.indexOf(label as string);
  // JSON writes a number that is not finite as null.
  return type === 'number' ? (value) => (value ?? NaN) as number : Number;
}
