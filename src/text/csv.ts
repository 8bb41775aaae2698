/** What a CSV cell can hold. Null and undefined leave it empty. */
export type Cell = string | number | boolean | null | undefined;

/**
 * The places at which a spreadsheet may start a cell (where the list separator is a semicolon or a tab, that includes
 * the middle of ours), and what it skips there, if a formula would follow.
 */
const BEFORE_FORMULA = /(^|[;\t\r\n])(?=(?:"|[^\S\t\r\n])*[=+\-@＝＋－＠])/g;

/** One cell of CSV. Numbers stay numbers; text that a spreadsheet would run as a formula gets an apostrophe first. */
export function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = cell.replace(BEFORE_FORMULA, "$1'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One line of CSV, with its line end. */
export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join(',')}\n`;
}
