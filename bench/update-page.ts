const END = '<!-- /bench -->';

/** The page, with `markdown` in place of whatever stood between a suite's markers. */
export function withResults(page: string, suite: string, markdown: string): string {
  const marker = `<!-- bench:${suite} -->`;
  const start = page.indexOf(marker) + marker.length;
  const end = page.indexOf(END, start);
  if (start < marker.length || end < 0 || page.slice(start, end).includes('<!-- bench:')) {
    throw new Error(`docs/performance.md has no place for ${suite}. Add the lines ${marker} and ${END}.`);
  }
  return `${page.slice(0, start)}\n\n${markdown}\n\n${page.slice(end)}`;
}
