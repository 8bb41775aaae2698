import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readDocument, TextError } from '../../src/text/document.ts';

const YAML = 'seed: 7\nspecies:\n  émeu: { maxHp: 1.5 }\ncreatures:\n  - species: émeu\n    x: -2\n';
const VALUE = { seed: 7, species: { émeu: { maxHp: 1.5 } }, creatures: [{ species: 'émeu', x: -2 }] };
const JSON_TEXT = JSON.stringify(VALUE, null, '\t');

const SAVED: Record<string, (text: string) => Uint8Array> = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a byte-order mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16 LE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16 BE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'UTF-16 without a mark': (text) => Buffer.from(text, 'utf16le'),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
};

function refusal(input: string | Uint8Array): TextError {
  try {
    readDocument(input);
  } catch (error) {
    if (error instanceof TextError) return error;
    throw error;
  }
  throw new Error('It was accepted.');
}

describe('a file as people save it', () => {
  test.each(Object.entries(SAVED))('reads the same in %s', (_, save) => {
    expect(readDocument(save(YAML)).value).toEqual(VALUE);
    expect(readDocument(save(JSON_TEXT)).value).toEqual(VALUE);
    expect(readDocument(save(YAML)).lineOf(['creatures', 0, 'x'])).toBe(6);
  });

  test('may be JSON with comments, tabs and a trailing comma', () => {
    const text = '// mine\n{\n\t"a": "http://b /* c */", // it\'s so\n\t/* two\n lines */ "d": [1, 2,],\n}\n';
    expect(readDocument(text).value).toEqual({ a: 'http://b /* c */', d: [1, 2] });
    expect(readDocument(text).lineOf(['d'])).toBe(5);
  });

  test('may be YAML in braces, whose quotes, comments and URLs hold no JSON comment', () => {
    const text = "{ a: 'x // y', b: http://c, # not /* one\n d: 1 // but this is\n}";
    expect(readDocument(text).value).toEqual({ a: 'x // y', b: 'http://c', d: 1 });
  });

  test('may have Windows-1252 in a comment, and document markers around it', () => {
    expect(readDocument(Buffer.from('---\n# été\nseed: 1\n---\n', 'latin1')).value).toEqual({ seed: 1 });
  });

  test('has no value if it has only comments', () => {
    expect(readDocument('# nothing yet\n\n').value).toBeUndefined();
    expect(readDocument(new Uint8Array()).value).toBeUndefined();
  });

  test('may have a key with only comments beneath it, which is as if absent', () => {
    const text =
      'settings: # mine\n  # a: 1\nterrain:\n  ponds:\n\n#   - { x: 1 }\n  halfSize: 9\nseed:\nx: null\n# end';
    expect(readDocument(text).value).toEqual({ terrain: { halfSize: 9 }, seed: null, x: null });
  });

  test('may ask for YAML 1.1, if it reads the same in 1.2', () => {
    expect(readDocument(`%YAML 1.1\n---\n${YAML}`).value).toEqual(VALUE);
    for (const value of ['010', 'no', '1_000', '1:30']) {
      expect(refusal(`%YAML 1.1\n---\na: ${value}`)).toMatchObject({ line: 3, problem: expect.stringMatching('1.1') });
    }
  });

  test('may use anchors and merges, and its own keys win', () => {
    const text = 'a: &base { x: 1, z: 2 }\nb: { z: 3, <<: *base }\nc: *base\n';
    expect(readDocument(text).value).toEqual({ a: { x: 1, z: 2 }, b: { x: 1, z: 3 }, c: { x: 1, z: 2 } });
  });

  test('keeps __proto__ as an ordinary key', () => {
    expect(Object.keys(readDocument('__proto__: { a: 1 }').value as object)).toEqual(['__proto__']);
  });

  test('gives back any value that was written as YAML or JSON', () => {
    const property = fc.property(fc.dictionary(fc.stringMatching(/^\w+$/), fc.jsonValue({ maxDepth: 3 })), (value) => {
      const plain: unknown = JSON.parse(JSON.stringify(value));
      expect(readDocument(JSON.stringify(plain)).value).toEqual(plain);
      expect(readDocument(stringify(plain)).value).toEqual(plain);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('what is ambiguous or broken', () => {
  test.each([
    ['a tab indent', 'a:\n  b: 1\nc:\n\td: 2\n', 4, /tab.*spaces/],
    ['a tab indent after a value', 'a:\n  b: 1\n\tc: 2\n', 3, /tab.*spaces/],
    ['a no-break space', 'a:\n\u00A0\u00A0b: 1\n', 2, /no-break/],
    ['a no-break space after a key', 'a: 1\nb:\u00A02\n', 2, /no-break/],
    ['a Markdown fence', '```yaml\na: 1\n```\n', 1, /Markdown/],
    ['a decimal comma in a map', 'a: 1\nb: { x: 1,5, z: 2 }\n', 2, /"1,5".*point/],
    ['a decimal comma in a list', 'a: [0,5, 1,5]\n', 1, /"0,5".*point/],
    ['a decimal comma in JSON', '{\n"x": -1,5\n}', 2, /"-1,5".*point/],
    ['a repeated key', 'a: 1\nb: 2\na: 3\n', 3, /"a" is given twice, first on line 1/],
    ['a repeated key in JSON', '{"a": {"b": 1,\n"b": 2}}', 2, /"b" is given twice/],
    ['a second document', 'a: 1\n---\na: 2\n', 2, /second document/],
    ['an alias without an anchor', 'a: 1\nb: *c\n', 2, /No anchor named "c"/],
    ['an alias inside its anchor', 'a: &a [*a]\n', 1, /No anchor named "a"/],
    ['a tag', 'a: !!js/function f\n', 1, /Tags are not supported/],
    ['an open bracket', 'a: 1\nb: [1, 2\n', 2, /\]/],
    ['Windows-1252 in a value', Buffer.from('a: 1\nb: émeu\n', 'latin1'), 2, /Save the file as UTF-8/],
    ['bytes that are no text', Uint8Array.of(31, 139, 8, 0, 0), 1, /not text/],
  ])('%s is refused with its line and cause', (_, input, line, cause) => {
    expect(refusal(input)).toMatchObject({ line, problem: expect.stringMatching(cause) });
  });

  test('a list of numbers without any space is a list', () => {
    expect(readDocument('a: [10,50,90]').value).toEqual({ a: [10, 50, 90] });
  });

  test('any text gives a value or a TextError', () => {
    const pieces = [...'{}[],:-?&*!|>#"\'\n\t a1', ': ', '- ', '<<', '&a ', '*a', '---', '//', '/*', '\\'];
    const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 24 }), (text) => {
      try {
        readDocument(text).lineOf(['a', 0]);
      } catch (error) {
        expect(error).toBeInstanceOf(TextError);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe('limits', () => {
  const nested = (depth: number, inner: string): string => '['.repeat(depth) + inner + ']'.repeat(depth);

  test.each(['1', 'a'])('nesting around %s may be 64 deep, and no deeper', (inner) => {
    expect(JSON.stringify(readDocument(nested(64, inner)).value)).toMatch(/^\[{64}[^[]/);
    expect(refusal(nested(65, inner)).problem).toMatch(/64 deep/);
    expect(refusal(nested(1_000_000, inner)).problem).toMatch(/64 deep/);
  });

  test('aliases cannot nest deeper either', () => {
    expect(refusal(`a: &a ${nested(40, '1')}\nb: ${nested(40, '*a')}`).problem).toMatch(/64 deep/);
  });

  test('aliases may stand for a million values, and no more', () => {
    const text = `a: &a [${'0, '.repeat(999)}]\nb: [${'*a, '.repeat(1000)}]\nc: &c 1\n`;
    expect(readDocument(text).value).toHaveProperty('b.length', 1000);
    expect(refusal(`${text}d: *c\n`)).toMatchObject({ line: 4, problem: expect.stringMatching(/1000000 values/) });
  });

  test('aliases that double at every level are refused', () => {
    const levels = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
    expect(refusal(['a0: &a0 x', ...levels].join('\n')).problem).toMatch(/Aliases/);
  });
});

describe('the line of a path', () => {
  test('is found in any letter case', () => {
    expect(readDocument('Seed: 1\nTERRAIN:\n  HalfSize: 0\n').lineOf(['terrain', 'halfSize'])).toBe(3);
  });

  test('is that of the enclosing value if a key is missing', () => {
    expect(readDocument(YAML).lineOf(['creatures', 0, 'z'])).toBe(5);
    expect(readDocument(YAML).lineOf(['terrain'])).toBeUndefined();
  });
});
