/** Text from outside, made unable to break a line, move the cursor or change colours. */
export function oneLine(text: string): string {
  return text
    .trim()
    .replace(/[^\S\n]*\n\s*/g, ' ')
    .replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Writes lines to stdout. */
export function print(...lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${line}\n`).join(''));
}

/** Writes a remark to stderr, where it stays out of piped output. */
export function note(message: string): void {
  // Wipes a progress bar off the line. The bar draws itself again below.
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  process.stderr.write(`${oneLine(message)}\n`);
}

/** Rows of cells as lines, in columns two spaces apart. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(oneLine));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, n) => (widths[n] = Math.max(widths[n] ?? 0, cell.length)));
  return cells.map((row) =>
    row
      .map((cell, n) => cell.padEnd(widths[n]!))
      .join('  ')
      .trimEnd(),
  );
}

/** "1 run", "12 runs". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
