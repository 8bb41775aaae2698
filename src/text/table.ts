// Rows of cells, as the bytes of CSV, JSON Lines or Parquet. They are made a piece at a time, so a table may be of any length.
import { csvLine, type Cell } from './csv.ts';

export interface TableColumn {
  readonly name: string;
  readonly type: 'number' | 'integer' | 'flag' | 'text';
}

export interface Table {
  readonly columns: readonly TableColumn[];
  readonly rows: Iterable<readonly Cell[]>;
}

const CSV_CELLS_AT_ONCE = 10_000;
const CELLS_PER_ROW_GROUP = 250_000;
const PARQUET_TYPES = {
  number: { type: 'DOUBLE' },
  integer: { type: 'INT64' },
  flag: { type: 'BOOLEAN' },
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
} as const;

function* batchesOf({ columns, rows }: Table, cells: number): Generator<(readonly Cell[])[]> {
  let batch: (readonly Cell[])[] = [];
  for (const row of rows) {
    if (batch.push(row) * columns.length < cells) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

export function* csvOf(table: Table): Generator<string> {
  yield csvLine(table.columns.map(({ name }) => name));
  for (const batch of batchesOf(table, CSV_CELLS_AT_ONCE)) yield batch.map(csvLine).join('');
}

export function* jsonRowsOf({ columns, rows }: Table): Generator<string> {
  for (const row of rows) yield `${JSON.stringify(Object.fromEntries(columns.map(({ name }, n) => [name, row[n]])))}\n`;
}

function parquetValue(cell: Cell, type: TableColumn['type']): unknown {
  if (cell === null || cell === undefined) return null;
  return type === 'integer' ? BigInt(cell) : type === 'text' ? String(cell) : cell;
}

export async function* parquetOf(table: Table): AsyncGenerator<Uint8Array> {
  const { ByteWriter, ParquetWriter } = await import('hyparquet-writer');
  const { columns } = table;
  const writer = new ByteWriter();
  const take = (): Uint8Array => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };
  const elements = columns.map(({ name, type }) => ({
    name,
    repetition_type: 'OPTIONAL' as const,
    ...PARQUET_TYPES[type],
  }));
  const parquet = new ParquetWriter({ writer, schema: [{ name: 'root', num_children: columns.length }, ...elements] });
  for (const batch of batchesOf(table, CELLS_PER_ROW_GROUP)) {
    const columnData = columns.map(({ name, type }, n) => ({
      name,
      data: batch.map((row) => parquetValue(row[n], type)),
    }));
    await parquet.write({ columnData, rowGroupSize: batch.length });
    yield take();
  }
  await parquet.finish();
  yield take();
}

/** Parquet for a name that ends in `.parquet`, and CSV for any other. */
export function tableFileOf(table: Table, name: string): Iterable<string> | AsyncIterable<Uint8Array> {
  return /\.parquet$/i.test(name) ? parquetOf(table) : csvOf(table);
}
