import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withResults } from '../../bench/update-page.ts';

const section = (suite: string, text: string): string => `<!-- bench:${suite} -->${text}<!-- /bench -->\n`;

test("a result replaces what stood between its suite's markers, and nothing else", () => {
  const page = `${section('a', 'first')}${section('b', 'old')}The end.`;
  expect(withResults(page, 'b', "$& $'")).toBe(`${section('a', 'first')}${section('b', "\n\n$& $'\n\n")}The end.`);
});

test.each([
  ['no marker', section('b', '')],
  ['no end', '<!-- bench:a -->'],
  ["only the next suite's end", `<!-- bench:a -->\n${section('b', '')}`],
])('a page with %s is refused', (_, page) => {
  expect(() => withResults(page, 'a', 'result')).toThrow('<!-- bench:a -->');
});

test('every suite has its place in docs/performance.md', () => {
  const page = readFileSync('docs/performance.md', 'utf8');
  for (const file of readdirSync('bench/suites')) expect(page).toContain(`<!-- bench:${file.replace(/\.ts$/, '')} -->`);
});
