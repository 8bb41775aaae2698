/** Text that cannot be read as YAML or JSON, or could be read in two ways. */
export class TextError extends Error {
  override readonly name = 'TextError';
  /** Counted from 1. */
  readonly line: number;
  /** The cause and the fix, without the line. */
  readonly problem: string;

  constructor(text: string, offset: number, problem: string) {
    const line = lineAt(text, offset);
    super(`Line ${line}: ${problem}`);
    this.line = line;
    this.problem = problem;
  }
}

/** The line, counted from 1, of a place in a text. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) line++;
  return line;
}
