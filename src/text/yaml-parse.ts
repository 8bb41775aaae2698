// From text to the nodes of the yaml package, which know their places.
import { Composer, isScalar, Lexer, Parser, visit, type CST, type ParsedNode, type YAMLError } from 'yaml';
import { MAX_DEPTH, TOO_DEEP } from './limits.ts';
import { TextError } from './text-error.ts';

/** Besides the open lists and maps, the parser's stack holds the document and one scalar. */
const MAX_STACKED = MAX_DEPTH + 2;
/** What comes along when text is copied from a web page or a chat. */
const ODD_SPACE = /^(?:[ -]*|[^#\n]*:)[\u00A0\u2000-\u200B\u202F\u3000]/m;
const FENCE = /^```/m;
/** Old words for true and false; octal, binary and base 60; digits in groups. */
const DIFFERS_IN_1_1 = /^(?:y|n|yes|no|on|off|[-+]?(?:0\d+|0[bo]\d+|\d+_[\d_.]*|\d+(?::[0-5]?\d)+(?:\.\d*)?))$/i;
const CHECK_LAYOUT = 'Check the indent here and on the line above, and that each key has ": " after it.';

const PROBLEMS: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'The indent has a tab, whose width is unknown. Indent with spaces.',
  TAG_RESOLVE_FAILED: 'Tags are not supported. Remove it, or put text that starts with "!" in quotes.',
  BLOCK_AS_IMPLICIT_KEY: `A key stands inside another key's value. ${CHECK_LAYOUT}`,
  MULTILINE_IMPLICIT_KEY: `A key runs over several lines. ${CHECK_LAYOUT}`,
};

/** Stops at the first level too many, before the composer would recurse into it. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_STACKED) throw new TextError(text, parser.offset - 1, TOO_DEEP);
  }
  yield* parser.end();
}

function checkCharacters(text: string): void {
  const zero = text.indexOf('\0');
  if (zero >= 0) throw new TextError(text, zero, 'This is not text. Save it as YAML or JSON, in UTF-8.');
  const odd = text.search(ODD_SPACE);
  if (odd >= 0) throw new TextError(text, odd, 'This line has a no-break or other special space. Use plain spaces.');
  const fence = text.search(FENCE);
  if (fence >= 0) throw new TextError(text, fence, 'This is a Markdown code fence. Remove the lines with ```.');
}

/** Text is read as YAML 1.2. That is what a file which asks for 1.1 means, unless it has one of these values. */
function refuseOldSpellings(root: ParsedNode, text: string): void {
  visit(root, {
    Scalar(role, { type, source = '', range }) {
      if (role === 'key' || type !== 'PLAIN' || !DIFFERS_IN_1_1.test(source)) return;
      const fix = 'Write true, false or a plain decimal number, or put it in quotes.';
      throw new TextError(text, range![0], `${source} means one thing in YAML 1.1 and another in 1.2. ${fix}`);
    },
  });
}

function isEmpty(node: ParsedNode | null): boolean {
  return node === null || (isScalar(node) && node.value === null && node.source === '');
}

/** The root of the one document in a text, or undefined if it has only blanks and comments. */
export function parseTree(text: string): ParsedNode | undefined {
  checkCharacters(text);
  // The package's own check of keys takes quadratic time.
  const composer = new Composer({ schema: 'core', merge: false, resolveKnownTags: false, uniqueKeys: false });
  let root: ParsedNode | undefined;
  for (const { errors, warnings, contents, range, directives } of composer.compose(tokensOf(text))) {
    const faults = [...errors, ...warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
    // A tab also upsets the line above it, and is the cause of both errors.
    const fault = faults.find(({ code }) => code === 'TAB_AS_INDENT') ?? faults[0];
    if (fault) {
      const offset = Math.min(fault.pos[0], text.trimEnd().length);
      throw new TextError(text, offset, PROBLEMS[fault.code] ?? `${fault.message.slice(0, 200)}.`);
    }
    if (isEmpty(contents)) continue;
    if (root) throw new TextError(text, range[0], 'A second document starts here. Keep one in a file.');
    root = contents!;
    if (directives.yaml.version === '1.1') refuseOldSpellings(root, text);
  }
  return root;
}
