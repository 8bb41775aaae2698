import type { ColumnBatch } from '../../core/read/column-batch.ts';
import type { FilteredView } from '../../core/read/filtered-view.ts';
import type { Workspace } from '../../core/read/workspace.ts';
import type { Json } from '../../core/schema/json.ts';
import type { ServedEvent } from '../contract.ts';

/** The creatures and things of a frame. */
export interface Tables {
  readonly creatures: ColumnBatch;
  readonly things: ReturnType<FilteredView['things']>;
  /** A player's own creatures, with every field. */
  readonly own: Json[] | undefined;
}

/** Who and what a view shows at one moment. */
export interface Selection {
  /** How many creatures and things it has. That is known first, so that a view can be refused before they are copied. */
  readonly rowCount: number;
  copy(workspace: Workspace, withJsonFields: boolean): Tables;
  /** Those of some events that it may be told. */
  heard(events: readonly ServedEvent[]): readonly ServedEvent[];
}

/** Some rows of a view, or all that pass its filters. */
export function selectionOf(view: FilteredView, slots = view.slots(), things = view.thingSlots()): Selection {
  return {
    rowCount: things.reduce((sum, { length }) => sum + length, slots.length),
    copy: (workspace) => ({
      creatures: view.creatures(slots, workspace),
      things: view.things(things, workspace),
      own: undefined,
    }),
    heard: (events) => events,
  };
}
