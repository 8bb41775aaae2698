import { FrameDecoder } from '../protocol/decoder.ts';
import type { FieldInfo, FrameHeader, Hello, Json, Tick } from '../protocol/messages.ts';
import { Table, type Row } from './table.ts';

/** A value for each square cell of the world, row by row from the corner (−halfSize, −halfSize). */
export interface Layer {
  /** The side of a cell. */
  readonly cell: number;
  /** How many cells a row has, and how many rows there are. */
  readonly columns: number;
  /** As in the columns of a table. */
  readonly values: Float64Array;
}

/** A view of a world at one tick, the same in both formats. */
export interface Frame extends Omit<FrameHeader, 'own'> {
  readonly epoch: number;
  readonly creatures: Table;
  /** A table for each type of thing. */
  readonly things: Readonly<Record<string, Table>>;
  /** By dotted name, with the filter `layers`. */
  readonly layers?: Readonly<Record<string, Layer>>;
}

/** Reads the frames that follow one `hello`. */
export class FrameReader {
  readonly #hello: Hello;
  readonly #decoder: FrameDecoder;

  constructor(hello: Hello) {
    this.#hello = hello;
    this.#decoder = new FrameDecoder([hello.fields, ...hello.things.map(({ fields }) => fields)], hello.layers);
  }

  readBinary(bytes: Uint8Array): Frame {
    const { header, batches, layers } = this.#decoder.decode(bytes);
    const things = this.#hello.things.map(({ type }, n) => new Table(batches[n + 1]!, type));
    return this.#frameOf(header, new Table(batches[0]!, undefined, header.own as Row[] | undefined), things, layers);
  }

  /** The frame must be laid out in rows. */
  readJson(tick: Tick): Frame {
    const { fields, jsonFields, ownFields, things, layers = [] } = this.#hello;
    const creatures = tableOf(fields, tick.creatures as Row[], Boolean(jsonFields ?? ownFields));
    const tables = things.map((info) => {
      const rows = tick.things.filter(({ type }) => type === info.type) as Row[];
      return tableOf(info.fields, rows, info.jsonFields !== undefined, info.type);
    });
    const values = layers.map((info) => Float64Array.from(tick.layers![info.name]!.values, encoderOf(info)));
    return this.#frameOf(tick, creatures, tables, values);
  }

  #frameOf(header: FrameHeader, creatures: Table, tables: readonly Table[], values: readonly Float64Array[]): Frame {
    const { tick, time, status, speed, seq, events, missed, reports } = header;
    const things = Object.fromEntries(tables.map((table) => [table.type!, table]));
    const layers = this.#hello.layers?.map(({ name, cell, columns }, n): [string, Layer] => [
      name,
      { cell, columns, values: values[n]! },
    ]);
    const asked = { ...(reports && { reports }), ...(layers && { layers: Object.fromEntries(layers) }) };
    return {
      epoch: this.#hello.world.epoch,
      tick,
      time,
      status,
      speed,
      seq,
      events,
      missed,
      creatures,
      things,
      ...asked,
    };
  }
}

function tableOf(fields: readonly FieldInfo[], rows: readonly Row[], hasMore: boolean, type?: string): Table {
  const columns = fields.map((field) => {
    const [first, key] = field.name.split('.') as [string, string?];
    const encode = encoderOf(field);
    const column = new Float64Array(rows.length);
    rows.forEach((row, n) => (column[n] = encode(key === undefined ? row[first] : (row[first] as Json)[key])));
    return column;
  });
  return new Table({ fields, columns }, type, hasMore ? rows : undefined);
}

function encoderOf({ type, labels }: FieldInfo): (value: unknown) => number {
  if (labels) return (label) => labels.indexOf(label as string);
  // JSON writes a number that is not finite as null.
  return type === 'number' ? (value) => (value ?? NaN) as number : Number;
}
