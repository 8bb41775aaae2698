import { expect, test } from 'vitest';
import { csvCell, csvLine } from '../../src/text/csv.ts';

test('numbers, flags and gaps are written bare', () => {
  expect(csvLine([-1.5, 0, true, null, undefined, 'a-b'])).toBe('-1.5,0,true,,,a-b\n');
});

test('text with a separator, a quote or a line end is quoted', () => {
  expect(csvLine(['a,b', 'say "hi"', 'x\ny'])).toBe('"a,b","say ""hi""","x\ny"\n');
});

test.each([
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-1', "'-1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['  =1', "'  =1"],
  ['＝1', "'＝1"],
  ['\t=1', `"\t'=1"`],
  ['a;=1', `"a;'=1"`],
  ['a\r=1', `"a\r'=1"`],
])('the text %j cannot become a formula', (text, written) => {
  expect(csvCell(text)).toBe(written);
});
