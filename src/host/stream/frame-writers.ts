// The two ways to write a frame. Each does the work for creatures and things once, however many sockets read it.
import { crc32 } from 'node:zlib';
import { columnsOf, rowsOf, thingRowsOf } from '../../core/read/column-batch.ts';
import type { FilteredView } from '../../core/read/filtered-view.ts';
import type { Workspace } from '../../core/read/workspace.ts';
import type { Json } from '../../core/schema/json.ts';
import { FrameEncoder } from '../../protocol/encoder.ts';
import type { FrameHeader, Hello } from '../../protocol/messages.ts';
import { layerValuesOf } from '../world/observe.ts';
import type { Tables } from './selection.ts';
import type { View } from './view.ts';

export interface FrameWriter {
  /** Moves on to the next frame. */
  advance(tables: Tables, layers: ReturnType<FilteredView['layers']>): void;
  /** The present frame for a socket that has, or has not, had the one before. */
  write(header: FrameHeader, hasPrevious: boolean): Uint8Array;
}

type Description = Pick<Hello, 'fields' | 'things' | 'layers'>;

export function writerFor(view: View, description: Description, workspace: Workspace): FrameWriter {
  return view.format === 'binary' ? binaryWriter(description, workspace) : jsonWriter(view);
}

function binaryWriter(described: Description, workspace: Workspace): FrameWriter {
  const fields = [described.fields, ...described.things.map((info) => info.fields)];
  let encoder: FrameEncoder | undefined;
  let ownRows: Json[] | undefined;
  return {
    advance({ creatures, own, things }, layers) {
      ownRows = own;
      // Only now, because the view has been given the room for its layers.
      encoder ??= new FrameEncoder(fields, crc32, described.layers, workspace);
      const copies = layers.map(({ values }) => {
        const copy = workspace.borrow(Float64Array, values.length);
        copy.set(values);
        return copy;
      });
      encoder.advance([creatures, ...things.map(({ batch }) => batch)], copies);
    },
    write: (header, hasPrevious) =>
      encoder![hasPrevious ? 'delta' : 'keyframe'](ownRows ? Object.assign(header, { own: ownRows }) : header),
  };
}

function withOwn(rows: Json[], own: readonly Json[] = []): Json[] {
  const byId = new Map(own.map((row) => [row.id, row]));
  return own.length === 0 ? rows : rows.map((row) => byId.get(row.id) ?? row);
}

function jsonWriter({ filters }: View): FrameWriter {
  let contents = '';
  return {
    advance({ creatures, own, things }, layers) {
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
