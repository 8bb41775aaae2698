import type { ColumnBatch } from '../../core/read/column-batch.ts';
import type { FilteredView } from '../../core/read/filtered-view.ts';
import type { Json } from '../../core/schema/json.ts';
import type { ServedEvent } from '../contract.ts';

/** Who and what a view shows at one moment. */
export interface Selection {
  readonly slots: Int32Array;
  readonly things: ReturnType<FilteredView['things']>;
  /** Apart from the slots, so that a view can be refused before they are copied. */
  creatures(): ColumnBatch;
  /** A player's own creatures, with every field. */
  own?(withJsonFields: boolean): Json[];
  /** Those of some events that it may be told. */
  heard(events: readonly ServedEvent[]): readonly ServedEvent[];
}

/** All that passes the filters. */
export function selectionOf(view: FilteredView): Selection {
  const slots = view.slots();
  return { slots, things: view.things(), creatures: () => view.creatures(slots), heard: (events) => events };
}

/** How many creatures and things it has. */
export function rowCountOf({ slots, things }: Selection): number {
  return things.reduce((sum, { batch }) => sum + batch.columns[0]!.length, slots.length);
}
