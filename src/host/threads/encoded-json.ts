/** JSON that was written beside a world: text if it is short, and otherwise UTF-8, which the next thread need not read. */
export type EncodedJson = string | Uint8Array;

const LONGEST_TEXT = 64 * 1024;

export function encodeJson(value: unknown): EncodedJson {
  const text = JSON.stringify(value);
  return text.length > LONGEST_TEXT ? new TextEncoder().encode(text) : text;
}

/** Pieces of JSON, one after the other. */
export function joinJson(pieces: readonly EncodedJson[]): string | Buffer {
  if (pieces.every((piece) => typeof piece === 'string')) return pieces.join('');
  const buffers = pieces.map((piece) =>
    typeof piece === 'string' ? Buffer.from(piece) : Buffer.from(piece.buffer, piece.byteOffset, piece.length),
  );
  return buffers.length === 1 ? buffers[0]! : Buffer.concat(buffers);
}

/** An encoded object with the keys of `first` before its own. Neither may be empty. */
export function prependKeys(first: object, json: EncodedJson): string | Buffer {
  const rest = typeof json === 'string' ? json.slice(1) : json.subarray(1);
  return joinJson([`${JSON.stringify(first).slice(0, -1)},`, rest]);
}
