import { isMap, isScalar, isSeq, type ParsedNode } from 'yaml';
import type { Path } from '../core/errors.ts';
import { decode } from './decode.ts';
import { blankComments, readStrictJson } from './json.ts';
import { lineAt } from './text-error.ts';
import { parseTree } from './yaml-parse.ts';
import { valueOf } from './yaml-value.ts';

export { TextError } from './text-error.ts';

/** YAML or JSON that has been read. */
export interface TextDocument {
  /** Plain data, or undefined if the text has only blanks and comments. */
  readonly value: unknown;
  /** The line of the value at a path, or of the nearest value that encloses it. Undefined if not even its start is there. */
  lineOf(path: Path): number | undefined;
}

/** Reads YAML or JSON, in UTF-8 or UTF-16 and with any line ends. Throws a {@link TextError}. */
export function readDocument(input: Uint8Array | string): TextDocument {
  const text = blankComments(decode(input));
  const json = readStrictJson(text);
  const root = json === undefined ? parseTree(text) : undefined;
  return {
    value: root ? valueOf(root, text) : json,
    lineOf(path) {
      const offset = offsetOf(root ?? treeOfJson(text), path);
      return offset === undefined ? undefined : lineAt(text, offset);
    },
  };
}

/** Parsing more than this again, only to name a line, would hold up the error for seconds. */
const LONGEST_LOCATED_JSON = 1_000_000;

function treeOfJson(text: string): ParsedNode | undefined {
  try {
    return text.length > LONGEST_LOCATED_JSON ? undefined : parseTree(text);
  } catch {
    // The error that wants a line matters more than the line.
    return undefined;
  }
}

function offsetOf(node: ParsedNode | null | undefined, [step, ...rest]: Path): number | undefined {
  if (isSeq(node) && typeof step === 'number') {
    const item = node.items[step];
    return offsetOf(item, rest) ?? item?.range[0];
  }
  if (!isMap(node) || step === undefined) return undefined;
  // Paths spell keys as the schema does, whatever their letter case in the text.
  const fold = (key: unknown): string => String(key).normalize().toLowerCase();
  const pairs = node.items.filter(({ key }) => isScalar(key) && fold(key.value) === fold(step));
  const pair = pairs.find(({ key }) => isScalar(key) && key.value === step) ?? pairs[0];
  return offsetOf(pair?.value, rest) ?? pair?.key.range[0];
}
