/** As in the YAML specification: by the byte-order mark, or by the zero half of the first character. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'utf-8';
}

/** Text without a byte-order mark, whose lines end in `\n`. Bytes that mean nothing become U+FFFD. */
export function decode(input: Uint8Array | string): string {
  const text = typeof input === 'string' ? input : new TextDecoder(encodingOf(input)).decode(input);
  return text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
}
