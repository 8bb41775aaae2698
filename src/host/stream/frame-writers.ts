// The two ways to write a frame. Each does the work for creatures and things once, however many sockets read it.
import { crc32 } from 'node:zlib';
import { columnsOf, rowsOf, thingRowsOf, type ColumnBatch } from '../../core/read/column-batch.ts';
import type { FilteredView } from '../../core/read/filtered-view.ts';
import type { Json } from '../../core/schema/json.ts';
import { FrameEncoder } from '../../protocol/encoder.ts';
import type { FrameHeader, Hello } from '../../protocol/messages.ts';
import { layerValuesOf } from '../world/observe.ts';
import type { View } from './view.ts';

/** What a frame shows. */
export interface Contents {
  readonly creatures: ColumnBatch;
  /** A player's own creatures, with every field. */
  readonly own: Json[] | undefined;
  readonly things: ReturnType<FilteredView['things']>;
  readonly layers: ReturnType<FilteredView['layers']>;
}

export interface FrameWriter {
  /** Moves on to the next frame. */
  advance(contents: Contents): void;
  /** The present frame for a socket that has, or has not, had the one before. */
  write(header: FrameHeader, hasPrevious: boolean): Uint8Array;
}

type Tables = Pick<Hello, 'fields' | 'things' | 'layers'>;

export function writerFor(view: View, tables: Tables): FrameWriter {
  return view.format === 'binary' ? binaryWriter(tables) : jsonWriter(view);
}

function binaryWriter(tables: Tables): FrameWriter {
  let encoder: FrameEncoder | undefined;
  let ownRows: Json[] | undefined;
  return {
    advance({ creatures, own, things, layers }) {
      ownRows = own;
      // Only now, because the view has been given the room for its layers.
      encoder ??= new FrameEncoder([tables.fields, ...tables.things.map((info) => info.fields)], crc32, tables.layers);
      const copies = layers.map(({ values }) => new Float64Array(values));
      encoder.advance([creatures, ...things.map(({ batch }) => batch)], copies);
    },
    write: (header, hasPrevious) =>
      encoder![hasPrevious ? 'delta' : 'keyframe'](ownRows ? { ...header, own: ownRows } : header),
  };
}

function withOwn(rows: Json[], own: readonly Json[] = []): Json[] {
  const byId = new Map(own.map((row) => [row.id, row]));
  return own.length === 0 ? rows : rows.map((row) => byId.get(row.id) ?? row);
}

function jsonWriter({ filters }: View): FrameWriter {
  let contents = '';
  return {
    advance({ creatures, own, things, layers }) {
      contents = JSON.stringify({
        creatures: filters.layout === 'columns' ? columnsOf(creatures) : withOwn(rowsOf(creatures), own),
        own: filters.layout === 'columns' ? own : undefined,
        things: thingRowsOf(things),
        layers: filters.layers && layerValuesOf(layers),
      });
    },
    // Joins two objects into one.
    write: (header) => Buffer.from(`${JSON.stringify({ type: 'tick', ...header }).slice(0, -1)},${contents.slice(1)}`),
  };
}
