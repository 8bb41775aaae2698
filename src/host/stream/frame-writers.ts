// The two ways to write a frame. Each does the work for creatures and things once, however many sockets read it.
import { crc32 } from 'node:zlib';
import { columnsOf, rowsOf, thingRowsOf, type ColumnBatch } from '../../core/read/column-batch.ts';
import { FrameEncoder } from '../../protocol/encoder.ts';
import type { FrameHeader, Hello } from '../../protocol/messages.ts';
import type { View } from './view.ts';

export interface FrameWriter {
  /** Moves on to the next frame. */
  advance(creatures: ColumnBatch, things: readonly { readonly type: string; readonly batch: ColumnBatch }[]): void;
  /** The present frame for a socket that has, or has not, had the one before. */
  write(header: FrameHeader, hasPrevious: boolean): Uint8Array;
}

export function writerFor(view: View, tables: Pick<Hello, 'fields' | 'things'>): FrameWriter {
  return view.format === 'binary' ? binaryWriter(tables) : jsonWriter(view);
}

function binaryWriter({ fields, things }: Pick<Hello, 'fields' | 'things'>): FrameWriter {
  const encoder = new FrameEncoder([fields, ...things.map((info) => info.fields)], crc32);
  return {
    advance: (creatures, batches) => encoder.advance([creatures, ...batches.map(({ batch }) => batch)]),
    write: (header, hasPrevious) => (hasPrevious ? encoder.delta(header) : encoder.keyframe(header)),
  };
}

function jsonWriter({ filters: { layout } }: View): FrameWriter {
  let contents = '';
  return {
    advance(batch, things) {
      const creatures = layout === 'columns' ? columnsOf(batch) : rowsOf(batch);
      contents = JSON.stringify({ creatures, things: thingRowsOf(things) });
    },
    // Joins two objects into one.
    write: (header) => Buffer.from(`${JSON.stringify({ type: 'tick', ...header }).slice(0, -1)},${contents.slice(1)}`),
  };
}
