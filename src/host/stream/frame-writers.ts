// The two ways to write a frame. Each does the work for creatures and things once, however many sockets read it.
import { crc32 } from 'node:zlib';
import { columnsOf, rowsOf, thingRowsOf, type ColumnBatch } from '../../core/read/column-batch.ts';
import type { FilteredView } from '../../core/read/filtered-view.ts';
import { FrameEncoder } from '../../protocol/encoder.ts';
import type { FrameHeader, Hello } from '../../protocol/messages.ts';
import { layerValuesOf } from '../world/observe.ts';
import type { View } from './view.ts';

/** What a frame shows. */
export interface Contents {
  readonly creatures: ColumnBatch;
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
  return {
    advance({ creatures, things, layers }) {
      // Only now, because the view has been given the room for its layers.
      encoder ??= new FrameEncoder([tables.fields, ...tables.things.map((info) => info.fields)], crc32, tables.layers);
      const copies = layers.map(({ values }) => new Float64Array(values));
      encoder.advance([creatures, ...things.map(({ batch }) => batch)], copies);
    },
    write: (header, hasPrevious) => (hasPrevious ? encoder!.delta(header) : encoder!.keyframe(header)),
  };
}

function jsonWriter({ filters }: View): FrameWriter {
  let contents = '';
  return {
    advance({ creatures, things, layers }) {
      contents = JSON.stringify({
        creatures: filters.layout === 'columns' ? columnsOf(creatures) : rowsOf(creatures),
        things: thingRowsOf(things),
        layers: filters.layers && layerValuesOf(layers),
      });
    },
    // Joins two objects into one.
    write: (header) => Buffer.from(`${JSON.stringify({ type: 'tick', ...header }).slice(0, -1)},${contents.slice(1)}`),
  };
}
