// A player's frames have columns for the few fields that it sees of everybody, and objects for its own creatures.
import type { FieldInfo, Frame, Hello, Row, Table } from 'wildtick/client';

/** No creature can be drawn without these. */
const ESSENTIAL = ['species', 'x', 'z', 'heading'];
/** Where 0 would draw something that is not known to be so. */
const UNKNOWN = new Map([
  ['x', NaN],
  ['z', NaN],
  ['hp', NaN],
  ['energy.level', NaN],
]);

const completed = new WeakMap<Frame, Frame>();

function numberIn(row: Row, { name, labels }: FieldInfo): number {
  const value = name.split('.').reduce<unknown>((inner, key) => (inner as Row | undefined)?.[key], row);
  return labels ? labels.indexOf(value as string) : Number(value ?? 0);
}

/** The frame with a column for each field of the player's own creatures, so that the page can draw it like any other. */
export function withOwnFields(frame: Frame, { ownFields, player }: Hello): Frame {
  if (!ownFields || !player) return frame;
  if (completed.has(frame)) return completed.get(frame)!;
  const table = frame.creatures;
  const own = player.creatures.flatMap((id) => table.get(id) ?? []);
  const added = ownFields.filter(({ name }) => !table.columns[name] && (own.length > 0 || ESSENTIAL.includes(name)));
  const columns = added.map((field) => {
    // The code after the last species is that of a stranger.
    const unknown = field.name === 'species' ? field.labels!.length : (UNKNOWN.get(field.name) ?? 0);
    const column = new Float64Array(table.count).fill(unknown);
    for (const row of own) column[table.indexOf(row.id)] = numberIn(row, field);
    return [field.name, column] as const;
  });
  // The client has no way to make a table, so this is all of one that shows.
  const creatures: Pick<Table, keyof Table> = {
    ...table,
    fields: [...table.fields, ...added],
    columns: { ...table.columns, ...Object.fromEntries(columns) },
    indexOf: (id) => table.indexOf(id),
    get: (id) => table.get(id),
    rows: () => table.rows(),
  };
  return completed.set(frame, { ...frame, creatures: creatures as Table }).get(frame)!;
}
