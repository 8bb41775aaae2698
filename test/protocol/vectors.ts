import { readFileSync } from 'node:fs';
import type { FieldInfo } from '../../src/protocol/messages.ts';

const page = readFileSync(new URL('../../docs/binary-format.md', import.meta.url), 'utf8');
const { fields, frames } = JSON.parse(/```json\n(.*?)```/s.exec(page)![1]!) as {
  fields: FieldInfo[];
  frames: ({ hex: string } & Record<string, (number | string)[]>)[];
};

/** The test vectors of docs/binary-format.md. */
export const VECTORS = {
  fields,
  frames: frames.map((frame) => ({ hex: frame.hex, columns: fields.map(({ name }) => frame[name]!.map(Number)) })),
};
