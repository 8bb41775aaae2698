// The bytes of a snapshot: magic word, format, header length, JSON header, columns, checksum.
// The header and each column are padded to eight bytes, so columns are read in place.
import { WildtickError } from '../errors.ts';
import { NONE } from '../plugin/field.ts';
import { LIMITS } from '../scenario/types.ts';
import { oneOf, whole } from '../schema/builders.ts';
import { Type } from '../schema/typebox.ts';
import { validator } from '../schema/validate.ts';
import { Hasher } from '../storage/hash.ts';
import { CREATURES, PLACE_COLUMNS } from '../storage/layout.ts';
import { ARRAYS, type Column } from '../storage/table.ts';
import {
  CORE_VERSION,
  type ColumnHeading,
  type LayerHeading,
  type SnapshotData,
  type TableData,
} from './snapshot-data.ts';

const MAGIC = 'WILDTICK';
const FORMAT = 2;
const HEADER_START = 16;
/** Sixteen hexadecimal digits. */
const CHECKSUM_BYTES = 16;

export type SnapshotHeader = SnapshotData<TableData<ColumnHeading>, LayerHeading>;

const Whole = whole();
const Id = Type.Integer({ minimum: 1, maximum: 0x7fffffff });
const AnyObject = Type.Object({}, { additionalProperties: true });
const Name = Type.String();
const Heading = Type.Object({
  name: Name,
  storage: oneOf(Object.keys(ARRAYS)),
  labels: Type.Optional(Type.Array(Name)),
  refersTo: Type.Optional(Name),
});
const Header = Type.Object({
  version: Whole,
  given: AnyObject,
  resolved: AnyObject,
  tick: Whole,
  nextId: Id,
  nextThingId: Id,
  plugins: Type.Array(
    Type.Object({ id: Name, name: Name, version: Whole, custom: Type.Boolean(), state: AnyObject, throws: Whole }),
    { maxItems: 2 * LIMITS.plugins },
  ),
  tables: Type.Array(
    Type.Object({
      name: Name,
      count: Type.Integer({ minimum: 0, maximum: LIMITS.creatures }),
      columns: Type.Array(Heading, { maxItems: 10_000 }),
      json: Type.Optional(Type.Array(Type.Object({ name: Name, values: Type.Array(Type.Unknown()) }))),
    }),
    { minItems: 1, maxItems: 1000 },
  ),
  // Format 1 has none.
  layers: Type.Array(
    Type.Object({
      ...Heading.properties,
      cell: Type.Number(),
      columns: Type.Integer({ minimum: 1, maximum: Math.sqrt(LIMITS.cells) }),
    }),
    { maxItems: 10_000, default: [] },
  ),
});

const padded = (length: number): number => Math.ceil(length / 8) * 8;
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
const checksumOf = (bytes: Uint8Array): string => new Hasher().bytes(bytes.subarray(0, -CHECKSUM_BYTES)).digest();

function damaged(problem: string): WildtickError {
  return new WildtickError(
    'invalid_snapshot',
    `The snapshot is damaged: ${problem}. Save or send it again, as binary.`,
  );
}

export function writeSnapshot(data: SnapshotData): Uint8Array {
  const encoder = new TextEncoder();
  const tables = data.tables.map((table) => ({
    ...table,
    columns: table.columns.map((column) => ({ ...column, values: undefined })),
  }));
  const layers = data.layers.map((layer) => ({ ...layer, values: undefined }));
  const header = encoder.encode(JSON.stringify({ ...data, tables, layers }));
  const parts = [
    header,
    ...[...data.tables.flatMap(({ columns }) => columns), ...data.layers].map(({ values }) => values),
  ];
  const bytes = new Uint8Array(
    parts.reduce((sum, part) => sum + padded(part.byteLength), HEADER_START + CHECKSUM_BYTES),
  );
  const view = new DataView(bytes.buffer);
  bytes.set(encoder.encode(MAGIC));
  view.setUint32(8, FORMAT, true);
  view.setUint32(12, header.length, true);
  let at = HEADER_START;
  for (const part of parts) {
    bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), at);
    at += padded(part.byteLength);
  }
  bytes.set(encoder.encode(checksumOf(bytes)), at);
  return bytes;
}

/** Checks a snapshot's format, checksum and sizes, and returns its header. It allocates no column. */
export function readSnapshotHeader(bytes: Uint8Array): SnapshotHeader {
  if (!(bytes instanceof Uint8Array) || bytes.length < HEADER_START || textOf(bytes.subarray(0, 8)) !== MAGIC) {
    throw new WildtickError('invalid_snapshot', 'This is not a snapshot. Give the bytes of one, as they were saved.');
  }
  const format = wordAt(bytes, 8);
  if (format > FORMAT) throw tooNew(`format ${format}`, FORMAT);
  const headerEnd = HEADER_START + wordAt(bytes, 12);
  if (format === 0 || headerEnd + CHECKSUM_BYTES > bytes.length) throw damaged('it is cut short');
  if (textOf(bytes.subarray(-CHECKSUM_BYTES)) !== checksumOf(bytes)) throw damaged('its checksum does not match');

  const header = validator<SnapshotHeader>(Header, { code: 'invalid_snapshot' })(
    parse(bytes.subarray(HEADER_START, headerEnd)),
    ['snapshot'],
  );
  if (header.version > CORE_VERSION) throw tooNew(`core version ${header.version}`, CORE_VERSION);
  const sizes = header.tables.flatMap(({ count, columns }) =>
    columns.map(({ storage }) => padded(count * ARRAYS[storage].BYTES_PER_ELEMENT)),
  );
  for (const { columns, storage } of header.layers)
    sizes.push(padded(columns * columns * ARRAYS[storage].BYTES_PER_ELEMENT));
  if (sizes.reduce((sum, size) => sum + size, padded(headerEnd) + CHECKSUM_BYTES) !== bytes.length) {
    throw damaged('its length is not what its header says');
  }
  return header;
}

/** The data in a snapshot. Its columns may share the given bytes. */
export function readSnapshot(given: Uint8Array): SnapshotData {
  const header = readSnapshotHeader(given);
  const bytes = given.byteOffset % 8 === 0 ? given : new Uint8Array(given);
  let at = bytes.byteOffset + padded(HEADER_START + wordAt(bytes, 12));
  const withValues = <H extends ColumnHeading>(heading: H, count: number): H & { values: Column } => {
    const values = new ARRAYS[heading.storage](bytes.buffer as ArrayBuffer, at, count);
    at += padded(values.byteLength);
    return { ...heading, values };
  };
  const tables = header.tables.map((table) => ({
    ...table,
    columns: table.columns.map((heading) => withValues(heading, table.count)),
  }));
  const layers = header.layers.map((heading) => withValues(heading, heading.columns * heading.columns));
  const data = { ...header, tables, layers };
  const names = tables.map(({ name }) => name);
  if (names[0] !== CREATURES || new Set(names).size < names.length)
    throw damaged('its tables are not as they should be');
  for (const table of tables) checkTable(data, table);
  checkIndices(tables, layers);
  return data;
}

export function tooNew(what: string, known: number): WildtickError {
  return new WildtickError(
    'format_too_new',
    `The snapshot has ${what}, and the newest known here is ${known}. Upgrade to open it.`,
  );
}

function wordAt(bytes: Uint8Array, at: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(at, true);
}

function parse(bytes: Uint8Array): unknown {
  try {
    // Whatever can be written again is not nested too deeply for the rest of the core.
    return JSON.parse(JSON.stringify(JSON.parse(textOf(bytes))));
  } catch {
    throw damaged('its header is not JSON');
  }
}

/** Whatever the core and the plugins use as an index must be one. */
function checkTable(
  { tables, nextId, nextThingId }: SnapshotData,
  { name: table, count, columns, json = [] }: TableData,
): void {
  if (json.some(({ values }) => values.length !== count)) throw damaged(`a JSON field of ${table} has another length`);
  const [ids] = PLACE_COLUMNS.map(({ name, storage }) => {
    const column = columns.find((other) => other.name === name);
    if (column?.storage !== storage || column.labels || column.refersTo !== undefined)
      throw damaged(`${table} lack their ${name}`);
    return column.values;
  });
  const end = table === CREATURES ? nextId : nextThingId;
  for (let slot = 0; slot < ids!.length; slot++) {
    if (ids![slot]! <= (ids![slot - 1] ?? 0) || ids![slot]! >= end)
      throw damaged(`the ids of ${table} are out of order`);
  }
  checkIndices(tables, columns);
}

function checkIndices(tables: readonly TableData[], columns: TableData['columns']): void {
  for (const { name, storage, labels, refersTo, values } of columns) {
    if (!labels && refersTo === undefined) continue;
    const least = labels ? 0 : NONE;
    const limit = labels?.length ?? tables.find((other) => other.name === refersTo)?.count ?? 0;
    let fits = storage !== 'f64';
    for (let slot = 0; fits && slot < values.length; slot++) fits = values[slot]! >= least && values[slot]! < limit;
    if (!fits) throw damaged(`${name} holds a value that it cannot have`);
  }
}
